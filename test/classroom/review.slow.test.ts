import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { column, edited, marksOf, read, run } from '../helpers.js';
import { ASSIGNMENT, askDesk, finals, marked, NAMES, POLL, reviewFor, startDesk, stop, workOf } from './desk.js';
import { newBrowser, tab } from './tab.js';

test('a tutor marks five students by keyboard, through a kill, and the marks and feedback agree with the screen', async () => {
  const { out } = await marked();
  const context = await newBrowser();
  const first = await startDesk(out, '--tutor', 'Sam');
  let desk = await tab(context, first);
  const onScreen = {};
  const finish = async (name, mark, isUntouched = false) => {
    await desk.shows('#name', name);
    await desk.shows('output', `${mark} / 25`);
    onScreen[name] = mark;
    await desk.press('Alt+n');
    if (isUntouched) {
      await desk.page.locator('#confirm[open]').waitFor();
      await desk.press('Tab', 'Enter');
    }
    await desk.shows('#progress', `${Object.keys(onScreen).length} of 5`);
  };

  expect(await desk.page.locator('.starter').allTextContents()).toContain('int main(void) {');
  expect(await desk.text('.suggested')).toContain('global-variable');
  await desk.press('Alt+a', 'ArrowDown', 'Enter');
  await desk.type('Pass <b>it</b> along.');
  await desk.press('Tab', 'ArrowDown', 'Escape', 'Alt+p');
  await desk.type('ask about this in the lab');
  await desk.press('Escape', 'Alt+]');
  await desk.page.locator('.document').waitFor();
  await desk.press('Alt+v');
  await desk.shows('#code', '<script>alert(1)</script>');
  await finish('ada', '20');

  await desk.press('ArrowDown', 'Enter');
  await desk.type('pass');
  await desk.press('ArrowDown', 'Enter', 'Escape', 'Alt+2');
  await finish('bea', '17.5');

  await desk.press('Alt+2');
  await desk.shows('#saved', /^Saved/);
  await stop(first, 'SIGKILL');
  await desk.press('Alt+s');
  await desk.type('Typed with no server.');
  await desk.press('Escape');
  await desk.shows('#alerts', 'Not saved. The server does not answer');
  await desk.page.close();

  const second = await startDesk(out, '--tutor', 'Sam');
  desk = await tab(context, second);
  expect(await desk.page.locator('#summary').inputValue()).toBe('Typed with no server.');
  await finish('cy', '22.5');
  await desk.press('Alt+m');
  await desk.type('26');
  expect(await desk.text('output')).toBe('25 / 25');
  await desk.press('Backspace', 'Backspace');
  await desk.type('11,0');
  await desk.press('Enter', 'Escape');
  await finish('dee', '11');
  await desk.press('Alt+h');
  await desk.shows('#name', /^Student \d$/);
  expect(await desk.page.locator('body').innerText()).not.toMatch(/\b(ada|eli)\b/);
  await desk.press('Alt+h');
  await finish('eli', '25', true);

  await expect.poll(() => finals(out), POLL).toEqual(onScreen);
  expect(read(out, 'students/bea/feedback.txt')).toMatch(
    /17\.5\/25[\s\S]*Globals are used \(-5\)[\s\S]*main\.c:2: int total;\s+Pass <b>it/,
  );
  expect(read(out, 'students/cy/feedback.txt')).toContain('Typed with no server.');
  expect(read(out, 'students/ada/feedback.html')).toMatch(/int total;<em>Tutor: Pass &lt;b&gt;it/);
  expect(read(out, 'students/ada/feedback.html') + read(out, 'students/ada/feedback.txt')).not.toMatch(
    /in the lab|Sam/,
  );
  expect(read(out, 'reviews/ada.yaml')).toContain('notes: ask about this in the lab');
  expect(read(out, 'index.html')).toMatch(/Sam<\/th><td class="number">5 of 5[\s\S]*?>11<.*>20<.*>19\.2<.*>25</);
  expect([await desk.page.locator('img').count(), desk.trouble]).toEqual([0, []]);
});

test('a tutor keeps a queue through a reload, and a failed save is told and tried again', async () => {
  const { out } = await marked(['ada', 'bea', 'cy'], { roster: 'student,tutor\nada,Kim\nbea,Sam\ncy,Sam\n' });
  expect((await run(['review', out, '--tutor', 'Lee'])).stderr).toContain('Choose from:');
  const server = await startDesk(out, '--tutor', 'kim');
  const desk = await tab(await newBrowser(), server);
  expect([await desk.text('#name'), await desk.text('#progress')]).toEqual(['ada', '0 of 1 marked']);
  await desk.page.locator('#queue').selectOption('Sam');
  await desk.shows('#name', 'bea');
  await desk.page.reload();
  await desk.shows('#progress', '0 of 2 marked');

  writeFileSync(join(out, 'reviews'), 'in the way');
  await desk.press('Alt+2');
  await desk.shows('#alerts', /Not saved.*Cannot write/);
  await desk.press('Alt+n');
  await desk.shows('#alerts', 'It is not finished');
  rmSync(join(out, 'reviews'));
  await desk.shows('#saved', /^Saved/);
  await desk.press('Alt+n');
  await desk.shows('#name', 'cy');
  await stop(server, 'SIGINT');
  expect(finals(out)).toEqual({ ada: '', bea: '22.5', cy: '' });
});

test('a new worth changes every total; a disagreement, replaced work and a damaged review are flagged and kept', async () => {
  const { out, course, source, again } = await marked(NAMES, {
    roster: 'student,style\nada,\nbea,19\ncy,\ndee,\neli,\n',
  });
  for (const name of NAMES)
    reviewFor(
      out,
      name,
      'components: { style: { items: [globals] } }\ncomments: [{ file: main.c, line: 2, code: int total;, text: Why? }]',
    );
  await run(['review', out, '--update']);
  expect(finals(out)).toEqual({ ada: '20', bea: '', cy: '20', dee: '20', eli: '20' });
  expect(marksOf(out).bea.status).toBe('conflict: the roster gives 19 for style, and the review 20');

  writeFileSync(join(course, 'assignment.yaml'), edited(ASSIGNMENT, '-5', '-6'));
  writeFileSync(join(source, 'cy/main.c'), `\n\n${workOf('cy')}`);
  writeFileSync(join(out, 'reviews/dee.yaml'), `<<<<<<< ours\n${read(out, 'reviews/dee.yaml')}=======\n`);
  rmSync(join(source, 'eli'), { recursive: true });
  const before = NAMES.map((name) => read(out, `reviews/${name}.yaml`));
  expect((await again()).stdout).toMatch(/are kept[\s\S]*eli\.yaml/);
  expect(finals(out)).toEqual({ ada: '19', bea: '19', cy: '', dee: '', eli: '' });
  expect(column(marksOf(out), 'status')).toMatchObject({
    cy: 'the review is of work that has since been replaced',
    dee: expect.stringMatching(/^the review cannot be read: reviews\/dee\.yaml:1: a merge has left two versions/),
  });
  expect(read(out, 'students/cy/feedback.txt')).not.toContain('Why?');
  expect([NAMES.map((name) => read(out, `reviews/${name}.yaml`)), readdirSync(join(out, 'handed-in'))]).toEqual([
    before,
    NAMES.slice(0, 4),
  ]);

  const desk = await tab(await newBrowser(), await startDesk(out));
  await desk.shows('#alerts', 'since been replaced');
  await desk.shows('[data-line="4"] .comment', 'Why?');
  await desk.press('Alt+2', 'Alt+2', 'Alt+n');
  await desk.shows('#alerts', 'cannot be read');
  expect([await desk.text('#saved'), await desk.text('#total')]).toEqual(['', '\u2013 / 25']);
  await desk.press('Alt+1');
  await desk.shows('#saved', 'Not saved');
  await expect.poll(() => finals(out).cy, POLL).toBe('19');
  expect(read(out, 'reviews/dee.yaml')).toBe(before[3]);
});

test('a file that is slow to parse, or is not text, is shown plainly and holds up no save', async () => {
  const noise = Buffer.from(Array.from({ length: 200000 }, (_, n) => (n * n * 31 + (n >> 3)) % 251));
  const files = {
    'bea/long.c': 'x '.repeat(240000),
    'bea/noise.c': noise,
    'bea/slow.c': `${'x '.repeat(99)}\n`.repeat(2400),
  };
  const { out } = await marked(['ada', 'bea'], { files });
  const desk = await startDesk(out);
  const { review, revision } = (await askDesk(desk, '/review', 'ada')).body;
  const order = [];
  const opening = askDesk(desk, '/student', 'bea').finally(() => order.push('opened'));
  await askDesk(desk, '/review', 'ada', { review: { ...review, notes: 'Seen.' }, revision });
  order.push('saved');
  const { notices, remarks } = (await opening).body;
  expect([order, notices]).toEqual([['saved', 'opened'], [expect.stringMatching(/too long: slow\.c/)]]);
  expect(remarks.map(({ file }) => file)).toContain('main.c');
  const listingOf = async (file) =>
    (await askDesk({ address: `${desk.address}&file=${file}` }, '/listing', 'bea')).body;
  expect((await listingOf('noise.c')).kind).toBe('download');
  expect((await listingOf('long.c')).lines[0][1][0]).toMatch(/and 477999 more characters/);
});
