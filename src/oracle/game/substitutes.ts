import { fromDigits, range, sameCells } from '../../../reference/cells.js';
import type { GameScenario, Run, Topic } from '../../../reference/game.js';
import { splitFrame } from '../../../reference/protocol/frames.js';
import { glibcRandom } from '../../../reference/random.js';
import { type GameAssignment, takesSeed } from '../../suite/assignment.js';
import type { SubstituteChange, Substitutes } from '../capabilities.js';
import { misprintsIn, type Slip } from '../slips.js';
import { reseeded } from './chance.js';
import { follow } from './follow.js';
import { momentFinder } from './moments.js';
import type { References } from './reference-run.js';
import { findLike } from './twins.js';
import type { GameEvidence, GamePurpose, GameSubstitute, LazyGameSubstitute, PlayGame } from './types.js';

/** Far from the turns that a case's own `repeat` uses. */
const OTHER_SEEDS = range(3, 100);
/** Each other change is made at most once. Three more quarter turns bring a turned board back. */
const MOST_TIMES: Partial<Record<SubstituteChange, number>> = { values: 3, arrangement: 3 };
/** Moves that come first, for when a case's own are blocked on a random board. */
const OPENINGS = ['', 'sdwasdwa', 'wasdwasdwasd'];

/** A mistake in these leaves the board as it should be, so the case can go on as it is. */
const BESIDE_THE_BOARD: readonly Topic[] = ['score', 'ending', 'best'];

type Changed = Pick<GameSubstitute, 'scenario' | 'meant'>;

export class GameSubstitutes implements Substitutes<GameScenario> {
  readonly #findMoment: ReturnType<typeof momentFinder>;

  constructor(
    readonly assignment: GameAssignment,
    readonly references: References,
    play: PlayGame,
  ) {
    this.#findMoment = momentFinder(references, play);
  }

  avoiding(
    slip: Slip | undefined,
    evidence: GameEvidence,
    { asked, topics, substitute }: GamePurpose,
  ): LazyGameSubstitute[] {
    const { assignment, references } = this;
    const tried = substitute ?? { scenario: asked, changes: [], isEasier: false };
    const judged = { ...evidence, scenario: tried.meant ?? tried.scenario };
    const [run] = judged.scenario;
    if (tried.moment !== undefined || run === undefined) return [];
    if (slip === undefined) return takesSeed(assignment, run.setup) ? withOtherSeeds(assignment, tried) : [];
    if (slip.kind === 'wrong-output' && slip.topics.every((topic) => BESIDE_THE_BOARD.includes(topic))) return [];
    const otherValues = changing(tried, 'values', () =>
      withOtherValues(references, judged, slip, tried.changes.length),
    );
    if (slip.index > 0 && !slip.topics.includes('populate'))
      return [...otherValues, ...inOtherDirections(references, tried, topics)];

    // The rest get round a board that the program cannot start from.
    if (references.trace(judged.scenario).runs[slip.run]?.length === 0) return [];
    if (run.setup.populate === undefined)
      return changing(tried, 'beginning', () => fromDealtBoard(references, tried.scenario));
    const otherOrder = changing(tried, 'arrangement', () => rearranged(assignment, tried, evidence));
    if (substitute !== undefined) return [...otherOrder, ...otherValues];
    const respelt = changing(tried, 'spelling', () => ({ scenario: withSeedToggled(assignment, asked) }));
    return [...otherOrder, ...respelt, ...otherValues, ...this.#withNoBoard(tried, topics)];
  }

  #withNoBoard(tried: GameSubstitute, topics: readonly Topic[]): LazyGameSubstitute[] {
    if (topics.includes('populate')) return [];
    return [
      { isEasier: true, find: () => this.#findMoment(tried.scenario, topics) },
      ...OPENINGS.flatMap((opening) => changing(tried, 'beginning', () => fromRandomStart(tried.scenario, opening))),
    ];
  }
}

function withOtherSeeds(assignment: GameAssignment, tried: GameSubstitute): LazyGameSubstitute[] {
  return OTHER_SEEDS.flatMap((turn) =>
    changing(tried, 'seed', () => ({
      scenario: reseeded(assignment, tried.scenario, turn),
      meant: tried.meant && reseeded(assignment, tried.meant, turn),
    })),
  );
}

function inOtherDirections(
  references: References,
  tried: GameSubstitute,
  topics: readonly Topic[],
): LazyGameSubstitute[] {
  const [run, laterRun] = tried.scenario;
  if (run === undefined || laterRun !== undefined || tried.meant !== undefined || topics.includes('chance')) return [];
  return turnedAlike(references, run).flatMap((other) => changing(tried, 'direction', () => ({ scenario: [other] })));
}

function changing(
  tried: GameSubstitute,
  change: SubstituteChange,
  find: () => Changed | undefined,
): LazyGameSubstitute[] {
  const times = tried.changes.filter((made) => made === change).length;
  if (times >= (MOST_TIMES[change] ?? 1)) return [];
  const isEasier = change === 'beginning';
  const findSubstitute = async (): Promise<GameSubstitute | undefined> => {
    const changed = find();
    return changed && { ...changed, changes: [...tried.changes, change], isEasier: isEasier || tried.isEasier };
  };
  return [{ isEasier, find: findSubstitute }];
}

/** New tiles do not turn with the board, so in some turns a later move is blocked, and there is less to undo. */
function turnedAlike(references: References, run: Run): Run[] {
  const changesIn = (one: Run): string =>
    references
      .trace([one])
      .runs.flat()
      .map(({ step: { before, after } }) => before !== undefined && !sameCells(before.board.cells, after.board.cells))
      .join();
  const asWritten = changesIn(run);
  const turned = references.game.turned(run);
  const alike = turned.filter((other) => changesIn(other) === asWritten);
  return alike.length > 0 ? alike : turned;
}

/** Seed 1 draws the same new tiles as no seed. */
function withSeedToggled(assignment: GameAssignment, scenario: GameScenario): GameScenario {
  return scenario.map(({ setup, keys }) => ({
    setup: { ...setup, seed: setup.seed === undefined && takesSeed(assignment, setup) ? '1' : undefined },
    keys,
  }));
}

/** A program that flips or turns its board, given the board that it showed, comes round to the one that was meant. */
function rearranged(
  { game }: GameAssignment,
  tried: GameSubstitute,
  { transcripts }: GameEvidence,
): Changed | undefined {
  const { runs } = follow(game, tried.scenario, transcripts);
  const sorted = (digits: string): string => [...digits].sort().join('');
  const scenario = tried.scenario.map((run, order) => {
    const [line, given] = [runs[order]?.[0]?.line, run.setup.populate];
    if (line === undefined || given === undefined) return run;
    const [populate] = splitFrame(line);
    return populate !== given && sorted(populate) === sorted(given)
      ? { ...run, setup: { ...run.setup, populate } }
      : run;
  });
  const isChanged = scenario.some((run, order) => run !== tried.scenario[order]);
  return isChanged ? { scenario, meant: tried.meant ?? tried.scenario } : undefined;
}

/** The same patterns, in tiles that the program did not just get wrong. */
function withOtherValues(references: References, judged: GameEvidence, slip: Slip, turn: number): Changed | undefined {
  const wrong = suspectTiles(references, judged, slip);
  if (wrong.length === 0 || wrong.includes(0)) return undefined;
  const avoidsThem = (like: GameScenario): boolean => {
    const frames = references.trace(like).runs.flat();
    return frames.every(({ step }) => !step.after.board.cells.some((tile) => wrong.includes(tile)));
  };
  const scenario = findLike(references, judged.scenario, glibcRandom(1 + turn), avoidsThem);
  return scenario && { scenario };
}

/** At a stop, the highest tile is the suspect. */
function suspectTiles({ game }: References, { scenario, transcripts }: GameEvidence, slip: Slip): number[] {
  const misprints = misprintsIn(slip);
  if (misprints?.isCertain) return misprints.pairs.flatMap(({ value }) => fromDigits(value));
  const frame = follow(game, scenario, transcripts).runs[slip.run]?.[slip.index];
  if (frame === undefined || (slip.kind === 'wrong-output' && slip.index > 0)) return [];
  const { cells } = frame.step.after.board;
  if (frame.line === undefined) return [Math.max(...cells)];
  return game.wrongCells(frame.step, frame.line, frame.randomness).map((at) => cells[at] ?? 0);
}

/** For a program whose random start fails: the board that the reference would have dealt, as a populate string. */
function fromDealtBoard(references: References, scenario: GameScenario): Changed {
  const { runs } = references.trace(scenario);
  const populated = scenario.map((run, order) => {
    const start = runs[order]?.[0]?.step.after;
    return start === undefined ? run : { ...run, setup: references.game.setupFor(start, run.setup) };
  });
  return { scenario: populated };
}

function fromRandomStart(asked: GameScenario, opening: string): Changed {
  return { scenario: asked.map(({ setup, keys }) => ({ setup: { size: setup.size }, keys: opening + keys })) };
}
