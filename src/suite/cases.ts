import { readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Run, Scenario } from '../../reference/game.js';
import { playScenario } from '../../reference/play.js';
import { GradeError } from '../shared/errors.js';
import { isClutter, statOf } from '../shared/files.js';
import { byCodePoint, shellQuote } from '../shared/text.js';
import {
  ASSIGNMENT_FILE,
  type Assignment,
  bundledAssignments,
  isRefused,
  loadAssignment,
  type Part,
  takesSeed,
} from './assignment.js';
import { type CaseFile, caseFileSchema, type StoredRun } from './case-schema.js';
import { readYaml, type YamlFile, type YamlPath } from './yaml.js';

const MAX_CASES = 10000;
const NOTICES_SHOWN = 5;

export interface Case {
  name: string;
  part: Part;
  scenario: Scenario;
  weight: number;
  hidden: boolean;
  hint?: string;
  check?: 'leaks' | 'randomness';
  repeat: number;
}

export interface Suite {
  assignment: Assignment;
  cases: readonly Case[];
  /** The case files, which a candidate must never see. */
  paths: readonly string[];
  notices: readonly string[];
}

export interface SuiteOptions {
  /** A bundled assignment's name, or a path. */
  assignment?: string;
  /** A case file, or a folder of them. The default is the assignment's own folder. */
  cases?: string;
}

/** A run in a case file, with the frames that are stored for it and those that the reference prints. */
export interface Expectation {
  at: YamlPath;
  caseName: string;
  stored: readonly string[] | undefined;
  frames: readonly string[];
}

export function loadSuite(options: SuiteOptions = {}): Suite {
  const named = options.cases === undefined ? undefined : readCaseFiles(options.cases);
  const assignment = assignmentFor(named?.[0], options.assignment);
  const files = named ?? readCaseFiles(assignment.folder);
  const notices: string[] = [];
  const firstPlaces = new Map<string, () => string>();
  const cases = files.flatMap((file) => {
    const fileCases = casesOf(file, assignment, notices);
    fileCases.forEach(({ name, part }, index) => {
      const place = (): string => file.locate(['cases', index, 'name']);
      const first = firstPlaces.get(`${part.id} ${name}`);
      if (first) throw new GradeError(`${place()}: the case at ${first()} is also called "${name}". Rename one.`);
      firstPlaces.set(`${part.id} ${name}`, place);
    });
    refuseStaleOutput(file, assignment);
    return fileCases;
  });
  if (cases.length > MAX_CASES) throw new GradeError(`A suite holds at most ${MAX_CASES} cases. Split it.`);
  return { assignment, cases, paths: files.map((file) => resolve(file.path)), notices: abridged(notices) };
}

export function readCaseFiles(path: string): YamlFile<CaseFile>[] {
  if (!statOf(path)?.isDirectory()) return [readYaml(path, caseFileSchema)];
  const names = readdirSync(path, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.ya?ml$/i.test(name) && !/(^|\/)assignment\.ya?ml$/i.test(name))
    .filter((name) => !name.split('/').some(isClutter))
    .sort(byCodePoint);
  if (names.length === 0) throw new GradeError(`${path} holds no case file. Add a .yaml file, or use --cases.`);
  return names.map((name) => readYaml(join(path, name), caseFileSchema));
}

/** The assignment that was asked for, else the one that the file names, else the one beside it. */
export function assignmentFor(file: YamlFile<CaseFile> | undefined, asked: string | undefined): Assignment {
  if (asked !== undefined || file === undefined) return loadAssignment(asked);
  const { assignment: named } = file.value;
  if (named !== undefined) {
    return loadAssignment(bundledAssignments().includes(named) ? named : resolve(dirname(file.path), named));
  }
  const beside = join(dirname(file.path), ASSIGNMENT_FILE);
  return loadAssignment(statOf(beside) === undefined ? undefined : beside);
}

export function casesOf(file: YamlFile<CaseFile>, assignment: Assignment, notices: string[] = []): Case[] {
  return file.value.cases.map((stored, index) => {
    const id = stored.part ?? file.value.part;
    const part = assignment.parts.find((known) => known.id === id);
    if (part === undefined) {
      const place = file.locate(stored.part === undefined ? ['part'] : ['cases', index, 'part']);
      const cause = id === undefined ? '"part" is missing' : `${assignment.name} has no part ${id}`;
      throw new GradeError(`${place}: ${cause}. Use one of: ${assignment.parts.map((known) => known.id).join(', ')}.`);
    }
    if (stored.check === 'randomness' && !part.judges.includes('chance')) {
      const place = file.locate(['cases', index, 'check']);
      throw new GradeError(
        `${place}: part ${part.id} does not judge chance. Add it to the part's "judges", or move the case.`,
      );
    }
    const scenario = storedRuns(file, index).map(({ run, at }) => {
      const problem = assignment.game.checkSetup(run);
      if (problem !== undefined) throw new GradeError(`${file.locate([...at, 'size'])}: ${problem}.`);
      if (!part.judges.includes('populate') && isRefused(assignment, run)) {
        notices.push(
          `${file.locate([...at, 'populate'])}: this is not a board of these rules, so the case tests only the refusal.`,
        );
      }
      if (looksMistyped(assignment, run.keys)) {
        notices.push(
          `${file.locate([...at, 'keys'])}: none of these keys does anything. The game's keys are plain lower-case letters.`,
        );
      }
      if (run.seed !== undefined && !takesSeed(assignment, run)) {
        notices.push(`${file.locate([...at, 'seed'])}: this seed is not used, as it has no populate string to follow.`);
      }
      return toRun(assignment, run);
    });
    const { name, weight, hidden, hint, check, repeat } = stored;
    return { name, part, scenario, weight, hidden, hint, check, repeat };
  });
}

export function expectationsOf(file: YamlFile<CaseFile>, assignment: Assignment, index: number): Expectation[] {
  const runs = storedRuns(file, index);
  const scenario = runs.map(({ run }) => toRun(assignment, run));
  const played = playScenario(assignment.game, scenario);
  const caseName = file.value.cases[index]?.name ?? '';
  return runs.map(({ run, at }, order) => ({ at, caseName, stored: run.expect, frames: played[order]?.lines ?? [] }));
}

export function isStale({ stored, frames }: Expectation): boolean {
  return stored !== undefined && stored.join('\n') !== frames.join('\n');
}

function refuseStaleOutput(file: YamlFile<CaseFile>, assignment: Assignment): void {
  for (const [index, stored] of file.value.cases.entries()) {
    if (![stored, ...stored.next_runs].some((run) => run.expect !== undefined)) continue;
    const stale = expectationsOf(file, assignment, index).find(isStale);
    if (stale === undefined) continue;
    throw new GradeError(
      `${file.locate([...stale.at, 'expect'])}: the stored output of "${stored.name}" is stale: it disagrees with the ` +
        `reference. See how with: grade expect --check ${shellQuote(file.path)}, and update it with --write.`,
    );
  }
}

function storedRuns(file: YamlFile<CaseFile>, index: number): { run: StoredRun; at: YamlPath }[] {
  const stored = file.value.cases[index];
  if (stored === undefined) return [];
  const later = stored.next_runs.map((run, order) => ({ run, at: ['cases', index, 'next_runs', order] }));
  return [{ run: stored, at: ['cases', index] }, ...later];
}

function toRun(assignment: Assignment, { size, populate, seed, keys }: StoredRun): Run {
  const setup = { size, populate, seed: takesSeed(assignment, { populate }) ? seed : undefined };
  return { setup, keys: Buffer.from(keys).toString('latin1') };
}

function abridged(notices: readonly string[]): readonly string[] {
  const more = notices.length - NOTICES_SHOWN;
  return more > 0 ? [...notices.slice(0, NOTICES_SHOWN), `There are ${more} more notices like these.`] : notices;
}

/** Such as `WD`. It is a fair case, but more often a slip. */
function looksMistyped({ game }: Assignment, keys: string): boolean {
  const acts = (typed: string): boolean => game.commands(typed).some((command) => game.topicOf(command) !== 'other');
  return /[^a-z]/.test(keys) && !acts(keys) && acts(keys.normalize('NFKC').toLowerCase());
}
