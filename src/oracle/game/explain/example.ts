import type { GameScenario, Run } from '../../../../reference/game.js';
import type { Transcript } from '../../../run/types.js';
import type { Example, Replay, ReplayStep } from '../../../shapes/result.js';
import { oneLine, showBytes, textOf } from '../../../shared/text.js';
import { type GameAssignment, toArguments } from '../../../suite/assignment.js';
import { commandLine, pipeline, shellWord, stderrOf } from '../../commands.js';
import { describeEnding } from '../../describe-ending.js';
import { exited } from '../../endings.js';
import type { ReportContext } from '../../explainer.js';
import type { Slip } from '../../oracle.js';
import { follow } from '../follow.js';
import type { GameFrame } from '../steps.js';
import type { GameEvidence } from '../types.js';

const STEPS_BEFORE = 300;
const STEPS_AFTER = 10;

export function toExample(
  assignment: GameAssignment,
  { slip, meant, ...evidence }: GameEvidence & { slip?: Slip; meant?: GameScenario },
  part: string,
  report: ReportContext,
): Example {
  const trace = follow(assignment.game, meant ?? evidence.scenario, evidence.transcripts);
  const order = slip?.run ?? evidence.scenario.length - 1;
  const scenario = evidence.scenario.slice(0, order + 1);
  const runs = scenario.map((run) => ({
    args: toArguments(assignment, run.setup),
    keys: textOf(assignment.keyboard.typed(run.keys)),
  }));
  return {
    args: [],
    keys: '',
    ...runs.at(-1),
    earlierRuns: runs.length > 1 ? runs.slice(0, -1) : undefined,
    command: commandFor(assignment, report, part, scenario),
    replay: slip && toReplay(assignment, trace.runs[order] ?? [], slip, evidence.transcripts[order]),
    stderr: stderrOf(evidence.transcripts[order]),
  };
}

function toReplay(
  assignment: GameAssignment,
  frames: readonly GameFrame[],
  slip: Slip,
  transcript: Transcript | undefined,
): Replay | undefined {
  const [first] = frames;
  if (first === undefined) return undefined;
  const at = Math.min(slip.index, frames.length - 1);
  const skipped = Math.max(0, at - STEPS_BEFORE);
  const steps = frames.slice(skipped, at + STEPS_AFTER + 1).map((frame) => toStep(assignment, frame));
  const isStopped = slip.kind === 'stopped' && transcript !== undefined && !exited(transcript);
  const error = isStopped ? describeEnding(transcript, true).message : undefined;
  return { columns: first.step.after.shape.columns, skipped, difference: at - skipped, steps, error };
}

function toStep({ game, keyboard }: GameAssignment, { step, randomness, line, isSkipped }: GameFrame): ReplayStep {
  return {
    key: oneLine(showBytes(keyboard.typed(step.command), 2)),
    action: step.before === undefined ? 'start' : (game.controls[step.command] ?? 'no effect'),
    ...(line === undefined
      ? { expected: game.frame(step.after), plus: randomness.missing, wrongCells: [] }
      : game.picture(step, line, randomness)),
    actual: isSkipped ? undefined : line,
  };
}

function commandFor(
  assignment: GameAssignment,
  { rerun, exact }: ReportContext,
  part: string,
  scenario: GameScenario,
): string {
  const [only, second] = scenario;
  // Bytes that differ may well look alike in a terminal, so only the grader can show those again.
  if ((exact || rerun.program === undefined) && only !== undefined && second === undefined) {
    const options = Object.entries({ part, ...only.setup }).flatMap(([name, value]) =>
      value === undefined ? [] : [`--${name}`, shellWord(value)],
    );
    const own = [
      ...(exact ? ['--exact'] : []),
      ...options,
      '--keys',
      shellWord(textOf(assignment.keyboard.typed(only.keys))),
    ];
    const end = rerun.grade.indexOf('--');
    return ['grade', ...rerun.grade.map(shellWord).toSpliced(end < 0 ? rerun.grade.length : end, 0, ...own)].join(' ');
  }
  const { build, program } = rerun.byHand;
  const piped = ({ setup, keys }: Run): string =>
    pipeline(assignment.keyboard.typed(assignment.game.withQuit(keys)), [
      ...program,
      ...toArguments(assignment, setup),
    ]);
  return (build ? `${commandLine(build)} && ` : '') + scenario.map(piped).join('; ');
}
