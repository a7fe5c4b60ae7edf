import { maxBy, memoize, sum } from 'es-toolkit';
import { range } from '../../../reference/cells.js';
import type { Game, GameScenario, MoveFeature, Topic } from '../../../reference/game.js';
import { glibcRandom, pick } from '../../../reference/random.js';
import { misprintsIn } from '../slips.js';
import { follow } from './follow.js';
import type { References } from './reference-run.js';
import type { GameFrame } from './steps.js';
import { featuresOfFrame } from './twins.js';
import type { GameEvidence, GameSubstitute, PlayGame } from './types.js';

/** Some games leave directions out, so that a crash in one does not hide the others. */
const KEY_SETS = [...range(16).map(() => 'wasd'), 'asd', 'wsd', 'wad', 'was', 'as', 'wd', 'aw', 'sd', 'ad', 'ws'];
const MOVES = 120;
const IMPORTANCE: Readonly<Record<MoveFeature['kind'], number>> = {
  'no-slide': 20,
  pattern: 4,
  value: 3,
  place: 1,
  slide: 1,
};

interface Moment extends GameEvidence {
  index: number;
  command: string;
  features: readonly MoveFeature[];
  tests: readonly Topic[];
}

/** For a program that takes no board: finds, in random games that it played, the move that is most like a case's. */
export function momentFinder(
  references: References,
  play: PlayGame,
): (asked: GameScenario, topics: readonly Topic[]) => Promise<GameSubstitute | undefined> {
  const { game } = references;
  const momentsAt = memoize((size: string | undefined) => playGames(game, size, play));
  return async (asked, topics) => {
    const move = moveOfCase(references, asked, topics);
    if (move === undefined) return undefined;
    const wanted = new Set(featuresOfFrame(game, move).map(({ id }) => id));
    const needed = testedBy(game, move, topics).filter((topic) => topic !== 'ending' || !topics.includes('move'));
    const fitting = (await momentsAt(asked[0]?.setup.size)).filter(
      ({ command, tests }) => command === move.step.command && needed.every((topic) => tests.includes(topic)),
    );
    const best = maxBy(fitting, ({ features }) => likenessOf(wanted, features));
    if (best === undefined) return undefined;
    const { scenario, transcripts, index } = best;
    return { scenario, moment: { transcripts, index }, changes: ['moment'], isEasier: true };
  };
}

/** The one move that a case is about, if it is about no more. */
function moveOfCase(references: References, asked: GameScenario, topics: readonly Topic[]): GameFrame | undefined {
  const [run, laterRun] = asked;
  if (run === undefined || laterRun !== undefined || topics.includes('chance')) return undefined;
  const moves = references.trace(asked).runs[0]?.filter(({ topic }) => topic === 'move') ?? [];
  if (moves.length > 2 || moves.length < run.keys.length - 2) return undefined;
  return moves.find((frame) => topics.includes('move') || testedBy(references.game, frame, topics).length > 0);
}

function testedBy(game: Game, { step }: GameFrame, topics: readonly Topic[]): Topic[] {
  return game.exercises(step).filter((topic) => topics.includes(topic));
}

/** Sharing the kind of move counts most, and then a line's pattern. What the case does not ask counts against. */
function likenessOf(wanted: ReadonlySet<string>, offered: readonly MoveFeature[]): number {
  const distinct = new Map(offered.map(({ id, kind }) => [id, IMPORTANCE[kind]]));
  return sum([...distinct].map(([id, importance]) => (wanted.has(id) ? importance : -importance / 4)));
}

async function playGames(game: Game, size: string | undefined, play: PlayGame): Promise<Moment[]> {
  const random = glibcRandom(1);
  // Few cases are about any other size.
  const games = KEY_SETS.slice(0, size === game.defaultSetup.size ? undefined : 2).map(
    async (keySet): Promise<Moment[]> => {
      const keys = range(MOVES).map(() => pick(random, [...keySet]));
      const scenario = [{ setup: { size }, keys: keys.join('') }];
      const transcripts = await play(scenario);
      const { runs, slips } = follow(game, scenario, transcripts);
      // A value that is corrupt may stay on the board unseen.
      const misprint = slips.find(misprintsIn);
      return (runs[0] ?? []).slice(0, misprint && misprint.index + 1).map((frame, index) => ({
        scenario,
        transcripts,
        index,
        command: frame.step.command,
        features: featuresOfFrame(game, frame),
        tests: game.exercises(frame.step),
      }));
    },
  );
  return (await Promise.all(games)).flat();
}
