import { hintForBuild } from '../../build/build-hints.js';
import { describeUncaught } from '../../oracle/describe-uncaught.js';
import { describeOutcome } from '../../project/describe-outcome.js';
import type { BuildError, FoundTest, Frame } from '../../project/events.js';
import { TESTS, type TestBench } from '../../project/framework.js';
import type { FileSet } from '../../project/space.js';
import type { TestOutcome, TestResult } from '../../project/test-runs.js';
import type { FailedTest, Location } from '../../shapes/result.js';
import { decodeText } from '../../shared/files.js';
import { bytesOf, oneLine, visible } from '../../shared/text.js';
import { calledBy, type DefinedCode, definitionOf, endOfStatement, lineInTest, stackOf } from './places.js';
import type { TestedLanguage } from './teacher-tests.js';

const LINES_SHOWN = 12;
const LONGEST_LINE = 160;

export const TEST_FAULT_TITLES: Readonly<Record<string, string>> = {
  'test-failed': 'A test fails',
  'test-stopped': 'A test reaches a limit, or the program ends',
  'test-not-built': 'A test does not compile with the code',
};

const EXIT_HINT = 'The tests run inside the same program as your code, so they end when it does.';

export interface FailureExplained {
  fault: string;
  message: string;
  hint?: string;
  locations: Location[];
  test: FailedTest;
  /** Tests that have the same one fail in the same way, and are reported together. */
  symptom: string;
}

export interface ExplainContext extends DefinedCode {
  files: FileSet;
  bench: TestBench;
}

export function explain(name: string, result: TestResult, context: ExplainContext): FailureExplained {
  const { outcome, test } = result;
  const title = titleOf(test);
  const own = stackOf(result).filter(({ file }) => !file.startsWith(TESTS));
  const { fault, hint } = faultOf(outcome, own, context);
  return {
    fault,
    message: oneLine(`The test ${name}${title} ${describeOutcome(outcome)}.`),
    hint: hint && oneLine(hint),
    locations: own.slice(0, 1).map(({ file, line, inFunction }) => ({
      file,
      line,
      function: /^\w+$/.exec(inFunction)?.[0],
      basis: 'seen',
      message: whatWasSeen(outcome, fault),
    })),
    test: { source: sourceOf(result, context), ...detailsOf(outcome) },
    symptom: JSON.stringify(symptomOf(result, own, context)),
  };
}

/** A framework's own time limit also comes as an error, so no line is said to have thrown it. */
function whatWasSeen({ kind }: TestOutcome, fault: string): string {
  if (fault === 'syntax-error') return 'The error is reported at this line.';
  return `This line was running when ${kind === 'stopped' ? 'the test stopped' : 'the error came'}.`;
}

function symptomOf(result: TestResult, [at]: readonly Frame[], context: ExplainContext): unknown[] {
  const { outcome, test } = result;
  // The line at which a limit is reached is a matter of chance.
  if (outcome.kind === 'stopped') return [outcome.cause, at?.file, at?.inFunction];
  if (outcome.kind !== 'failed') return [describeOutcome(outcome)];
  if (at !== undefined) return [outcome.failure.name, at.file, at.line];
  if (!outcome.failure.isAssertion) return [describeOutcome(outcome)];
  const called = calledBy(result, context);
  return called.length > 0 ? ['calls', called] : ['in', test.holder, test.method];
}

function faultOf(
  outcome: TestOutcome,
  own: readonly Frame[],
  { bench, language }: ExplainContext,
): { fault: string; hint?: string } {
  if (outcome.kind === 'stopped')
    return { fault: 'test-stopped', hint: outcome.cause === 'exit' ? EXIT_HINT : undefined };
  if (outcome.kind === 'not built') return { fault: 'test-not-built', hint: bench.whyNotBuilt?.(outcome.error) };
  if (outcome.kind !== 'failed' || outcome.failure.isAssertion) return { fault: 'test-failed' };
  const { name, message } = outcome.failure;
  const error = { language: language.name, name, detail: bytesOf(message), needsWindow: false };
  const { fault = 'uncaught-error', hint } = describeUncaught(error);
  return { fault, hint: language.tests.hintFor?.(outcome.failure, own) ?? (own.length > 0 ? hint : undefined) };
}

function sourceOf(result: TestResult, context: ExplainContext): FailedTest['source'] {
  const own = definitionOf(result.test, context);
  const { outcome } = result;
  const at =
    outcome.kind === 'not built' ? { ...outcome.error, file: TESTS + outcome.error.file } : lineInTest(result, own);
  const content = at && context.files.get(at.file.slice(TESTS.length));
  if (at === undefined || content === undefined) return undefined;
  const holder = context.tests.find(
    ({ kind, file, line, lastLine }) => kind !== 'class' && file === at.file && line <= at.line && at.line <= lastLine,
  );
  const last = holder ? Math.min(endOfStatement(holder, at.line), at.line + LINES_SHOWN / 2) : at.line;
  const firstLine = Math.max(holder?.line ?? at.line, last - LINES_SHOWN + 1);
  const lines = decodeText(content)
    .replaceAll('\t', '    ')
    .split('\n')
    .slice(firstLine - 1, last);
  const margin = Math.min(...lines.filter((text) => text.trim() !== '').map((text) => text.search(/\S/)));
  return {
    file: oneLine(at.file.slice(TESTS.length)),
    line: at.line,
    firstLine,
    lines: lines.map((text) => oneLine(text.slice(margin, margin + LONGEST_LINE))),
  };
}

function detailsOf(outcome: TestOutcome): Pick<FailedTest, 'says' | 'printed'> {
  if (outcome.kind !== 'failed') return {};
  const { message, printed } = outcome.failure;
  const shown = (text: string): string | undefined =>
    visible(
      text
        .replaceAll('\t', '  ')
        .trimEnd()
        .split(/\r?\n/, LINES_SHOWN + 1)
        .map((line) => line.slice(0, LONGEST_LINE))
        .join('\n'),
    ) || undefined;
  return { says: message.trim().includes('\n') ? shown(message) : undefined, printed: shown(printed) };
}

export function describeBuildErrors(
  errors: readonly BuildError[],
  language: TestedLanguage,
): { log: string; hint: string } {
  const log = errors.map(({ file, line, message }) => `${file}:${line}: error: ${message}`).join('\n');
  return { log: visible(log), hint: oneLine(hintForBuild(log, language)) };
}

/** What the framework calls a test, where that says more than its name: a display name, or its parameters. */
function titleOf({ title, method }: FoundTest): string {
  const rest = title.startsWith(method) ? title.slice(method.length).replace(/^\(.*?\)|^\[|\]$/g, '') : title;
  const words = rest.replace(/^\[\d+\] /, '').slice(0, LONGEST_LINE);
  return words === '' ? '' : ` (${words})`;
}
