import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expectationsIn, isStale } from '../jobs/expect.js';
import type { FaultOptions } from '../jobs/faults/open.js';
import { generateCases } from '../jobs/generate.js';
import { findHost } from '../marking/host.js';
import { generatorOf, referenceOf } from '../oracle/index.js';
import { editFile } from '../shared/edits.js';
import { GradeError } from '../shared/errors.js';
import { statOf, writeAtomically } from '../shared/files.js';
import { groupBy, pairs } from '../shared/lists.js';
import { count, oneLine, someOf } from '../shared/text.js';
import { type Assignment, asGame, optionFor } from '../suite/assignment.js';
import { readCaseFile } from '../suite/case-data.js';
import type { Expectation } from '../suite/case-form.js';
import type { CaseFile, StoredCase } from '../suite/case-schema.js';
import { type Case, caseFilesIn, readCaseFiles, toCase, withNeedsOfCases, writtenIn } from '../suite/cases.js';
import { kitFiles } from '../suite/kit.js';
import { CASES_TEMPLATE } from '../suite/templates.js';
import { formatCases, type NewCase, storeExpectations } from '../suite/write-cases.js';
import type { YamlFile } from '../suite/yaml.js';
import { commentsIn, removeItems } from '../suite/yaml-edits.js';
import { refuseUnfitKit, stillApplying } from './game-changes.js';
import {
  bundledHashes,
  hashOfAnswer,
  hashOfPart,
  hashOfQuestion,
  isPlaceholder,
  type Recorded,
  readRecord,
  writeRecord,
} from './generated-record.js';
import { backUp, type Written } from './written.js';

const NOTICE = '# Written by grade generate. It replaces these cases, and keeps any that you add or change.\n';
const HEAD = `# yaml-language-server: $schema=./cases.schema.json\n${NOTICE}`;

interface Sorted {
  file: YamlFile<CaseFile>;
  kept: Case[];
  /** The indexes of the cases that go, and the names of those among them that were the teacher's. */
  going: number[];
  retired: string[];
}

/**
 * Writes the cases of an assignment's folder anew, and brings its kit into line with its rules. `problem` is the teacher's
 * error that some inputs were left out for.
 */
export async function regenerate(
  bare: Assignment,
  options: FaultOptions,
): Promise<{ written: Written[]; problem?: string }> {
  const { folder, parts } = bare;
  if (optionFor(bare) !== bare.path)
    throw new GradeError(`${bare.name} is part of the grader. Make a copy to change with: grade init --teacher FOLDER`);
  generatorOf(bare);
  if (referenceOf(bare) === undefined) refuseUnfitKit(asGame(bare));
  const kit = kitFiles(bare);
  const files = caseFilesIn(folder).flatMap(readCaseFiles);
  const assignment = withNeedsOfCases(bare, files);
  const record = readRecord(folder);
  const bundled = referenceOf(bare) ? new Set<string>() : bundledHashes();
  const sorted: Sorted[] = [];
  for (const file of files)
    sorted.push(sort(assignment, file, await oursIn(file, assignment, { record, bundled }, options)));
  const kept = await withDisputedSetAside(
    assignment,
    sorted.flatMap((one) => one.kept),
    options,
  );
  const { cases: generated, problem } = await generateCases(assignment, kept, options);

  const byPart = groupBy(generated, ({ part }) => part);
  const paths = new Map(parts.map((part) => [part, join(folder, `part${part.id.replace(/\W/g, '_')}-generated.yaml`)]));
  const deleted = deletedFrom(files, record);
  const written: Written[] = [];
  for (const one of sorted) written.push(...(await prune(assignment, one, [...paths.values()])));
  const fresh: YamlFile<CaseFile>[] = [];
  for (const [part, path] of paths) {
    const cases = byPart.get(part)?.map((testCase) => ({ ...testCase, part: part.id })) ?? [];
    const file = writeGenerated(assignment, path, cases, deleted);
    if (file === undefined) continue;
    fresh.push(file);
    written.push({ path, action: `wrote ${count(file.value.cases.length, 'case')}` });
  }
  writeRecord(folder, fresh, deleted);
  const stale = kit.filter(({ stored, followed }) => !stored.equals(followed));
  for (const { path, followed } of stale) writeAtomically(path, followed);
  return { written: [...written, ...stale.map(({ path }) => ({ path, action: 'now follows the rules' }))], problem };
}

/** Nothing if there is no case to write. */
function writeGenerated(
  assignment: Assignment,
  path: string,
  cases: readonly NewCase[],
  deleted: readonly string[],
): YamlFile<CaseFile> | undefined {
  const [first] = cases;
  if (first === undefined) return undefined;
  writeAtomically(path, HEAD + formatCases(assignment, cases, { part: first.part }));
  const file = readCaseFile(path);
  const wanted = pairs(cases, file.value.cases).filter(([, stored]) => !deleted.includes(hashOfQuestion(stored)));
  if (wanted.length === cases.length) return file;
  rmSync(path);
  return writeGenerated(
    assignment,
    path,
    wanted.map(([testCase]) => testCase),
    [],
  );
}

/** The generated cases that the teacher has taken out. To remove a whole generated file is to ask for all its cases anew. */
function deletedFrom(files: readonly YamlFile<CaseFile>[], record: ReadonlyMap<string, Recorded>): string[] {
  const present = new Set(files.flatMap(({ value }) => value.cases.map(hashOfQuestion)));
  const parts = new Set([...record].flatMap(([hash, { part }]) => (present.has(hash) ? [part] : [])));
  const isDeleted = ([hash, { part }]: [string, Recorded]): boolean =>
    !present.has(hash) && (part === undefined ? parts.size > 0 : parts.has(part));
  return [...record].filter(isDeleted).map(([hash]) => hash);
}

/** For each case of a file: whether it stands just as grade wrote it. */
async function oursIn(
  file: YamlFile<CaseFile>,
  assignment: Assignment,
  { record, bundled }: { record: ReadonlyMap<string, Recorded>; bundled: ReadonlySet<string> },
  options: FaultOptions,
): Promise<boolean[]> {
  let expectations: Promise<Expectation[]> | undefined;
  const isOurs = async (stored: StoredCase, index: number): Promise<boolean> => {
    const recorded = record.get(hashOfQuestion(stored));
    if (recorded === undefined && bundled.has(hashOfQuestion(stored))) return true;
    if (commentsIn(file, ['cases', index]).some(isTeachers)) return false;
    if (recorded === undefined) return isPlaceholder(stored);
    if (recorded.part !== undefined && recorded.part !== hashOfPart(stored, file.value)) return false;
    if (recorded.answer === hashOfAnswer(stored) || referenceOf(assignment) === undefined) return true;
    // An answer that the solution gives was stored by grade expect.
    expectations ??= expectationsIn(file, assignment, { ...options, onNotice: undefined });
    const expectation = (await expectations)[index];
    return expectation !== undefined && !isStale(expectation);
  };
  return Promise.all(file.value.cases.map(isOurs));
}

function isTeachers(comment: string): boolean {
  return !(HEAD + CASES_TEMPLATE).includes(comment);
}

/** A case that the solution fails stays as the teacher has it. It keeps its input and its name, and counts towards nothing. */
async function withDisputedSetAside(
  assignment: Assignment,
  kept: readonly Case[],
  options: FaultOptions,
): Promise<Case[]> {
  const reference = referenceOf(assignment);
  if (reference === undefined || kept.length === 0) return [...kept];
  const host = await findHost(assignment, { ...options, onNotice: undefined });
  await reference.consult(kept, host);
  const disputed = await reference.failedCases(kept, host);
  if (disputed.length > 0)
    options.onNotice?.(
      `Your solution does not give the stored answer of ${oneLine(someOf(disputed))}. That is kept, but nobody can be marked until the two agree. See how they differ with: grade expect --check`,
    );
  return kept.map((testCase) => (disputed.includes(testCase.name) ? { ...testCase, hidden: true } : testCase));
}

function sort(assignment: Assignment, file: YamlFile<CaseFile>, areOurs: readonly boolean[]): Sorted {
  const sorted: Sorted = { file, kept: [], going: [], retired: [] };
  for (const [index, stored] of file.value.cases.entries()) {
    const testCase = areOurs[index] ? undefined : keptCase(assignment, file, index);
    if (testCase === undefined) sorted.going.push(index);
    else sorted.kept.push(testCase);
    if (testCase === undefined && !areOurs[index]) sorted.retired.push(`"${stored.name}"`);
  }
  return sorted;
}

/** Only a game has rules that a case can cease to fit. */
function keptCase(assignment: Assignment, file: YamlFile<CaseFile>, index: number): Case | undefined {
  const stored = file.value.cases[index];
  if (stored && referenceOf(assignment) === undefined) return stillApplying(asGame(assignment), file, stored);
  const written = writtenIn(file, assignment)[index];
  return written && toCase(assignment, written);
}

async function prune(
  assignment: Assignment,
  { file, kept, going, retired }: Sorted,
  generatedPaths: readonly string[],
): Promise<Written[]> {
  const { path } = file;
  const why = retired.length === 0 ? '' : `; these no longer apply, and are in ${backUp(path)}: ${someOf(retired)}`;
  if (kept.length === 0) return remove(assignment, file, why, generatedPaths.includes(path));
  const noticeAt = file.source.text.indexOf(NOTICE);
  const unsigned = noticeAt < 0 ? [] : [{ start: noticeAt, end: noticeAt + NOTICE.length, text: '' }];
  const edits = [...unsigned, ...removeItems(file, ['cases'], going)];
  if (edits.length > 0) editFile(path, file.source, edits);
  const home = generatedPaths.includes(path) ? ownPathFor(path) : path;
  renameSync(path, home);
  // A teacher's program is marked by what its cases hold, so that stays as the teacher has it.
  for (const left of referenceOf(assignment) ? [] : readCaseFiles(home)) {
    const stale = (await expectationsIn(left, assignment, {})).filter(isStale);
    if (stale.length > 0) storeExpectations(left, stale);
  }
  return [{ path: home, action: `kept ${count(kept.length, 'case')} of yours${why}` }];
}

/** `why` names the teacher's cases that go with it, if any do. */
function remove(assignment: Assignment, file: YamlFile<CaseFile>, why: string, isGenerated: boolean): Written[] {
  const { path } = file;
  const hasNotes = why === '' && referenceOf(assignment) !== undefined && commentsIn(file).some(isTeachers);
  const notes = hasNotes ? backUp(path) : undefined;
  rmSync(path);
  if (notes !== undefined) return [{ path, action: `held no case of yours; your comments are in ${notes}` }];
  return isGenerated && why === '' ? [] : [{ path, action: `removed${why || ', as it held no case of yours'}` }];
}

/** A free name for the teacher's cases that a generated file holds. */
function ownPathFor(generated: string): string {
  for (let number = 1; ; number++) {
    const path = generated.replace(/generated\.yaml$/, `own${number > 1 ? number : ''}.yaml`);
    if (statOf(path) === undefined) return path;
  }
}
