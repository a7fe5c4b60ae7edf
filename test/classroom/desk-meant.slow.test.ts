import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { read } from '../helpers.js';
import { ASSIGNMENT, finals, marked, POLL, reviewFor, startDesk, stop } from './desk.js';
import { newBrowser, tab } from './tab.js';

const FINISHED = 'components: { style: { items: [] } }';
const COMMENTED =
  'components: { style: { items: [globals] } }\ncomments: [{ file: main.c, line: 2, code: int total;, text: Why?, component: style, item: globals }]';

test('Cancel writes nothing: not over a comment from another tab, nor over an item that was cleared since', async () => {
  const { out } = await marked(['ada']);
  const [server, context] = [await startDesk(out), await newBrowser()];
  const [one, other] = [await tab(context, server), await tab(context, server)];
  const writes = [];
  one.page.on('request', (request) => request.method() === 'PUT' && writes.push(request.postData()));
  await one.commentOn(2);
  await one.type('Never mind');
  await other.commentOn(2);
  await other.type('Why?');
  await other.page.locator('#editor select').selectOption({ label: 'Globals are used (-5)' });
  await other.click(other.button('Done'));
  await one.shows('.comment', 'Why?');
  await one.click(one.button('Cancel'));
  await one.shows('footer', /20 \/ 25Saved/);

  await one.click(one.button('Edit'));
  await other.click('.item >> nth=0');
  await one.shows('#total', '25 / 25');
  await one.click(one.button('Cancel'));
  await one.shows('footer', /25 \/ 25Saved/);
  expect([writes, await one.text('.comment span')]).toEqual([[], 'Why?']);
});

test('Finish asks about each component with no tick and no mark, and leads to the first', async () => {
  const more = ['design', 'tests', 'video'].map(
    (name) => `  - { name: ${name}, marks: 20, rubric: [{ id: a, title: Has ${name}, marks: 20 }] }\n`,
  );
  const { out } = await marked(['ada'], { assignment: ASSIGNMENT + more.join('') });
  const desk = await tab(await newBrowser(), await startDesk(out));
  await desk.press('Alt+1', 'Alt+g', 'Alt+1', 'Alt+n');
  await desk.shows('#confirm[open]', 'Finish with 40 / 85?');
  expect(await desk.page.locator('#question li').allTextContents()).toEqual([
    'tests, which gets 0 / 20',
    'video, which gets 0 / 20',
  ]);
  await desk.press('Enter');
  await desk.shows('.chosen h2', 'tests');
  await desk.press('Alt+m', '1', 'Alt+g', '0', 'Alt+g', '2', '0', 'Tab', '2', '0', 'Alt+n');
  await expect.poll(() => finals(out).ada, POLL).toBe('41');
  expect(read(out, 'reviews/ada.yaml')).not.toContain('tutor');
});

test.each([0, 400])('letters and digits are text at %i ms a key, wherever the focus was left', async (delay) => {
  const { out } = await marked(['ada', 'bea'], { files: { 'ada/report.pdf': '%PDF-1.4' } });
  const desk = await tab(await newBrowser(), await startDesk(out));
  const before = {
    'no names': () => undefined,
    'check this one': () => desk.click('[data-line="9"]'),
    'see line 3': () => desk.click('.item >> nth=1').then(() => desk.click('.item >> nth=1')),
    '2 issues here': () =>
      desk.page
        .locator('#file')
        .selectOption('report.pdf')
        .then(() => desk.shows('#code', 'Download')),
  };
  for (const [words, prepare] of Object.entries(before)) {
    await prepare();
    await desk.page.keyboard.type(words, { delay });
    expect([await desk.value('#editor textarea'), await desk.text('#name'), await desk.text('#total')]).toEqual([
      words,
      'ada',
      '25 / 25',
    ]);
    await desk.click(desk.button('Cancel'));
  }
  await desk.shows('#saved', /^Saved/);
  expect(read(out, 'reviews/ada.yaml')).not.toMatch(/done: true|comments/);
});

test('on a Mac, Option alone types, and shortcuts also need Control', async () => {
  const { out } = await marked(['ada']);
  const context = await newBrowser();
  await context.addInitScript(() => Object.defineProperty(navigator, 'platform', { value: 'MacIntel' }));
  const desk = await tab(context, await startDesk(out));
  await desk.press('Alt+1', 'Control+Alt+2');
  await desk.shows('footer', /22\.5 \/ 25/);
  expect(await desk.text('#modifier-hint')).toContain('Control+Option');
});

test('a comment on a finished review waits through a reload, and goes out only when the tutor says so', async () => {
  const { out } = await marked(['ada', 'bea']);
  for (const name of ['ada', 'bea']) reviewFor(out, name, FINISHED);
  const before = read(out, 'reviews/ada.yaml');
  const desk = await tab(await newBrowser(), await startDesk(out));
  const answer = async (label) => {
    await desk.shows('#confirm[open]', 'the student will read it');
    await desk.click(desk.button(label));
  };
  await desk.click('[data-line="9"]');
  await desk.type('I suspect');
  await desk.shows('#state', 'saved when you press Done');
  await desk.page.reload();
  await desk.press('Alt+h');
  await expect.poll(() => desk.value('[data-line="9"] textarea'), POLL).toBe('I suspect');
  for (const leave of [
    () => desk.page.locator('#file').selectOption('page.html'),
    () => desk.click('#next'),
    () => desk.press('Escape'),
  ]) {
    await leave();
    await answer('Go on writing');
    await expect
      .poll(() => Promise.all(['#file', '#student', '#editor textarea'].map(desk.value)))
      .toEqual(['main.c', 'ada', 'I suspect']);
  }
  await desk.page.locator('#file').selectOption('page.html');
  await answer('Drop it');
  await desk.shows('#saved', /^Saved/);
  expect(read(out, 'reviews/ada.yaml')).toBe(before);
  await desk.type('Not needed.');
  await desk.click('#next');
  await answer('Keep it');
  await expect.poll(() => read(out, 'students/ada/feedback.txt'), POLL).toContain('Not needed.');
});

test('Finish asks about a comment that is still open', async () => {
  const { out } = await marked(['ada']);
  const desk = await tab(await newBrowser(), await startDesk(out));
  await desk.type('stray words');
  await desk.press('Alt+1', 'Alt+n');
  await desk.shows('#confirm[open]', 'stray words');
  await desk.click(desk.button('Drop it'));
  await expect.poll(() => finals(out).ada, POLL).toBe('20');
  expect(read(out, 'reviews/ada.yaml')).not.toContain('stray');
});

test('a mark of 18/25, and an item in an empty comment, each get a question', async () => {
  const { out } = await marked(['ada', 'bea']);
  const desk = await tab(await newBrowser(), await startDesk(out));
  await desk.click('.mark');
  await desk.type('18/25');
  await desk.click('#next');
  await desk.shows('#confirm[open]', '"18/25" is no mark for style');
  await desk.click(desk.button('Correct it'));
  await expect.poll(() => desk.page.evaluate(() => document.activeElement.className)).toBe('mark');
  await desk.type('18');
  await desk.click('#next');
  await desk.shows('#name', 'bea');
  expect(read(out, 'reviews/ada.yaml')).toContain('mark: 18');

  await desk.commentOn(2);
  await desk.page.locator('#editor select').selectOption({ label: 'Globals are used (-5)' });
  await desk.click(desk.button('Done'));
  await desk.shows('#confirm[open]', 'no words, but you chose an item: Globals');
  expect(existsSync(join(out, 'reviews/bea.yaml'))).toBe(false);
  await desk.click(desk.button('Tick it with no comment'));
  await desk.shows('footer', /20 \/ 25Saved/);
});

test('an alert goes when its cause does', async () => {
  const { out } = await marked(['ada', 'bea']);
  for (const name of ['ada', 'bea']) reviewFor(out, name, COMMENTED);
  const desk = await tab(await newBrowser(), await startDesk(out));
  await desk.page.context().setOffline(true);
  await desk.press('Alt+2');
  await desk.click('#next');
  await desk.shows('#alerts', 'That was not done. The server does not answer');
  await desk.page.context().setOffline(false);
  await desk.shows('#saved', /^Saved/);
  await desk.shows('#alerts', /^$/);

  await desk.click('#finish');
  await desk.shows('#alerts', 'All done');
  writeFileSync(join(out, 'reviews/bea.yaml'), read(out, 'reviews/bea.yaml').replace('done: true', 'done: false'));
  await desk.shows('#alerts', /^$/);
});

test("with names hidden, an alert does not show the review's file", async () => {
  const { out } = await marked(['zq_quill']);
  reviewFor(out, 'zq_quill', 'summary: [');
  const server = await startDesk(out);
  const desk = await tab(await newBrowser(), server);
  await desk.shows('#alerts', 'reviews/zq_quill.yaml');
  await desk.press('Alt+h');
  await desk.shows('#alerts', 'reviews/███');
  expect(await desk.page.locator('body').innerText()).not.toMatch(/zq|quill/);
  await stop(server, 'SIGINT');
});

test('the summary of a finished review waits for Use it, and Keep both has what two tutors shared once', async () => {
  const { out } = await marked(['ada']);
  reviewFor(out, 'ada', `${FINISHED}\nsummary: Good work.`);
  const desk = await tab(await newBrowser(), await startDesk(out));
  await desk.page.context().setOffline(true);
  await desk.press('Alt+s', 'End');
  await desk.type(' Add tests.');
  reviewFor(out, 'ada', `${FINISHED}\nsummary: Good work. Name things.`);
  await desk.page.context().setOffline(false);
  await desk.click('#next');
  await desk.shows('#confirm[open]', 'You have changed the summary');
  expect(read(out, 'reviews/ada.yaml')).not.toContain('Add tests');
  await desk.press('Escape');
  await desk.page.locator('#use-summary').click();
  await desk.button('Keep both').click();
  await desk.shows('#saved', /^Saved/);
  expect(read(out, 'reviews/ada.yaml')).toContain('summary: Good work. Name things. Add tests.\n');
});

test('dropping a mistyped mark finishes nothing, stray words are asked about, and a space ticks nothing', async () => {
  const { out } = await marked(['ada'], { roster: 'student,tutor,override,reason\nada,Kim,20,Appeal\n' });
  const desk = await tab(await newBrowser(), await startDesk(out));
  expect(await desk.text('#concerns')).toContain('an override sets the final mark to 20');
  await desk.click('.item >> nth=0');
  await desk.click('.item small');
  await desk.type(' 16');
  await desk.press('Escape');
  await desk.shows('#confirm[open] pre', '16');
  await desk.click(desk.button('Drop it'));
  await desk.press('Alt+m');
  await desk.type('17.5/25');
  await desk.click('#finish');
  await desk.button('Drop it').click();
  await desk.shows('footer', /Not finished.*20 \/ 25Saved/);
  await desk.page.waitForTimeout(500);
  expect(read(out, 'reviews/ada.yaml')).not.toMatch(/done: true|16|mark:/);
  await desk.click('#finish');
  await desk.shows('#state', /^Finished\./);
});

test('a comment whose file cannot be loaded again is still asked about, and emptying one deletes nothing unasked', async () => {
  const { out } = await marked(['ada', 'bea'], { files: { 'ada/notes.txt': 'One\nTwo\n' } });
  reviewFor(out, 'ada', COMMENTED);
  const desk = await tab(await newBrowser(), await startDesk(out));
  await desk.page.locator('#student').selectOption('ada');
  await desk.button('Edit').click();
  await desk.page.locator('#editor textarea').fill('');
  await desk.click('#next');
  await desk.button('Put them back').click();
  await desk.shows('#name', 'bea');
  await desk.click('#next');
  await desk.shows('#name', 'ada');
  await desk.page.locator('#file').selectOption('notes.txt');
  await desk.shows('#code', 'Two');
  await desk.type('Say more.');
  await desk.page.route(/\/listing\?/, (route) => route.abort());
  await desk.page.reload();
  await desk.page.locator('#editor').waitFor();
  await desk.click('#next');
  await desk.button('Keep it').click();
  await expect.poll(() => read(out, 'reviews/ada.yaml'), POLL).toMatch(/Why\?.*notes\.txt.*Say more\./s);
});

test("a mark that waited for Enter does not replace another tutor's unasked", async () => {
  const { out } = await marked(['ada']);
  reviewFor(out, 'ada', FINISHED);
  const desk = await tab(await newBrowser(), await startDesk(out));
  await desk.press('Alt+m', '1', '8');
  reviewFor(out, 'ada', 'components: { style: { mark: 20 } }');
  await desk.shows('#total', '20 / 25');
  await desk.press('Enter');
  await desk.shows('#alerts', /the mark for style was also changed.*20/);
});
