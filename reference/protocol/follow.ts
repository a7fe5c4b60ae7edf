import { fromDigits, holdsTiles, sameCells, sizeName, toDigits } from '../cells.js';
import type { GameStep, Randomness, State, Topic } from '../game.js';
import { readFrame, type ShownFrame } from './frames.js';
import { bestOf, type EngineRules, type FrameField, remember } from './rules.js';
import { fieldOf, topicOf } from './steps.js';

/** Each field is judged against the candidate's own cells and score, so one mistake is blamed on one topic. */
export function blame(rules: EngineRules, step: GameStep, line: string, randomness: Randomness): Topic[] {
  const shown = readFrame(rules, line);
  const own = withShownBoard(rules, step, shown);
  const topic = stepTopic(rules, step);
  const topics: Topic[] = [];
  if (hasWrongCells(step, shown, randomness)) topics.push(causeOfWrongCells(rules, step, topic, shown.digits));
  // A new tile that is missing changes no score.
  if (shown.digits === toDigits(step.after.board.cells) && differs(rules, step.after, shown, 'score')) {
    topics.push(topic === 'restart' || topic === 'undo' ? topic : 'score');
  }
  if (differs(rules, own, shown, 'status')) topics.push('ending');
  if (differs(rules, own, shown, 'best')) topics.push('best');
  return topics;
}

export function adopt(rules: EngineRules, step: GameStep, line: string, randomness: Randomness): State {
  const shown = readFrame(rules, line);
  let state = withShownBoard(rules, step, shown);
  if (shown.fields.best !== undefined) {
    state = { ...state, saved: { ...state.saved, [sizeName(state.shape)]: Number(shown.fields.best) } };
  }
  if (!hasWrongCells(step, shown, randomness)) return state;
  if (step.before === undefined) {
    const initial = state.initial && (holdsTiles(shown.digits, state.initial) ? state.initial : state.board.cells);
    return { ...state, doubtfulStart: true, initial };
  }
  const topic = topicOf(rules, step.command);
  if (topic === 'undo' && undoesHalfAMove(step.before, shown.digits)) {
    // The next undo has no such excuse.
    const { history, undosLeft } = step.before;
    return { ...state, history: history && { ...history, doubtful: false }, undosLeft };
  }
  if (topic !== 'move') return state;
  const { history, undosLeft } = remember(rules, step.before, true);
  return { ...state, history, undosLeft };
}

export function exercises(rules: EngineRules, step: GameStep): Topic[] {
  const { before, after } = step;
  const topics: Topic[] = [];
  if (before === undefined || !sameCells(before.board.cells, after.board.cells)) topics.push(stepTopic(rules, step));
  if (rules.fields.includes('score') && after.board.score > (before?.board.score ?? 0)) topics.push('score');
  if (bestOf(after) > (before === undefined ? 0 : bestOf(before))) topics.push('best');
  if (rules.status(after) !== 'playing') topics.push('ending');
  return topics;
}

export function stillShows(rules: EngineRules, step: GameStep, line: string, randomness: Randomness): Topic[] {
  const shown = readFrame(rules, line);
  const wrong = blame(rules, step, line, randomness);
  // A program that adds tiles to its populated board does so at a restart too.
  const { doubtfulStart, initial } = step.after;
  const restartsAsItStarted = step.command === 'ry' && doubtfulStart && initial && holdsTiles(shown.digits, initial);
  if (hasWrongCells(step, shown, randomness) && !restartsAsItStarted) wrong.push(stepTopic(rules, step));
  if (differs(rules, step.after, shown, 'score')) wrong.push('score');
  const own = { ...step, after: withShownBoard(rules, step, shown) };
  return exercises(rules, own).filter((topic) => !wrong.includes(topic));
}

export function stepTopic(rules: EngineRules, step: GameStep): Topic {
  return step.before === undefined ? startTopic(step.after) : topicOf(rules, step.command);
}

function hasWrongCells(step: GameStep, shown: ShownFrame, randomness: Randomness): boolean {
  return randomness.missing !== undefined || shown.digits !== toDigits(step.after.board.cells);
}

function causeOfWrongCells(
  rules: EngineRules,
  { before, after: state }: GameStep,
  topic: Topic,
  digits: string,
): Topic {
  if (topic === 'undo' && before && undoesHalfAMove(before, digits)) return 'move';
  if (topic === 'restart' && state.doubtfulStart) return startTopic(state);
  if (topic === 'restart' && state.initial === undefined && rules.isDealt(fromDigits(digits))) return 'start';
  for (let entry = topic === 'undo' ? state.abandoned : undefined; entry !== undefined; entry = entry.earlier) {
    if (toDigits(entry.board.cells) === digits) return 'restart';
  }
  return topic;
}

/** A program may record one wrong move as two, and then undo to a board that it never showed. */
function undoesHalfAMove({ history, board }: State, digits: string): boolean {
  return history?.doubtful === true && !sameCells(history.board.cells, board.cells) && digits !== toDigits(board.cells);
}

function startTopic(state: State): Topic {
  return state.initial === undefined ? 'start' : 'populate';
}

function withShownBoard(rules: EngineRules, { before, command, after }: GameStep, shown: ShownFrame): State {
  const score = shown.fields.score === undefined ? after.board.score : Number(shown.fields.score);
  const board = { cells: fromDigits(shown.digits), score };
  const state = rules.conclude({ ...after, board, saved: (before ?? after).saved });
  return command === 'qy' ? { ...state, over: true } : state;
}

function differs(rules: EngineRules, state: State, shown: ShownFrame, field: FrameField): boolean {
  return shown.fields[field] !== undefined && shown.fields[field] !== fieldOf(rules, state, field);
}
