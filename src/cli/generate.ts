import { relative } from 'node:path';
import { addClassCases } from '../classroom/class-cases.js';
import { regenerate } from '../setup/regenerate.js';
import { GradeError } from '../shared/errors.js';
import { count, oneLine, shellQuote } from '../shared/text.js';
import { loadAssignment } from '../suite/assignment.js';
import { loadSuite } from '../suite/cases.js';
import { withProgress } from './progress.js';
import { notify, print, printWritten } from './terminal.js';

export async function generateCommand(folder: string, { from, jobs }: { from?: string; jobs?: number }): Promise<void> {
  if (from !== undefined) return addFromClass(folder, from);
  const quoted = oneLine(shellQuote(folder));
  const next = `Check the result with: grade audit --assignment ${quoted}\nMake a student's folder with: grade init FOLDER --assignment ${quoted}`;
  const { written, problem } = await withProgress('checks', ({ update }) =>
    regenerate(loadAssignment(folder), { jobs, onProgress: update, onNotice: notify }),
  );
  printWritten(
    written.map((file) => ({ ...file, path: relative('.', file.path) })),
    next,
  );
  if (problem !== undefined) throw new GradeError(`${problem} Then run grade generate again.`);
}

async function addFromClass(folder: string, out: string): Promise<void> {
  const { path, cases, students } = await addClassCases(loadSuite({ assignment: folder }), out);
  if (cases === 0)
    return print('No student with full marks fails on an input that the cases lack, so there is nothing to add.\n');
  printWritten(
    [{ path: relative('.', path), action: `added ${count(cases, 'case')}, to catch ${count(students, 'student')}` }],
    `Run grade mark again for them to count. Every mark is then worked out anew, and the flags that they explain go.\nTo close the other gaps in the cases too, run: grade generate ${oneLine(shellQuote(folder))}`,
  );
}
