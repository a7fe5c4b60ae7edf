// test/releases/1/labs holds a teacher's labs, their handouts and a marks folder, as release 1.1 wrote them.
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, marksOf, ROOT, run, runJson } from './helpers.js';
import { finals, markClassOf } from './labs/lab.js';

const cwd = folder();
cpSync(join(ROOT, 'test/releases/1/labs'), cwd, { recursive: true });

test.each(readdirSync(join(cwd, 'course')))(
  'the lab %s gives the marks that it gave, and so does its handout',
  async (name) => {
    const work = join(cwd, 'work', name);
    const before = Object.fromEntries(
      Object.entries(marksOf(join(cwd, 'marks', name))).map(([student, row]) => [student, row.final]),
    );
    expect(before.right).toBe('10');
    expect(finals(await markClassOf(join(cwd, 'course', name), work, { out: join(cwd, 'marks', name) }))).toEqual(
      before,
    );
    const inHandout = (student) => runJson([join(work, student), '--assignment', join(cwd, 'handouts', name)]);
    expect([(await inHandout('right')).score, (await inHandout('wrong')).score < 10]).toEqual([10, true]);
  },
);

test("a generated suite is still told from the teacher's own cases", async () => {
  const home = join(folder(), 'top');
  cpSync(join(cwd, 'course/larger'), home, { recursive: true });
  expect((await run(['generate', home])).stdout).not.toContain('kept');
});
