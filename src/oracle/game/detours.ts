import { fromDigits, range } from '../../../reference/cells.js';
import type { Scenario } from '../../../reference/game.js';
import { splitFrame } from '../../../reference/protocol/frames.js';
import { glibcRandom } from '../../../reference/random.js';
import type { Transcript } from '../../run/types.js';
import { type Assignment, takesSeed } from '../../suite/assignment.js';
import type { Detour, Detours, Equivalent, Play, Slip } from '../oracle.js';
import { follow } from './follow.js';
import { momentFinder } from './moments.js';
import type { References } from './reference-run.js';
import { findLike } from './twins.js';

const OTHER_SEEDS = 3;
/** Far from the turns that a case's own `repeat` uses. */
const FIRST_OTHER_SEED = 100;
/** Three more quarter turns bring a turned board back. */
const MOST_REPEATS = 3;
/** Moves that come first, for when a case's own are blocked on a random board. */
const OPENINGS = ['', 'sdwasdwa', 'wasdwasdwasd'];

export function detourFinder(assignment: Assignment, references: References, play: Play): Detours {
  const { game } = assignment;
  const findMoment = momentFinder(references, play);
  return (asked, tried, transcripts, slip, topics) => {
    const times = (change: string): number => tried.changes.filter((made) => made === change).length;
    const offer = (
      change: string,
      most: number,
      find: () => Omit<Equivalent, 'changes'> | undefined,
      isWeaker = false,
    ): Detour[] => {
      const found = async (): Promise<Equivalent | undefined> => {
        const equivalent = find();
        return (
          equivalent && { ...equivalent, changes: [...tried.changes, change], isWeaker: isWeaker || tried.isWeaker }
        );
      };
      return times(change) < most ? [{ isWeaker, find: found }] : [];
    };
    const both = (change: (scenario: Scenario) => Scenario) => () => ({
      scenario: change(tried.scenario),
      meant: tried.meant && change(tried.meant),
    });
    const [run, laterRun] = tried.meant ?? tried.scenario;
    if (tried.moment !== undefined || run === undefined) return [];
    const isPopulated = run.setup.populate !== undefined;
    // With no slip, it was the program's own spawns that ended the game too soon.
    const otherSeeds = takesSeed(assignment, run.setup) ? range(OTHER_SEEDS, FIRST_OTHER_SEED) : [];
    if (slip === undefined)
      return otherSeeds.flatMap((turn) =>
        offer(
          'seed',
          1,
          both((scenario) => reseeded(assignment, scenario, turn)),
        ),
      );

    const otherValues = offer('values', MOST_REPEATS, () => withoutWrongValues(references, tried, transcripts, slip));
    if (slip.index > 0 && !slip.topics.includes('populate')) {
      const turns =
        laterRun === undefined && tried.meant === undefined && !topics.includes('chance') ? game.turned(run) : [];
      return [...otherValues, ...turns.flatMap((turned) => offer('direction', 1, () => ({ scenario: [turned] })))];
    }
    if (slip.refusal !== undefined) return [];
    if (!isPopulated) return offer('start', 1, () => fromReferenceStart(references, tried.scenario), true);
    const randomStart = (opening: string): Scenario =>
      asked.map(({ setup, keys }) => ({ setup: { size: setup.size }, keys: opening + keys }));
    const unpopulated = [
      { isWeaker: true, find: () => findMoment(asked, topics) },
      ...OPENINGS.flatMap((opening) => offer('start', 1, () => ({ scenario: randomStart(opening) }), true)),
    ];
    return [
      ...offer('arrangement', MOST_REPEATS, () => rearranged(assignment, tried, transcripts)),
      ...(tried.changes.length === 0
        ? offer(
            'spelling',
            1,
            both((scenario) => withSeedToggled(assignment, scenario)),
          )
        : []),
      ...otherValues,
      ...(tried.changes.length === 0 && !topics.includes('populate') ? unpopulated : []),
    ];
  };
}

/** Seeds are far apart, as many generators start alike from neighbouring ones. */
export function reseeded(assignment: Assignment, scenario: Scenario, turn: number): Scenario {
  const seed = String((turn * 1327217885) % 2147483647);
  return scenario.map((run) => (takesSeed(assignment, run.setup) ? { ...run, setup: { ...run.setup, seed } } : run));
}

/** Seed 1 draws the same spawns as no seed. */
function withSeedToggled(assignment: Assignment, scenario: Scenario): Scenario {
  return scenario.map(({ setup, keys }) => ({
    setup: { ...setup, seed: setup.seed === undefined && takesSeed(assignment, setup) ? '1' : undefined },
    keys,
  }));
}

/** A program that flips or turns its board, given the board that it showed, comes round to the one that was meant. */
function rearranged(
  { game }: Assignment,
  tried: Equivalent,
  transcripts: readonly Transcript[],
): Omit<Equivalent, 'changes'> | undefined {
  const { runs } = follow(game, tried.scenario, transcripts);
  const sorted = (digits: string): string => [...digits].sort().join('');
  const scenario = tried.scenario.map((run, order) => {
    const [populate] = splitFrame(runs[order]?.[0]?.line ?? '');
    const isRearranged = populate !== run.setup.populate && sorted(populate) === sorted(run.setup.populate ?? '?');
    return isRearranged ? { ...run, setup: { ...run.setup, populate } } : run;
  });
  return scenario.some((run, order) => run !== tried.scenario[order])
    ? { scenario, meant: tried.meant ?? tried.scenario }
    : undefined;
}

/** The same patterns in tiles that the program did not just get wrong. At a stop, the highest tile is the suspect. */
function withoutWrongValues(
  references: References,
  tried: Equivalent,
  transcripts: readonly Transcript[],
  slip: Slip,
): Omit<Equivalent, 'changes'> | undefined {
  const meant = tried.meant ?? tried.scenario;
  const frame = follow(references.game, meant, transcripts).runs[slip.run]?.[slip.index];
  const spoilt = fromDigits(slip.isVague ? '' : (slip.values?.spoilt.join('') ?? ''));
  if (frame === undefined || (slip.kind === 'wrong-output' && spoilt.length === 0 && slip.index > 0)) return undefined;
  const { cells } = frame.step.after.board;
  const shownWrong =
    frame.line === undefined
      ? [Math.max(...cells)]
      : references.game.wrongCells(frame.step, frame.line, frame.randomness).map((at) => cells[at] ?? 0);
  const wrong = spoilt.length > 0 ? spoilt : shownWrong;
  if (wrong.length === 0 || wrong.includes(0)) return undefined;
  const avoids = (like: Scenario): boolean =>
    like.every(({ setup }) => !fromDigits(setup.populate ?? '').some((tile) => wrong.includes(tile))) &&
    references
      .trace(like)
      .runs.flat()
      .every(({ step }) => !step.after.board.cells.some((tile) => wrong.includes(tile)));
  const scenario = findLike(references, meant, glibcRandom(1 + tried.changes.length), avoids);
  return scenario && { scenario };
}

/** For a program whose random start fails: the board that the reference would have drawn, as a populate string. */
function fromReferenceStart(references: References, scenario: Scenario): Omit<Equivalent, 'changes'> {
  const { runs } = references.trace(scenario);
  const populated = scenario.map((run, order) => {
    const start = runs[order]?.[0]?.step.after;
    return start === undefined ? run : { ...run, setup: references.game.setupFor(start, run.setup) };
  });
  return { scenario: populated };
}
