import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { file, folder, marksOf, read, run, SMALL_SUITE, sourceOf } from '../helpers.js';
import { cases, DUE, faulty, mark, right } from './fixtures.js';

test.each(['form_share', 'memory_share'])('a new %s marks everyone again', async (setting) => {
  const assignmentWith = (share) =>
    file(
      'assignment.yaml',
      `name: x\nrules: { engine: merge, sizes: { 4x4: 2048 }, odds: { 2: 1, 4: 1 } }\narguments: [populate, seed]
parts: [{ id: 2, title: Moves, marks: 20, judges: [move] }]\n${setting}: ${share}\n`,
    );
  const own = folder({ 'a/game': right });
  const options = {
    out: folder(),
    cases: file('cases.yaml', 'part: 2\ncases: [{ name: one, populate: "1100000000000000", keys: a }]'),
  };
  const reused = [];
  for (const share of [0.2, 0.2, 0.4])
    reused.push((await mark(own, { ...options, assignment: assignmentWith(share) })).reused);
  expect(reused).toEqual([0, 1, 0]);
});

test('a result is reused only while all that it depends on is unchanged', async () => {
  const own = folder({ 'a/game': right, 'b/game': right });
  const { out } = await mark(own);
  const reusedWith = async (options) => (await mark(own, { out, ...options })).reused;
  expect(await reusedWith({ roster: 'student,style\na,1\n', due: DUE })).toBe(2);
  writeFileSync(join(own, 'a/game'), faulty);
  expect([await reusedWith({}), marksOf(out).a.auto]).toEqual([1, '60']);
  writeFileSync(
    join(out, 'students/a/result.json'),
    read(out, 'students/a/result.json').replace(/"grader": "[^"]*"/, '"grader": "0.9.0"'),
  );
  writeFileSync(join(out, 'students/b/result.json'), '{"vers');
  expect(await reusedWith({})).toBe(0);
  expect(await reusedWith({ sandbox: 'off' })).toBe(0);
  expect(
    await reusedWith({ sandbox: 'off', cases: file('cases.yaml', SMALL_SUITE.replace('keys: ary', 'keys: dry')) }),
  ).toBe(0);
});

test('a grader error is no 0, and is tried again', async () => {
  const args = [
    'mark',
    folder({ 'a/0x800.c': sourceOf('right.c'), 'b/game': right }),
    '--cases',
    cases,
    '--out',
    folder(),
  ];
  expect((await run(args, { env: { CC: 'no-such-compiler' } })).exitCode).toBe(2);
  expect(marksOf(args.at(-1))).toMatchObject({
    a: { auto: '', status: expect.stringContaining('grader error') },
    b: { auto: '75' },
  });
  expect([(await run(args)).exitCode, marksOf(args.at(-1)).a.auto]).toEqual([0, '75']);
});

test('it refuses to mark leaks with no leak checker, unless told to', async () => {
  const args = ['mark', folder({ 'a/game': right }), '--out', folder()];
  const env = { GRADE_LEAK_CHECKER: 'none' };
  expect(await run(args, { env })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('--allow-no-leak-check'),
  });
  expect([(await run([...args, '--allow-no-leak-check'], { env })).exitCode, marksOf(args.at(-1)).a.auto]).toEqual([
    0,
    '75',
  ]);
});
