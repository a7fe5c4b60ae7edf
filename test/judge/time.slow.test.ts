// Later runs of a program that does not end are cut short. That must change no mark. Each program also stops by itself.
import { expect, test } from 'vitest';
import { grade } from '../../src/index.js';
import { beginner, compileWithKit, edited, handIn } from '../helpers.js';
import { marksOf } from './marks.js';

const MOVE_UP = 'int moveUp(Board board) {\n';
const inMoveUp = (code) => edited(beginner('right-e'), MOVE_UP, `${MOVE_UP}${code}\n`);
const RECURSES = 'if (board) { freeBoard(copyBoard(board)); return moveUp(board); }';
const ALLOCATES = 'for (int k = 0; k < 30000000; k++) strcpy(malloc(6), "0x2");';

test.each([
  ['calls itself for ever', RECURSES],
  ['allocates for ever', ALLOCATES],
  ['floods the output', 'for (int k = 0; k < 30000000; k++) puts("here");'],
])('a move that %s costs what one that crashes does', async (_, code) => {
  const crashing = await marksOf(compileWithKit(inMoveUp('abort();')), '2');
  expect(await marksOf(compileWithKit(inMoveUp(code)), '2')).toEqual(crashing);
  expect(await marksOf(handIn(inMoveUp(code)), '2')).toEqual(crashing);
});

test('cases that are cut short have the verdict of the one that ran in full', async () => {
  const { cases } = await grade(compileWithKit(inMoveUp(ALLOCATES)), { parts: ['2'] });
  expect(new Set(cases.map(({ verdict }) => verdict))).toEqual(new Set(['passed', 'memory-limit']));
});

test('a move that needs a large stack keeps its marks beside one that calls itself for ever', async () => {
  const down = 'int moveDown(Board board) {\n';
  const large = edited(inMoveUp(RECURSES), down, `${down}char room[1 << 20]; memset(room, 1, sizeof room);\n`);
  expect(await marksOf(compileWithKit(large), '2')).toEqual(await marksOf(compileWithKit(inMoveUp(RECURSES)), '2'));
});

test('a slow restart keeps its marks beside a move that allocates for ever', async () => {
  const slow = 'for (volatile int k = 0; k < 30000000; k++); printfGame("Restart?");';
  expect(await marksOf(handIn(edited(inMoveUp(ALLOCATES), 'printfGame("Restart?");', slow)), '3')).toEqual([5]);
});
