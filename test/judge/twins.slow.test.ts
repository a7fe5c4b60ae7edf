import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { directionOf, linesOf, valuesAt } from '../../reference/cells.js';
import { playScenario } from '../../reference/play.js';
import { grade, loadSuite } from '../../src/index.js';
import { modelContext } from '../../src/jobs/model.js';
import { judge } from '../../src/judge/judge.js';
import { scoreParts } from '../../src/judge/score.js';
import { beginner, compileWithKit, edited, folder, marksOf, replacing, run, sourceOf } from '../helpers.js';

const suite = loadSuite();
const { assignment } = suite;

/** Every move of the suite, as the lines or the whole board before it and after it. */
function learntMoves(byLine) {
  const learnt = new Map();
  for (const { scenario } of suite.cases) {
    playScenario(assignment.game, scenario, (_, { before, command, after }, randomness) => {
      if (!directionOf(command)) return;
      const slid = after.board.cells.with(
        randomness.draws[0]?.place.chosen ?? 0,
        randomness.draws[0] ? 0 : after.board.cells[0],
      );
      const lines = linesOf(before.shape, directionOf(command));
      const text = (cells) =>
        (byLine ? lines : [lines.flat()]).map((line) =>
          valuesAt(cells, line)
            .map((tile) => 'abcdefghijkl'[tile])
            .join(''),
        );
      for (const [at, line] of text(before.board.cells).entries()) learnt.set(line, text(slid)[at]);
    });
  }
  return [...learnt].map(([before, after]) => ` ${before}=${after}`).join('');
}

/** Looks each move up, and falls back on `otherwise`. */
const memorising = (byLine, otherwise = '') =>
  replacing(
    ['MOVE_BOARD'],
    `int moveBoard(Board board, int direction) {
      int moved = FALSE, length = ${byLine ? 4 : 16};
      for (int from = 0; from < 16; from += length) {
        char wanted[20] = " ";
        for (int at = 0; at < length; at++) {
          cell tile = *cellAt(board, direction, (from + at) / 4, at % 4);
          wanted[1 + at] = 'a' + (tile ? __builtin_ctz(strtol(tile, NULL, 16)) : 0);
        }
        wanted[1 + length] = '=';
        char *found = strstr("${learntMoves(byLine)}", wanted);
        if (!found) { ${otherwise} continue; }
        for (int at = 0; at < length; at++) {
          char made = found[2 + length + at];
          moved |= made != wanted[1 + at];
          *cellAt(board, direction, (from + at) / 4, at % 4) = newTile(made == 'a' ? 0 : 1 << (made - 'a'));
        }
      }
      return moved;
    }`,
  );

test.each([
  ['boards', false],
  ['lines', true],
])("a table of the cases' %s gets under a quarter of part 2, and a flag", async (_, byLine) => {
  const out = join(folder(), 'marks');
  await run(['mark', folder({ 'a/0x800.c': memorising(byLine), 'b/0x800.c': beginner() }), '--out', out]);
  const { a, b } = marksOf(out);
  expect([Number(a.part2) < 7.5, a.part1, a.status]).toEqual([true, '20', expect.stringContaining('memorised')]);
  expect([b.auto, b.status]).toEqual(['75', expect.not.stringContaining('memorised')]);
});

test('a table that patches a real fault loses what it patched, and the same on every run', async () => {
  const slidingOnly =
    'for (int n = 0; n < 4; n++) { cell line[4]; readLine(board, direction, n, line); moved |= closeGaps(line); writeLine(board, direction, n, line); }';
  const program = compileWithKit(memorising(false, slidingOnly));
  const honest = await grade(compileWithKit(sourceOf('faulty/no-merge.c')), { parts: ['2'] });
  const [first, second] = [await grade(program, { parts: ['2'] }), await grade(program, { parts: ['2'], jobs: 1 })];
  expect(first.findings[0].fault).toBe('fails-twins');
  expect(Math.abs(first.score - honest.score)).toBeLessThan(2);
  expect(second).toEqual(first);
});

describe.each(['0x800', '2048', '2048-nxm', '15-puzzle'])('%s', (name) => {
  const { assignment: own, cases } = loadSuite({ assignment: name });
  const short = cases.filter(({ check, scenario }) => !check && scenario[0].keys.length < 30);
  const forms = own.game.faults.filter(({ audited }) => audited).filter((_, at) => at % 2 === 0);

  test("no honest fault's mark depends on the draw", async () => {
    for (const [turn, fault] of forms.entries()) {
      const context = modelContext(own, [
        { fault, spots: turn % 2 ? fault.spots : fault.spots.filter((_, at) => at % 3 === 0) },
      ]);
      const candidate = { ...context.candidate, fingerprint: () => (turn * 7919 + 1).toString(16) };
      const { decisions } = await judge({ ...context, candidate }, short);
      expect(decisions.filter(({ reason }) => reason.rule === 'twins').length, fault.id).toBe(0);
    }
  });
});

test.each(['0x800', '2048', '2048-nxm'])(
  '%s: a wrong merge of any value costs within a factor of 3 of any other',
  async (name) => {
    const { assignment: own, cases } = loadSuite({ assignment: name });
    const fault = own.game.faults.find(({ summary }) => summary === 'A merge makes the wrong tile.');
    const moves = cases.filter(({ part }) => part.judges.includes('move'));
    const losses = [];
    for (const value of new Set(fault.spots.map((spot) => spot.value))) {
      const [{ score, max }] = scoreParts(own, await judge(modelContext(own, [{ fault, spots: [{ value }] }]), moves));
      losses.push(max - score);
    }
    expect(Math.max(...losses) / Math.min(...losses)).toBeLessThanOrEqual(3);
  },
);

test('a faulty game that is seeded from the clock is flagged, and one with a fixed seed is not', async () => {
  const faulty = edited(beginner('down-loop-gt-zero'), 'return argc == 3 ? atoi(argv[2]) : 0;', 'return SEED;');
  const flags = async (seed) => (await grade(compileWithKit(faulty, `-DSEED=${seed}`))).flags;
  expect([await flags('time(NULL)'), await flags('5')]).toEqual([[expect.stringContaining('varies')], undefined]);
});

test('a program that fails by chance is not taken for one that knows the cases', async () => {
  const byChance =
    'int moveBoard(Board board, int direction) { if (direction != UP && fgetc(fopen("/dev/urandom", "r")) < 170) return FALSE;';
  const source = edited(sourceOf('right.c'), 'int moveBoard(Board board, int direction) {', byChance);
  const { flags = [] } = await grade(compileWithKit(source), { parts: ['2'] });
  expect(flags.join()).not.toContain('memorised');
});
