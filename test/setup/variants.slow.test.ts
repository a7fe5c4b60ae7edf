import { readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { CLI, edited, folder, read, run, sourceOf } from '../helpers.js';

const rewrite = (path, ...changes) =>
  writeFileSync(
    path,
    changes.reduce((text, [from, to]) => edited(text, from, to), read(path)),
  );

async function variant(...changes) {
  const course = join(folder(), 'course');
  await run(['init', '--teacher', course]);
  rewrite(join(course, 'assignment.yaml'), ...changes);
  return course;
}

test.each([
  ['5x5 to 512', [['4x4: 2048', '5x5: 512']], /5 ?(x|by) ?5/],
  [
    '3x3 with other keys and another refusal',
    [
      ['4x4: 2048', '3x3: 256'],
      ['up: w, left: a, down: s, right: d', 'up: i, left: j, down: k, right: l'],
      ['Please enter a valid populate string', 'No such board'],
    ],
    /No such board/,
  ],
  ['other odds', [['{ 2: 1, 4: 1 }', '{ 2: 9, 4: 1 }']], /90%|9 (times )?in 10/],
])("%s goes from one edit to 75 in a student's folder", async (_, changes, inHandout) => {
  const course = await variant(...changes);
  expect((await run(['generate', course])).exitCode).toBe(0);
  const [cwd, bin] = [folder(), folder()];
  await run(['init', '--assignment', course], { cwd });
  expect((await run(['0x800.c', '--assignment', course], { cwd })).stdout).toContain(' 0/75');
  writeFileSync(
    join(cwd, '0x800.c'),
    sourceOf('right.c').replace(
      'Please enter a valid populate string',
      /refusal: (.*)/.exec(read(course, 'assignment.yaml'))[1],
    ),
  );
  symlinkSync(CLI, join(bin, 'grade'));
  const marked = await execa('make', ['mark'], { cwd, env: { PATH: `${bin}:${process.env.PATH}` } });
  expect([marked.stdout, read(cwd, 'HANDOUT.md')]).toEqual([
    expect.stringMatching(/75\/75/),
    expect.stringMatching(inHandout),
  ]);
  const hidden = (at) =>
    readdirSync(at, { recursive: true }).filter((name) => /\.yaml$/.test(name) && /hidden: true/.test(read(at, name)));
  expect([hidden(course).length > 0, hidden(cwd)]).toEqual([true, []]);
});

test("audit fails a kit that lags; generate mends it, keeps the teacher's cases that apply, and passes", async () => {
  const course = await variant(['{ 2: 1, 4: 1 }', '{ 2: 3, 4: 1 }']);
  expect(await run(['audit', '-a', course, '--part', '0'])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('is not what the rules say'),
  });
  rewrite(join(course, 'assignment.yaml'), ['4x4: 2048', '3x3: 256']);
  writeFileSync(
    join(course, 'own.yaml'),
    'part: 2\ncases:\n  - { name: any board, keys: wasd }\n  - { name: old board, populate: "1100000000000000", keys: a }\n',
  );
  expect((await run(['generate', course])).stdout).toMatch(
    /own\.yaml: kept 1 case of yours; these no longer apply.*"old board"/,
  );
  expect((await run(['audit', '-a', course, '--visible-only'])).exitCode).toBe(0);
});

test.each([
  ['2048', '4x4: 2048', '3x3: 256'],
  ['15-puzzle', 'undo_depth: 1', 'undo_depth: 3'],
])('generated cases for %s with %s as %s charge each part fairly', async (game, from, to) => {
  const course = join(folder(), 'course');
  await run(['init', '--teacher', course, '--assignment', game]);
  rewrite(join(course, 'assignment.yaml'), [from, to]);
  await run(['generate', course]);
  expect(await run(['audit', '-a', course, '--visible-only'])).toMatchObject({ exitCode: 0 });
});
