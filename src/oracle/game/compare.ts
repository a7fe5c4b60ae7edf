import { toDigits } from '../../../reference/cells.js';
import type { Game, GameScenario, RandomDraw, Topic } from '../../../reference/game.js';
import { splitFrame } from '../../../reference/protocol/frames.js';
import { sameBehaviour } from '../endings.js';
import type { OutputComparison } from '../oracle.js';
import type { Slip } from '../slips.js';
import { follow, type Trace } from './follow.js';
import type { References } from './reference-run.js';
import type { GameFrame } from './steps.js';
import type { GameEvidence, GamePurpose } from './types.js';

/** A random start has this many tiles, which come from whatever adds new ones. */
const STARTING_TILES = 2;

interface Measure {
  /** The topics that a right frame put to the test. */
  topics: Set<Topic>;
  /** How many commands on the topics were answered. */
  steps: number;
  active: boolean;
  draws: RandomDraw[];
}

export function compare(
  references: References,
  { scenario, transcripts }: GameEvidence,
  purpose: GamePurpose,
): OutputComparison {
  const { asked, topics, substitute } = purpose;
  const meant = substitute?.meant ?? scenario;
  if (meant === asked && sameBehaviour(transcripts, references.transcripts(asked)))
    return asReference(references, purpose);

  const whole = follow(references.game, meant, transcripts);
  const moment = substitute?.moment;
  const trace = moment ? atMoment(whole, moment.index) : whole;
  const shown = measure(references.game, topics, trace);
  const first = trace.runs[0]?.[0];
  return {
    slips: trace.slips,
    isExact: false,
    wasToldToEnd: endsByQuit(whole),
    steps: {
      isRuledOut: trace.slips.some((slip) => slip.kind !== 'form' && trace.ruledOut.includes(slip.run)),
      reachedPoint: moment
        ? first?.line !== undefined
        : covers(shown, pointOf(references, asked, topics)) && startsWithEnough(asked, first),
      isActive: () => shown.active,
      givenBlocks: first?.right && first.topic === 'populate' ? 0 : STARTING_TILES,
      draws: shown.draws,
    },
  };
}

/** Most runs print just what the reference does, and need not be followed step by step. */
function asReference(references: References, { asked, topics }: GamePurpose): OutputComparison {
  return {
    slips: [],
    isExact: true,
    get wasToldToEnd() {
      return endsByQuit(references.trace(asked));
    },
    steps: {
      isRuledOut: false,
      reachedPoint: true,
      isActive: () => pointOf(references, asked, topics).active,
      givenBlocks: asked[0]?.setup.populate === undefined ? STARTING_TILES : 0,
      draws: topics.includes('chance') ? pointOf(references, asked, topics).draws : [],
    },
  };
}

function covers(shown: Measure, point: Measure): boolean {
  return shown.steps >= point.steps && [...point.topics].every((topic) => shown.topics.has(topic));
}

/** A case that only fills a board and quits is about freeing its tiles. A board that was never filled cannot show that. */
function startsWithEnough([run]: GameScenario, first: GameFrame | undefined): boolean {
  if (run?.keys !== '' || first?.line === undefined) return true;
  const tilesIn = (digits: string): number => digits.replaceAll('0', '').length;
  const [shown] = splitFrame(first.line);
  return tilesIn(shown) >= Math.min(tilesIn(run.setup.populate ?? ''), STARTING_TILES + 1);
}

const points = new WeakMap<GameScenario, { topics: readonly Topic[]; point: Measure }>();

/** What the reference's own run puts to the test. */
function pointOf(references: References, asked: GameScenario, topics: readonly Topic[]): Measure {
  const known = points.get(asked);
  const point = known?.topics === topics ? known.point : measure(references.game, topics, references.trace(asked));
  points.set(asked, { topics, point });
  return point;
}

function endsByQuit({ runs }: Trace): boolean {
  return runs.every((frames) => frames.at(-1)?.topic === 'quit');
}

function atMoment({ runs, slips, ruledOut }: Trace, index: number): Trace {
  return {
    ruledOut,
    runs: runs.map((frames) => frames.slice(index, index + 1)),
    slips: slips.filter((slip) => slip.index === index),
  };
}

function measure(game: Game, topics: readonly Topic[], trace: Trace): Measure {
  const result: Measure = { topics: new Set(), steps: 0, active: false, draws: [] };
  if (topics.length === 0) return result;
  for (const frame of trace.runs.flat()) addFrame(result, game, topics, frame);
  result.active = trace.runs.some((frames, run) =>
    frames.some((frame) => topics.includes(frame.topic) && changedTheBoard(frame) && !mayBeLate(frame, run, trace)),
  );
  if (result.draws.length > 0) result.topics.add('chance');
  // A game that is over from the start also ends for a program that never moves.
  result.active ||= [...result.topics].some((one) => one !== 'ending' || !topics.includes('move'));
  return result;
}

function addFrame(result: Measure, game: Game, topics: readonly Topic[], frame: GameFrame): void {
  const { line, randomness, topic, right } = frame;
  if (line === undefined) return;
  if (topics.includes(topic)) result.steps++;
  const shown = game.exercises(frame.step, right ? undefined : { line, randomness });
  for (const one of shown) if (topics.includes(one)) result.topics.add(one);
  if (topics.includes('chance') && (right || shown.includes(topic))) result.draws.push(...randomness.draws);
}

/** A program that does not know a question's key prints a frame for the answer too, so a later move's may stand here. */
function mayBeLate({ step, right }: GameFrame, run: number, { slips }: Trace): boolean {
  const isExtra = (slip: Slip): boolean => slip.kind === 'overran' || (slip.kind === 'form' && slip.how === 'repeated');
  return !right && step.command.length > 1 && slips.some((slip) => slip.run === run && isExtra(slip));
}

function changedTheBoard({ step, line }: GameFrame): boolean {
  if (line === undefined) return false;
  const [digits] = splitFrame(line);
  return step.before === undefined ? /[^0]/.test(digits) : digits !== toDigits(step.before.board.cells);
}
