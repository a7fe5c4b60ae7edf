import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { edited, read } from '../helpers.js';
import { ASSIGNMENT, finals, marked, POLL, reviewFor, startDesk, stop } from './desk.js';
import { newBrowser, tab } from './tab.js';

const SLOW = { slowMs: 400 };
const SUMMARY = 'Good work, but name the loop counters as a human would.';

test('two tabs on a slow server: different fields merge, and a real conflict waits without taking the focus', async () => {
  const { out } = await marked(['ada', 'bea']);
  const [server, context] = [await startDesk(out), await newBrowser()];
  const [one, other] = [await tab(context, server, SLOW), await tab(context, server, SLOW)];
  await other.commentOn(2);
  await one.click('#summary');
  await Promise.all([other.type('Why is this a global?').then(() => other.press('Escape')), one.type(SUMMARY)]);
  for (const desk of [one, other]) {
    await desk.shows('#saved', /^Saved/);
    await expect.poll(() => desk.value('#summary'), POLL).toBe(SUMMARY);
  }
  await one.shows('.comment', 'Why is this a global?');
  expect([await one.text('#alerts'), await other.text('#alerts')]).toEqual(['', '']);

  for (const desk of [one, other]) await desk.click('#notes');
  await Promise.all([
    one.type('Ask her.'),
    other.page.waitForTimeout(300).then(() => other.type('Check against an earlier year, and then ask.')),
  ]);
  await expect
    .poll(async () => `${await one.text('#alerts')}${await other.text('#alerts')}`, POLL)
    .toContain('also changed');
  const loser = (await one.text('#alerts')) === '' ? other : one;
  expect([await one.value('#notes'), await other.value('#notes')]).toEqual([
    'Ask her.',
    'Check against an earlier year, and then ask.',
  ]);
  expect([await loser.text('#saved'), await loser.page.evaluate(() => document.activeElement.id)]).toEqual([
    'Not saved',
    'notes',
  ]);
  await (loser === one ? other : one).shows('#saved', /^Saved/);
  await loser.shows('#alerts pre', /\.$/);
  await loser.click(loser.button('Keep both'));
  await loser.shows('#saved', /^Saved/);
  for (const kept of [SUMMARY, 'a global?', 'Ask her.', 'then ask.'])
    expect(read(out, 'reviews/ada.yaml')).toContain(kept);
  expect([one.trouble, other.trouble]).toEqual([[], []]);
});

test('each tab keeps its own waiting changes through a restart of the server', async () => {
  const { out } = await marked(['ada', 'bea']);
  const [first, context] = [await startDesk(out), await newBrowser()];
  const old = await tab(context, first);
  await stop(first, 'SIGKILL');
  const second = await startDesk(out);
  await old.click('#notes');
  await old.type('Waiting note.');
  await old.shows('#alerts', /Not saved.*old one.*wait in this browser/);
  const fresh = await tab(context, second);
  await fresh.click('#summary');
  await fresh.type('From the new tab.');
  await fresh.shows('#saved', /^Saved/);
  await expect.poll(() => fresh.value('#notes'), POLL).toBe('Waiting note.');
  await old.go(second.address);
  await old.shows('#saved', /^Saved/);
  expect([await old.value('#notes'), await old.value('#summary')]).toEqual(['Waiting note.', 'From the new tab.']);
  expect(read(out, 'reviews/ada.yaml')).toMatch(/From the new tab\.[\s\S]*Waiting note\./);
});

test.each([0, 400])(
  'with answers %i ms late, Finish twice finishes one student, and an untouched one asks first',
  async (slowMs) => {
    const { out } = await marked(['ada', 'bea', 'cy']);
    const server = await startDesk(out);
    const desk = await tab(await newBrowser(), server, { slowMs });
    await desk.click('.item >> nth=0');
    await desk.click('#finish', { clickCount: 2, delay: 60 });
    await desk.shows('#name', 'bea');
    await desk.press('Alt+2');
    await desk.press('Alt+n');
    await desk.page.waitForTimeout(450);
    await desk.press('Alt+n');
    await desk.shows('#name', 'cy');
    await desk.press('Escape');
    await desk.click('#finish');
    await desk.shows('#confirm[open]', /For cy, you have ticked nothing.*Finish with 25 \/ 25\?/);
    await desk.type('nn y');
    await desk.shows('#progress', '2 of 3');
    await stop(server, 'SIGINT');
    expect(finals(out)).toEqual({ ada: '20', bea: '22.5', cy: '' });
  },
);

test('the screen follows the files, whoever changes them, and publishes no half-typed mark', async () => {
  const { out, course, again } = await marked(['ada', 'bea']);
  const desk = await tab(await newBrowser(), await startDesk(out, '--tutor', 'Kim'));
  for (const name of ['ada', 'bea']) reviewFor(out, name, 'tutor: Sam\ncomponents: { style: { items: [globals] } }');
  await desk.shows('#progress', '2 of 2');
  await desk.shows('footer', /Finished by Sam.*20 \/ 25/s);
  await expect.poll(() => finals(out), POLL).toEqual({ ada: '20', bea: '20' });

  writeFileSync(join(course, 'assignment.yaml'), edited(ASSIGNMENT, '-5', '-6'));
  await again();
  await desk.shows('#total', '19 / 25');

  await desk.click('#notes');
  await desk.type('Seen.');
  await desk.shows('#saved', /^Saved/);
  expect(read(out, 'reviews/ada.yaml')).toMatch(/tutor: Sam[\s\S]*notes: Seen\./);

  await desk.click('.mark');
  await desk.type('1');
  await desk.page.waitForTimeout(1500);
  expect([await desk.text('#saved'), read(out, 'reviews/ada.yaml')]).toEqual([
    'Not saved yet',
    expect.not.stringContaining('mark:'),
  ]);
  await desk.type('8\n');
  await expect.poll(() => finals(out).ada, POLL).toBe('18');
  await desk.shows('#state', 'Finished by Kim');

  await desk.click('#reopen');
  await desk.shows('#progress', '1 of 2');
  expect(await desk.text('#student option[value=ada]')).toBe('ada (begun)');
  await expect.poll(() => finals(out).ada, POLL).toBe('');
});

test('a note that waits is there when the same tab opens the new address', async () => {
  const { out } = await marked(['ada']);
  const first = await startDesk(out);
  const desk = await tab(await newBrowser(), first);
  await stop(first, 'SIGKILL');
  await desk.click('#notes');
  await desk.type('Waiting note.');
  await desk.go((await startDesk(out)).address);
  await desk.shows('#saved', /^Saved/);
  expect(read(out, 'reviews/ada.yaml')).toContain('notes: Waiting note.');
});

const COMMENT = { file: 'main.c', line: 2, code: 'int total;', text: 'Why?' };
const AS_FIELDS = [
  ['["summary"]', { to: '"Kept."', over: ['null'] }],
  ['["item","style","names"]', { to: 'true', over: ['null'] }],
  ['["comment","main.c",2,0]', { to: JSON.stringify(COMMENT), over: ['null'] }],
];
test.each([[undefined], [AS_FIELDS]])(
  'what waited in the browser under an earlier release is taken up (%#)',
  async (fields) => {
    const { out } = await marked(['ada']);
    const server = await startDesk(out);
    const desk = await tab(await newBrowser(), server);
    await desk.page.evaluate(
      async ([kept, comment]) => {
        const ask = async (path) => (await fetch(`${path}${location.search}&student=ada`)).json();
        const [{ id }, { review, revision }] = [await ask('/class'), await ask('/review')];
        const whole = { ...review, summary: 'Kept.', comments: [comment], components: { style: { items: ['names'] } } };
        localStorage.setItem(`${id} ada`, JSON.stringify(kept ?? { review: whole, revision }));
      },
      [fields, COMMENT],
    );
    expect(existsSync(join(out, 'reviews'))).toBe(false);
    await desk.page.reload();
    await desk.shows('#saved', /^Saved/);
    expect(read(out, 'reviews/ada.yaml')).toMatch(/- names.*text: Why\?.*summary: Kept\./s);
  },
);
