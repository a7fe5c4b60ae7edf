import { expect, test } from 'vitest';
import { read } from '../helpers.js';
import { ASSIGNMENT, finals, marked, POLL, startDesk } from './desk.js';
import { newBrowser, tab } from './tab.js';

const PICTURE = Buffer.from('R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==', 'base64');

test("a mouse can comment, cancel, delete and reopen, and a comment's deduction follows it", async () => {
  const { out } = await marked(['ada'], { files: { 'ada/shot.gif': PICTURE } });
  const desk = await tab(await newBrowser(), await startDesk(out));
  const press = (name) => desk.click(desk.button(name).first());
  const choose = (label) => desk.page.locator('#editor select').selectOption({ label });
  await desk.commentOn(2);
  await desk.type('Why?');
  await choose('Globals are used (-5)');
  await press('Done');
  await desk.shows('footer', /20 \/ 25Saved/);
  expect(read(out, 'reviews/ada.yaml')).toMatch(/- globals/);
  await desk.click('#finish');
  await desk.shows('#alerts', 'All done');
  await expect.poll(() => finals(out).ada, POLL).toBe('20');

  await press('Edit');
  await choose('Names are unclear (-2.5)');
  await desk.click('#editor textarea');
  await desk.type(' Oops');
  await press('Cancel');
  await desk.shows('.comment span', /^Why\? — ticks: Globals are used \(-5\)$/);
  await desk.shows('#total', '20 / 25');
  await press('Delete');
  await press('Undo');
  await desk.shows('#total', '20 / 25');
  await press('Delete');
  await expect.poll(() => finals(out).ada, POLL).toBe('25');

  await desk.page.locator('#file').selectOption('shot.gif');
  await desk.page.locator('#code img').waitFor();
  await press('Comment on the file');
  await desk.type('Too small.');
  await press('Done');
  await expect.poll(() => read(out, 'students/ada/feedback.txt'), POLL).toMatch(/shot\.gif:\n +Too small\./);
  await desk.click('#reopen');
  await desk.shows('#state', 'Not finished');
  await desk.click('.item >> nth=1', { clickCount: 2 });
  await desk.shows('footer', /22\.5 \/ 25Saved/);
  expect(desk.trouble).toEqual([]);
});

test('at 1024x700 nothing moves under the pointer, and the total and Finish stay in view', async () => {
  const many = Array.from({ length: 24 }, (_, n) => `      - { id: i${n}, title: Item ${n}, marks: -1 }\n`).join('');
  const { out } = await marked(['ada', 'bea'], {
    assignment: ASSIGNMENT + many,
    roster: 'student,tutor\nada,Kim\nbea,Kim\n',
  });
  const desk = await tab(await newBrowser(), await startDesk(out));
  const { page } = desk;
  const boxOf = (selector) => page.locator(selector).boundingBox();
  const fixed = () =>
    Promise.all(['#student', '#next', '#finish', '#total', '#file'].map(async (one) => (await boxOf(one)).x));
  const before = await fixed();

  await page.mouse.move(850, 300);
  await page.mouse.wheel(0, 150);
  await expect.poll(() => page.locator('#side').evaluate((side) => side.scrollTop)).toBe(150);
  const place = await desk.centreOf('.item:has-text("Item 12") input');
  for (const total of ['24', '25']) {
    await page.mouse.click(...place);
    await desk.shows('#total', `${total} / 25`);
  }
  expect(await desk.centreOf('.item:has-text("Item 12") input')).toEqual(place);

  await desk.commentOn(5);
  await desk.type('Hm.');
  const line = await desk.centreOf('[data-line="12"]');
  await page.mouse.dblclick(...line, { delay: 40 });
  expect(await page.locator('#editor textarea').getAttribute('aria-label')).toBe('Comment on line 12');
  expect((await desk.centreOf('[data-line="12"]'))[1]).toBeCloseTo(line[1], -0.5);

  const [code, editor, total, finish] = await Promise.all(
    ['#code', '#editor textarea', '#total', '#finish'].map(boxOf),
  );
  expect([code.width > 600, code.height > 550, editor.width > 500]).toEqual([true, true, true]);
  for (const { x, y, width, height } of [total, finish])
    expect([x + width <= 1024, y + height <= 700]).toEqual([true, true]);
  expect(
    await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]),
  ).toEqual([1024, 700]);

  await page.locator('#student').focus();
  await page.locator('#student').selectOption('bea');
  await desk.shows('#name', 'bea');
  expect([await page.evaluate(() => document.activeElement.id), await fixed()]).toEqual(['code', before]);
});

test.each(['light', 'dark'])('starter code can be read in %s', async (colorScheme) => {
  const { out } = await marked(['ada']);
  const { page } = await tab(await newBrowser({ colorScheme }), await startDesk(out));
  const contrast = await page
    .locator('.starter > span')
    .first()
    .evaluate((span) => {
      const brightness = (colour) => {
        const linear = colour.match(/\d+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05;
      };
      const { color, opacity } = getComputedStyle(span);
      const both = [brightness(color), brightness(getComputedStyle(document.body).backgroundColor)];
      return (opacity * Math.max(...both)) / Math.min(...both);
    });
  expect(contrast).toBeGreaterThan(4.5);
});

test('with a roster of ids, hiding names blanks a credit and leaves a function alone', async () => {
  const source =
    '// By Zoe Quill\nint addRandom(void);\n/** @author Yan Moss */\n// See Moss_Yan.txt\n// The tile created by addRandom.\nint main(void) { return 0; }\n';
  const { out } = await marked(['z1'], { files: { 'z1/main.c': source } });
  const desk = await tab(await newBrowser(), await startDesk(out, '--hide-names'));
  expect(await desk.text('#code')).toMatch(/\/\/ By █+[\s\S]*created by addRandom\./);
  expect(await desk.text('main')).not.toMatch(/Zoe|Quill|Moss|Yan/);
});
