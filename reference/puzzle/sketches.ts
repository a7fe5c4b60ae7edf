import { DIRECTIONS, KEY_OF, placeOf, toDigits } from '../cells.js';
import type { Random, Sketch, Topic } from '../game.js';
import { shuffled } from '../random.js';
import { SIDE, SOLVED } from './rules.js';

/** The corners, a cell of each edge, and one in the middle. */
const GAPS = [0, 3, 12, 15, 1, 7, 8, 14, 5];

export function puzzleSketches(random: Random): Sketch[] {
  const tiles = SOLVED.slice(0, -1);
  const mixed = (gap: number): number[] => shuffled(random, tiles).toSpliced(gap, 0, 0);
  const sketch = (topic: Topic, name: string, cells: readonly number[], keys = '', seed?: string): Sketch => ({
    topic,
    name,
    scenario: [{ setup: { populate: toDigits(cells), seed }, keys }],
  });
  const place = (gap: number): string => placeOf({ columns: SIDE, rows: SIDE }, gap);
  return [
    {
      topic: 'start',
      name: 'every new game can be solved',
      scenario: [{ setup: {}, keys: '' }],
      weight: 5,
      repeat: 30,
    },
    ...[
      ...GAPS.slice(0, 4).map((gap) => sketch('populate', `the gap in ${place(gap)}`, mixed(gap))),
      sketch('populate', 'a seed may follow', mixed(5), '', '42'),
      sketch('populate', 'refuses a digit that comes twice', tiles.toSpliced(5, 0, 1)),
    ].map((one) => ({ ...one, weight: 3 })),
    ...GAPS.flatMap((gap) =>
      DIRECTIONS.map((direction) =>
        sketch('move', `${direction}: the gap in ${place(gap)}`, mixed(gap), KEY_OF[direction]),
      ),
    ),
    sketch('ending', 'the last tile slides left', tiles.toSpliced(14, 0, 0), 'ad'),
    sketch('ending', 'the last tile slides up', SOLVED.with(11, 0).with(15, 12), 'ws'),
    sketch('ending', 'a solved board ends at once', SOLVED, 'd'),
    sketch('ending', 'tiles in order with the gap elsewhere are not solved', tiles.toSpliced(12, 0, 0), 'aaad'),
    sketch('ending', 'the gap first is not solved', tiles.toSpliced(1, 0, 0), 'dw'),
  ];
}
