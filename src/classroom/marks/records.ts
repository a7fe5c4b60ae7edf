import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { graderVersion } from '../../build/own-files.js';
import { contentsOfAssignment, identityOfMachine } from '../../marking/assignment-inputs.js';
import { toJson } from '../../report/json.js';
import { digestOf } from '../../run/cache.js';
import type { Result } from '../../shapes/result.js';
import { readJson, statOf, writeAtomically } from '../../shared/files.js';
import type { Suite } from '../../suite/cases.js';
import { uploadSchema } from '../intake/uploads.js';

export const basisSchema = z.object({
  cases: z.string(),
  settings: z.string(),
  grader: z.string(),
  /** What is installed on one machine, in which shards may differ. */
  tools: z.string().optional(),
});

const markingSchema = basisSchema.extend({
  student: z.string(),
  id: z.string().optional(),
  upload: uploadSchema.optional(),
  key: z.string(),
  submission: z.string(),
  suiteVersion: z.string().optional(),
  /** The hash of its git history and its editor's settings, which a review does not depend on. */
  history: z.string().optional(),
  /** A hash of what the names of its files were taken to mean. */
  naming: z.string().optional(),
  /** In a course: it is not known whether they handed in anything for this lab. */
  isUnsorted: z.boolean().optional(),
  /** What a person should look at. */
  concerns: z.array(z.string()),
  /** Why the mark is not final until a person has looked. */
  withheld: z.array(z.string()).optional(),
  /** Why there is no mark, and whose fault that is. */
  unmarked: z.object({ cause: z.enum(['submission', 'grader']), reason: z.string() }).optional(),
});

const storedSchema = z.object({
  version: z.literal(1),
  marking: markingSchema,
  lacks: z.array(z.string()).optional(),
  score: z.number().optional(),
  max: z.number().optional(),
  parts: z.array(z.object({ id: z.string(), score: z.number() })).default([]),
  cases: z.array(z.object({ name: z.string(), part: z.string(), verdict: z.string() })).default([]),
  findings: z.array(z.object({ fault: z.string().optional() })).default([]),
  failsEveryPartAlike: z.boolean().optional(),
  unseen: z.object({ failed: z.array(z.string()) }).optional(),
});

/** What, apart from the submission, a result depends on. */
export type Basis = z.output<typeof basisSchema>;
export type Marking = z.output<typeof markingSchema>;
/** The part of a student's result.json that the class's outputs need. */
export type StudentRecord = z.output<typeof storedSchema>;

export const FEEDBACK_FILES: readonly string[] = ['feedback.txt', 'feedback.html'];
export const RESULT_FILE = 'result.json';
/** Of what a writer that was killed leaves beside its file. */
const DRAFT_ENDING = /\.(\d+|partial)$/;

export function studentFolder(key: string): string {
  return join('students', key);
}

export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex');
}

/** `machine` is what about the run can change a mark, and must be the same for every shard. */
export async function basisOf(suite: Suite, machine: object): Promise<Basis> {
  const { assignment, cases } = suite;
  return {
    cases: digestOf(cases.map((testCase) => ({ ...testCase, part: testCase.part.id }))),
    settings: digestOf([machine, ...contentsOfAssignment(suite)]),
    grader: graderVersion(),
    tools: digestOf(await identityOfMachine(assignment)),
  };
}

export function sameBasis(left: Basis, right: Basis): boolean {
  return basisSchema.keyof().options.every((field) => left[field] === right[field]);
}

/** Nothing when the result is absent or damaged. */
export function readRecord(out: string, key: string): StudentRecord | undefined {
  return readJson(join(out, studentFolder(key), RESULT_FILE), storedSchema);
}

/** All of a result that `readRecord` has accepted. Nothing when the work got no mark. */
export function readResult(out: string, key: string): Result | undefined {
  const stored = JSON.parse(readFileSync(join(out, studentFolder(key), RESULT_FILE), 'utf8'));
  return stored.marking.unmarked ? undefined : stored;
}

/**
 * The old feedback goes first, so a result never stands beside feedback that is not its own. The old result stays until
 * the new one is whole, as a course takes a missing one for a student who has been removed.
 */
export function writeRecord(out: string, marking: Marking, result: Result | undefined): StudentRecord {
  const folder = join(out, studentFolder(marking.key));
  if (statOf(folder)?.isDirectory()) for (const name of FEEDBACK_FILES) rmSync(join(folder, name), { force: true });
  const stored = { version: 1 as const, parts: [], cases: [], findings: [], ...result, marking };
  writeAtomically(join(folder, RESULT_FILE), toJson(result ? stored : { version: 1, marking }));
  return stored;
}

/** Removes these files from every student's folder but those of `keys`, and the folders that this leaves empty. */
export function removeOthers(out: string, files: readonly string[], keys: ReadonlySet<string>): void {
  const all = join(out, studentFolder(''));
  for (const entry of statOf(all) ? readdirSync(all, { withFileTypes: true }) : []) {
    if (!entry.isDirectory()) continue;
    const isStale = (name: string): boolean =>
      files.includes(name) ? !keys.has(entry.name) : files.includes(name.replace(DRAFT_ENDING, ''));
    const present = readdirSync(join(all, entry.name));
    const stale = present.filter(isStale);
    for (const name of stale) rmSync(join(all, entry.name, name));
    if (stale.length > 0 && stale.length === present.length) rmdirSync(join(all, entry.name));
  }
}
