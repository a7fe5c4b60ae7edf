import { directionOf, range, sameCells } from '../cells.js';
import type { Game, Run, Setup, Sketch, Topic } from '../game.js';
import { playKeys } from '../play.js';
import type { EngineRules } from './rules.js';

const TRIES = 3000;
const DEEP_UNDO = 120;

/** A name, and its keys. A capital is a move that must be blocked; every other move must change the board. */
type KeyPlan = readonly [name: string, keys: string, weight?: number, board?: 'symmetric'];

// Each uses at most two directions, so that it can be turned away from a broken move.
const RESTARTS: readonly KeyPlan[] = [
  ['returns to the populated board', 'ary'],
  ['returns after several moves', 'dsdry'],
  ['works twice', 'wrywry'],
  ['can be cancelled', 'sarn'],
  ['can be cancelled again and again, and then confirmed', 'dwdrnrnry'],
  ['play goes on afterwards', 'srysd'],
];
const RESTARTS_WITH_UNDO: readonly KeyPlan[] = [
  ['forgets the moves before it', 'saryu'],
  // The second undo shows that undo itself works after a question.
  ['keeps the history when it is cancelled', 'sarnuaqnu'],
];
// Under half go back to the first board, and under half go back twice, so that a mistake in either leaves most of the
// part. Those first boards are the same with rows and columns swapped.
const UNDOS: readonly KeyPlan[] = [
  ['takes back a move left', 'sau'],
  ['takes back a move right', 'wdu'],
  ['takes back a move up', 'awu'],
  ['takes back a move down', 'dsu'],
  ['takes back the first move', 'au', 4, 'symmetric'],
  ['after three moves, twice', 'wawuu', 3],
  ['after four moves, three times', 'dsdsuuu', 2],
  ['does nothing with no history, and still works after a move', 'uudu', 3, 'symmetric'],
  ['stops at the start of the game', 'sduuuu', 1, 'symmetric'],
  ['skips a move that changed nothing', 'sSu', 2, 'symmetric'],
  ['skips several blocked moves', 'waAAu'],
  ['skips keys that are not moves', 'sdxqnu'],
  ['play goes on after it', 'dwuwu'],
  ['moves and undos take turns', 'asusauauu'],
];
const GAMES: readonly KeyPlan[] = [
  ['other keys change nothing', 'xz7 a'],
  ['a cancelled quit goes on with the game', 'qnaqnd'],
];

/** The cases that every game has: refusals, restart, undo, the best score and chance. */
export function protocolSketches(game: Game, rules: EngineRules, sample: () => Setup): Sketch[] {
  const find = (keys: string, isGood = (_: Run): boolean => true, draw = sample): Run | undefined => {
    for (let tried = 0; tried < TRIES; tried++) {
      const run = { setup: draw(), keys: keys.toLowerCase() };
      if (goesAsPlanned(game, run, keys) && isGood(run)) return run;
    }
    return undefined;
  };
  // Half of the undos and restarts have a score to put back, so that a mistake in that leaves the other half.
  const scores = (run: Run): boolean => !rules.fields.includes('score') || everyMoveScores(game, run);
  const scoresNothing = (run: Run): boolean => !rules.fields.includes('score') || !anyMoveScores(game, run);
  const planned = (topic: Topic, plans: readonly KeyPlan[]): Sketch[] =>
    plans.flatMap(([name, keys, weight, board], order) => {
      const suits = topic === 'best' || order % 2 === 0 ? scores : scoresNothing;
      const draw = board ? () => symmetric(sample()) : sample;
      const run = find(keys, (one) => isRoomy(one) && suits(one), draw) ?? find(keys, suits, draw) ?? find(keys);
      return run ? [{ topic, name, scenario: [run], weight }] : [];
    });
  const one = (topic: Topic, name: string, setup: Setup, keys = ''): Sketch => ({
    topic,
    name,
    scenario: [{ setup, keys }],
  });
  const random = game.defaultSetup;
  const { populate = '', ...sized } = sample();
  const refusal = (what: string, wrong: string, weight: number, seed?: string): Sketch => ({
    ...one('populate', `refuses ${what}`, { ...sized, populate: wrong, seed }),
    weight,
  });
  const hasUndo = rules.undoDepth > 0;
  const seeded = find('dry', undefined, () => ({ ...sample(), seed: '7' }));
  const scoring = rules.fields.includes('best') ? find('a', scores) : undefined;
  const deep = rules.undoDepth > 3 ? longestGame(game, sample, Math.min(DEEP_UNDO, rules.undoDepth + 2)) : undefined;
  return [
    { ...one('start', 'a new game', random), weight: 4, repeat: 3 },
    refusal('a string that is one short', populate.slice(1), 3),
    refusal('a string that is one long', `${populate}1`, 3),
    refusal('a very short string', populate.slice(0, 2), 3),
    refusal('an empty string', '', 2),
    refusal('a wrong length before a seed', populate + populate, 2, '7'),
    ...planned('move', GAMES),
    one('move', 'a game from a random start', random, 'asdwasdwaassddww'),
    ...planned('restart', [...RESTARTS, ...(hasUndo ? RESTARTS_WITH_UNDO : [])]),
    ...(seeded
      ? [one('restart', 'returns to the populated board when a seed follows', seeded.setup, seeded.keys)]
      : []),
    one('restart', 'a random game starts again', random, 'asdwry'),
    // A populated game's oldest board is the one that a restart brings back, so only a random game shows it left over.
    ...(rules.undoDepth > 1 ? [one('restart', 'a random game forgets even its first board', random, 'adaryu')] : []),
    ...(hasUndo
      ? [...planned('undo', UNDOS), one('undo', 'goes back through a random game', random, 'asdwasdwuuuu')]
      : []),
    ...(deep
      ? [
          {
            ...one('undo', `after ${deep.keys.length} moves`, deep.setup, deep.keys + 'u'.repeat(deep.keys.length - 1)),
            weight: 2,
          },
        ]
      : []),
    ...(scoring
      ? [
          ...planned('best', [
            ['follows the score', 'aa'],
            ['survives an undo', 'du'],
            ['survives a restart', 'wry'],
          ]),
          { topic: 'best' as const, name: 'lasts to the next run', scenario: [scoring, { ...scoring, keys: '' }] },
        ]
      : []),
    {
      topic: 'chance',
      name: 'random choices are fair',
      scenario: [game.sampling.run],
      repeat: game.sampling.repeat,
      check: 'randomness',
    },
  ];
}

function goesAsPlanned(game: Game, run: Run, plan: string): boolean {
  const commands = ['', ...game.commands(plan)];
  let isRight = true;
  const { lines } = playKeys(game, run, {}, ({ before, command, after }) => {
    const isBlocked = /[A-Z]/.test(commands.shift() ?? '');
    if (
      after.over ||
      (before && directionOf(command) && sameCells(before.board.cells, after.board.cells) !== isBlocked)
    )
      isRight = false;
  });
  return isRight && lines.length > 0 && commands.length === 0;
}

/** A mistake that needs a full line then stays out of the way. */
function isRoomy({ setup: { populate = '' } }: Run): boolean {
  return populate.replaceAll('0', '').length <= 0.4 * populate.length;
}

/** A square board, with its lower half made the mirror image of its upper half. */
function symmetric({ populate = '', ...setup }: Setup): Setup {
  const side = Math.sqrt(populate.length);
  if (!Number.isInteger(side)) return { ...setup, populate };
  const mirrored = (at: number): number => Math.min(at, (at % side) * side + Math.floor(at / side));
  return {
    ...setup,
    populate: range(populate.length)
      .map((at) => populate[mirrored(at)])
      .join(''),
  };
}

function everyMoveScores(game: Game, run: Run): boolean {
  return pointsOfMoves(game, run).every((points) => points > 0);
}

function anyMoveScores(game: Game, run: Run): boolean {
  return pointsOfMoves(game, run).some((points) => points > 0);
}

function pointsOfMoves(game: Game, run: Run): number[] {
  const points: number[] = [];
  playKeys(game, run, {}, ({ before, command, after }) => {
    if (before && directionOf(command) && !sameCells(before.board.cells, after.board.cells))
      points.push(after.board.score - before.board.score);
  });
  return points;
}

/** Keeping the tiles against one wall outlasts random moves. */
function longestGame(game: Game, sample: () => Setup, most: number): Run {
  const games = Array.from({ length: 20 }, () => {
    const setup = sample();
    const keys = 'sdwd'.repeat(most).slice(0, most);
    return { setup, keys: keys.slice(0, Math.max(1, playKeys(game, { setup, keys: `${keys}x` }).lines.length - 2)) };
  });
  return games.reduce((best, run) => (run.keys.length > best.keys.length ? run : best));
}
