// Tells the cases that grade generate wrote, and that it may replace, from those that a teacher has written or changed.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { statOf, writeAtomically } from '../shared/files.js';
import { BUNDLED_FOLDER, bundledAssignments } from '../suite/assignment.js';
import { type CaseFile, caseFileSchema, type StoredCase } from '../suite/case-schema.js';
import { caseFilesIn, readCaseFiles } from '../suite/cases.js';
import { FIRST_CASE_NAME } from '../suite/templates.js';
import type { YamlFile } from '../suite/yaml.js';

/** A line for each case of the last time: the hash of what it asks, then its part, and then the hash of its answer. */
const RECORD = '.generated';
/** The hashes of the cases that earlier releases came with, which a teacher's copy may still hold. */
const RETIRED = join(BUNDLED_FOLDER, 'retired.txt');

/** A line may hold the first hash alone, as that of a deleted case does. */
export interface Recorded {
  part?: string;
  answer?: string;
}

export function readRecord(folder: string): Map<string, Recorded> {
  const path = join(folder, RECORD);
  const lines = statOf(path) ? readFileSync(path, 'utf8').split('\n') : [];
  const fields = lines.map((line) => line.trim().split(' ')).filter(([hash]) => hash !== '');
  return new Map(fields.map(([hash = '', part, answer]) => [hash, { part, answer }]));
}

/** The cases that come with the grader, now or in an earlier release. */
export function bundledHashes(): Set<string> {
  const files = bundledAssignments().flatMap((name) => caseFilesIn(join(BUNDLED_FOLDER, name)).flatMap(readCaseFiles));
  return new Set([
    ...files.flatMap(({ value }) => value.cases.map(hashOfQuestion)),
    ...readFileSync(RETIRED, 'utf8').split(/\s+/),
  ]);
}

/** `deleted` are the hashes of cases that the teacher took out, and that must not come back. */
export function writeRecord(folder: string, files: readonly YamlFile<CaseFile>[], deleted: readonly string[]): void {
  const lines = files.flatMap(({ value }) =>
    value.cases.map((stored) => `${hashOfQuestion(stored)} ${hashOfPart(stored, value)} ${hashOfAnswer(stored)}`),
  );
  writeAtomically(join(folder, RECORD), `${[...lines, ...deleted].join('\n')}\n`);
}

export function hashOfQuestion({
  part,
  expect,
  stdout,
  exit,
  writes,
  returns,
  changes,
  ...stored
}: StoredCase): string {
  return hashOf({ ...stored, next_runs: stored.next_runs.map((run) => ({ ...run, expect: undefined })) });
}

export function hashOfPart(stored: StoredCase, file: CaseFile): string {
  return hashOf(stored.part ?? file.part ?? '');
}

export function hashOfAnswer({ stdout, exit, writes, returns, changes }: StoredCase): string {
  return hashOf([stdout, exit, writes, returns, changes]);
}

/** The case that grade init leaves, with nothing changed. */
export function isPlaceholder(stored: StoredCase): boolean {
  const { cases } = caseFileSchema.parse({ cases: [{ name: FIRST_CASE_NAME, args: [], stdin: '' }] });
  return isDeepStrictEqual([stored], cases);
}

function hashOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12);
}
