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
import { type DefinedCode, definitionOf, endOfStatement, lineInTest, stackOf } from './leads.js';
import type { TestedLanguage } from './teacher-tests.js';

const LINES_SHOWN = 12;
const LONGEST_LINE = 160;

export const TEST_FAULT_TITLES: Readonly<Record<string, string>> = {
  'test-failed': 'A test gets a wrong result',
  'test-stopped': 'A test hangs, or the code ends the program',
  'test-not-built': 'A test does not compile with the code',
};

const STOP_HINTS: Readonly<Record<string, string>> = {
  cpu: 'Look for a loop that never ends.',
  wall: 'Look for code that sleeps, or waits for something that never comes.',
  memory: 'Look for a loop that keeps adding to a list or a string.',
  exit: 'Return from the function in place of calling exit. The tests run inside the same program.',
};

export interface FailureExplained {
  fault: string;
  message: string;
  hint?: string;
  locations: Location[];
  test: FailedTest;
  /** Failures that have the same one are reported together. */
  cause: string;
}

export interface ExplainContext extends DefinedCode {
  files: FileSet;
  bench: TestBench;
  leadsFor(result: TestResult): Location[];
}

export function explain(name: string, result: TestResult, context: ExplainContext): FailureExplained {
  const { outcome, test } = result;
  const title = titleOf(test);
  const own = stackOf(result).filter(({ file }) => !file.startsWith(TESTS));
  const [at] = own;
  const said = outcome.kind === 'stopped' ? 'It was here when it stopped.' : 'The error happens here.';
  const inCode = at && { file: at.file, line: at.line, function: /^\w+$/.exec(at.inFunction)?.[0], message: said };
  const isUnwritten =
    outcome.kind === 'not built' || (outcome.kind === 'failed' && outcome.failure.name === 'NameError');
  const locations = inCode ? [inCode] : isUnwritten ? [] : context.leadsFor(result);
  const { fault, hint } = faultOf(outcome, own, context);
  const place =
    isUnwritten && !inCode
      ? describeOutcome(outcome)
      : `${locations[0]?.file} ${locations[0]?.function ?? locations[0]?.line}`;
  return {
    fault,
    message: oneLine(`The test ${name}${title} ${describeOutcome(outcome)}.`),
    hint: hint && oneLine(hint),
    locations: locations.map((one) => ({ ...one, function: one.function && oneLine(one.function) })),
    test: { source: sourceOf(result, context), ...detailsOf(outcome) },
    cause: `${fault} ${place}`,
  };
}

function faultOf(
  outcome: TestOutcome,
  own: readonly Frame[],
  { bench, language }: ExplainContext,
): { fault: string; hint?: string } {
  if (outcome.kind === 'stopped') return { fault: 'test-stopped', hint: STOP_HINTS[outcome.cause] };
  if (outcome.kind === 'not built') {
    const usual = 'The names, the parameters and the types must be just those that the handout gives, and not private.';
    return { fault: 'test-not-built', hint: bench.whyNotBuilt?.(outcome.error) ?? usual };
  }
  if (outcome.kind !== 'failed' || outcome.failure.isAssertion) return { fault: 'test-failed' };
  const { name, message } = outcome.failure;
  const error = { language: language.name, name, detail: bytesOf(message), needsWindow: false };
  const { fault = 'uncaught-error', hint } = describeUncaught(error);
  const inTest =
    'The test cannot use your code in the way that the handout describes. Check its parameters, and what it returns.';
  return { fault, hint: language.tests.hintFor(outcome.failure, own) ?? (own.length > 0 ? hint : inTest) };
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
