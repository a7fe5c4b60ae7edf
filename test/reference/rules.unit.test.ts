import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fromDigits, linesOf, toDigits, valuesAt } from '../../reference/cells.js';
import { playKeys, playScenario } from '../../reference/play.js';
import { loadAssignment } from '../../src/index.js';
import { ROOT, read } from '../helpers.js';

const gameOf = (name) => loadAssignment(name).game;
const frames = (name, setup, keys) => playKeys(gameOf(name), { setup, keys }).lines;
const total = (frame) => fromDigits(frame).reduce((sum, tile) => sum + (tile && 2 ** tile), 0);

test('the reference imports nothing from outside itself', () => {
  const files = readdirSync(`${ROOT}/reference`, { recursive: true }).filter((name) => name.endsWith('.ts'));
  const imports = files.flatMap((name) =>
    [...read(ROOT, 'reference', name).matchAll(/from '(.*)'/g)].map((found) => found[1]),
  );
  expect(imports.length).toBeGreaterThan(50);
  expect(imports.filter((path) => !path.startsWith('.') || path.includes('/src/'))).toEqual([]);
});

// From the test table of mevdschee/2048.c.
test.each([
  ['0 0 0 2', '2 0 0 0', 0],
  ['0 0 2 2', '4 0 0 0', 4],
  ['0 2 0 2', '4 0 0 0', 4],
  ['2 0 0 2', '4 0 0 0', 4],
  ['2 0 2 0', '4 0 0 0', 4],
  ['2 2 2 0', '4 2 0 0', 4],
  ['2 0 2 2', '4 2 0 0', 4],
  ['2 2 0 2', '4 2 0 0', 4],
  ['2 2 2 2', '4 4 0 0', 8],
  ['4 4 2 2', '8 4 0 0', 12],
  ['2 2 4 4', '4 8 0 0', 12],
  ['8 0 2 2', '8 4 0 0', 4],
  ['4 0 2 2', '4 4 0 0', 4],
])('%s slides left to %s for %i points', (before, after, points) => {
  const board = (row) => toDigits(row.split(' ').map((tile) => Math.log2(Number(tile) || 1))).padEnd(16, '0');
  const game = gameOf('2048');
  const expected = `${board(after).slice(0, 15)}1 ${points} playing`;
  const randomness = { seen: expected, draws: [] };
  expect(game.frame(game.apply(game.start({ populate: board(before) }, {}, randomness), 'a', randomness))).toBe(
    expected,
  );
});

describe('0x800, for any board', () => {
  const boards = fc.array(fc.constantFrom(0, 0, 1, 1, 2, 3, 9), { minLength: 16, maxLength: 16 }).map(toDigits);
  const check = (property) => fc.assert(property, { seed: 800, numRuns: 400 });
  const game = gameOf('0x800');
  const play = (populate, keys) => playKeys(game, { setup: { populate }, keys }).lines;

  test('a move adds exactly one 0x2 or 0x4, or changes nothing', () =>
    check(
      fc.property(boards, fc.constantFrom(...'wasd'), (board, key) => {
        const after = play(board, key).at(-1);
        expect(after === board ? [0] : [2, 4]).toContain(total(after) - total(board));
      }),
    ));

  test('sliding up is sliding left on the transposed board', () => {
    const transposed = (frame) =>
      toDigits(linesOf({ columns: 4, rows: 4 }, 'up').flatMap((line) => valuesAt(fromDigits(frame), line)));
    check(
      fc.property(boards, (board) => {
        const randomness = { seen: transposed(play(board, 'a').at(-1)), draws: [] };
        expect(
          game.frame(game.apply(game.start({ populate: transposed(board) }, {}, randomness), 'w', randomness)),
        ).toBe(randomness.seen);
      }),
    );
  });

  test('enough undos, or a restart, bring back the first board', () =>
    check(
      fc.property(
        boards,
        fc.stringMatching(/^[wasdx]{0,12}$/),
        fc.constantFrom('u'.repeat(12), 'ry', 'ryu'),
        (board, keys, back) => {
          fc.pre(play(board, `${keys}x`).length === keys.length + 2);
          expect(play(board, keys + back).at(-1)).toBe(board);
        },
      ),
    ));
});

test('2048 plays on after a win, and a stuck board is lost unless it was won', () => {
  expect(frames('2048', { populate: 'AA00000000000000' }, 'ax').map((frame) => frame.slice(17))).toEqual([
    '0 playing',
    '2048 won',
    '2048 won',
  ]);
  expect(frames('2048', { populate: '1212212112122121' }, 'a')).toEqual(['1212212112122121 0 lost']);
  expect(frames('2048', { populate: 'B212212112122121' }, 'a')).toEqual(['B212212112122121 0 won']);
});

test.each(
  Object.entries({
    '3x3': 32,
    '3x4': 128,
    '4x3': 128,
    '4x4': 2048,
    '4x5': 4096,
    '5x4': 4096,
    '5x5': 8192,
    '5x7': 16384,
    '7x5': 16384,
    '6x6': 32768,
    '6x9': 65536,
    '9x6': 65536,
  }),
)('a %s game is won by %i', (size, tile) => {
  const cells = size[0] * size[2];
  const status = (value) =>
    frames('2048-nxm', { size, populate: toDigits([Math.log2(value)]).padEnd(cells, '0') }, '')[0].split(' ')[3];
  expect([status(tile / 2), status(tile)]).toEqual(['playing', 'won']);
});

test('2048-nxm takes back one move, and keeps a best score for each size', () => {
  const runs = [
    { setup: { size: '3x3', populate: '223000000' }, keys: 'aauury' },
    { setup: { size: '3x4' }, keys: '' },
    { setup: { size: '3x3' }, keys: '' },
  ];
  const scores = playScenario(gameOf('2048-nxm'), runs).map(({ lines }) =>
    lines.map((line) => line.split(' ').slice(1, 3).join('/')),
  );
  expect(scores).toEqual([
    ['0/0', '8/8', '24/24', '8/24', '8/24', '0/24', '0/24'],
    ['0/0', '0/0'],
    ['0/24', '0/24'],
  ]);
});

test('the 15 puzzle moves the tile, stops at the edge, and ends when solved', () => {
  expect(frames('15-puzzle', { populate: '123456789ABCDE0F' }, 'wsuax')).toEqual([
    '123456789ABCDE0F',
    '123456789ABCDE0F',
    '123456789A0CDEBF',
    '123456789ABCDE0F',
    '123456789ABCDEF0',
  ]);
  expect(frames('15-puzzle', { populate: '113456789ABCDE0F' }, '')).toEqual(['Please enter a valid populate string']);
});
