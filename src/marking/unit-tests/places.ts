// Where in the teacher's tests a failure lies, and what had been called by then.

import type { FoundTest, Frame } from '../../project/events.js';
import { TESTS } from '../../project/framework.js';
import type { TestResult } from '../../project/test-runs.js';
import { callsIn, type Definition } from './definitions.js';
import type { TestedLanguage } from './teacher-tests.js';

export interface DefinedCode {
  language: TestedLanguage;
  /** Their files start with `TESTS`. */
  tests: readonly Definition[];
  code: readonly Definition[];
}

export function definitionOf(test: FoundTest, { tests, language }: DefinedCode): Definition | undefined {
  const named = tests.filter(({ kind, name }) => kind === 'function' && name === test.method);
  return named.find(({ owner }) => owner === language.tests.classOf(test)) ?? named[0];
}

export function stackOf({ outcome }: TestResult): readonly Frame[] {
  return outcome.kind === 'failed' ? outcome.failure.stack : outcome.kind === 'stopped' ? outcome.stack : [];
}

/** The line of the test itself that was running. */
export function lineInTest(result: TestResult, own: Definition | undefined): Frame | undefined {
  const inTests = stackOf(result).filter(({ file }) => file.startsWith(TESTS));
  return inTests.find(({ file, line }) => file === own?.file && own.line <= line && line <= own.lastLine) ?? inTests[0];
}

/** The names of the student's functions that a test calls before it fails, by itself or through the helpers of the tests. */
export function calledBy(result: TestResult, sources: DefinedCode): string[] {
  const own = definitionOf(result.test, sources);
  if (own === undefined) return [];
  const failedAt = lineInTest(result, own);
  const end =
    failedAt?.file === own.file && failedAt.line >= own.line ? endOfStatement(own, failedAt.line) : own.lastLine;
  const names = new Set(callsIn(own).flatMap(({ name, line }) => (line <= end ? [name] : [])));
  for (const name of names)
    for (const helper of sources.tests.filter((one) => one.kind === 'function' && one.name === name))
      for (const call of callsIn(helper)) names.add(call.name);
  return [...names].filter((name) => sources.code.some((one) => one.kind !== 'variable' && one.name === name)).sort();
}

/** A statement may go on over several lines. */
export function endOfStatement({ node }: Definition, line: number): number {
  const lines = node.text.split('\n').slice(line - node.line);
  let depth = 0;
  const last = lines.findIndex((text) => {
    depth += text.split(/[([]/).length - text.split(/[)\]]/).length;
    return depth <= 0;
  });
  return line + Math.max(0, last);
}
