import { sizeName } from '../cells.js';
import type { State, Topic } from '../game.js';
import { type Mistake, type MistakeDescription, mistake } from '../protocol/mistake.js';
import { type MergeRules, sumOfTiles, winningTile } from './rules.js';

type Mistakes = Mistake<MergeRules>[];

const POINTS_HINT = 'A move scores the value of every tile that its merges make, and nothing else.';

export function endingMistakes(rules: MergeRules): Mistakes {
  const showsStatus = rules.fields.includes('status');
  const stuckCheck = 'A game is lost as soon as the board is full and no two neighbours are equal.';
  return [
    ...mistake<MergeRules>(
      about('ending', 'over-when-full', 'The game ends on a full board that still has a merge.', stuckCheck),
      () => ({ isStuck: (state) => !state.board.cells.includes(0) }),
      ...(['left', 'up'] as const).map((axis) => (right: MergeRules) => ({
        isStuck: (state: State) => !state.board.cells.includes(0) && right.slide(state, axis).merged.length === 0,
      })),
    ),
    ...mistake<MergeRules>(
      about(
        'ending',
        'over-one-key-late',
        'The game ends one key late.',
        'Check for the end after the new tile is added.',
      ),
      (right) => ({
        conclude(state) {
          const concluded = right.conclude.call(this, state);
          return concluded.over && !state.mark ? { ...concluded, over: false, mark: true } : concluded;
        },
      }),
    ),
    ...mistake<MergeRules>(
      about('ending', 'plays-after-loss', 'The game goes on when no move is left.', stuckCheck),
      () => ({ isStuck: () => false }),
    ),
    ...mistake<MergeRules>(
      about('ending', 'win-missed', 'The winning tile does not win.', 'Look at every cell after every move.'),
      () => ({ hasWon: () => false }),
    ),
    ...when(rules.fields.includes('score'), () =>
      mistake<MergeRules>(
        about(
          'ending',
          'win-by-score',
          'The score decides the win.',
          'A game is won by a tile, whatever the score is.',
        ),
        (right) => ({ hasWon: (state) => state.board.score >= 2 ** winningTile(right, state.shape) }),
      ),
    ),
    ...when(showsStatus, () =>
      mistake<MergeRules>(
        about(
          'ending',
          'loss-hides-win',
          'A win on a stuck board is shown as a loss.',
          'Which of the two do you check first?',
        ),
        () => ({
          status(state) {
            return this.isStuck(state) ? 'lost' : this.hasWon(state) ? 'won' : 'playing';
          },
        }),
      ),
    ),
    ...when(!rules.stopsAtWin, () =>
      mistake<MergeRules>(
        about('ending', 'stops-at-win', 'The game stops at the win.', 'Only a board with no move left ends this game.'),
        () => ({ stopsAtWin: true }),
        (right) => ({
          moved(state, board, direction) {
            const next = right.moved.call(this, state, board, direction);
            return { ...next, mark: right.hasWon(next) && !right.hasWon(state) };
          },
          ends: (state) => state.mark === true || right.ends(state),
        }),
      ),
    ),
  ];
}

export function scoreMistakes(rules: MergeRules): Mistakes {
  const keepsScore = (piece: 'restart' | 'undo'): Mistake<MergeRules>['vary'] => {
    return (right) => ({
      [piece](this: MergeRules, ...[state, randomness]: Parameters<MergeRules['undo']>): State {
        const next = right[piece].call(this, state, randomness);
        return { ...next, board: { ...next.board, score: state.board.score } };
      },
    });
  };
  return when(rules.fields.includes('score'), () => [
    ...mistake<MergeRules>(
      about('score', 'score-one-merge', 'Only one merge of a move is scored.', POINTS_HINT),
      () => ({ scoreAfter: (state, { merged }) => state.board.score + sumOfTiles(merged.slice(-1)) }),
      () => ({ scoreAfter: (state, { merged }) => state.board.score + sumOfTiles(merged.slice(0, 1)) }),
    ),
    ...mistake<MergeRules>(
      about('score', 'score-sum-of-tiles', 'The score is the sum of the tiles.', POINTS_HINT),
      (right) => rescored(right, sumOfTiles),
      () => ({ scoreAfter: (_, { cells }) => sumOfTiles(cells) }),
    ),
    ...mistake<MergeRules>(
      about('score', 'score-largest-tile', 'The score is the largest tile.', POINTS_HINT),
      (right) => rescored(right, (cells) => 2 ** Math.max(...cells)),
    ),
    ...mistake(
      about('restart', 'score-kept-by-restart', 'Restart keeps the score.', 'A new game has no points yet.'),
      keepsScore('restart'),
    ),
    ...when(rules.undoDepth > 0, () =>
      mistake(
        about(
          'undo',
          'score-kept-by-undo',
          'Undo keeps the points of the move.',
          'The score is part of what you save.',
        ),
        keepsScore('undo'),
      ),
    ),
  ]);
}

export function bestScoreMistakes(rules: MergeRules): Mistakes {
  return when(rules.fields.includes('best'), () => [
    ...mistake<MergeRules>(
      about(
        'best',
        'best-not-saved',
        'The best score is lost between runs.',
        'Write it to a file in the working folder, and read it at the start.',
      ),
      () => ({ load: () => ({}) }),
    ),
    ...mistake<MergeRules>(
      about('best', 'best-lowered', 'Undo or restart lowers the best score.', 'The best score only ever goes up.'),
      (right) => ({
        restart(state, randomness) {
          return withoutBest(right.restart.call(this, state, randomness));
        },
      }),
      (right) => ({
        undo(state, randomness) {
          return state.history === undefined ? state : withoutBest(right.undo.call(this, state, randomness));
        },
      }),
    ),
    ...when(rules.winning.size > 1, () =>
      mistake<MergeRules>(
        about('best', 'best-shared-by-sizes', 'All the sizes share one best score.', 'Each size has its own.'),
        () => ({ load: (saved, shape) => ({ [sizeName(shape)]: Math.max(0, ...Object.values(saved)) }) }),
      ),
    ),
  ]);
}

function withoutBest(state: State): State {
  return { ...state, saved: { ...state.saved, [sizeName(state.shape)]: 0 } };
}

function rescored(right: MergeRules, score: (cells: readonly number[]) => number): Partial<MergeRules> {
  return {
    move(this: MergeRules, state, direction, randomness) {
      const board = right.move.call(this, state, direction, randomness);
      return board && { ...board, score: score(board.cells) };
    },
  };
}

function about(topic: Topic, id: string, summary: string, hint: string): MistakeDescription {
  return { id, summary, hint, topics: [topic] };
}

function when(applies: boolean, mistakes: () => Mistakes): Mistakes {
  return applies ? mistakes() : [];
}
