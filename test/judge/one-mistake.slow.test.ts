// One mistake costs one part, from source. From an executable, the report says when it may have cost more.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { memoize } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import { grade, render } from '../../src/index.js';
import {
  beginner,
  compile,
  compileWithKit,
  edited,
  faults,
  folder,
  handIn,
  KIT,
  lineOf,
  lostParts,
  ROOT,
  read,
  run,
} from '../helpers.js';

const SAMPLE = read(ROOT, 'scripts/sample/0x800.c');
const RIGHT_SAMPLE = edited(
  SAMPLE,
  /int slid\[SIZE\] = \{0\}, count = 0;[\s\S]*?\*= 2;/.exec(SAMPLE)[0],
  `int slid[SIZE] = {0}, count = 0, merged = 0;
        for (int i = 0; i < SIZE; i++) {
            int value = valueOf(*at(board, key, line, i));
            if (value != 0 && count > merged && slid[count - 1] == value) {
                slid[count - 1] *= 2;
                merged = count;`,
);
const H = beginner('right-h');
const changed = (source, ...edits) => edits.reduce((text, [from, to]) => edited(text, from, to), source);
const mark = memoize((source) => grade(handIn(source)));
const linesOf = ({ findings }) => findings.flatMap(({ locations = [] }) => locations.map(({ line }) => line));
const wordsOf = (result) => render(result, 'text').replace(/\s+/g, ' ');

describe.concurrent('from source', () => {
  test('a program with none of the move functions is not given a crash by our main', async () => {
    const source = edited(RIGHT_SAMPLE, 'count > merged && ', '(count == 0 || count > merged) && ');
    const unused = ['Up', 'Down', 'Left', 'Right'].map((way) => `int move${way}(Board board) { return !board; }\n`);
    const [bare, padded] = [await mark(source), await mark(source + unused.join(''))];
    expect([bare.score, lostParts(bare), faults(bare)]).toEqual([60, ['2'], ['buffer-overflow']]);
    expect(padded.parts).toEqual(bare.parts);
    expect(linesOf(bare)).toEqual([lineOf(source, 'count == 0 ||')]);
  });

  test('a second mistake does not raise the total', async () => {
    const oneStep = edited(
      H,
      'return doMove(board, 0);',
      `int moved = FALSE;
      for (int y = 0; y < SIZE; y++)
        for (int x = 1; x < SIZE; x++)
          if (board[y][x] && !board[y][x - 1]) board[y][x - 1] = board[y][x], board[y][x] = NULL, moved = TRUE;
      return moved;`,
    );
    const [alone, both] = [await mark(oneStep), await mark(edited(oneStep, 'board[row][col] = NULL;', ''))];
    expect([lostParts(both), both.parts[2].score]).toEqual([['0', '2'], alone.parts[2].score]);
    // Nothing in it compares two tiles yet.
    expect(wordsOf(alone)).toMatch(/Equal tiles do not merge.*runs your moveLeft/);
    expect(wordsOf(alone)).not.toMatch(/compare/i);
  });

  test.each([
    ['a helper that sets a cell frees [col][row]', H, ['free(board[y][x]);', 'free(board[x][y]);'], '2'],
    ["a move's helper skips a column", H, ['count = 0;\n    for (int i = 0;', 'count = 0;\n    for (int i = 1;'], '2'],
    ["a move's helper crashes", H, ['i < SIZE - 1; i++', 'i < SIZE; i++'], '2'],
    ['one key is tested with !=', beginner('right-e'), ["key == 'w'", "key != 'w'"], '0'],
    ['populate overflows on a 0', H, ['if (power != 0) {', 'if (!power) board[0][SIZE] = 0;\nif (power != 0) {'], '1'],
  ])('%s: one part pays, and one finding has its line', async (_, right, [from, to], part) => {
    const source = edited(right, from, to);
    const result = await mark(source);
    expect([lostParts(result), result.findings.length]).toEqual([[part], 1]);
    const line = right.slice(0, right.indexOf(from)).split('\n').length;
    expect(Math.abs(linesOf(result)[0] - line)).toBeLessThanOrEqual(2);
  });

  test.each([
    ['moved is never reset', ['        int moved = FALSE;\n', ''], ['int playing =', 'int moved = 0, playing =']],
    [
      'newBoard does not reset its counter',
      ['for (int col = 0;', 'for (;'],
      ['Board board = malloc', 'int col = 0;\nBoard board = malloc'],
    ],
  ])('%s: one part pays', async (_, ...edits) => {
    expect(lostParts(await mark(changed(H, ...edits)))).toEqual(['0']);
  });

  test('a helper that returns its own array costs one part', async () => {
    const source = changed(
      H,
      ['char *text = malloc(MAX_TEXT);', 'static char text[MAX_TEXT];'],
      ['free(board[r][c]);', ''],
      ['free(board[y][x]);', ''],
    );
    const result = await mark(source);
    expect([lostParts(result), linesOf(result)]).toEqual([['1'], [lineOf(source, 'return text;')]]);
  });

  test("a stand-in's tiles are not leaked by a program whose own are literals", async () => {
    const source = beginner('ok-literals-in-a', 'populate-empty');
    expect(lostParts(await mark(source))).toEqual(['1']);
  });

  test('another seed is no repair for a board that is saved on a blocked move', async () => {
    const source = changed(
      H,
      ['switch (getcharX()) {', 'char key = getcharX();\nswitch (key) {'],
      ['history = push(history, before);', ''],
      ['if (moved) {', 'if (strchr("wasd", key)) history = push(history, before);\nif (moved) {'],
    );
    const result = await mark(source);
    expect([faults(result), linesOf(result)]).toEqual([['undo-records-blocked-moves'], []]);
  });

  test('a board that is freed before its rows is named at that free', async () => {
    const [{ locations }] = (await mark(beginner('free-wrong-order'))).findings;
    expect(locations).toMatchObject([{ function: 'freeBoard', basis: 'repair' }]);
  });

  test.each([
    ['one-shared-row', ['newBoard', 'freeBoard']],
    ['xor-power', ['populateBoard']],
  ])('%s blames no right line, and names its functions', async (name, functions) => {
    const result = await mark(beginner(name));
    expect([linesOf(result), result.findings.map((finding) => finding.functions)]).toEqual([[], [functions]]);
    expect(render(result, 'html')).toContain(`runs your ${functions[0]}`);
  });

  test('a copy of the wrong size is not put down to an index', async () => {
    expect(wordsOf(await mark(beginner('memcpy-pointer-size')))).not.toContain('index');
  });
});

describe.concurrent('from an executable', () => {
  const markBuilt = (source) => grade(compileWithKit(source));

  test.each(['pop-after-free', 'restart-by-value'])('%s is charged as it is from source', async (name) => {
    const [built, source] = [await markBuilt(beginner(name)), await mark(beginner(name))];
    expect([built.parts, faults(built)]).toEqual([source.parts, ['use-after-free']]);
  });

  test('rows that share their memory are named, and the student is listed for a look', async () => {
    const program = compileWithKit(beginner('one-shared-row'));
    const result = await grade(program);
    expect(faults(result)).toEqual(['one-row']);
    expect(wordsOf(result).match(/source file would be marked more fairly/g)).toHaveLength(1);
    const out = join(folder(), 'marks');
    const { stdout } = await run(['mark', folder({ 'z1/0x800': readFileSync(program) }), '--out', out]);
    expect(stdout).toMatch(/z1.*is an executable that loses in parts/);
  });

  test('a populate string that is read wrongly is not said to be ignored', async () => {
    expect(wordsOf(await markBuilt(beginner('xor-power')))).not.toMatch(/string is ignored/);
  });

  test('a board in colour is the one cause', async () => {
    const result = await grade(compile(H, '-I', KIT, join(KIT, 'support.c'), '-lm'));
    expect(faults(result)).toEqual(['text-mode-off']);
    expect(wordsOf(result)).not.toContain('in another part');
  });

  test("the C library's last words are not said to cost nothing", async () => {
    const result = await markBuilt(edited(H, 'malloc(SIZE * sizeof(cell *))', 'malloc(SIZE)'));
    expect(lostParts(result)).toEqual(['0']);
    expect(wordsOf(result)).not.toContain('costs no marks');
  });

  test('an undo that waits when there is no history costs only undo', async () => {
    const waits = 'unsigned sleep(unsigned);\nif (history == NULL) sleep(30);\nif (history != NULL) {';
    expect(lostParts(await markBuilt(edited(H, 'if (history != NULL) {', waits)))).toEqual(['4']);
  });
});
