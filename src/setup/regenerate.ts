import { createHash } from 'node:crypto';
import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expectationsIn, isStale } from '../jobs/expect.js';
import type { FaultOptions } from '../jobs/faults/open.js';
import { generateCases } from '../jobs/generate.js';
import { generatorOf, referenceOf } from '../oracle/index.js';
import { editFile } from '../shared/edits.js';
import { GradeError } from '../shared/errors.js';
import { statOf, writeAtomically } from '../shared/files.js';
import { count, groupBy, someOf } from '../shared/text.js';
import { type Assignment, asGame, BUNDLED_FOLDER, bundledAssignments, optionFor } from '../suite/assignment.js';
import type { CaseFile, StoredCase } from '../suite/case-schema.js';
import { type Case, caseFilesIn, readCaseFiles, toCase, withCalls, writtenIn } from '../suite/cases.js';
import { kitFiles } from '../suite/kit.js';
import { FIRST_CASE_NAME } from '../suite/templates.js';
import { formatCases, storeExpectations } from '../suite/write-cases.js';
import type { YamlFile } from '../suite/yaml.js';
import { removeItems } from '../suite/yaml-edits.js';
import { refuseUnfitKit, stillApplying } from './game-changes.js';
import { backUp, type Written } from './written.js';

/** The hashes of the cases that were generated last time, by which they are told from a teacher's own. */
const RECORD = '.generated';
/** The hashes of the cases that earlier releases came with, which a teacher's copy may still hold. */
const RETIRED = join(BUNDLED_FOLDER, 'retired.txt');
const HEAD =
  '# yaml-language-server: $schema=./cases.schema.json\n# Written by grade generate. It replaces these cases, and keeps any that you add or change.\n';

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
  const ours = knownHashes(folder);
  const files = caseFilesIn(folder).flatMap(readCaseFiles);
  const assignment = withCalls(bare, files);
  const sorted = files.map((file) => sort(assignment, file, ours));
  const { cases: generated, problem } = await generateCases(
    assignment,
    sorted.flatMap(({ kept }) => kept),
    options,
  );

  const byPart = groupBy(generated, ({ part }) => part);
  const paths = new Map(parts.map((part) => [part, join(folder, `part${part.id.replace(/\W/g, '_')}-generated.yaml`)]));
  const written: Written[] = [];
  for (const one of sorted) written.push(...(await prune(assignment, one, [...paths.values()])));
  const hashes: string[] = [];
  for (const [part, path] of paths) {
    const cases = byPart.get(part)?.map((testCase) => ({ ...testCase, part: part.id }));
    if (cases === undefined) continue;
    writeAtomically(path, HEAD + formatCases(assignment, cases, { part: part.id }));
    hashes.push(...hashesIn(path));
    written.push({ path, action: `wrote ${count(cases.length, 'case')}` });
  }
  writeAtomically(join(folder, RECORD), `${hashes.join('\n')}\n`);
  const stale = kit.filter(({ stored, followed }) => !stored.equals(followed));
  for (const { path, followed } of stale) writeAtomically(path, followed);
  return { written: [...written, ...stale.map(({ path }) => ({ path, action: 'now follows the rules' }))], problem };
}

/** What is stored of the answer is no change of the teacher's. */
function hashOf({ part, expect, stdout, exit, writes, returns, changes, ...stored }: StoredCase): string {
  const plain = { ...stored, next_runs: stored.next_runs.map((run) => ({ ...run, expect: undefined })) };
  return createHash('sha256').update(JSON.stringify(plain)).digest('hex').slice(0, 12);
}

function hashesIn(path: string): string[] {
  return readCaseFiles(path).flatMap(({ value }) => value.cases.map(hashOf));
}

function knownHashes(folder: string): Set<string> {
  const records = [join(folder, RECORD), RETIRED].filter((path) => statOf(path) !== undefined);
  const bundled = bundledAssignments().flatMap((name) => caseFilesIn(join(BUNDLED_FOLDER, name)).flatMap(hashesIn));
  return new Set([...bundled, ...records.flatMap((path) => readFileSync(path, 'utf8').split(/\s+/))]);
}

function sort(assignment: Assignment, file: YamlFile<CaseFile>, ours: ReadonlySet<string>): Sorted {
  const sorted: Sorted = { file, kept: [], going: [], retired: [] };
  for (const [index, stored] of file.value.cases.entries()) {
    const isOurs = ours.has(hashOf(stored)) || isFirstCase(stored);
    const testCase = isOurs ? undefined : keptCase(assignment, file, index);
    if (testCase === undefined) sorted.going.push(index);
    else sorted.kept.push(testCase);
    if (testCase === undefined && !isOurs) sorted.retired.push(`"${stored.name}"`);
  }
  return sorted;
}

function isFirstCase({ name, args, stdin, stdout }: StoredCase): boolean {
  return name === FIRST_CASE_NAME && args?.length === 0 && stdin === '' && stdout === undefined;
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
  if (kept.length === 0) {
    rmSync(path);
    return generatedPaths.includes(path) && why === ''
      ? []
      : [{ path, action: `removed${why || ', as it held no case of yours'}` }];
  }
  if (going.length > 0) editFile(path, file.source, removeItems(file, ['cases'], going));
  let home = path;
  for (let number = 1; generatedPaths.includes(home) || (home !== path && statOf(home)); number++)
    home = path.replace(/generated\.yaml$/, `own${number > 1 ? number : ''}.yaml`);
  renameSync(path, home);
  // A teacher's program is marked by what its cases hold, so that stays as the teacher has it.
  for (const left of referenceOf(assignment) ? [] : readCaseFiles(home)) {
    const stale = (await expectationsIn(left, assignment, {})).filter(isStale);
    if (stale.length > 0) storeExpectations(left, stale);
  }
  return [{ path: home, action: `kept ${count(kept.length, 'case')} of yours${why}` }];
}
