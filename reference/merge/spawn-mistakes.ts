import { sameCells } from '../cells.js';
import { aboutUndo, withNewest } from '../protocol/history-mistakes.js';
import { type Mistake, mistake, strikes } from '../protocol/mistake.js';
import { LINE_RULES } from './line.js';
import { type MergeRules, type Slide, slideBoard } from './rules.js';
import { aboutMoves, spawnAnyway, type Vary } from './variation.js';

const RETURN_HINT = 'A move gets a new tile only if it changes the board, by a slide or by a merge.';
const EVERY_STEP = ['move', 'start', 'score', 'ending', 'restart', 'undo', 'best', 'chance'] as const;

export function spawnMistakes(rules: MergeRules): Mistake<MergeRules>[] {
  const counting = (count: (slide: Slide, onlyMerged: boolean) => number): Vary => {
    return (right, spots) => ({
      spawnCount(state, slide, direction) {
        if (!strikes(spots, direction)) return right.spawnCount(state, slide, direction);
        const { cells } = state.board;
        const gathered = slideBoard(cells, state.shape, direction, { ...LINE_RULES, combine: () => undefined });
        return count(slide, sameCells(gathered.cells, cells));
      },
    });
  };
  const unspawnable = Math.max(...rules.spawns) + 1;
  return [
    ...mistake<MergeRules>(
      aboutMoves('spawn-after-blocked-move', 'A new tile appears after a move that changed nothing.', RETURN_HINT),
      (right, spots) => ({
        blocked(state, direction, randomness) {
          if (strikes(spots, direction)) return spawnAnyway(this, state, direction, randomness);
          return right.blocked.call(this, state, direction, randomness);
        },
      }),
    ),
    ...mistake(
      aboutMoves('no-spawn-after-merge', 'No new tile appears after a move that only merged.', RETURN_HINT),
      counting((_, onlyMerged) => (onlyMerged ? 0 : 1)),
      // The tiles behind a merge close up, and that counts as a slide.
      (right, spots) => ({
        spawnCount(state, slide, direction) {
          const { cells } = state.board;
          const lineRules = { ...LINE_RULES, gather: (line: readonly number[]) => [...line] };
          const inPlace = slideBoard(cells, state.shape, direction, { ...lineRules, settle: lineRules.gather });
          const hit = strikes(spots, direction) && sameCells(inPlace.cells, slide.cells);
          return hit ? 0 : right.spawnCount(state, slide, direction);
        },
      }),
    ),
    ...mistake(
      { ...aboutMoves('no-spawn', 'No new tile appears after a move.', RETURN_HINT), topics: EVERY_STEP },
      counting(() => 0),
    ),
    ...mistake(
      {
        ...aboutMoves(
          'two-spawns',
          'Two new tiles appear after one move.',
          'Count the places that add a tile. One of them is enough.',
        ),
        topics: EVERY_STEP,
      },
      counting(() => 2),
    ),
    ...mistake<MergeRules>(
      {
        id: 'wrong-spawn-value',
        topics: EVERY_STEP,
        summary: 'A new tile has a value that new tiles never have.',
        hint: 'List every value that your random choice can give.',
      },
      (right) => ({ spawns: [...new Set(right.spawns), unspawnable] }),
    ),
    ...mistake<MergeRules>(
      {
        id: 'hang-on-full-board',
        topics: ['move', 'ending'],
        summary: 'The program hangs on a full board.',
        hint: 'A loop that looks for an empty cell never ends when there is none.',
      },
      (right) => ({
        blocked(state, direction, randomness) {
          if (!state.board.cells.includes(0)) return { ...state, halt: 'hang' };
          return right.blocked.call(this, state, direction, randomness);
        },
      }),
    ),
    ...(rules.undoDepth === 0
      ? []
      : mistake<MergeRules>(
          aboutUndo(
            'undo-removes-spawn-only',
            'Undo removes the new tile, but leaves the slide.',
            'At what moment do you save the board?',
          ),
          (right) => ({
            moved(state, board, direction) {
              const slid = { ...state.board, cells: this.slide(state, direction).cells };
              return withNewest(right.moved.call(this, state, board, direction), { board: slid });
            },
          }),
        )),
  ];
}

/** For games in which the student writes the random choices. */
export function oddsMistakes(): Mistake<MergeRules>[] {
  const without = (banned: (empty: readonly number[], cells: number) => number | undefined): Vary => {
    return () => ({
      spawnPlaces: (empty, cells) => (empty.length > 1 ? empty.filter((cell) => cell !== banned(empty, cells)) : empty),
    });
  };
  return [
    ...mistake<MergeRules>(
      {
        id: 'wrong-odds',
        topics: ['chance'],
        summary: 'New tiles come with the wrong odds.',
        hint: 'Count how many of the numbers that you can draw lead to each tile.',
      },
      (right) => ({ spawns: [...new Set(right.spawns)] }),
      (right) => ({ spawns: right.spawns.filter((tile) => tile !== right.spawns.at(-1)) }),
    ),
    ...mistake(
      {
        id: 'cell-never-chosen',
        topics: ['chance'],
        summary: 'One cell never gets a new tile.',
        hint: 'Check the lowest and the highest number that your random choice can give.',
      },
      without((empty) => empty.at(-1)),
      without(() => 0),
    ),
  ];
}
