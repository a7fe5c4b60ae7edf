import { appendFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { zip } from '../classroom/fixtures.js';
import { CLI, column, folder, marksOf, ROOT, read } from '../helpers.js';
import { cMain } from '../labs/lab.js';

const largest = (start) =>
  cMain(
    `int best = ${start}, next;\nwhile (scanf("%d", &next) == 1)\nif (next > best)\nbest = next;\nprintf("%d\\n", best);`,
  );

const WORKSHEET = `Identifier,Full name,ID number,Grade,Maximum Grade,Last modified (submission),Last modified (grade)
Participant 1,Student One,z0000001,,10,"Saturday, 6 March 2027, 9:00 AM",-
Participant 2,Student Two,z0000002,,10,"Friday, 5 March 2027, 9:00 AM",-
`;

test("the commands in the teacher's walk lead from a solution to marks that can be uploaded", async () => {
  const cwd = folder({
    'largest.c': largest(-1000),
    'worksheet.csv': WORKSHEET,
    'submissions.zip': zip({
      'Student One_1_assignsubmission_file/largest.c': largest(-500),
      'Student Two_2_assignsubmission_file/largest.c': cMain('puts("none");'),
    }),
  });
  const bin = folder();
  symlinkSync(CLI, join(bin, 'grade'));
  const env = { PATH: `${bin}:${process.env.PATH}`, GITHUB_ACTIONS: undefined };
  const blocks = read(ROOT, 'docs/teacher.md').matchAll(
    /(?:(add this to|Put this in) `(.*)`:\n\n)?```(\w+)\n([^`]*)```/g,
  );
  for (const [, verb, path, language, text] of blocks) {
    if (language === 'sh') await execa('bash', ['-ec', text], { cwd, env });
    else (verb === 'add this to' ? appendFileSync : writeFileSync)(join(cwd, path), text);
  }
  expect(parse(read(cwd, 'marks/lab01/moodle.csv'), { columns: true }).map(({ Grade }) => Grade)).toEqual([
    '10',
    '1.5',
  ]);
  expect(Object.values(column(marksOf(join(cwd, 'marks')), 'final'))).toEqual(['10', '1.5']);
  expect((await execa('./grade', ['../largest.c', '-a', '.'], { cwd: join(cwd, 'handout') })).stdout).toContain(
    '10/10',
  );
});
