import { sum } from 'es-toolkit';
import { range } from '../../../reference/cells.js';
import type { Demand, Game, Scenario, Topic } from '../../../reference/game.js';
import { glibcRandom, pick } from '../../../reference/random.js';
import { follow } from './follow.js';
import type { References } from './reference-run.js';
import type { Frame } from './steps.js';
import { demandsOfMove } from './twins.js';
import type { Evidence, Player, Substitute } from './types.js';

/** Some games leave directions out, so that a crash in one does not hide the others. */
const KEY_SETS = [...range(16).map(() => 'wasd'), 'asd', 'wsd', 'wad', 'was', 'as', 'wd', 'aw', 'sd', 'ad', 'ws'];
const MOVES = 120;
const IMPORTANCE: Readonly<Record<Demand['kind'], number>> = {
  'no-slide': 20,
  pattern: 4,
  value: 3,
  place: 1,
  slide: 1,
};

interface Moment extends Evidence {
  index: number;
  command: string;
  demands: readonly Demand[];
  tests: readonly Topic[];
}

/** For a program that takes no board: finds, in random games that it played, the move that is most like a case's. */
export function momentFinder(
  references: References,
  player: Player,
): (asked: Scenario, topics: readonly Topic[]) => Promise<Substitute | undefined> {
  const { game } = references;
  const bySize = new Map<string | undefined, Promise<Moment[]>>();
  return async (asked, topics) => {
    const [run, laterRun] = asked;
    const moves = references.trace(asked).runs[0]?.filter(({ topic }) => topic === 'move') ?? [];
    const testsOf = ({ step }: Frame): Topic[] => game.exercises(step).filter((topic) => topics.includes(topic));
    const key = moves.find((frame) => topics.includes('move') || testsOf(frame).length > 0);
    if (run === undefined || laterRun !== undefined || key === undefined || moves.length < run.keys.length - 2)
      return undefined;
    if (moves.length > 2 || topics.includes('chance')) return undefined;

    const moments = bySize.get(run.setup.size) ?? playGames(game, run.setup.size, player);
    bySize.set(run.setup.size, moments);
    const wanted = new Set(demandsOfMove(game, key).map(({ id }) => id));
    const needed = testsOf(key).filter((topic) => topic !== 'ending' || !topics.includes('move'));
    let best: { moment: Moment; likeness: number } | undefined;
    for (const moment of await moments) {
      if (moment.command !== key.step.command || needed.some((topic) => !moment.tests.includes(topic))) continue;
      const likeness = likenessOf(wanted, moment.demands);
      if (best === undefined || likeness > best.likeness) best = { moment, likeness };
    }
    const { scenario, transcripts, index } = best?.moment ?? {};
    if (scenario === undefined || transcripts === undefined || index === undefined) return undefined;
    return { scenario, moment: { transcripts, index }, changes: ['moment'], isEasier: true };
  };
}

/** Sharing the kind of move counts most, and then a line's pattern. What the case does not ask counts against. */
function likenessOf(wanted: ReadonlySet<string>, offered: readonly Demand[]): number {
  const distinct = new Map(offered.map(({ id, kind }) => [id, IMPORTANCE[kind]]));
  return sum([...distinct].map(([id, importance]) => (wanted.has(id) ? importance : -importance / 4)));
}

async function playGames(game: Game, size: string | undefined, player: Player): Promise<Moment[]> {
  const random = glibcRandom(1);
  // Few cases are about any other size.
  const games = KEY_SETS.slice(0, size === game.defaultSetup.size ? undefined : 2).map(
    async (keySet): Promise<Moment[]> => {
      const scenario = [
        {
          setup: { size },
          keys: range(MOVES)
            .map(() => pick(random, [...keySet]))
            .join(''),
        },
      ];
      const transcripts = await player.play(scenario);
      const { runs, slips } = follow(game, scenario, transcripts);
      // A value that is spoilt may stay on the board unseen.
      const spoilt = slips.find((slip) => slip.kind === 'wrong-output' && slip.detail.kind === 'misprints');
      return (runs[0] ?? []).slice(0, spoilt && spoilt.index + 1).map((frame, index) => ({
        scenario,
        transcripts,
        index,
        command: frame.step.command,
        demands: demandsOfMove(game, frame),
        tests: game.exercises(frame.step),
      }));
    },
  );
  return (await Promise.all(games)).flat();
}
