import { KEY_OF } from '../../../reference/cells.js';
import { type Game, type GameScenario, isRefusal, type Run, type Topic } from '../../../reference/game.js';
import { seededRandomness } from '../../../reference/play.js';
import type { GameAssignment } from '../../suite/assignment.js';
import type { Trigger } from '../capabilities.js';
import { exited } from '../endings.js';
import type { Slip, Stop } from '../slips.js';
import { follow } from './follow.js';
import { startTopic } from './steps.js';
import type { GameEvidence, PlayGame } from './types.js';

const EVERY_MOVE = Object.values(KEY_OF).join('');

/** Each control keeps the commands on its topics. The first that stops the program names the trigger. */
const CONTROLS: readonly { adds: readonly Topic[]; keeps: readonly Topic[] }[] = [
  { adds: ['other', 'quit'], keeps: [] },
  { adds: ['move'], keeps: ['other', 'quit'] },
  { adds: ['undo'], keeps: ['move', 'other', 'quit'] },
  { adds: ['restart'], keeps: ['move', 'other', 'quit'] },
];

/** Where a control run stops, if it does so in the same way as the run that is being looked into. */
type StopIn = (control: Run) => Promise<Slip | undefined>;

/** Where the frames end is no proof: a crash takes buffered frames with it, and damage may surface long after it is done. */
export async function findTrigger(
  assignment: GameAssignment,
  { meant, ...asPlayed }: GameEvidence & { meant?: GameScenario },
  stop: Stop,
  play: PlayGame,
): Promise<Trigger | undefined> {
  const evidence = { ...asPlayed, scenario: meant ?? asPlayed.scenario };
  const { scenario, transcripts } = evidence;
  const [run, transcript] = [scenario[stop.run], transcripts[stop.run]];
  if (run === undefined || transcript === undefined) throw new RangeError('A slip lies in a run that did not happen.');
  const stopIn: StopIn = async (control) => {
    const isItself = scenario.length === 1 && control.keys === run.keys && control.setup === run.setup;
    // A board that was respelt to suit the program must be respelt for a control too.
    const respelt = control.setup === run.setup ? asPlayed.scenario[stop.run]?.setup : undefined;
    const played = isItself ? transcripts : await play([{ ...control, setup: respelt ?? control.setup }]);
    if (played.every(exited) !== exited(transcript)) return undefined;
    return follow(assignment.game, [control], played).slips.find(({ kind }) => kind === 'stopped');
  };

  const withNoKeys = await triggerWithNoKeys(assignment, run, stopIn);
  if (withNoKeys !== undefined) return withNoKeys;
  const topic =
    (await topicOfLoneStep(assignment, evidence, stop, stopIn)) ??
    (await topicOfCommands(assignment, run, stop, stopIn));
  return topic && { topic, needs: 'steps' };
}

async function triggerWithNoKeys(assignment: GameAssignment, run: Run, stopIn: StopIn): Promise<Trigger | undefined> {
  const stop = await stopIn({ setup: run.setup, keys: '' });
  if (stop === undefined) return undefined;
  // Freeing the board is the other half of making it.
  if (stop.index > 0) return { topic: stop.topics.includes('ending') ? 'ending' : 'start', needs: 'no-steps' };
  if (await stopIn(otherStart(assignment, run))) return { topic: 'start', needs: 'nothing' };
  // Where a library adds the tiles, all that a random start needs of the student is to see that there is no string.
  return { topic: assignment.rules.spawns_by === 'library' ? 'populate' : startTopic(run), needs: 'no-steps' };
}

async function topicOfCommands(
  { game }: GameAssignment,
  { setup, keys: allKeys }: Run,
  first: Stop,
  stopIn: StopIn,
): Promise<Topic | undefined> {
  const commands = game.commands(allKeys);
  const on = (topics: readonly Topic[]): string =>
    commands.filter((command) => topics.includes(game.topicOf(command))).join('');
  for (const { adds, keeps } of CONTROLS.filter((control) => on(control.adds) !== '')) {
    const control = { setup, keys: on([...adds, ...keeps]) };
    const topic = adds.includes('move')
      ? await topicOfMoves(game, control, first, stopIn)
      : (await stopIn(control)) && adds[0];
    if (topic !== undefined) return topic;
  }
  return undefined;
}

async function topicOfMoves(game: Game, moves: Run, first: Stop, stopIn: StopIn): Promise<Topic | undefined> {
  const stop = await stopIn(moves);
  if (stop?.topics[0] === 'ending') return 'ending';
  // What moves leave behind to be cleaned up is their history.
  if (stop !== undefined) return stop.topics[0] === 'quit' && 'u' in game.controls ? 'undo' : 'move';
  if (first.topics[0] !== 'ending') return undefined;
  // A game that ends by mistake at its last move looks like a quit with no answer, until more moves follow.
  const later = await stopIn({ ...moves, keys: moves.keys + EVERY_MOVE });
  return later?.topics[0] === 'ending' ? 'ending' : undefined;
}

/** A move may need no more than its board, even where it took an undo to come to that board. */
async function topicOfLoneStep(
  { game }: GameAssignment,
  { scenario, transcripts }: GameEvidence,
  { run, index }: Stop,
  stopIn: StopIn,
): Promise<Topic | undefined> {
  const step = follow(game, scenario, transcripts).runs[run]?.[index]?.step;
  if (step?.before === undefined || step.command === 'qy') return undefined;
  const { before, command } = step;
  const setup = game.setupFor(before, scenario[run]?.setup ?? {});
  const alone = await stopIn({ setup, keys: command });
  return alone && (alone.topics[0] === 'ending' && command !== 'u' ? 'ending' : game.topicOf(command));
}

/** A random start for a populated one, and the other way round. */
function otherStart({ game }: GameAssignment, { setup }: Run): Run {
  const random = { size: setup.size };
  const start = game.start(random, {}, seededRandomness(random));
  return { setup: setup.populate !== undefined || isRefusal(start) ? random : game.setupFor(start, random), keys: '' };
}
