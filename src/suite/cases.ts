import { readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { sumBy, uniq } from 'es-toolkit';
import { GradeError } from '../shared/errors.js';
import { isClutter, isInside, statOf } from '../shared/files.js';
import { byCodePoint } from '../shared/text.js';
import {
  ASSIGNMENT_FILE,
  type Assignment,
  bundledAssignments,
  loadAssignment,
  type Part,
  testRulesOf,
} from './assignment.js';
import { parseCall } from './calls.js';
import { dataBytesIn, readCaseFile } from './case-data.js';
import type { CaseNotice, WrittenCase } from './case-form.js';
import { caseFormOf } from './case-forms.js';
import type { CaseFile } from './case-schema.js';
import { ownAssignment } from './own-assignment.js';
import type { Scenario } from './scenario.js';
import { readTestSettings, type TestSetting } from './test-cases.js';
import type { YamlFile } from './yaml.js';

const MAX_CASES = 10000;
const NOTICES_SHOWN = 5;

export interface Case<Own extends Scenario = Scenario> {
  name: string;
  part: Part;
  scenario: Own;
  weight: number;
  hidden: boolean;
  hint?: string;
  check?: 'leaks' | 'randomness';
  repeat: number;
}

export interface Suite {
  assignment: Assignment;
  cases: readonly Case[];
  /** The case files and their data, which a candidate must never see. */
  paths: readonly string[];
  notices: readonly string[];
  /** The notice of the first case that was written for other rules. */
  misfit?: string;
  /** With unit tests, there are no cases until the tests have run on the reference. This is what the files say of them. */
  testSettings?: readonly TestSetting[];
}

export interface SuiteOptions {
  /** A bundled assignment's name, or a path. */
  assignment?: string;
  /** A case file, or a folder of them. The default is the assignment's own folder. */
  cases?: string;
}

export function loadSuite(options: SuiteOptions = {}): Suite {
  const named = options.cases === undefined ? undefined : readCaseFiles(options.cases);
  const bare = assignmentFor(named?.[0], options.assignment);
  const folders = testRulesOf(bare);
  if (folders !== undefined) {
    const isCaseFile = (path: string): boolean =>
      ![folders.tests, folders.reference, ...folders.provided].some((one) => isInside(path, one));
    const paths = (named?.map(({ path }) => resolve(path)) ?? caseFilesIn(bare.folder)).filter(isCaseFile);
    return { assignment: bare, cases: [], paths, notices: [], testSettings: readTestSettings(paths) };
  }
  const files = named ?? (bare.parts.length === 0 ? [] : readCaseFiles(bare.folder));
  const assignment = withNeedsOfCases(bare, files);
  if (sumBy(files, ({ value }) => value.cases.length) > MAX_CASES)
    throw new GradeError(`A suite holds at most ${MAX_CASES} cases. Split it.`);
  const notices: CaseNotice[] = [];
  const firstPlaces = new Map<string, () => string>();
  const cases = files.flatMap((file) => {
    const written = writtenIn(file, assignment);
    return written.map((one) => {
      const testCase = toCase(assignment, one, notices);
      const { name, part, scenario } = testCase;
      const place = (): string => file.locate([...one.at, 'name']);
      const first = firstPlaces.get(`${part.id} ${name}`);
      if (first) throw new GradeError(`${place()}: the case at ${first()} is also called "${name}". Rename one.`);
      firstPlaces.set(`${part.id} ${name}`, place);
      caseFormOf(assignment).refuseStale?.(one, scenario);
      return testCase;
    });
  });
  return {
    assignment,
    cases,
    paths: uniq(files.flatMap((file) => [resolve(file.path), ...dataPathsIn(file)])),
    notices: abridged(notices.map(({ message }) => message)),
    misfit: notices.find(({ isMisfit }) => isMisfit)?.message,
  };
}

function dataPathsIn({ value }: YamlFile<CaseFile>): string[] {
  return value.cases.flatMap(({ data = [] }) => data.map(({ path }) => path));
}

/** One build and one sandbox serve every case, so they must know all the functions that are called, and the room that is needed. */
export function withNeedsOfCases(assignment: Assignment, files: readonly YamlFile<CaseFile>[]): Assignment {
  const calls = files.flatMap(({ value }) => value.cases.flatMap(({ call }) => (call && parseCall(call)?.name) || []));
  const rooms = files.flatMap(({ value }) =>
    value.cases.map((one) => dataBytesIn(one, 'files') + dataBytesIn(one, 'writes')),
  );
  const needs = {
    ...(calls.length > 0 && { calls: uniq(calls) }),
    ...(rooms.some(Boolean) && { dataBytes: Math.max(...rooms) }),
  };
  return Object.keys(needs).length === 0 ? assignment : { ...assignment, ...needs };
}

export function readCaseFiles(path: string): YamlFile<CaseFile>[] {
  if (!statOf(path)?.isDirectory()) return [readCaseFile(path)];
  const paths = caseFilesIn(path);
  if (paths.length === 0) throw new GradeError(`${path} holds no case file. Add a .yaml file, or use --cases.`);
  return paths.map(readCaseFile);
}

export function caseFilesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.ya?ml$/i.test(name) && !/(^|\/)assignment\.ya?ml$/i.test(name))
    .filter((name) => !name.split('/').some(isClutter))
    .sort(byCodePoint)
    .map((name) => join(folder, name));
}

/** The assignment that was asked for, else the one that the file names, else the one beside it. */
export function assignmentFor(file: YamlFile<CaseFile> | undefined, asked: string | undefined): Assignment {
  if (asked !== undefined || file === undefined) return loadAssignment(asked);
  const { assignment: named } = file.value;
  if (named !== undefined) {
    return loadAssignment(bundledAssignments().includes(named) ? named : resolve(dirname(file.path), named));
  }
  const beside = join(dirname(file.path), ASSIGNMENT_FILE);
  return loadAssignment(statOf(beside) === undefined ? ownAssignment(dirname(file.path)) : beside);
}

export function writtenIn(file: YamlFile<CaseFile>, assignment: Assignment): WrittenCase[] {
  if (testRulesOf(assignment))
    throw new GradeError(
      `${assignment.name} is marked by unit tests, which hold what is right. There is no output to store.`,
    );
  return file.value.cases.map((stored, index) => {
    const id = stored.part ?? file.value.part ?? (assignment.parts.length === 1 ? assignment.parts[0]?.id : undefined);
    const part = assignment.parts.find((known) => known.id === id);
    if (part !== undefined) return { file, at: ['cases', index], stored, part };
    const place = file.locate(stored.part === undefined ? ['part'] : ['cases', index, 'part']);
    const cause = id === undefined ? '"part" is missing' : `${assignment.name} has no part ${id}`;
    throw new GradeError(`${place}: ${cause}. Use one of: ${assignment.parts.map((known) => known.id).join(', ')}.`);
  });
}

export function toCase(assignment: Assignment, written: WrittenCase, notices: CaseNotice[] = []): Case {
  const { name, weight, hidden, hint, check, repeat } = written.stored;
  return {
    name,
    part: written.part,
    scenario: caseFormOf(assignment).read(written, notices),
    weight,
    hidden,
    hint,
    check,
    repeat,
  };
}

function abridged(notices: readonly string[]): readonly string[] {
  const more = notices.length - NOTICES_SHOWN;
  return more > 0 ? [...notices.slice(0, NOTICES_SHOWN), `There are ${more} more notices like these.`] : notices;
}
