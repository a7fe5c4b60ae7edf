import { range } from '../cells.js';
import type { State, UndoHistory } from '../game.js';
import { type Mistake, type MistakeDescription, mistake } from './mistake.js';
import { type EngineRules, forget, remember } from './rules.js';

const DEEPEST_MODELLED = 128;
const AUDITED_DEPTHS = [2, 10, 50, 100];

export function restartMistakes(rules: EngineRules): Mistake<EngineRules>[] {
  return [
    ...mistake<EngineRules>(
      aboutRestart('restart-missing', 'Restart does nothing.', 'The restart key and then a yes start the game again.'),
      () => ({ confirms: () => false }),
      () => ({ prompts: 'q', confirms: () => false }),
    ),
    ...mistake<EngineRules>(
      aboutRestart(
        'restart-unconfirmed',
        'The game restarts without a y to confirm it.',
        'After the restart key, read exactly one more key, and look at what it is.',
      ),
      () => ({ confirms: () => true }),
      () => ({ prompts: 'q', confirms: () => true }),
    ),
    ...mistake<EngineRules>(
      aboutRestart(
        'restart-random-board',
        'Restart gives a random board in a game that began from a populate string.',
        'A restart begins in the same way as the program did.',
      ),
      dealingWhen(() => true),
    ),
    ...mistake<EngineRules>(
      aboutRestart(
        'restart-depends-on-seed',
        'Whether a restart goes back to the populate string depends on whether a seed was given.',
        'The seed is optional. What is argc with a seed, and without one?',
      ),
      dealingWhen(({ isSeeded }) => isSeeded),
      dealingWhen(({ isSeeded }) => !isSeeded),
    ),
    ...mistake<EngineRules>(
      aboutRestart(
        'restart-empty-board',
        'Restart leaves an empty board.',
        'Clearing the board is half of a restart. How did the program get its first tiles?',
      ),
      () => ({ restart: cleared }),
      (right) => ({
        restart(state, randomness) {
          return state.initial === undefined ? cleared(state) : right.restart.call(this, state, randomness);
        },
      }),
    ),
    ...(rules.undoDepth === 0 ? [] : restartHistoryMistakes()),
  ];
}

function aboutRestart(id: string, summary: string, hint: string): MistakeDescription {
  // Shuffles are sampled by restarting.
  return { id, summary, hint, topics: ['restart', 'chance'] };
}

/** A restart that passes over the populate string. */
function dealingWhen(deals: (state: State) => boolean): Mistake<EngineRules>['vary'] {
  return (right) => ({
    restart(state, randomness) {
      const from = deals(state) ? { ...state, initial: undefined } : state;
      return { ...right.restart.call(this, from, randomness), initial: state.initial };
    },
  });
}

function restartHistoryMistakes(): Mistake<EngineRules>[] {
  const keeping =
    (kept: (state: State, rules: EngineRules) => Pick<State, 'history' | 'undosLeft'>): Mistake<EngineRules>['vary'] =>
    (right) => ({
      restart(state, randomness) {
        const { history, undosLeft } = kept(state, this);
        return { ...right.restart.call(this, state, randomness), history, undosLeft };
      },
    });
  return [
    ...mistake<EngineRules>(
      aboutRestart(
        'restart-keeps-history',
        'Undo reaches back past a restart.',
        'A restart is a new game. What else belongs to the old one, apart from the board?',
      ),
      keeping((state) => state),
      keeping((state, rules) => remember(rules, state)),
    ),
    ...mistake<EngineRules>(
      aboutRestart(
        'restart-leaves-one-board',
        'A restart leaves one board of the old game in the history.',
        'Follow the code that empties the history. What is left when it stops?',
      ),
      keeping((state) => onlyEntry(lastToUndo(state))),
      keeping(({ history }) => onlyEntry(history)),
    ),
    ...mistake<EngineRules>(
      aboutRestart(
        'cancelled-restart-forgets',
        'After a restart that is cancelled, undo does not take back the last move.',
        'Any answer but a yes changes nothing, and that includes the history.',
      ),
      (right) => ({
        otherKey(state, command) {
          return command.startsWith('r') ? forget(state) : right.otherKey.call(this, state, command);
        },
      }),
    ),
  ];
}

function lastToUndo({ history, undosLeft }: State): UndoHistory | undefined {
  let entry = history;
  for (let left = undosLeft; left > 1 && entry?.earlier; left--) entry = entry.earlier;
  return entry;
}

function onlyEntry(entry: UndoHistory | undefined): Pick<State, 'history' | 'undosLeft'> {
  return { history: entry && { ...entry, earlier: undefined }, undosLeft: entry ? 1 : 0 };
}

export function undoMistakes(rules: EngineRules): Mistake<EngineRules>[] {
  if (rules.undoDepth === 0) return [];
  const withoutHistory = (wrong: (state: State) => State): Mistake<EngineRules>['vary'] => {
    return (right) => ({
      undo(state, randomness) {
        return state.history === undefined ? wrong(state) : right.undo.call(this, state, randomness);
      },
    });
  };
  return [
    ...mistake<EngineRules>(
      aboutUndo(
        'undo-missing',
        'Undo changes nothing.',
        'Undo brings back the board as it was before the last move. Follow that board from where you save it to where you use it.',
      ),
      () => ({ undo: (state) => state }),
    ),
    ...(rules.undoDepth === 1 ? singleUndoMistakes() : deepUndoMistakes(rules.undoDepth)),
    ...mistake<EngineRules>(
      aboutUndo(
        'undo-records-other-keys',
        'Keys that are not moves are recorded for undo.',
        'Only a move that changes the board can be taken back.',
      ),
      () => ({ otherKey: record, blocked: record }),
      () => ({ otherKey: record }),
      () => ({
        otherKey(state, command) {
          return command.length === 1 ? remember(this, state) : state;
        },
      }),
    ),
    ...mistake<EngineRules>(
      aboutUndo(
        'undo-crashes-without-history',
        'Undo crashes when there is nothing to take back.',
        'What does your history hold before the first move?',
      ),
      withoutHistory((state) => ({ ...state, halt: 'crash' })),
    ),
    ...mistake<EngineRules>(
      aboutUndo(
        'undo-clears-without-history',
        'Undo clears the board when there is nothing to take back.',
        'With no history, undo changes nothing.',
      ),
      withoutHistory(cleared),
    ),
  ];
}

export function aboutUndo(id: string, summary: string, hint: string): MistakeDescription {
  return { id, summary, hint, topics: ['undo'] };
}

function singleUndoMistakes(): Mistake<EngineRules>[] {
  return [
    ...mistake<EngineRules>(
      aboutUndo(
        'blocked-key-destroys-undo',
        'A move that changes nothing destroys the undo.',
        'Find out whether the move changed the board before you replace the saved one.',
      ),
      () => ({ blocked: forget }),
    ),
    ...mistake<EngineRules>(
      aboutUndo('undo-too-deep', 'A second undo in a row changes the board.', 'Only one move can be taken back.'),
      () => ({ undoDepth: Number.POSITIVE_INFINITY }),
    ),
  ];
}

function deepUndoMistakes(rightDepth: number): Mistake<EngineRules>[] {
  const fixedDepths = range(Math.min(rightDepth - 1, DEEPEST_MODELLED) - 1, 2).flatMap((depth) =>
    mistake<EngineRules>(
      aboutUndo('undo-fixed-depth', `Undo remembers only ${depth} moves.`, 'Undo can go back any number of moves.'),
      () => ({ undoDepth: depth }),
      (right) => ({
        moved(state, board, direction) {
          return state.undosLeft < depth ? right.moved.call(this, state, board, direction) : { ...state, board };
        },
      }),
    ).map((form) => ({ ...form, audited: AUDITED_DEPTHS.includes(depth) })),
  );
  return [
    ...mistake<EngineRules>(
      aboutUndo('undo-one-level', 'Undo goes back one move only.', 'Each move needs a saved board of its own.'),
      () => ({ undoDepth: 1 }),
    ),
    ...fixedDepths,
    ...mistake<EngineRules>(
      aboutUndo(
        'undo-one-step-late',
        'Undo runs one step late: the first undo changes nothing, and it takes a second one to go back.',
        'The newest board in your history is the one on the screen. At what moment do you save it?',
      ),
      savingAfterwards(true),
      savingAfterwards(false),
    ),
    ...mistake<EngineRules>(
      aboutUndo(
        'undo-records-blocked-moves',
        'A move that changes nothing is recorded for undo.',
        'Keep the saved board only when the move really changed something.',
      ),
      () => ({ blocked: record }),
    ),
    ...mistake<EngineRules>(
      aboutUndo(
        'undo-aliases-board',
        'After an undo, the saved board and the live board are the same memory.',
        'Assigning a pointer copies no cells: the next move changes both boards.',
      ),
      (right) => ({
        undo(state, randomness) {
          return { ...right.undo.call(this, state, randomness), mark: state.history !== undefined };
        },
        moved(state, board, direction) {
          const next = right.moved.call(this, state, board, direction);
          return state.mark ? { ...withNewest(next, { board }), mark: false } : next;
        },
      }),
    ),
  ];
}

function savingAfterwards(savesTheFirst: boolean): Mistake<EngineRules>['vary'] {
  return (right) => ({
    moved(state, board) {
      const started = savesTheFirst && !state.mark ? remember(this, state) : state;
      return remember(this, { ...started, board, mark: true });
    },
    restart(state, randomness) {
      return right.restart.call(this, { ...state, mark: false }, randomness);
    },
  });
}

/** Changes the newest entry of the history. */
export function withNewest(state: State, change: Partial<UndoHistory>): State {
  return { ...state, history: state.history && { ...state.history, ...change } };
}

function record(this: EngineRules, state: State): State {
  return remember(this, state);
}

function cleared(state: State): State {
  return { ...forget(state), board: { cells: state.board.cells.map(() => 0), score: 0 } };
}
