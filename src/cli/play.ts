import { randomInt } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { emitKeypressEvents, type Key } from 'node:readline';
import { isRefusal, type Setup, type State } from '../../reference/game.js';
import { seededRandomness } from '../../reference/play.js';
import { untilExit } from '../run/tools.js';
import { GradeError } from '../shared/errors.js';
import { homeFolder } from '../shared/files.js';
import { asGame, type GameAssignment, loadAssignment, partFor } from '../suite/assignment.js';
import { MAX_KEYS } from '../suite/case-schema.js';
import { appendCase } from '../suite/write-cases.js';
import { drawScreen } from './play-screen.js';
import { openSaved } from './saved.js';
import { setupFrom } from './setup.js';
import { notify, print, stdoutColours } from './terminal.js';

interface PlayFlags extends Setup {
  assignment?: string;
  record?: string;
}

const ARROWS: Readonly<Record<string, string>> = { up: 'w', left: 'a', down: 's', right: 'd' };
const ENTER_SCREEN = '\x1b[?1049h\x1b[?25l';
const LEAVE_SCREEN = '\x1b[0m\x1b[?25h\x1b[?1049l';

export async function playCommand(flags: PlayFlags): Promise<void> {
  const assignment = asGame(loadAssignment(flags.assignment));
  const { game, keyboard } = assignment;
  const setup = startingSetup(assignment, flags);
  const randomness = seededRandomness(setup);
  const stateHome = process.env.XDG_STATE_HOME || join(homeFolder() ?? tmpdir(), '.local', 'state');
  const saved = openSaved(join(stateHome, 'grade', `best-${encodeURIComponent(assignment.name)}.json`));
  const start = game.start(setup, saved.initial, randomness);
  if (isRefusal(start))
    throw new GradeError(`--populate ${flags.populate} is not a board of this game. Give one digit for each cell.`);
  if (!process.stdin.isTTY || !process.stdout.isTTY)
    throw new GradeError('grade play needs a terminal. For pipes and scripts, use: grade reference');

  let state = start;
  let prompt = '';
  let warning: string | undefined;
  const played: string[] = [];
  const screen = (message: string): string =>
    drawScreen(assignment, state, message, {
      colour: stdoutColours().isColorSupported,
      rows: process.stdout.rows,
    });
  const draw = (): void => {
    const question =
      prompt === '' ? '' : `Really ${game.controls[`${prompt}y`]}? (${keyboard.typed('y')}/${keyboard.typed('n')})`;
    print(`\x1b[H${screen(question).replaceAll('\n', '\x1b[K\n')}\x1b[J`);
  };
  const press = (key: string): void => {
    const [command] = game.commands(prompt + key);
    prompt = command === undefined ? key : '';
    if (command === undefined || !(command in game.controls)) return;
    state = game.apply(state, command, randomness);
    warning = saved.store(state.saved) ?? warning;
    played.push(command);
  };
  // The game is recorded however it ends, a signal included.
  const finish = untilExit(() => {
    process.stdin.setRawMode(false).pause();
    print(`${LEAVE_SCREEN}${screen(farewell(assignment, state, played))}\n`);
    if (warning !== undefined) notify(warning);
    if (flags.record !== undefined) record(assignment, flags.record, setup, played);
  });
  process.stdin.setRawMode(true);
  print(ENTER_SCREEN);
  draw();
  process.stdout.on('resize', draw);
  emitKeypressEvents(process.stdin);
  await new Promise<void>((resolve) => {
    if (state.over) resolve();
    process.stdin.on('end', resolve).on('keypress', (text: string | undefined, key: Key) => {
      if (state.over || (key.ctrl && (key.name === 'c' || key.name === 'd'))) return resolve();
      press(ARROWS[key.name ?? ''] ?? standardKey(assignment, text?.charAt(0) ?? '?'));
      draw();
      if (state.over) resolve();
    });
  });
  process.stdout.off('resize', draw);
  finish();
}

/** A case can pass a seed only after a populate string, so a recorded game starts from its first board. */
function startingSetup(assignment: GameAssignment, flags: PlayFlags): Setup {
  const setup = setupFrom(assignment, { ...flags, seed: flags.seed ?? String(randomInt(1, 2 ** 31)) });
  if (flags.record === undefined || setup.populate !== undefined) return setup;
  const first = assignment.game.start(setup, {}, seededRandomness(setup));
  return isRefusal(first) ? setup : assignment.game.setupFor(first, setup);
}

/** Caps Lock does no harm, unless a capital is one of the keys. */
function standardKey({ keyboard }: GameAssignment, typed: string): string {
  return keyboard.standard(keyboard.standard(typed) === typed ? typed.toLowerCase() : typed);
}

function farewell({ game }: GameAssignment, state: State, played: readonly string[]): string {
  if (!state.over || played.at(-1) === 'qy') return '';
  return game.hasWon(state) ? 'You win!' : 'Game over: no move is left.';
}

function record(assignment: GameAssignment, path: string, setup: Setup, played: readonly string[]): void {
  const commands = played.filter((command) => command !== 'qy');
  const topics = commands.map(assignment.game.topicOf);
  const part = partFor(
    assignment,
    (['restart', 'undo'] as const).filter((topic) => topics.includes(topic)),
  );
  const keys = commands.join('');
  appendCase(path, assignment, {
    name: 'a recorded game',
    part: part.id,
    scenario: [{ setup, keys: keys.slice(0, MAX_KEYS) }],
  });
  notify(`Recorded in ${path}${keys.length > MAX_KEYS ? `, up to the limit of ${MAX_KEYS} keys` : ''}.`);
}
