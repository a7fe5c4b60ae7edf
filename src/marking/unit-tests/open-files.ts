// Which files of the tests students may read. A file goes to them whole, or stays behind whole.
import { relative } from 'node:path';
import type { FoundTest } from '../../project/events.js';
import { isAbove } from '../../project/framework.js';
import { GradeError } from '../../shared/errors.js';
import { decodeText } from '../../shared/files.js';
import { oneLine } from '../../shared/text.js';
import { parseAll } from '../../source/parse.js';
import type { Assignment } from '../../suite/assignment.js';
import { startersOf } from '../../suite/kit.js';
import { filesWithSolutionCode } from './solution-code.js';
import type { TeacherTests } from './teacher-tests.js';

/** Each file of the tests that stays behind, and why. */
export type ClosedFiles = ReadonlyMap<string, 'hidden test' | 'solution' | 'not listed'>;

export async function findClosedFiles(
  assignment: Assignment,
  { tests, framework, folders, reference }: TeacherTests,
  { visible, hidden }: Record<'visible' | 'hidden', readonly FoundTest[]>,
): Promise<ClosedFiles> {
  const sources = [...tests].filter(([file]) => framework.isSource(file));
  const parsed = await parseAll(sources.map(([file, bytes]) => ({ file, text: decodeText(bytes) })));
  const listed = new Set(folders.provided.map((path) => relative(folders.tests, path)));
  const withHidden = new Set(hidden.flatMap((test) => filesHolding(test)));
  const withSolution = new Set(reference && (await filesWithSolutionCode(parsed, reference, startersOf(assignment))));
  const mayGo = (file: string): boolean =>
    !withHidden.has(file) && (listed.has(file) || !(withSolution.has(file) || isAbove(file)));

  const starts = hidden.length === 0 ? [...tests.keys()] : visible.flatMap((test) => framework.filesOf(test, tests));
  const open = new Set(starts.filter(mayGo));
  for (const file of open) {
    const importer = parsed.find((one) => one.file === file);
    for (const imported of importer ? framework.importsOf(importer, tests).filter(mayGo) : []) open.add(imported);
  }
  const closed = [...tests.keys()].filter((file) => !open.has(file) && !(listed.has(file) && mayGo(file)));
  return new Map(
    closed.map((file) => [
      file,
      withHidden.has(file) ? 'hidden test' : withSolution.has(file) ? 'solution' : 'not listed',
    ]),
  );

  function filesHolding(test: FoundTest): string[] {
    const files = framework.filesOf(test, tests);
    if (files.length > 0) return files;
    throw new GradeError(
      `${framework.name} does not say which file holds the hidden test ${oneLine(test.title)}, so it could reach students. Make it an ordinary test.`,
    );
  }
}
