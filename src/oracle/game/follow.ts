import {
  type Game,
  type GameScenario,
  isRefusal,
  type Refusal,
  type Run,
  type Saved,
  type State,
  type Topic,
} from '../../../reference/game.js';
import { couldHoldFrame } from '../../../reference/protocol/frames.js';
import type { Transcript } from '../../run/types.js';
import { endedWell, exited } from '../endings.js';
import { isForm, type Slip } from '../slips.js';
import { linesOf, readPrinted } from './printed.js';
import { following, type GameFrame, type RunSlip, strayText } from './steps.js';
import type { GameEvidence } from './types.js';
import { type Walk, type Walked, walk } from './walk.js';

export interface Trace {
  runs: GameFrame[][];
  slips: Slip[];
  /** The runs whose input the handout promises never to give. */
  ruledOut: number[];
}

/** Checks each frame against the rules, takes the program's own random choices and mistakes as true, and goes on. */
export function follow(game: Game, scenario: GameScenario, transcripts: readonly Transcript[]): Trace {
  const trace: Trace = { runs: [], slips: [], ruledOut: [] };
  let saved: Saved = {};
  scenario.forEach((run, order) => {
    const transcript = transcripts[order];
    if (transcript === undefined) return;
    const start = game.start(run.setup, saved, following(''));
    const followed = isRefusal(start)
      ? { frames: [], slips: checkRefusal(start, transcript), saved }
      : followRun(game, run, saved, transcript, start);
    if (isRefusal(start) && start.optional) trace.ruledOut.push(order);
    saved = followed.saved;
    trace.runs.push(followed.frames);
    trace.slips.push(...followed.slips.map((slip) => ({ ...slip, run: order })));
  });
  return trace;
}

/** Those that a handout could hold against a program. */
export function slipsOf(game: Game, { scenario, transcripts }: GameEvidence): Slip[] {
  const { slips, ruledOut } = follow(game, scenario, transcripts);
  return slips.filter((slip) => isForm(slip) || !ruledOut.includes(slip.run));
}

/** Frames are matched with commands one to one, unless one habit of form explains more of the output. */
function followRun(game: Game, run: Run, saved: Saved, transcript: Transcript, start: State): Walked {
  const lines = linesOf(transcript.stdout);
  const commands = ['', ...game.commands(game.withQuit(run.keys))];
  const printed = readPrinted(game, start, lines, true);
  const plain: Walk = { game, run, saved, transcript, commands, printed };
  const wrongs = ({ slips }: Walked): number => slips.filter(({ kind }) => kind !== 'form').length;
  let best = walk(plain);
  const others: (Walk | false)[] = [
    printed.frames.some(({ isGlued }) => isGlued) && { ...plain, printed: readPrinted(game, start, lines, false) },
    printed.frames.length < commands.length && { ...plain, habit: 'skips' },
    printed.frames.length > best.frames.length && { ...plain, habit: 'repeats' },
  ];
  for (const other of others) {
    const walked = other && best.slips.length > 0 ? walk(other) : best;
    const isBetter = (wrongs(walked) - wrongs(best) || walked.slips.length - best.slips.length) < 0;
    if (isBetter && skipsAreConfirmed(walked)) best = walked;
  }
  return { ...best, slips: best.slips.map((slip) => blamingCancelledRestart(slip, best.frames)) };
}

/** An undo that does nothing after a cancelled restart is the restart's fault, if undo works after a cancelled quit. */
function blamingCancelledRestart(slip: RunSlip, frames: readonly GameFrame[]): RunSlip {
  if (slip.kind !== 'wrong-output') return slip;
  const changes = (at: number): boolean => frames[at]?.line !== frames[at - 1]?.line;
  const isUndoAfter = (topic: Topic, at: number): boolean =>
    frames[at]?.topic === 'undo' &&
    frames[at - 1]?.topic === topic &&
    frames[at - 1]?.right === true &&
    !changes(at - 1);
  const wasForgotten = isUndoAfter('restart', slip.index) && !changes(slip.index);
  const works = ({ right }: GameFrame, at: number): boolean => right && isUndoAfter('quit', at) && changes(at);
  return wasForgotten && frames.some(works) ? { ...slip, topics: ['restart'] } : slip;
}

/** Any wrong frame could be passed over as one that belongs to a later step, so the later step has to fit it. */
function skipsAreConfirmed({ frames, slips }: Walked): boolean {
  const isFollowedByWrong = (at: number): boolean =>
    frames[at + 1]?.right === false || slips.some(({ kind }) => kind === 'overran');
  return !frames.some(({ isSkipped }, at) => isSkipped && isFollowedByWrong(at));
}

function checkRefusal(refusal: Refusal, transcript: Transcript): RunSlip[] {
  const lines = linesOf(transcript.stdout);
  const common = { kind: 'wrong-refusal', topics: ['populate'], refusal, index: 0 } as const;
  if (!exited(transcript)) return [{ kind: 'stopped', when: 'before-answer', topics: ['populate'], index: 0 }];
  const badExit: RunSlip[] = endedWell(transcript, refusal.exit) ? [] : [{ ...common, how: 'exit-code', index: 1 }];
  const { anyTextBut } = refusal;
  const saysIt =
    anyTextBut === undefined
      ? lines.some((line) => line.endsWith(refusal.refusal))
      : !lines.includes(anyTextBut) && lines.every((line) => /[a-z]{2}.* [a-z]/i.test(line) || line === '');
  if (!saysIt) return [{ ...common, how: 'message', text: lines[0] }, ...badExit];
  const playsOn = lines.slice(1).some(couldHoldFrame) && endedWell(transcript);
  if (playsOn) return [{ ...common, how: 'plays-on', index: 1 }];
  const stray = anyTextBut === undefined ? lines.find((line) => line !== refusal.refusal) : undefined;
  return stray === undefined || badExit.length > 0 ? badExit : [strayText(stray, 0, 'populate')];
}
