import { basename, dirname, relative, resolve } from 'node:path';
import { DIRECTIONS, fromDigits, KEY_OF, range, toDigits } from '../../reference/cells.js';
import type { GameScenario } from '../../reference/game.js';
import { glibcRandom } from '../../reference/random.js';
import { fitsRecipe } from '../build/entries.js';
import { withCandidate } from '../marking/output/open.js';
import { reseeded } from '../oracle/game/chance.js';
import { NO_AIDS } from '../run/aids.js';
import type { GameAssignment } from '../suite/assignment.js';
import { kitFiles } from '../suite/kit.js';
import { recipesOf } from '../suite/recipes.js';

const BOARDS = 8;
const DRAWS = 150;

/** Where the kit's files, or what they do when they run, disagree with the rules. */
export async function auditKit(assignment: GameAssignment): Promise<string[]> {
  const stale = kitFiles(assignment).filter(({ stored, followed }) => !stored.equals(followed));
  return [
    ...stale.map(({ path }) => `${relative(assignment.folder, path)} is not what the rules say. Run: grade generate`),
    ...(await playStarter(assignment)),
  ];
}

/** With every part's functions stood in for, a starter shows what its header and its library do. One move is all that it can play. */
async function playStarter(assignment: GameAssignment): Promise<string[]> {
  const { game, kit, folder } = assignment;
  const recipe = recipesOf(assignment).find(({ stand_ins }) => stand_ins !== undefined);
  if (recipe === undefined) return [];
  const starter = kitFiles(assignment).find(
    ({ path }) => fitsRecipe(basename(path), recipe) && kit.student.some((name) => resolve(folder, name) === path),
  );
  if (starter === undefined) return [];
  const home = dirname(starter.path);
  const files = kit.student
    .map((name) => relative(home, resolve(folder, name)))
    .filter((name) => !name.startsWith('..'));
  const target = { folder: home, files, entry: relative(home, starter.path), recipe };
  return withCandidate(target, assignment, {}, async (opened) => {
    const { oracle, candidate, programs } = opened;
    if (programs.asWritten.buildFailure)
      return [`The starter does not compile: ${programs.asWritten.buildFailure.log.split('\n')[0]}`];
    const aids = { ...NO_AIDS, standIns: recipe.functions.filter((name) => name !== 'main') };
    const play = async (scenario: GameScenario) => ({
      scenario,
      transcripts: await candidate.play(scenario, { aids }),
    });
    const random = glibcRandom(1);
    const moves = range(BOARDS).map((turn) =>
      game
        .invent(random, { direction: DIRECTIONS[turn % DIRECTIONS.length] })
        .map((run) => ({ ...run, setup: { ...run.setup, seed: undefined } })),
    );
    const cells = moves[0]?.[0]?.setup.populate?.length ?? 0;
    const board = (tile: number, at: number): string => toDigits(fromDigits('0'.repeat(cells)).with(at, tile));
    // A tile that wins ends the game at once, and no other does.
    const tiles = Object.keys(game.display.labels).map((digit) => [
      { setup: { populate: board(fromDigits(digit)[0] ?? 0, 0) }, keys: 'x' },
    ]);
    const evidence = await Promise.all([...moves, ...tiles, [{ setup: {}, keys: 'qnrn' }]].map(play));
    const [wrong] = evidence.flatMap((one) =>
      oracle.explainer.rules.slipsIn(one).map((slip) => oracle.explainer.describe({ ...one, slip }, opened).message),
    );
    if (wrong !== undefined) return [`The starter, with its header and library, does not play by the rules. ${wrong}`];

    const spawn = [{ setup: { populate: board(1, 1) }, keys: KEY_OF.left }];
    const sampled = await Promise.all(range(DRAWS, 1).map((turn) => play(reseeded(assignment, spawn, turn))));
    const draws = sampled.flatMap(
      (one) => oracle.compare(one, { asked: one.scenario, topics: ['chance'] }).steps?.draws ?? [],
    );
    const isSeeded = assignment.arguments.includes('seed');
    if (isSeeded && new Set(sampled.map(({ transcripts }) => transcripts[0]?.stdout)).size === 1)
      return ['The starter does not read the seed where the rules put it.'];
    const bias = isSeeded ? game.findBias(draws) : undefined;
    return bias ? [`The library's new tiles do not follow the rules. ${bias.account}`] : [];
  });
}
