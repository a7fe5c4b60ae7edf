import { appendFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, edited, folder, read, run, runJson } from '../helpers.js';

test("init never replaces a student's work, and refreshes the rest", async () => {
  const cwd = folder({ '0x800.c': 'mine', '0x800.h': 'my header', 'support.c': 'outdated' });
  await run(['init'], { cwd });
  const contents = ['0x800.c', '0x800.h', 'support.c', 'support.c.old'].map((name) => read(cwd, name));
  expect(contents).toEqual(['mine', 'my header', expect.stringContaining('void addRandom('), 'outdated']);
});

test.each(['2048', '2048-nxm', '15-puzzle'])('%s gets a handout with the protocol', async (assignment) => {
  const cwd = folder();
  await run(['init', '--assignment', assignment], { cwd });
  expect([readdirSync(cwd), read(cwd, 'HANDOUT.md')]).toEqual([
    ['.grade', 'HANDOUT.md'],
    expect.stringContaining('[POPULATE [SEED]]'),
  ]);
});

test("a teacher's own rules, weights and run command take effect, and survive a second init", async () => {
  const course = join(folder(), 'course');
  await run(['init', '--teacher', course, '--assignment', '2048']);
  const changes = [
    ['4x4: 2048', '3x2: 16'],
    ['{ 2: 9, 4: 1 }', '{ 8: 1 }\n  undo_depth: 2'],
    ['marks: 15, judges: [move]', 'marks: 40, judges: [move]'],
  ];
  writeFileSync(
    join(course, 'assignment.yaml'),
    changes.reduce((text, [from, to]) => edited(text, from, to), read(course, 'assignment.yaml')),
  );
  await run(['init', '--teacher', course, '--assignment', '2048']);
  const played = await run(['reference', '--assignment', course, '330111'], { input: 'au' });
  expect(played.stdout).toMatch(/^330111 0 playing\n4[03]{2}21[03] 20 won\n330111 0 playing\n$/);

  const stale = await run(['/bin/true', '--assignment', course, '--part', '3']);
  expect(stale.stderr).toContain('this is not a board of these rules');
  appendFileSync(join(course, 'own.yaml'), 'part: 2\ncases: [{ name: own, populate: "110000", keys: a }]\n');
  const flags = ['--cases', join(course, 'own.yaml'), '--no-sandbox'];
  expect((await runJson([...flags, '--', CLI, 'reference', '--assignment', course])).score).toBe(40);
});
