import { isNoValue } from '../../shared/literals.js';
import type { ProgramScenario } from '../../suite/scenario.js';
import { describeEnding, signOfEnding } from '../describe-ending.js';
import { describeUncaught } from '../describe-uncaught.js';
import { answerOf, endedByChoice, exited } from '../endings.js';
import { transcriptOf } from '../evidence.js';
import type { Counterexample, Description, Experiments, Explainer, ReportContext } from '../explainer.js';
import type { Evidence, Slip } from '../oracle.js';
import { describeMismatch, shortened } from './describe-mismatch.js';
import { nearMissesIn } from './difference.js';
import { toExample } from './example.js';
import type { TextMismatch } from './mismatch.js';
import { type CaseExpectation, exitDiffers, type Mismatch, mismatchIn, slipsAgainst } from './mismatch.js';
import { originOf, sizeOf } from './smaller.js';

const LONGEST_LINE = 200;
const FIRST_TO_LAST: readonly Slip['kind'][] = ['stopped', 'wrong-output', 'wrong-exit'];

export function createProgramExplainer(
  expectationFor: (scenario: ProgramScenario) => CaseExpectation,
  smaller: (scenario: ProgramScenario) => ProgramScenario[],
): Explainer<ProgramScenario> {
  // What a run that crashed had printed is beside the point.
  const mismatchOf = ({ scenario, transcripts: [run] }: Evidence<ProgramScenario>): Mismatch | undefined =>
    run !== undefined && endedByChoice(run) ? mismatchIn(run, expectationFor(scenario)) : undefined;
  return {
    display: { labels: {}, fields: [] },
    rules: {
      slipsIn: ({ scenario, transcripts }) => slipsAgainst(expectationFor(scenario), transcripts[0]),
      // Each try of a program that hangs costs its whole limit.
      smaller: ({ scenario, transcripts }) => (transcripts[0]?.ending.kind === 'limit' ? [] : smaller(scenario)),
    },
    faultTitles: {
      spacing: 'Only spacing differs',
      'letter-case': 'Only letter case differs',
      'zero-sign': 'Only the sign of a zero differs',
      'number-format': "Only a number's format differs",
    },
    compare: (left, right) => sizeOf(left) - sizeOf(right),
    rankOf: (slip) => (slip === undefined ? 0 : FIRST_TO_LAST.indexOf(slip.kind) / FIRST_TO_LAST.length),
    symptomOf: (evidence, slip) =>
      `${evidence.scenario[0].call?.name} ${symptomOf(evidence, slip, mismatchOf(evidence))}`,
    toShow: withTyping,
    firstWrongByte: (counterexample) => wrongByteOf(mismatchOf(counterexample)),
    describe: (counterexample, report) => describe(counterexample, expectationFor(counterexample.scenario), report),
    forgiven: 'the small differences that the assignment allows',
    example: (evidence, _, { rerun }) => toExample(evidence, mismatchOf(evidence), rerun),
  };
}

/** Differences in lines that start with different fixed words are likely to have different causes. */
function symptomOf(
  { scenario, transcripts: [transcript] }: Evidence<ProgramScenario>,
  slip: Slip,
  mismatch: Mismatch | undefined,
): string {
  if (transcript !== undefined && !endedByChoice(transcript)) return signOfEnding(transcript);
  if (mismatch?.kind === 'returned' && isNoValue(mismatch.actual)) return 'no value';
  if (mismatch?.kind !== 'text') return mismatch?.kind ?? slip.kind;
  const { place, expected, expectedAt } = mismatch;
  const lineStart = /[^\n]*$/.exec(expected.slice(Math.max(0, expectedAt - LONGEST_LINE), expectedAt))?.[0] ?? '';
  const word = /[a-z]{2,}/i.exec(lineStart)?.[0] ?? '';
  const { stdin, files, call } = originOf(scenario)[0];
  const isFixed = !JSON.stringify([stdin, files, call?.text]).toLowerCase().includes(word.toLowerCase());
  const misses = nearMissesIn(mismatch).map(({ fault }) => fault);
  return JSON.stringify([
    typeof place === 'string' ? place : 'file',
    misses.length > 0 ? misses : extentOf(mismatch),
    isFixed && misses.length === 0 ? word : '',
  ]);
}

function wrongByteOf(mismatch: Mismatch | undefined): number | undefined {
  return mismatch?.kind === 'text' ? mismatch.printedAt : undefined;
}

/** As a report tells them apart. */
function extentOf({ expected, actual, expectedAt, actualAt }: TextMismatch): string {
  if (actual === '') return 'nothing';
  if (expected === '') return 'unwanted';
  if (actual.slice(actualAt).trim() === '') return 'too short';
  return expected.slice(expectedAt).trim() === '' ? 'too long' : 'different';
}

/** Finds out when the program reads, so that its input can be shown in place. */
async function withTyping(
  experiments: Experiments<ProgramScenario>,
  counterexample: Counterexample<ProgramScenario>,
): Promise<Counterexample<ProgramScenario>> {
  const [marked] = counterexample.transcripts;
  if (marked === undefined || marked.reads !== undefined) return counterexample;
  const isSlow = marked.ending.kind === 'limit' && marked.ending.limit !== 'output';
  if (isSlow || marked.stdout === '' || counterexample.scenario[0].stdin === '') return counterexample;
  const [typed] = (await experiments.runAsMarked(counterexample.scenario, { isTyped: true })).transcripts;
  if (typed?.stdout !== marked.stdout) return counterexample;
  return { ...counterexample, transcripts: [{ ...marked, reads: typed.reads }] };
}

function describe(
  counterexample: Counterexample<ProgramScenario>,
  expectation: CaseExpectation,
  { isSource = false, language }: ReportContext,
): Description {
  const transcript = transcriptOf(counterexample, counterexample.slip);
  const { call } = expectation.input;
  if (!endedByChoice(transcript)) {
    const ending =
      transcript.uncaught && exited(transcript)
        ? describeUncaught(transcript.uncaught)
        : describeEnding(transcript, isSource);
    if (call === undefined || ending.fault === 'syntax-error') return ending;
    const when =
      transcript.loading?.isFinished === false
        ? `while the file is loaded, before ${call.name} is called`
        : `in the call ${shortened(call.text)}`;
    return { ...ending, message: `${ending.message} This happens ${when}.` };
  }
  const mismatch = mismatchIn(transcript, expectation);
  const isExitWrong = call === undefined && exitDiffers(transcript, expectation);
  const codes = isExitWrong
    ? ` The exit code should be ${expectation.answer.exit}; yours is ${answerOf(transcript).exit}.`
    : '';
  if (mismatch === undefined)
    return {
      fault: 'exit-code',
      message: `The output is right.${codes}`,
      hint: 'The exit code is what main returns, or what you pass to exit. An error that is not caught also sets it.',
    };
  const { message, ...rest } = describeMismatch(mismatch, transcript, expectation, isExitWrong, language);
  return { ...rest, message: message + codes };
}
