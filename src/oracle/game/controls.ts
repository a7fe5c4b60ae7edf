import { KEY_OF } from '../../../reference/cells.js';
import { type Game, isRefusal, type Run, type Topic } from '../../../reference/game.js';
import { seededRandomness } from '../../../reference/play.js';
import type { Assignment } from '../../suite/assignment.js';
import { exited } from '../endings.js';
import type { Evidence, Play, Slip } from '../oracle.js';
import { follow } from './follow.js';
import { startTopic } from './steps.js';

const EVERY_MOVE = Object.values(KEY_OF).join('');

/** Each set of commands is tried alone, and the first that stops the program takes the blame for its first topic. */
const SUSPECTS: readonly (readonly Topic[])[] = [
  ['other', 'quit'],
  ['move', 'other', 'quit'],
  ['undo', 'move', 'other', 'quit'],
  ['restart', 'move', 'other', 'quit'],
];

/** Where the frames end is no proof: a crash takes buffered frames with it, and damage may surface long after it is done. */
export async function topicOfStop(
  assignment: Assignment,
  evidence: Evidence,
  slip: Slip,
  play: Play,
): Promise<Topic | undefined> {
  const { game } = assignment;
  const run = evidence.scenario[slip.run];
  if (run === undefined) return undefined;
  const stopOf = (control: Run): Promise<Slip | undefined> => stopIn(game, control, evidence, slip, play);

  const unprovoked = await stopOf({ setup: run.setup, keys: '' });
  if (unprovoked !== undefined && unprovoked.index > 0) return unprovoked.topics[0];
  if (unprovoked !== undefined) {
    if (await stopOf(otherStart(assignment, run))) return 'start';
    // Where a library adds the tiles, all that a random start needs of the student is to see that there is no string.
    return assignment.rules.spawns_by === 'library' ? 'populate' : startTopic(run);
  }
  const commands = game.commands(run.keys);
  for (const topics of SUSPECTS) {
    if (!commands.some((command) => topics.slice(0, topics[0] === 'other' ? 2 : 1).includes(game.topicOf(command))))
      continue;
    const keys = commands.filter((command) => topics.includes(game.topicOf(command))).join('');
    const stop = await stopOf({ setup: run.setup, keys });
    // A game that ends by mistake at its last move looks like a quit with no answer, until more moves follow.
    if (stop === undefined && topics[0] === 'move' && slip.topics[0] === 'ending') {
      const later = await stopOf({ setup: run.setup, keys: keys + EVERY_MOVE });
      if (later?.topics[0] === 'ending') return 'ending';
    }
    if (stop === undefined) continue;
    if (topics[0] !== 'move') return topics[0];
    // What moves leave behind to be cleaned up is their history.
    return stop.topics[0] === 'ending' ? 'ending' : stop.topics[0] === 'quit' && 'u' in game.controls ? 'undo' : 'move';
  }
  return topicOfLoneStep(assignment, evidence, slip, play);
}

/** A step may need no more than the board that the spawns led to. */
export async function topicOfLoneStep(
  { game }: Assignment,
  evidence: Evidence,
  slip: Slip,
  play: Play,
): Promise<Topic | undefined> {
  const { scenario, transcripts } = evidence;
  const { before, command = '' } = follow(game, scenario, transcripts).runs[slip.run]?.[slip.index]?.step ?? {};
  const setup = before && game.setupFor(before, scenario[slip.run]?.setup ?? {});
  const alone = setup && (await stopIn(game, { setup, keys: command === 'qy' ? '' : command }, evidence, slip, play));
  return alone && (alone.topics[0] === 'ending' && command !== 'u' ? 'ending' : game.topicOf(command));
}

/** Where a control run stops, if it does so in the same way as the evidence: by its own choice, or not. */
async function stopIn(
  game: Game,
  control: Run,
  { scenario, transcripts }: Evidence,
  slip: Slip,
  play: Play,
): Promise<Slip | undefined> {
  const isItself = scenario.length === 1 && control.keys === scenario[0]?.keys && control.setup === scenario[0].setup;
  const played = isItself ? transcripts : await play([control]);
  const [ours, theirs] = [played[0], transcripts[slip.run]].map((transcript) => transcript && exited(transcript));
  return ours === theirs ? follow(game, [control], played).slips.find(({ kind }) => kind === 'stopped') : undefined;
}

/** A random start for a populated one, and the other way round. */
function otherStart({ game }: Assignment, { setup }: Run): Run {
  const random = { size: setup.size };
  const start = game.start(random, {}, seededRandomness(random));
  return { setup: setup.populate !== undefined || isRefusal(start) ? random : game.setupFor(start, random), keys: '' };
}
