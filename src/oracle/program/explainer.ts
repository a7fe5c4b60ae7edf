import type { Transcript } from '../../run/types.js';
import type { ProgramScenario } from '../../suite/scenario.js';
import { describeEnding, signOfEnding } from '../describe-ending.js';
import { describeUncaught } from '../describe-uncaught.js';
import { answerOf, exited } from '../endings.js';
import type { Audience, Bench, Description, Explainer, Witness, WrongByte } from '../explainer.js';
import type { Evidence, Slip } from '../oracle.js';
import { describeMismatch, shortened } from './describe-mismatch.js';
import { nearMiss } from './difference.js';
import { toExample } from './example.js';
import { type Demand, exitDiffers, type Mismatch, mismatchIn, slipsAgainst } from './mismatch.js';
import { originOf, sizeOf } from './smaller.js';

const LONGEST_WORD = 40;
const LONGEST_LINE = 200;
const FIRST_TO_LAST: readonly Slip['kind'][] = ['stopped', 'wrong-output', 'wrong-exit'];

export function createProgramExplainer(
  demandOf: (scenario: ProgramScenario) => Demand,
  smaller: (scenario: ProgramScenario) => ProgramScenario[],
): Explainer<ProgramScenario> {
  // What a run that crashed had printed is beside the point.
  const mismatchOf = ({ scenario, transcripts: [run] }: Evidence<ProgramScenario>): Mismatch | undefined =>
    run !== undefined && endedByChoice(run) ? mismatchIn(run, demandOf(scenario)) : undefined;
  return {
    display: { labels: {}, fields: [] },
    rules: {
      slipsIn: ({ scenario, transcripts }) => slipsAgainst(demandOf(scenario), transcripts[0]),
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
    firstWrongByte: (witness) => wrongByteOf(mismatchOf(witness)),
    describe: (witness, audience) => describe(witness, demandOf(witness.scenario), audience),
    hintFor: () => 'Follow your code by hand with this input, up to the first difference.',
    hintForHidden:
      'Read the task again. Try inputs that the other cases do not have, such as the smallest and the largest.',
    example: (evidence, _, { rerun }) => toExample(evidence, mismatchOf(evidence), rerun),
  };
}

function endedByChoice(transcript: Transcript): boolean {
  return exited(transcript) && transcript.uncaught === undefined;
}

/** Differences in lines that start with different fixed words are likely to have different causes. */
function symptomOf(
  { scenario, transcripts: [transcript] }: Evidence<ProgramScenario>,
  slip: Slip,
  mismatch: Mismatch | undefined,
): string {
  if (transcript !== undefined && !endedByChoice(transcript)) return signOfEnding(transcript);
  if (mismatch?.kind !== 'text') return mismatch?.kind ?? slip.kind;
  const { place, expected, actual, expectedAt, leniency } = mismatch;
  const lineStart = /[^\n]*$/.exec(expected.slice(Math.max(0, expectedAt - LONGEST_LINE), expectedAt))?.[0] ?? '';
  const word = /[a-z]{2,}/i.exec(lineStart)?.[0] ?? '';
  const { stdin, files, call } = originOf(scenario)[0];
  const isFixed = !JSON.stringify([stdin, files, call?.text]).toLowerCase().includes(word.toLowerCase());
  return `${typeof place === 'string' ? place : 'file'} ${nearMiss(expected, actual, leniency)?.message ?? (isFixed ? word : '')}`;
}

function wrongByteOf(mismatch: Mismatch | undefined): WrongByte | undefined {
  if (mismatch?.kind !== 'text' || mismatch.printedAt === undefined) return undefined;
  const { expected, actual, expectedAt, printedAt, leniency } = mismatch;
  const start = /[a-z]*$/i.exec(expected.slice(Math.max(0, expectedAt - LONGEST_WORD), expectedAt))?.[0] ?? '';
  return {
    at: printedAt,
    isOnlyLayout: nearMiss(expected, actual, leniency) !== undefined,
    expectedWord: /^[a-z]{2,}/i.exec(start + expected.slice(expectedAt, expectedAt + LONGEST_WORD))?.[0],
  };
}

/** Finds out when the program reads, so that its input can be shown in place. */
async function withTyping(
  bench: Bench<ProgramScenario>,
  witness: Witness<ProgramScenario>,
): Promise<Witness<ProgramScenario>> {
  const [marked] = witness.transcripts;
  const isSlow = marked?.ending.kind === 'limit' && marked.ending.limit !== 'output';
  if (
    marked === undefined ||
    marked.reads !== undefined ||
    marked.stdout === '' ||
    witness.scenario[0].stdin === '' ||
    isSlow
  )
    return witness;
  const [typed] = (await bench.runTyped(witness.scenario)).transcripts;
  return typed?.stdout === marked.stdout ? { ...witness, transcripts: [{ ...marked, reads: typed.reads }] } : witness;
}

function describe(
  { transcripts: [transcript] }: Witness<ProgramScenario>,
  demand: Demand,
  { source }: Audience,
): Description {
  if (transcript === undefined) throw new RangeError('A slip lies in a run that did not happen.');
  const { call } = demand.input;
  if (!endedByChoice(transcript)) {
    const ending =
      transcript.uncaught && exited(transcript)
        ? describeUncaught(transcript.uncaught)
        : describeEnding(transcript, source !== undefined);
    if (call === undefined || ending.fault === 'syntax-error') return ending;
    const when =
      transcript.loading?.isFinished === false
        ? `while the file is loaded, before ${call.name} is called`
        : `in the call ${shortened(call.text)}`;
    return { ...ending, message: `${ending.message} This happens ${when}.` };
  }
  const mismatch = mismatchIn(transcript, demand);
  const isExitWrong = call === undefined && exitDiffers(transcript, demand);
  const codes = isExitWrong
    ? ` The exit code should be ${demand.answer.exit}; yours is ${answerOf(transcript).exit}.`
    : '';
  if (mismatch === undefined)
    return {
      fault: 'exit-code',
      message: `The output is right.${codes}`,
      hint: 'The exit code is what main returns, or what you pass to exit. An error that is not caught also sets it.',
    };
  const { message, ...rest } = describeMismatch(mismatch, transcript, demand);
  return { ...rest, message: (isExitWrong ? message.replace('. Only ', '. In it, only ') : message) + codes };
}
