import { type Game, isRefusal, type Run, type Saved, type State, type Topic } from '../../../reference/game.js';
import { playKeys } from '../../../reference/play.js';
import type { Transcript } from '../../run/types.js';
import { endedWell, exited } from '../endings.js';
import type { Printed, PrintedFrame } from './printed.js';
import { detailOf, following, type GameFrame, type RunSlip, startTopic, strayText } from './steps.js';

/** Later wrong frames of a run follow from the first few, and finding their details is slow. */
const MOST_DETAILED = 4;

/** One way to match what a run printed with its commands. */
export interface Walk {
  game: Game;
  run: Run;
  saved: Saved;
  transcript: Transcript;
  /** The first is empty, for the first frame. */
  commands: readonly string[];
  printed: Printed;
  /** Lets frames be left out or printed twice, but never both: an undo that runs one key late would pass for that. */
  habit?: 'skips' | 'repeats';
}

export interface Walked {
  frames: GameFrame[];
  slips: RunSlip[];
  saved: Saved;
}

export function walk(way: Walk): Walked {
  const { game, commands, printed } = way;
  const frames: GameFrame[] = [];
  const slips: RunSlip[] = [];
  const done = (): Walked => ({ frames, slips, saved: state?.saved ?? way.saved });
  let state: State | undefined;
  let next = 0;

  for (const command of commands) {
    if (state?.over) break;
    let frame = stepTo(way, state, command, printed.frames[next]?.line);
    while (!frame.right && isRepeat(way, next, frames.at(-1))) {
      slips.push(miscounted('repeated', frames));
      frame = stepTo(way, state, command, printed.frames[++next]?.line);
    }
    const skipped = asSkipped(way, frames, frame);
    frames.push(skipped ?? frame);
    if (skipped !== undefined) {
      slips.push(miscounted('skipped', frames));
      state = skipped.step.after;
    } else if (frame.line !== undefined) {
      slips.push(...slipsInFrame(game, frames, frame, printed.frames[next++]));
      state = stateAfter(game, frame, frame.line);
    } else {
      return stopped(way, done(), frame);
    }
  }
  slips.push(...afterTheEnd(way, frames, next));
  return done();
}

/** `frame` is the last of `frames`. */
function slipsInFrame(
  game: Game,
  frames: readonly GameFrame[],
  frame: GameFrame,
  printed: PrintedFrame | undefined,
): RunSlip[] {
  const index = frames.length - 1;
  const { line, stray, miscased } = printed ?? {};
  const slips: RunSlip[] = [];
  if (miscased !== undefined) slips.push({ kind: 'form', how: 'miscased', index, topics: [], text: miscased });
  if (stray !== undefined) slips.push(strayText(stray, index, frame.topic));
  if (line !== undefined && !frame.right) slips.push(wrongFrame(game, frames, frame, line));
  return slips;
}

function stateAfter(game: Game, { right, step, randomness }: GameFrame, line: string): State {
  return right ? step.after : { ...game.adopt(step, line, randomness), halt: undefined };
}

/** To stop just after a wrong ending is no further slip, and nor is to stop as a fault model says. */
function stopped(way: Walk, walked: Walked, frame: GameFrame): Walked {
  const { frames, slips } = walked;
  const endingWasWrong = slips.some(
    ({ index, kind, topics }) => index === frames.length - 2 && kind !== 'form' && topics.includes('ending'),
  );
  const isExplained = (endingWasWrong && endedWell(way.transcript)) || haltsAsModelled(way, frame);
  return isExplained
    ? { ...walked, frames: frames.slice(0, -1) }
    : { ...walked, slips: [...slips, stopAt(way, frames)] };
}

function stepTo(
  { game, run, saved }: Walk,
  before: State | undefined,
  command: string,
  line: string | undefined,
): GameFrame {
  const randomness = following(line ?? '');
  const after =
    before === undefined ? game.start(run.setup, saved, randomness) : game.apply(before, command, randomness);
  if (isRefusal(after)) throw new RangeError('A setup was accepted and then refused.');
  const right = randomness.missing === undefined && after.halt === undefined && line === game.frame(after);
  const topic = before === undefined ? startTopic(run) : game.topicOf(command);
  return { step: { before, command, after }, randomness, topic, line, right };
}

/** If the board stays the same to the end of a whole run, the key did nothing: no other frame is still to come. */
function isRepeat({ printed: { frames }, transcript, habit }: Walk, at: number, last: GameFrame | undefined): boolean {
  if (habit !== 'repeats' || last?.line === undefined || frames[at]?.line !== last.line) return false;
  return !endedWell(transcript) || frames.some(({ line }, index) => index > at && line !== last.line);
}

/** A step can go without its frame if the rules alone say what that was, and either a later frame or the last confirms it. */
function asSkipped(way: Walk, frames: readonly GameFrame[], { step, line, right }: GameFrame): GameFrame | undefined {
  if (right) return undefined;
  if (line === undefined ? !endedWell(way.transcript) || mayThinkItOver(way.game, frames) : way.habit !== 'skips')
    return undefined;
  const unseen = stepTo(way, step.before, step.command, undefined);
  const implied = way.game.frame(unseen.step.after);
  if (unseen.randomness.missing !== undefined || (line === undefined && implied !== frames.at(-1)?.line))
    return undefined;
  return { ...unseen, line: implied, right: true, isSkipped: true };
}

/** Among frames that are all alike, there is no telling which is missing or extra. */
function miscounted(how: 'skipped' | 'repeated', frames: readonly GameFrame[]): RunSlip {
  const alike = frames.slice(frames.findLastIndex(({ line }) => line !== frames.at(-1)?.line) + 1);
  const topics = [...new Set(alike.map(({ topic }) => topic))];
  return { kind: 'form', how, index: frames.length - 1, topics };
}

function wrongFrame(game: Game, frames: readonly GameFrame[], frame: GameFrame, line: string): RunSlip {
  const blamed = game.blame(frame.step, line, frame.randomness);
  const isEarly = frames.filter(({ right }) => !right).length <= MOST_DETAILED;
  return {
    kind: 'wrong-output',
    index: frames.length - 1,
    topics: blamed.length > 0 ? blamed : [frame.topic],
    detail: isEarly ? detailOf(game, frame, line) : { kind: 'other' },
  };
}

function stopAt({ game, transcript, printed, commands }: Walk, frames: readonly GameFrame[]): RunSlip {
  const index = frames.length - 1;
  const leftEarly = index > 0 && endedWell(transcript) && printed.stray === undefined;
  const thinksItOver = leftEarly && (index < commands.length - 1 || mayThinkItOver(game, frames.slice(0, -1)));
  const topics: Topic[] = [thinksItOver ? 'ending' : (frames[index]?.topic ?? 'start')];
  return { kind: 'stopped', index, when: 'before-answer', topics, text: printed.stray };
}

function mayThinkItOver(game: Game, frames: readonly GameFrame[]): boolean {
  const last = frames.at(-1);
  return last === undefined || !last.step.after.board.cells.includes(0) || game.exercises(last.step).includes('ending');
}

function afterTheEnd({ printed, transcript, habit }: Walk, frames: readonly GameFrame[], next: number): RunSlip[] {
  const index = frames.length;
  const last = frames.at(-1);
  const topic = last?.topic === 'quit' ? 'quit' : 'ending';
  const extra = printed.frames.slice(next);
  const repeatsItself = topic === 'quit' && habit !== 'skips' && extra.every(({ line }) => line === last?.line);
  const slips: RunSlip[] = [];
  if (extra.length > 0 && !repeatsItself) slips.push({ kind: 'overran', index, topics: [topic] });
  else if (!exited(transcript)) slips.push({ kind: 'stopped', index, topics: ['quit'], when: 'after-last-answer' });
  else if (extra.length > 0) slips.push(miscounted('repeated', frames));
  if (printed.stray !== undefined) slips.push(strayText(printed.stray, index, 'quit'));
  if (exited(transcript) && !endedWell(transcript)) slips.push({ kind: 'form', how: 'exit-code', index, topics: [] });
  return slips;
}

/** A program that dies loses its buffered output, so with no output at all a model may halt at any step. */
function haltsAsModelled({ game, run, saved, transcript }: Walk, { step }: GameFrame): boolean {
  if (endedWell(transcript)) return false;
  const halt = transcript.stdout === '' ? playKeys(game, run, saved).halt : step.after.halt;
  return halt === (transcript.ending.kind === 'limit' ? 'hang' : 'crash');
}
