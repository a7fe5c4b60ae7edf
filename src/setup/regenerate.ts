import { createHash } from 'node:crypto';
import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expectationsIn, isStale } from '../jobs/expect.js';
import { generateCases } from '../jobs/generate.js';
import { editFile } from '../shared/edits.js';
import { GradeError } from '../shared/errors.js';
import { statOf, writeAtomically } from '../shared/files.js';
import { count, groupBy, someOf } from '../shared/text.js';
import { BUNDLED_FOLDER, bundledAssignments, type GameAssignment, isRefused, optionFor } from '../suite/assignment.js';
import type { CaseFile, StoredCase } from '../suite/case-schema.js';
import { type Case, caseFilesIn, readCaseFiles, toCase, writtenIn } from '../suite/cases.js';
import { kitFiles } from '../suite/kit.js';
import { asGameScenario } from '../suite/scenario.js';
import { formatCases, storeExpectations } from '../suite/write-cases.js';
import type { YamlFile } from '../suite/yaml.js';
import { removeItems } from '../suite/yaml-edits.js';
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

/** Brings the kit and the cases in an assignment's folder into line with its rules. */
export async function regenerate(assignment: GameAssignment): Promise<Written[]> {
  const { folder, game, parts } = assignment;
  if (optionFor(assignment) !== assignment.path)
    throw new GradeError(
      `${assignment.name} is part of the grader. Make a copy to change with: grade init --teacher FOLDER`,
    );
  const kit = kitFiles(assignment);
  const [side, otherSide] = (game.defaultSetup.size ?? Object.keys(assignment.rules.sizes ?? {})[0] ?? '').split('x');
  if (
    (side !== otherSide || game.defaultSetup.size) &&
    kit.some(({ stored }) => /^#define SIZE /m.test(stored.toString('latin1')))
  )
    throw new GradeError(
      `${assignment.locate(['rules', 'sizes'])}: the kit has one SIZE for rows and columns. Give one square size, or start from 2048-nxm.`,
    );
  const ours = knownHashes(folder);
  const sorted = caseFilesIn(folder)
    .flatMap(readCaseFiles)
    .map((file) => sort(assignment, file, ours));
  const generated = await generateCases(
    assignment,
    sorted.flatMap(({ kept }) => kept),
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
  return [...written, ...stale.map(({ path }) => ({ path, action: 'now follows the rules' }))];
}

function hashOf({ part, expect, ...stored }: StoredCase): string {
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

function sort(assignment: GameAssignment, file: YamlFile<CaseFile>, ours: ReadonlySet<string>): Sorted {
  const sorted: Sorted = { file, kept: [], going: [], retired: [] };
  for (const [index, stored] of file.value.cases.entries()) {
    const isOurs = ours.has(hashOf(stored));
    const testCase = isOurs ? undefined : stillApplying(assignment, file, stored);
    if (testCase === undefined) sorted.going.push(index);
    else sorted.kept.push(testCase);
    if (testCase === undefined && !isOurs) sorted.retired.push(`"${stored.name}"`);
  }
  return sorted;
}

/** A case applies while its part and its board exist, and while those of its keys that used to do something still do. */
function stillApplying(assignment: GameAssignment, file: YamlFile<CaseFile>, stored: StoredCase): Case | undefined {
  const { game, keyboard } = assignment;
  const notices: string[] = [];
  try {
    const [testCase] = writtenIn({ ...file, value: { ...file.value, cases: [stored] } }, assignment).map((one) =>
      toCase(assignment, one, notices),
    );
    const runs = asGameScenario(testCase?.scenario ?? []);
    const topicsOf = (keys: string): string[] => game.commands(keys).map(game.topicOf);
    const acting = (keys: string): number => topicsOf(keys).filter((topic) => topic !== 'other').length;
    const hasOldKeys = runs.some(({ keys }) => acting(keyboard.typed(keys)) > acting(keys));
    // A board of another size would still pass for a test of the refusal.
    const isOldBoard =
      runs.some(({ setup }) => isRefused(assignment, setup)) &&
      !/refus|wrong|invalid|short|long|bad|empty|length|reject/i.test(stored.name);
    return notices.some((notice) => notice.includes('not a board')) || hasOldKeys || isOldBoard ? undefined : testCase;
  } catch (error) {
    if (error instanceof GradeError) return undefined;
    throw error;
  }
}

async function prune(
  assignment: GameAssignment,
  { file, kept, going, retired }: Sorted,
  generatedPaths: readonly string[],
): Promise<Written[]> {
  const { path } = file;
  const why = retired.length === 0 ? '' : `; these no longer apply, and are in ${backUp(path)}: ${someOf(retired)}`;
  if (kept.length === 0) {
    rmSync(path);
    return generatedPaths.includes(path) && why === '' ? [] : [{ path, action: `removed${why}` }];
  }
  if (going.length > 0) editFile(path, file.source, removeItems(file, ['cases'], going));
  let home = path;
  for (let number = 1; generatedPaths.includes(home) || (home !== path && statOf(home)); number++)
    home = path.replace(/generated\.yaml$/, `own${number > 1 ? number : ''}.yaml`);
  renameSync(path, home);
  for (const left of readCaseFiles(home)) {
    const stale = (await expectationsIn(left, assignment, {})).filter(isStale);
    if (stale.length > 0) storeExpectations(left, stale);
  }
  return [{ path: home, action: `kept ${count(kept.length, 'case')} of yours${why}` }];
}
