import { carriedVersion, SUITE_VERSION_FILE } from '../marking/suite-version.js';
// The copy of an assignment that marks with no solution at hand. It holds only what was declared for its readers.

import { join } from 'node:path';
import * as z from 'zod';
import type { Listed } from '../build/target.js';
import { answersTo, consultOn } from '../jobs/expect.js';
import { gradeSuite } from '../jobs/grade.js';
import { withCases } from '../marking/index.js';
import { firstLossOf } from '../marking/output/solution.js';
import { noticesOfClosedFiles, whatToList } from '../marking/unit-tests/closed-tests.js';
import { type ListedTests, listTests } from '../marking/unit-tests/list.js';
import { isOpen } from '../marking/unit-tests/shown-runs.js';
import { formatList, LIST_FILE } from '../marking/unit-tests/stored-list.js';
import { referenceOf } from '../oracle/index.js';
import { createWorkspace } from '../run/tools.js';
import { isFailure } from '../shapes/result.js';
import { GradeError } from '../shared/errors.js';
import { MIB, writeAtomically } from '../shared/files.js';
import { oneLine, someOf } from '../shared/text.js';
import { ASSIGNMENT_FILE, type Assignment } from '../suite/assignment.js';
import { loadSuite, type Suite } from '../suite/cases.js';
import { FOLDER_NAME_FILE } from '../suite/copies.js';
import { folderNameOf } from '../suite/names.js';
import { referenceRecipesOf } from '../suite/recipes.js';
import { dataPathsOf } from '../suite/scenario.js';
import { formatCases } from '../suite/write-cases.js';
import { MAX_FILE_BYTES, readYaml } from '../suite/yaml.js';
import { toYaml } from '../suite/yaml-edits.js';
import { type CopiedFiles, copiesOf, givenFiles, inside } from './copy.js';
import type { Written } from './written.js';

/** Students read the first two, and the second has the hidden cases in it. Nobody but the teacher reads the third. */
export type HandoutReaders = 'students' | 'students, with hidden' | 'teacher';

export interface Handout {
  files: CopiedFiles;
  /** Those of them that are the teacher's own, as they stand in the assignment's folder. */
  teachersFiles: string[];
}

/** Throws unless the solution gets full marks with it. */
export async function makeHandout(
  suite: Suite,
  audience: HandoutReaders,
  onNotice?: (notice: string) => void,
): Promise<Handout> {
  const { assignment } = suite;
  const listed = await listTests(suite, { onNotice, isFresh: true });
  const { copied, written } = listed ? ofTests(listed, audience, onNotice) : await ofAnswers(suite, audience, onNotice);
  const teachers = new Map([...givenFiles(assignment), ...copied]);
  const files = new Map([
    ...teachers,
    ...written,
    [ASSIGNMENT_FILE, withoutComments(assignment)],
    [FOLDER_NAME_FILE, Buffer.from(`${folderNameOf(assignment)}\n`)],
  ]);
  const loss = await completeCopy(files, suite, listed);
  if (loss === undefined) return { files, teachersFiles: [...teachers.keys()].sort() };
  const unlisted =
    referenceOf(assignment)
      ?.checkerFiles()
      .imported.map((path) => inside(assignment, path)) ?? [];
  const behind = unlisted.filter((file) => !files.has(file));
  const remedy =
    behind.length > 0
      ? `\nThe checker imports ${someOf(behind)}, which stays behind. If students may read that, list it under rules, as in: provided: [${behind.join(', ')}]`
      : '';
  throw new GradeError(
    `Nothing was written, as your solution would not get full marks with the copy of ${assignment.name}. ${loss}${remedy}`,
  );
}

/** A line for each file of the teacher's that has gone out. */
export function listOfFiles(
  { teachersFiles }: Handout,
  place: string,
  audience: HandoutReaders = 'students',
): Written[] {
  const action = audience === 'teacher' ? 'a file of yours' : 'a file of yours, which students can read';
  return teachersFiles.map((file) => ({ path: join(place, file), action }));
}

/** `copied` are the teacher's files, and `written` are ours. */
interface Contents {
  copied: CopiedFiles;
  written: CopiedFiles;
}

function ofTests(listed: ListedTests, audience: HandoutReaders, onNotice?: (notice: string) => void): Contents {
  const { suite, folders, names, tests, open, closed, usualSigns } = listed;
  const unlisted = whatToList(listed);
  if (unlisted !== undefined && audience === 'students') throw new GradeError(`Nothing was written. ${unlisted}`);
  if (audience !== 'students, with hidden')
    for (const notice of [...noticesOfClosedFiles(listed), unlisted ?? []].flat()) onNotice?.(notice);
  const mayGo = (file: string): boolean => {
    if (audience === 'students') return open.has(file);
    return audience === 'teacher' || closed.get(file) !== 'solution';
  };
  const cases = listed.cases.filter((one) => audience !== 'students' || isOpen(one));
  const leftOut = listed.leftOut + listed.cases.length - cases.length;
  // A sign's name may hold that of a file which stays behind.
  const signs = usualSigns.filter(
    (sign) => audience !== 'students' || ![...closed.keys()].some((file) => sign.endsWith(`/${file}`)),
  );
  const list = formatList({ names: [...names], leftOut, open: [...open.keys()], usualSigns: signs, cases });
  return {
    copied: copiesOf(
      suite.assignment,
      [...tests.keys()].filter(mayGo).map((file) => join(folders.tests, file)),
    ),
    written: new Map([[LIST_FILE, Buffer.from(list)]]),
  };
}

async function ofAnswers(
  suite: Suite,
  audience: HandoutReaders,
  onNotice?: (notice: string) => void,
): Promise<Contents> {
  const { assignment } = suite;
  await consultOn(suite, { onNotice });
  for (const header of assignment.ownHeaders ?? [])
    onNotice?.(
      `${oneLine(header)} holds code, so it stays with you, and students write their own. If they are to be given it, list it under provided.`,
    );
  const cases = suite.cases
    .filter(({ hidden }) => audience !== 'students' || !hidden)
    .map((testCase) => ({ ...testCase, part: testCase.part.id, answers: answersTo(assignment, testCase) }));
  const text = Buffer.from(formatCases(assignment, cases, {}));
  if (text.length > MAX_FILE_BYTES)
    throw new GradeError(
      `With their answers, the cases of ${assignment.name} come to ${(text.length / MIB).toFixed(1)} MB, and a copy can hold ${MAX_FILE_BYTES / MIB} MB. Take the largest data from files, with { from: PATH }${audience === 'students' ? ', or hide them' : ''}.`,
    );
  const { named = [], imported = [] } = referenceOf(assignment)?.checkerFiles() ?? {};
  return {
    copied: copiesOf(assignment, [...named, ...(audience === 'teacher' ? imported : []), ...dataPathsOf(cases)]),
    written: new Map(cases.length > 0 ? [['cases.yaml', text]] : []),
  };
}

/** A teacher's comments are notes to themselves. */
function withoutComments({ path }: Assignment): Buffer {
  return Buffer.from(toYaml(readYaml(path, z.unknown()).value));
}

/** Adds the version of the tests to the files, and marks the solution as a student with them would. Returns any loss. */
async function completeCopy(
  files: CopiedFiles,
  suite: Suite,
  listed: ListedTests | undefined,
): Promise<string | undefined> {
  const solution = listed?.reference ? { ...listed.reference, entry: '' } : referenceOf(suite.assignment)?.solution();
  const hasCases = listed ? [...files.keys()].some(listed.framework.isSource) : files.has('cases.yaml');
  if (!hasCases) return undefined;
  const workspace = createWorkspace();
  try {
    const folder = join(workspace.path, 'copy');
    for (const [name, content] of files) writeAtomically(join(folder, name), content);
    const copy = loadSuite({ assignment: folder });
    files.set(SUITE_VERSION_FILE, Buffer.from(carriedVersion(suite, copy)));
    if (solution === undefined) return undefined;
    if (listed === undefined) return await firstLossOf(withRecipeOf(copy.assignment, solution), copy, {});
    return await lostTests(solution, copy);
  } catch (error) {
    if (error instanceof GradeError) return error.message.replaceAll(`${workspace.path}/copy/`, '');
    throw error;
  } finally {
    workspace.remove();
  }
}

function withRecipeOf(copy: Assignment, solution: Listed): Listed {
  const recipe = solution.recipe && referenceRecipesOf(copy).find(({ source }) => source === solution.recipe?.source);
  return { ...solution, recipe: recipe ?? solution.recipe };
}

async function lostTests(solution: Listed, copy: Suite): Promise<string | undefined> {
  if ((await withCases(copy, {})).cases.length === 0) return undefined;
  const { cases } = await gradeSuite(solution, copy, { showHidden: true });
  const lost = cases.find(({ verdict, rule }) => isFailure(verdict) && rule !== 'banned');
  return lost && `${lost.message} If it needs a file that stays behind, list that under provided.`;
}
