// Finds out which tests there are, by running them on the teacher's solution.
import { createHash, randomUUID } from 'node:crypto';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { ownFiles } from '../../build/own-files.js';
import { type FoundTest, foundTestSchema } from '../../project/events.js';
import type { TestJob } from '../../project/framework.js';
import type { FileSet } from '../../project/space.js';
import type { Submitted } from '../../project/submitted.js';
import { cacheFolder } from '../../run/tools.js';
import { GradeError } from '../../shared/errors.js';
import { statOf } from '../../shared/files.js';
import { PACKAGE_ROOT, VERSION } from '../../shared/package.js';
import { count, oneLine, someOf } from '../../shared/text.js';
import { type Assignment, testRulesOf } from '../../suite/assignment.js';
import type { Case, Suite } from '../../suite/cases.js';
import type { TestFolders } from '../../suite/rules.js';
import { type TestCase, toTestCases } from '../../suite/test-cases.js';
import { findHost, type HostOptions } from '../open.js';
import { withoutHidden } from './hide.js';
import { refuseFailingReference } from './reference-faults.js';
import { readReference, readTeacherTests, type TeacherTests } from './teacher-tests.js';

/** In a copy of an assignment, this file takes the place of the solution and the case files. */
export const LIST_FILE = 'tests.json';

const listSchema = z.object({
  version: z.literal(1),
  names: z.array(z.string()),
  leftOut: z.number().default(0),
  cases: z.array(
    z.object({
      name: z.string(),
      part: z.string(),
      weight: z.number(),
      hidden: z.boolean(),
      hint: z.string().optional(),
      test: foundTestSchema,
    }),
  ),
});
const foundSchema = z.object({ passed: z.array(foundTestSchema), skipped: z.array(foundTestSchema) });

export interface ListedTests extends TeacherTests {
  cases: readonly TestCase[];
  /** The folder of tests as students may see it. */
  visible: FileSet;
  /** How many hidden tests this copy of the assignment lacks. */
  leftOut: number;
  /** With a case for each test. */
  suite: Suite;
}

const listed = new WeakMap<Assignment, Promise<ListedTests>>();

/** The same suite, with its unit tests as cases if it has any. */
export async function withTestCases(suite: Suite, options: HostOptions): Promise<Suite> {
  return (await listTests(suite, options))?.suite ?? suite;
}

/** Throws if the teacher's solution does not pass them all. */
export function listTests(suite: Suite, options: HostOptions): Promise<ListedTests> | undefined {
  const folders = testRulesOf(suite.assignment);
  if (folders === undefined) return undefined;
  const listing = listed.get(suite.assignment) ?? list(suite, folders, options);
  listed.set(suite.assignment, listing);
  return listing;
}

export function formatList({ names, leftOut, cases }: Pick<ListedTests, 'names' | 'leftOut' | 'cases'>): string {
  return `${JSON.stringify({ version: 1, names, leftOut, cases }, null, 2)}\n`;
}

async function list(suite: Suite, folders: TestFolders, options: HostOptions): Promise<ListedTests> {
  const { assignment, testSettings = [] } = suite;
  const reference = readReference(folders);
  const stored = reference === undefined ? readList(join(assignment.folder, LIST_FILE)) : undefined;
  const teacher = readTeacherTests(assignment, folders, reference, stored?.names);
  const host = await findHost(assignment, { ...options, onNotice: undefined });
  let cases = stored?.cases ?? [];
  let skipped: FoundTest[] = [];
  if (reference !== undefined) {
    const found = await runOnce(teacher, reference, { ...teacher, host });
    cases = toTestCases(assignment, testSettings, found.passed);
    skipped = found.skipped;
    if (skipped.length > 0)
      options.onNotice?.(
        `Your solution skips ${count(skipped.length, 'test')}, which will not be marked: ${oneLine(
          someOf(
            skipped.map(({ method, title }) => method || title),
            5,
          ),
        )}.`,
      );
  }
  const visible = await withoutHidden(teacher.tests, cases, skipped, teacher.framework);
  const asked = cases.filter(({ hidden }) => !hidden).map(({ test }) => test);
  if (reference !== undefined && asked.length > 0 && asked.length < cases.length) {
    // They will run apart, so neither kind may depend on the other.
    await runOnce(teacher, reference, { ...teacher, host, tests: visible, asked });
    await runOnce(teacher, reference, {
      ...teacher,
      host,
      asked: cases.filter(({ hidden }) => hidden).map(({ test }) => test),
    });
  }
  return {
    ...teacher,
    cases,
    visible,
    leftOut: stored?.leftOut ?? 0,
    suite: { ...suite, cases: cases.flatMap((one) => toCase(one, assignment)) },
  };
}

/** A run that passed is remembered for as long as nothing that it depends on changes. */
async function runOnce(
  teacher: TeacherTests,
  reference: Submitted,
  job: TestJob,
): Promise<z.output<typeof foundSchema>> {
  const path = join(cacheFolder(), `tests-${digestOf(reference, job)}.json`);
  if (statOf(path)) return foundSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
  const run = await teacher.framework.run(reference, job);
  refuseFailingReference(run, job, teacher.framework);
  const having = (kind: string): FoundTest[] =>
    run.results.filter(({ outcome }) => outcome.kind === kind).map(({ test }) => test);
  const found = { passed: having('passed'), skipped: having('skipped') };
  const partial = `${path}.${randomUUID()}`;
  writeFileSync(partial, JSON.stringify(found));
  renameSync(partial, path);
  return found;
}

function digestOf({ folder, files }: Submitted, { tests, testsPath, libraries, limits, asked, host }: TestJob): string {
  const hash = createHash('sha256');
  hash.update(
    JSON.stringify([VERSION, files, [...tests.keys()], testsPath, limits, asked, !host.sandbox, process.env.PATH]),
  );
  const drivers = ownFiles('src/project/native', /./).map((file) => join(PACKAGE_ROOT, file));
  const paths = [...files.map((file) => join(folder, file)), ...libraries, ...drivers];
  for (const content of [...tests.values(), ...paths.map((path) => readFileSync(path))])
    hash.update(`${content.length} `).update(content);
  return hash.digest('hex').slice(0, 32);
}

function readList(path: string): z.output<typeof listSchema> | undefined {
  if (statOf(path) === undefined) return undefined;
  try {
    return listSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    throw new GradeError(`${path} is damaged. Get a new copy of the assignment from your teacher.`);
  }
}

function toCase({ name, part: id, weight, hidden, hint }: TestCase, { parts }: Assignment): Case[] {
  return parts
    .filter((part) => part.id === id)
    .map((part) => ({ name, part, weight, hidden, hint, scenario: [], repeat: 1 }));
}
