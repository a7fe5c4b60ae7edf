import { DIRECTIONS, range, sameCells } from '../cells.js';
import type { Direction, Spot } from '../game.js';
import { type Mistake, type MistakeDescription, mistake, strikes } from '../protocol/mistake.js';
import { type Combine, type LineRules, mergeCells, mergeNeighbours, pack } from './line.js';
import { type MergeRules, NO_TILE } from './rules.js';
import { aboutMoves, MOST_MOVES, stages, type Vary } from './variation.js';

const BITS_PER_DIGIT = 4;

export function mergeMistakes(rules: MergeRules): Mistake<MergeRules>[] {
  const aboutValues = (summary: string): MistakeDescription => ({
    ...aboutMoves(
      'wrong-merge-value',
      summary,
      'Work out what this merge should make, then follow your code with these very tiles.',
      MOST_MOVES,
    ),
    spots: eachValue(rules),
  });
  const giving = (result: (tile: number) => number | undefined): Vary =>
    stages((right, direction, spots) => ({
      combine: (near, far) =>
        near === far && strikes(spots, direction, near) ? result(near) : right.combine(near, far),
    }));
  return [
    ...mistake(
      aboutMoves(
        'no-merge',
        'Equal tiles do not merge.',
        'Two equal tiles that meet become one tile of twice the value.',
        MOST_MOVES,
      ),
      stages({ combine: () => undefined }),
    ),
    ...mistake(
      aboutMoves(
        'merges-twice',
        'A tile merges twice in one move.',
        'A tile that a merge has just made is finished for this move.',
      ),
      stages({ merge: mergeForwards }),
      stages({ merge: mergeBackwards(false) }),
      stages({ merge: mergeBackwards(true) }),
      stages({ merge: (line, combine) => mergeNeighbours(pack(mergeNeighbours(line, combine)), combine) }),
      stages({ merge: mergeUntilStable }),
    ),
    ...mistake(
      aboutMoves(
        'one-pair-per-line',
        'Only one pair merges in each line.',
        'A line can hold two pairs, and both merge in one move.',
      ),
      stages({
        merge(line, combine) {
          const cells = [...line];
          cells.some((_, index) => mergeCells(cells, index, index + 1, combine));
          return cells;
        },
      }),
    ),
    ...mistake(
      aboutMoves(
        'far-pair-first',
        'Of three equal tiles, the wrong two merge.',
        'The pair that is nearest the wall merges first.',
      ),
      stages({ merge: (line, combine) => mergeNeighbours(line.toReversed(), combine).reverse() }),
    ),
    ...mistake(
      aboutMoves(
        'no-merge-across-gap',
        'Equal tiles with a gap between them do not merge.',
        'Think about the order of sliding and merging.',
      ),
      stages({ gather: (line) => [...line] }),
    ),
    ...mistake(
      aboutMoves(
        'merges-across-blocker',
        'Equal tiles merge through a different tile.',
        'A search for a partner ends at the first tile that it meets.',
      ),
      stages({
        merge(line, combine) {
          const cells = [...line];
          for (const near of cells.keys()) cells.some((_, far) => far > near && mergeCells(cells, near, far, combine));
          return cells;
        },
      }),
    ),
    ...mistake(
      aboutValues('Some equal tiles do not merge.'),
      giving(() => undefined),
    ),
    ...mistake(
      aboutValues('A merge makes the wrong tile.'),
      giving((tile) => tile),
      giving((tile) => tile + 2),
    ),
  ];
}

/** Mistakes that only a game with tiles held as hexadecimal strings can make. */
export function hexStringMistakes(rules: MergeRules): Mistake<MergeRules>[] {
  const vanishing = (hit: (tile: number, direction: Direction, spots: readonly Spot[]) => boolean): Vary =>
    stages((right, direction, spots) => ({
      combine: (near, far) => (near === far && hit(near, direction, spots) ? NO_TILE + near : right.combine(near, far)),
    }));
  const confusing = (result: (near: number, far: number) => number | undefined): Vary =>
    stages((right) => ({
      combine: (near, far) => (startAlike(near, far) ? result(near, far) : right.combine(near, far)),
    }));
  return [
    ...mistake(
      aboutMoves(
        'compares-first-digit',
        'Different tiles merge when they start alike, as 0x2 and 0x20 do.',
        'Two tiles are equal only if all of their characters are.',
      ),
      confusing((near) => near + 1),
      confusing((_, far) => far + 1),
      // A comparison that stops at the end of one of the two strings.
      confusing((near, far) => (near < far ? near + 1 : undefined)),
      confusing((near, far) => (near > far ? near + 1 : undefined)),
    ),
    ...mistake(
      {
        ...aboutMoves(
          'decimal-doubling',
          'The merged tile vanishes, because it is doubled in decimal: 0x8 + 0x8 becomes "0x16", which is no tile and prints as an empty cell.',
          'The digits after 0x are hexadecimal, both when you read them and when you write them.',
        ),
        spots: [{}],
      },
      vanishing((tile) => (2 ** tile).toString(16).startsWith('8')),
    ),
    ...mistake(
      {
        ...aboutMoves(
          'wrong-merge-value',
          'The merged tile vanishes.',
          'A string that is not exactly a tile prints as an empty cell. Print the string that this merge makes.',
        ),
        spots: eachValue(rules),
      },
      vanishing((tile, direction, spots) => strikes(spots, direction, tile)),
    ),
  ];
}

/** Different tiles whose first hexadecimal digit is the same. */
export function startAlike(one: number, other: number): boolean {
  return one !== other && one < NO_TILE && other < NO_TILE && (one - other) % BITS_PER_DIGIT === 0;
}

function eachValue(rules: MergeRules): Spot[] {
  const mergeable = range(Math.max(...rules.winning.values()) - 1, 1);
  return mergeable.flatMap((value) => DIRECTIONS.map((direction) => ({ direction, value })));
}

/** Each tile in turn slides up to the last one placed, and merges with it even if that one is new. */
function mergeForwards(line: readonly number[], combine: Combine): number[] {
  const cells = [...line];
  for (let near = 0, far = 1; far < cells.length; far++) {
    if (!mergeCells(cells, near, far, combine)) near = far;
  }
  return cells;
}

/** A new tile goes on to merge with the one before it and, when `bothWays`, with the one after it. */
function mergeBackwards(bothWays: boolean): LineRules['merge'] {
  return (line, combine) => {
    let cells = [...line];
    for (let index = 0; index + 1 < cells.length; index++) {
      if (!mergeCells(cells, index, index + 1, combine)) continue;
      while (mergeCells(cells, index - 1, index, combine)) index--;
      cells = pack(cells);
      if (bothWays) index--;
    }
    return cells;
  };
}

function mergeUntilStable(line: readonly number[], combine: Combine): number[] {
  const cells = pack(mergeNeighbours(line, combine));
  return sameCells(cells, line) ? cells : mergeUntilStable(cells, combine);
}
