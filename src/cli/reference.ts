import { isRefusal } from '../../reference/game.js';
import { seededRandomness } from '../../reference/play.js';
import { asGame, fromArguments, loadAssignment } from '../suite/assignment.js';
import { openSaved } from './saved.js';
import { notify, print } from './terminal.js';

const BEST_SCORES_FILE = 'best-scores.json';

/** Answers each command as it arrives, so that it also works at a terminal or over a pipe. */
export async function referenceCommand(args: string[], flags: { assignment?: string }): Promise<void> {
  const assignment = asGame(loadAssignment(flags.assignment));
  const { game } = assignment;
  const setup = fromArguments(assignment, args);
  const randomness = seededRandomness(setup);
  const saved = openSaved(BEST_SCORES_FILE);
  const start = game.start(setup, saved.initial, randomness);
  if (isRefusal(start)) {
    process.exitCode = start.exit;
    print(`${start.refusal}\n`);
    return;
  }
  let state = start;
  print(`${game.frame(state)}\n`);
  if (state.over) return;

  let unanswered = '';
  for await (const chunk of process.stdin.setEncoding('latin1')) {
    const keys = unanswered + assignment.keyboard.standard(chunk);
    const commands = game.commands(keys);
    unanswered = keys.slice(commands.join('').length);
    let frames = '';
    for (const command of commands) {
      if (state.over) break;
      state = game.apply(state, command, randomness);
      frames += `${game.frame(state)}\n`;
    }
    const failure = saved.store(state.saved);
    if (failure !== undefined) notify(failure);
    print(frames);
    if (state.over) return;
  }
}
