import { firstErrors } from '../../project/events.js';
import { TESTS, type TestBench } from '../../project/framework.js';
import type { FileSet } from '../../project/space.js';
import type { Submitted } from '../../project/submitted.js';
import type { TestResult } from '../../project/test-runs.js';
import type { Example, Finding } from '../../shapes/result.js';
import { decodeText } from '../../shared/files.js';
import { compareRanks, groupBy } from '../../shared/lists.js';
import { count, oneLine, visible } from '../../shared/text.js';
import { parseAll } from '../../source/parse.js';
import { canParse } from '../../source/parser.js';
import { readSources } from '../../source/read.js';
import type { SourceText } from '../../source/syntax.js';
import type { TestCase } from '../../suite/test-cases.js';
import { type CaseDetails, MOST_EXAMPLES } from '../marker.js';
import { type Definition, definitionsIn } from './definitions.js';
import { describeBuildErrors, explain } from './explain.js';
import type { TestedLanguage } from './teacher-tests.js';

const MOST_FINDINGS = 5;
const ERRORS_SHOWN = 3;
const UNBUILT_MESSAGE = 'Not run: it needs a file of yours that does not compile.';

export type CaseRun = TestResult & { testCase: TestCase };

export interface Shown {
  work: Submitted;
  bench: TestBench;
  language: TestedLanguage;
  /** The cases whose details may be shown, and the folder of tests that they may be shown from. */
  results: readonly CaseRun[];
  files: FileSet;
  /** The ids of the parts, in order. */
  parts: readonly string[];
  commandFor(caseName: string): string;
}

export function needsUnbuiltCode({ outcome }: TestResult): boolean {
  return outcome.kind === 'not built' && outcome.error.followsFromCode === true;
}

/** What each failed case says, and the ways in which they fail, in the order of the parts. */
export async function explainFailures({
  work,
  bench,
  language,
  results,
  files,
  parts,
  commandFor,
}: Shown): Promise<{ details: Map<TestCase, CaseDetails>; findings: Finding[] }> {
  const failed = results.filter(({ outcome }) => outcome.kind !== 'passed');
  const details = new Map<TestCase, CaseDetails>(
    failed.filter(needsUnbuiltCode).map(({ testCase }) => [testCase, { message: UNBUILT_MESSAGE }]),
  );
  const others = failed.filter((result) => !needsUnbuiltCode(result));
  if (others.length === 0) return { details, findings: [] };
  const testSources = [...files].map(([file, content]) => ({ file: TESTS + file, text: decodeText(content) }));
  const sources = {
    language,
    tests: await definitionsOf(testSources),
    code: await definitionsOf(readSources(work.folder, bench.code)),
  };
  const context = { ...sources, files, bench };
  const explained = others.map((result, index) => {
    const { testCase } = result;
    const { test, ...explanation } = explain(testCase.name, result, context);
    const example: Example = { args: [], keys: '', test, command: commandFor(testCase.name) };
    const hint = testCase.hint && visible(testCase.hint.trim());
    details.set(testCase, {
      message: explanation.message,
      hint,
      example: index < MOST_EXAMPLES ? example : undefined,
    });
    return { ...explanation, hint: explanation.hint ?? hint, example, part: oneLine(testCase.part) };
  });
  const rankOf = (same: readonly { part: string }[]): number[] => [
    Math.min(...same.map(({ part }) => parts.indexOf(part))),
    -same.length,
  ];
  const findings = [...groupBy(explained, ({ symptom }) => symptom).values()]
    .sort((left, right) => compareRanks(rankOf(left), rankOf(right)))
    .slice(0, MOST_FINDINGS)
    .flatMap((same) => same.slice(0, 1).map(({ symptom: _, ...finding }) => ({ ...finding, explains: same.length })));
  return { details, findings };
}

/** For the student's own files that do not compile. `stopped` is how many of all the tests that kept from running. */
export function buildFinding({ errors }: TestBench, language: TestedLanguage, stopped: number, all: number): Finding {
  const shown = firstErrors(errors, 'code').slice(0, ERRORS_SHOWN);
  return {
    fault: 'build-failed',
    message:
      stopped === all
        ? 'The code does not compile, so it could not be tested.'
        : `Some of the code does not compile, so ${count(stopped, 'test')} could not run.`,
    ...describeBuildErrors(shown, language),
    explains: stopped,
    locations: shown.map(({ file, line, message }) => ({
      file,
      line,
      function: '',
      basis: 'seen',
      message: oneLine(message.split('\n', 1).join()),
    })),
  };
}

async function definitionsOf(sources: readonly SourceText[]): Promise<Definition[]> {
  return (await canParse()) ? (await parseAll(sources)).flatMap(definitionsIn) : [];
}
