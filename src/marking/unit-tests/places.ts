// A failed assertion has no line of the student's in its stack. Its lead is the function that the failing tests have in common.

import type { FoundTest, Frame } from '../../project/events.js';
import { TESTS } from '../../project/framework.js';
import type { TestResult } from '../../project/test-runs.js';
import type { Location } from '../../shapes/result.js';
import { compareRanks } from '../../shared/lists.js';
import { callsIn, type Definition } from './definitions.js';
import type { TestedLanguage } from './teacher-tests.js';

const MOST_LEADS = 2;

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

export function leadFinder(results: readonly TestResult[], sources: DefinedCode): (result: TestResult) => Location[] {
  const called = new Map(results.map((result) => [result, calledBy(result, sources)]));
  const failed = results.filter(({ outcome }) => outcome.kind !== 'passed');
  const callers = (among: readonly TestResult[], one: Definition): number =>
    among.filter((result) => called.get(result)?.includes(one)).length;
  return (result) =>
    (called.get(result) ?? [])
      .map((one) => ({ one, failing: callers(failed, one), all: callers(results, one) }))
      .map((lead) => {
        // Ochiai's measure, and then the longer function, as one that only returns a field is seldom at fault.
        const suspicion = lead.failing / Math.sqrt(lead.all);
        return { ...lead, rank: [-suspicion, -lead.one.node.text.length] };
      })
      .sort((left, right) => compareRanks(left.rank, right.rank))
      .slice(0, MOST_LEADS)
      .map(({ one: { file, line, name }, failing, all }) => ({
        file,
        line,
        function: name,
        message: 'The test calls this. The mistake may be here, or in something that this calls.',
        evidence: `Of the tests that call it, ${failing} of ${all} fail.`,
      }));
}

/** The student's functions that a test calls before it fails, by itself or through the helpers of the tests. */
function calledBy(result: TestResult, sources: DefinedCode): Definition[] {
  const own = definitionOf(result.test, sources);
  if (own === undefined) return [];
  const failedAt = lineInTest(result, own);
  const end =
    failedAt?.file === own.file && failedAt.line >= own.line ? endOfStatement(own, failedAt.line) : own.lastLine;
  const names = new Set(callsIn(own).flatMap(({ name, line }) => (line <= end ? [name] : [])));
  for (const name of names)
    for (const helper of sources.tests.filter((one) => one.kind === 'function' && one.name === name))
      for (const call of callsIn(helper)) names.add(call.name);
  const words = new Set(
    sources.tests.filter(({ file }) => file === own.file).flatMap(({ node }) => node.text.split(/\W+/)),
  );
  const functions = sources.code.filter(
    ({ kind, name, owner = '' }) => kind === 'function' && names.has(name === '__init__' ? owner : name),
  );
  // Several classes may have a method of one name. One that the tests name is the likelier.
  const isNamed = ({ owner }: Definition): boolean => owner === undefined || words.has(owner);
  return functions.filter(
    (one) => isNamed(one) || !functions.some((other) => other.name === one.name && isNamed(other)),
  );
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
