import { cellCount, fromDigits, sameCells, sizeName, toDigits } from '../cells.js';
import type { Board, Direction, Randomness, Refusal, Saved, Setup, Shape, State, UndoHistory } from '../game.js';
import { REFUSAL } from '../settings.js';

type GameStatus = 'playing' | 'won' | 'lost';
export type FrameField = 'score' | 'best' | 'status';

/**
 * The rules of a game, as small pieces that a fault model can replace one at a time. Pieces reach each other through
 * `this`, so a replacement takes effect everywhere.
 */
export interface EngineRules extends ProtocolRules {
  fields: readonly FrameField[];
  undoDepth: number;
  shape(size: string | undefined): Shape | undefined;
  isValidBoard(cells: readonly number[]): boolean;
  /** True when the handout promises that a populate string never holds these cells. */
  isNeverGiven(cells: readonly number[]): boolean;
  freshCells(shape: Shape, randomness: Randomness): readonly number[];
  /** The board after a move and its spawn, or nothing when the move is blocked. */
  move(state: State, direction: Direction, randomness: Randomness): Board | undefined;
  status(state: State): GameStatus;
  ends(state: State): boolean;
}

interface ProtocolRules {
  /** The keys that also consume the next one. */
  prompts: string;
  refusal: Omit<Refusal, 'optional'>;
  populateOf(setup: Setup): string | undefined;
  readPopulate(text: string, shape: Shape): readonly number[] | undefined;
  load(saved: Saved, shape: Shape): Saved;
  moved(state: State, board: Board, direction: Direction): State;
  blocked(state: State, direction: Direction, randomness: Randomness): State;
  /** Also a prompt that was cancelled. */
  otherKey(state: State, command: string): State;
  confirms(command: string): boolean;
  /** Whether a wrong board after a restart is a new game's all the same, so that the fault is in how games begin. */
  isDealt(cells: readonly number[]): boolean;
  restart(state: State, randomness: Randomness): State;
  undo(state: State, randomness: Randomness): State;
  /** Brings the best score and the end of the game up to date. */
  conclude(state: State): State;
}

/** The protocol that all the games share. */
export const PROTOCOL_RULES: ProtocolRules & ThisType<EngineRules> = {
  prompts: 'qr',
  refusal: { refusal: REFUSAL.fallback, exit: 1 },
  populateOf: (setup) => setup.populate,
  readPopulate(text, shape) {
    const cells = fromDigits(text);
    return cells.length === cellCount(shape) && this.isValidBoard(cells) ? cells : undefined;
  },
  load: (saved) => saved,
  moved(state, board) {
    return { ...remember(this, state), board };
  },
  blocked: (state) => state,
  otherKey: (state) => state,
  confirms: (command) => command[1] === 'y',
  isDealt: () => false,
  restart(state, randomness) {
    const cells = state.initial ?? this.freshCells(state.shape, randomness);
    return { ...forget(state), board: { cells, score: 0 }, abandoned: remember(this, state).history };
  },
  undo(state, randomness) {
    const entry = entryToRestore(state, randomness.seen);
    if (entry === undefined) return forget(state);
    const undosLeft = state.undosLeft - (entry.board === state.board ? 0 : 1);
    const undone = { ...state, board: entry.board, history: entry.earlier, undosLeft };
    return undone.undosLeft > 0 ? undone : forget(undone);
  },
  conclude(state) {
    const isRecord = this.fields.includes('best') && state.board.score > bestOf(state);
    const saved = isRecord ? { ...state.saved, [sizeName(state.shape)]: state.board.score } : state.saved;
    const over = this.ends(state);
    return saved === state.saved && over === state.over ? state : { ...state, saved, over };
  },
};

export function refusing<OwnRules extends EngineRules>(rules: OwnRules, message: string): OwnRules {
  return { ...rules, refusal: { ...rules.refusal, refusal: message } };
}

/** Adds the present board to the history. */
export function remember(rules: EngineRules, state: State, doubtful = false): State {
  if (rules.undoDepth === 0) return state;
  const history = { board: state.board, doubtful, earlier: state.history };
  return { ...state, history, undosLeft: Math.min(rules.undoDepth, state.undosLeft + 1) };
}

export function forget(state: State): State {
  return { ...state, history: undefined, undosLeft: 0 };
}

export function bestOf(state: State): number {
  return state.saved[sizeName(state.shape)] ?? 0;
}

/** The newest entry, unless the candidate's frame shows that it never recorded some of its own wrong moves. */
function entryToRestore({ history, board }: State, seen: string | undefined): UndoHistory | undefined {
  if (!history?.doubtful || seen === undefined) return history;
  const choices: (UndoHistory | undefined)[] = [history];
  for (let entry: UndoHistory | undefined = history; entry?.doubtful; entry = entry.earlier)
    choices.push(entry.earlier);
  const cellsOf = (entry: UndoHistory | undefined): readonly number[] => (entry?.board ?? board).cells;
  const shown = choices.findIndex((entry) => seen.startsWith(toDigits(cellsOf(entry))));
  return choices.at(shown >= 0 ? shown : choices.findIndex((entry) => !sameCells(cellsOf(entry), board.cells)));
}
