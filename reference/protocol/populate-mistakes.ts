import { cellCount, fromDigits, linesOf, valuesAt } from '../cells.js';
import type { Shape } from '../game.js';
import { type Mistake, mistake, type Variation } from './mistake.js';
import type { EngineRules } from './rules.js';

// Random games stand in for a populated board, but never reach a win or set a chosen record.
const NEEDS_A_BOARD = ['populate', 'ending', 'best'] as const;
const LENGTH_HINT = 'Check the length before you read any cell. Both a short and a long string are wrong.';

export function populateMistakes(): Mistake<EngineRules>[] {
  const reading =
    (change: (cells: readonly number[], shape: Shape) => number[]) =>
    (right: EngineRules): Variation<EngineRules> => ({
      readPopulate(text, shape) {
        const cells = right.readPopulate.call(this, text, shape);
        return cells && change(cells, shape);
      },
    });
  const accepting =
    (accepts: (length: number, wanted: number) => boolean) =>
    (right: EngineRules): Variation<EngineRules> => ({
      readPopulate(text, shape) {
        const count = cellCount(shape);
        if (text.length === count || !accepts(text.length, count)) return right.readPopulate.call(this, text, shape);
        return fromDigits(text.padEnd(count, '0').slice(0, count));
      },
    });

  return [
    ...mistake<EngineRules>(
      {
        id: 'populate-ignored',
        topics: NEEDS_A_BOARD,
        summary: 'The tiles of the populate string do not reach the board.',
        hint: 'When the program is given a populate string, the first board comes from it and gets no new tiles.',
      },
      () => ({ populateOf: () => undefined }),
      (right) => ({
        populateOf(setup) {
          const shape = this.shape(setup.size);
          const refused = shape && setup.populate !== undefined && !right.readPopulate(setup.populate, shape);
          return refused ? setup.populate : undefined;
        },
      }),
      reading((cells) => cells.map(() => 0)),
    ),
    ...mistake<EngineRules>(
      {
        id: 'populate-needs-seed',
        topics: ['populate'],
        summary: 'The populate string is read only when a seed comes with it.',
        hint: 'The seed is optional. What is argc with a seed, and without one?',
      },
      () => ({ populateOf: (setup) => (setup.seed === undefined ? undefined : setup.populate) }),
    ),
    ...mistake<EngineRules>(
      {
        id: 'populate-wrong-argument',
        topics: NEEDS_A_BOARD,
        summary: "The program reads the wrong argument: it takes the seed's place for the populate string's.",
        hint: "argv[0] is the program's own name. Which argument is the populate string, and what is argc then?",
      },
      () => ({ populateOf: (setup) => setup.seed }),
    ),
    ...mistake<EngineRules>(
      {
        id: 'populate-only-without-seed',
        topics: ['populate'],
        summary: 'The populate string is ignored when a seed comes with it.',
        hint: 'A seed may follow the populate string. What is argc with a seed, and without one?',
      },
      () => ({ populateOf: (setup) => (setup.seed === undefined ? setup.populate : undefined) }),
    ),
    ...mistake<EngineRules>(
      {
        id: 'populate-transposed',
        topics: ['populate'],
        summary: 'The populate string fills columns instead of rows.',
        hint: 'The string starts with the whole top row. Check which index is the row and which is the column.',
      },
      reading((cells, shape) =>
        shape.columns === shape.rows ? linesOf(shape, 'up').flatMap((line) => valuesAt(cells, line)) : [...cells],
      ),
    ),
    ...mistake<EngineRules>(
      {
        id: 'length-unchecked',
        topics: ['populate'],
        summary: 'A populate string of the wrong length is accepted.',
        hint: LENGTH_HINT,
      },
      accepting(() => true),
    ),
    ...mistake<EngineRules>(
      {
        id: 'length-short-accepted',
        topics: ['populate'],
        summary: 'A populate string that is too short is accepted.',
        hint: LENGTH_HINT,
      },
      accepting((length, wanted) => length < wanted),
    ),
    ...mistake<EngineRules>(
      {
        id: 'length-long-accepted',
        topics: ['populate'],
        summary: 'A populate string that is too long is accepted.',
        hint: LENGTH_HINT,
      },
      accepting((length, wanted) => length > wanted),
    ),
    ...mistake<EngineRules>(
      {
        id: 'refusal-message',
        topics: ['populate'],
        summary: 'A bad populate string is refused with the wrong message.',
        hint: 'The message goes to standard output, and must match to the letter.',
      },
      (right) => ({
        refusal: {
          ...right.refusal,
          refusal: right.refusal.refusal === 'Invalid input' ? 'Bad input' : 'Invalid input',
          anyTextBut: right.refusal.refusal,
        },
      }),
    ),
    ...mistake<EngineRules>(
      {
        id: 'refusal-exit-code',
        topics: ['populate'],
        summary: 'A bad populate string is refused with the wrong exit code.',
        hint: 'The exit code is the number that you pass to exit, or return from main.',
      },
      ...[0, 255, 2].map((exit) => (right: EngineRules) => ({ refusal: { ...right.refusal, exit } })),
    ),
  ];
}
