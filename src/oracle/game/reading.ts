import { toDigits } from '../../../reference/cells.js';
import type { Draw, Game, Scenario, Topic } from '../../../reference/game.js';
import { splitFrame } from '../../../reference/protocol/frames.js';
import type { Transcript } from '../../run/types.js';
import { sameBehaviour } from '../endings.js';
import type { Equivalent, Reading } from '../oracle.js';
import { follow, type Trace } from './follow.js';
import type { References } from './reference-run.js';
import type { Frame } from './steps.js';

/** A random start has this many tiles, which come from whatever adds new ones. */
const STARTING_TILES = 2;

interface Measure {
  /** The topics that a right frame put to the test. */
  topics: Set<Topic>;
  /** How many commands on the topics were answered. */
  steps: number;
  active: boolean;
  takesPoints: boolean;
  draws: Draw[];
}

export function readRuns(
  references: References,
  asked: Scenario,
  tried: Equivalent,
  transcripts: readonly Transcript[],
  topics: readonly Topic[],
): Reading {
  const { game } = references;
  const meant = tried.meant ?? tried.scenario;
  const point = (): Measure => pointOf(references, asked, topics);
  if (meant === asked && sameBehaviour(transcripts, references.transcripts(asked))) {
    return {
      slips: [],
      pointMade: true,
      askedLess: false,
      isActive: () => point().active,
      get wasToldToEnd() {
        return endsByQuit(references.trace(asked));
      },
      isExact: true,
      given: asked[0]?.setup.populate === undefined ? STARTING_TILES : 0,
      draws: topics.includes('chance') ? point().draws : [],
    };
  }
  const whole = follow(game, meant, transcripts);
  const trace = tried.moment ? atMoment(whole, tried.moment.index) : whole;
  const shown = measure(game, topics, trace);
  const reaches = ({ steps, topics: needed }: Measure): boolean =>
    shown.steps >= steps && [...needed].every((topic) => shown.topics.has(topic));
  const first = whole.runs[0]?.[0];
  return {
    slips: trace.slips,
    pointMade: tried.moment ? trace.runs[0]?.[0]?.line !== undefined : reaches(point()),
    askedLess: !tried.moment && point().takesPoints && !shown.takesPoints,
    isActive: () => shown.active,
    wasToldToEnd: endsByQuit(whole),
    isExact: false,
    given: first?.right && first.topic === 'populate' ? 0 : STARTING_TILES,
    draws: shown.draws,
  };
}

const points = new WeakMap<Scenario, { topics: readonly Topic[]; point: Measure }>();

/** What the reference's own run puts to the test. */
function pointOf(references: References, asked: Scenario, topics: readonly Topic[]): Measure {
  const known = points.get(asked);
  const point = known?.topics === topics ? known.point : measure(references.game, topics, references.trace(asked));
  points.set(asked, { topics, point });
  return point;
}

function endsByQuit({ runs }: Trace): boolean {
  return runs.every((frames) => frames.at(-1)?.topic === 'quit');
}

function atMoment({ runs, slips }: Trace, index: number): Trace {
  return {
    runs: runs.map((frames) => frames.slice(index, index + 1)),
    slips: slips.filter((slip) => slip.index === index),
  };
}

function measure(game: Game, topics: readonly Topic[], trace: Trace): Measure {
  const result: Measure = { topics: new Set(), steps: 0, active: false, takesPoints: false, draws: [] };
  for (const frame of trace.runs.flat()) {
    const { line, randomness, topic, right } = frame;
    if (line === undefined || topics.length === 0) continue;
    if (topics.includes(topic)) {
      result.steps++;
      result.active ||= changedTheBoard(frame, line);
    }
    const shown = game.exercises(frame.step, right ? undefined : { line, randomness });
    for (const one of shown) if (topics.includes(one)) result.topics.add(one);
    // Whether a restart or an undo takes points away shows only if there were some.
    if (topic !== 'move' && shown.includes(topic) && topics.includes(topic) && frame.step.before?.board.score)
      result.takesPoints = true;
    if (topics.includes('chance') && (right || shown.includes(topic))) result.draws.push(...randomness.draws);
  }
  if (result.draws.length > 0) result.topics.add('chance');
  result.active ||= result.topics.size > 0;
  return result;
}

function changedTheBoard({ step }: Frame, line: string): boolean {
  const [digits] = splitFrame(line);
  return step.before === undefined ? /[^0]/.test(digits) : digits !== toDigits(step.before.board.cells);
}
