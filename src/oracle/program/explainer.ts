import type { Example } from '../../result.js';
import { oneLine, showBytes } from '../../shared/text.js';
import type { ProgramScenario } from '../../suite/scenario.js';
import { commandLine, pipeline, printing, shellWord, stderrOf } from '../commands.js';
import { describeEnding, signOfEnding } from '../describe-ending.js';
import { describeUncaught } from '../describe-uncaught.js';
import { answerOf, exited } from '../endings.js';
import type { Audience, Description, Explainer, Witness } from '../explainer.js';
import type { Evidence, Slip } from '../oracle.js';
import { type Difference, exitDiffers, findDifference } from './compare.js';
import { nearMiss, showDifference } from './difference.js';
import type { Standard } from './oracle.js';
import { originOf, sizeOf, smallerInputs } from './smaller.js';

const INPUT_SHOWN = 2000;
const LONGEST_WORD = 40;
const FIRST_TO_LAST: readonly Slip['kind'][] = ['stopped', 'wrong-output', 'wrong-exit'];

/** A run's output beside the right one. */
interface Outputs {
  expected: string;
  actual: string;
  difference?: Difference;
}

export function createProgramExplainer(standard: Standard): Explainer<ProgramScenario> {
  const outputsOf = ({ scenario, transcripts }: Evidence<ProgramScenario>): Outputs => {
    const [expected, actual] = [standard.answerTo(scenario).stdout, transcripts[0]?.stdout ?? ''];
    return { expected, actual, difference: findDifference(expected, actual, standard.leniency) };
  };
  return {
    display: { labels: {}, fields: [] },
    rules: {
      slipsIn: standard.slipsIn,
      // Each try of a program that hangs costs its whole limit.
      smaller: ({ scenario, transcripts }) => (transcripts[0]?.ending.kind === 'limit' ? [] : smallerInputs(scenario)),
    },
    faultTitles: {
      spacing: 'Only spacing differs',
      'letter-case': 'Only letter case differs',
      'zero-sign': 'Only the sign of a zero differs',
      'number-format': "Only a number's format differs",
    },
    compare: (left, right) => sizeOf(left) - sizeOf(right),
    rankOf: (slip) => (slip === undefined ? 0 : FIRST_TO_LAST.indexOf(slip.kind) / FIRST_TO_LAST.length),
    symptomOf: (evidence, slip) => symptomOf(standard, evidence, slip, outputsOf(evidence)),
    firstWrongByte(witness) {
      const { expected, actual, difference } = outputsOf(witness);
      if (witness.slip.kind !== 'wrong-output' || difference === undefined) return undefined;
      const { expectedAt, actualAt } = difference;
      const start = /[a-z]*$/i.exec(expected.slice(Math.max(0, expectedAt - LONGEST_WORD), expectedAt))?.[0] ?? '';
      return {
        at: actualAt,
        isOnlyLayout: nearMiss(expected, actual, standard.leniency) !== undefined,
        expectedWord: /^[a-z]{2,}/i.exec(start + expected.slice(expectedAt, expectedAt + LONGEST_WORD))?.[0],
      };
    },
    describe: (witness, audience) => describe(standard, witness, outputsOf(witness), audience),
    hintFor: () => 'Follow your code by hand with this input, up to the first difference.',
    hintForHidden:
      'Read the task again. Try inputs that the other cases do not have, such as the smallest and the largest.',
    example: (evidence, _, audience) => toExample(evidence, outputsOf(evidence), audience),
  };
}

/** Differences in lines that start with different fixed words are likely to have different causes. */
function symptomOf(
  { leniency }: Standard,
  { scenario, transcripts: [transcript] }: Evidence<ProgramScenario>,
  slip: Slip,
  { expected, actual, difference }: Outputs,
): string {
  if (transcript !== undefined && (!exited(transcript) || transcript.uncaught)) return signOfEnding(transcript);
  if (difference === undefined) return slip.kind;
  const word =
    /[a-z]{2,}/i.exec(
      /[^\n]*$/.exec(expected.slice(Math.max(0, difference.expectedAt - 200), difference.expectedAt))?.[0] ?? '',
    )?.[0] ?? '';
  const isFixed = !JSON.stringify(originOf(scenario)[0].stdin).toLowerCase().includes(word.toLowerCase());
  return nearMiss(expected, actual, leniency)?.message ?? `${slip.kind} ${isFixed ? word : ''}`;
}

function describe(
  standard: Standard,
  { scenario, transcripts: [transcript] }: Witness<ProgramScenario>,
  { expected, actual, difference }: Outputs,
  { source }: Audience,
): Description {
  if (transcript === undefined) throw new RangeError('A slip lies in a run that did not happen.');
  if (!exited(transcript)) return describeEnding(transcript, source !== undefined);
  if (transcript.uncaught !== undefined) return describeUncaught(transcript.uncaught);
  const [right, yours] = [standard.answerTo(scenario).exit, answerOf(transcript).exit];
  const codes = exitDiffers(right, yours, standard.leniency)
    ? ` The exit code should be ${right}; yours is ${yours}.`
    : '';
  if (difference === undefined)
    return {
      fault: 'exit-code',
      message: `The output is right.${codes}`,
      hint: 'The exit code is what main returns, or what you pass to exit. An error that is not caught also sets it.',
    };
  const { line, column, ...lines } = showDifference(expected, actual, difference);
  const near = nearMiss(expected, actual, standard.leniency);
  const isOver = (text: string, at: number): boolean => text.slice(at).trim() === '';
  const how =
    actual === ''
      ? 'The program prints nothing.'
      : !near && isOver(actual, difference.actualAt)
        ? `The output stops too soon, ${lines.actual === undefined ? 'before' : 'in'} line ${line}.`
        : !near && isOver(expected, difference.expectedAt)
          ? `The output goes on after the expected one ends, in line ${line}.`
          : `The output is wrong from line ${line}, column ${column}.`;
  return {
    ...near,
    message: `${how}${near ? ` ${near.message.replace(/^Only/, codes ? 'In it, only' : 'Only')}` : ''}${codes}`,
  };
}

function toExample(
  { scenario, transcripts, slip }: Evidence<ProgramScenario> & { slip?: Slip },
  { expected, actual, difference }: Outputs,
  { rerun }: Audience,
): Example {
  const [{ args, stdin, files }] = scenario;
  const contents = Object.entries(files).map(([name, text]) => [name, Buffer.from(text).toString('latin1')] as const);
  const contentsFit = [stdin, ...contents.map(([, bytes]) => bytes)].every(({ length }) => length <= INPUT_SHOWN);
  const { build, program } = rerun.byHand;
  const command = [...program, ...args];
  const steps = [
    ...(build ? [commandLine(build)] : []),
    ...contents.map(([name, bytes]) => `${printing(bytes)} > ${shellWord(name)}`),
    stdin === '' ? `${commandLine(command)} < /dev/null` : pipeline(stdin, command),
  ];
  const isWrongOutput = slip?.kind === 'wrong-output' && transcripts[0]?.uncaught === undefined;
  return {
    args: args.map(oneLine),
    keys: '',
    input: showBytes(stdin, INPUT_SHOWN) || undefined,
    files:
      contents.length === 0
        ? undefined
        : Object.fromEntries(contents.map(([name, bytes]) => [name, showBytes(bytes, INPUT_SHOWN)])),
    isCutDown: originOf(scenario) !== scenario || undefined,
    // Input that is too long to paste can only come from the case itself.
    command: contentsFit ? steps.join(' && ') : commandLine(['grade', '--verbose', ...rerun.grade]),
    difference: isWrongOutput && difference ? showDifference(expected, actual, difference) : undefined,
    stderr: stderrOf(transcripts[0]),
  };
}
