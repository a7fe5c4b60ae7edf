import { once } from 'node:events';
import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { column, folder, marksOf, read, run } from '../helpers.js';
import { ASSIGNMENT, askDesk, finals, marked, NAMES, reviewFor, startDesk } from './desk.js';

test("the server needs its token and its own origin, and serves only the class's files", async () => {
  const { out } = await marked(['ada']);
  const { address } = await startDesk(out, '--port', '0');
  const { hostname, port, search } = new URL(address);
  const ask = async (path, options = {}, body = undefined) => {
    const [response] = await once(request({ hostname, port, path, ...options }).end(body), 'response');
    return response.resume();
  };
  const statusOf = async (...asked) => (await ask(...asked)).statusCode;
  const own = `/file${search}&student=ada&file=`;
  expect([hostname, await statusOf(`/${search}`)]).toEqual(['127.0.0.1', 200]);
  expect((await ask(`${own}page.html`)).headers['content-type']).toBe('application/octet-stream');
  for (const refused of [
    ['/'],
    [`/class?token=${'0'.repeat(48)}`],
    [`/class${search}`, { headers: { origin: 'https://example.com' } }],
    [`/class${search}`, { headers: { host: `example.com:${port}` } }],
    [`/review${search}&student=ada`, { method: 'PUT', headers: { origin: 'null' } }, '{}'],
  ])
    expect(await statusOf(...refused)).toBe(403);
  for (const path of [
    `${own}../../../secret.txt`,
    `${own}.kept.json`,
    `/../secret.txt${search}`,
    `/marks.csv${search}`,
  ])
    expect(await statusOf(path)).toBe(404);
  expect(await statusOf(`/review${search}&student=../x`, { method: 'PUT' }, '{}')).toBe(404);
  expect(await statusOf(`/review${search}&student=ada`, { method: 'PUT' }, 'no')).toBe(400);
  expect((await run(['review', out, '--port', port])).stderr).toContain('it is in use');
  expect((await run(['review', folder()])).stderr).toContain('is not a marks folder');
});

test('a merge keeps the reviews, and a copy of the folder needs nothing else', async () => {
  const { out, again } = await marked(['ada', 'bea']);
  reviewFor(out, 'ada', 'components: { style: { mark: "12,5" } }');
  const shard = folder();
  await again('--out', shard, '--shard', '1/1');
  await run(['merge', shard, '--out', out]);
  const copy = folder();
  cpSync(out, copy, { recursive: true });
  reviewFor(copy, 'bea', 'components: { style: { items: [gone] } }');
  await run(['review', copy, '--update']);
  expect([finals(out).ada, marksOf(copy).bea.status]).toEqual([
    '12.5',
    'the review ticks "gone", which is not in the rubric of style',
  ]);
});

test('a review that was edited by hand gives its mark or the cause, and never another mark', async () => {
  const { out } = await marked(NAMES);
  const typed = { ada: '', bea: '" "', cy: '18/25', dee: 'eighteen' };
  for (const [name, mark] of Object.entries(typed)) reviewFor(out, name, `components:\n  style:\n    mark: ${mark}`);
  reviewFor(out, 'eli', 'components: { style: { mark: 18 } }', 'yml');
  await run(['review', out, '--update']);
  expect(finals(out)).toEqual({ ada: '', bea: '', cy: '', dee: '', eli: '18' });
  expect(column(marksOf(out), 'status')).toMatchObject({
    ada: expect.stringMatching(/ada\.yaml:6:5: mark is empty/),
    bea: expect.stringContaining('mark is empty'),
    cy: expect.stringContaining('mark must be the number alone'),
    dee: expect.stringContaining('mark must be a number'),
  });
  const desk = await startDesk(out);
  const { review, revision } = (await askDesk(desk, '/review', 'eli')).body;
  await askDesk(desk, '/review', 'eli', { review: { ...review, notes: 'Seen.' }, revision });
  expect([read(out, 'reviews/eli.yml'), readdirSync(join(out, 'reviews')).length]).toEqual([
    expect.stringContaining('Seen.'),
    5,
  ]);
});

test('a bonus item changes no total, and a run that moves many finished marks says so', async () => {
  const { out, course, again } = await marked(['ada', 'bea', 'cy']);
  for (const name of ['ada', 'bea', 'cy']) reviewFor(out, name, 'components: { style: { items: [names] } }');
  await again();
  const withBonus = `${ASSIGNMENT}      - { id: neat, title: Very neat, marks: 1 }\n`;
  writeFileSync(join(course, 'assignment.yaml'), withBonus);
  expect([(await again()).stdout, finals(out).ada]).toEqual([expect.not.stringContaining('Warning'), '22.5']);
  writeFileSync(join(course, 'assignment.yaml'), `${withBonus}    start: 0\n`);
  expect((await again()).stdout.replace(/\s+/g, ' ')).toContain(
    'Warning: this run changed 3 of the 3 marks that were already finished (3 down, by up to 22.5)',
  );
  expect(read(out, 'students/ada/feedback.txt')).toMatch(
    /starts from 0\n.*\(-2\.5\)\n.*makes -2\.5, but the mark stops at 0/,
  );
});
