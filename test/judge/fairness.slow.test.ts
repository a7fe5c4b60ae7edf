import { describe, expect, test } from 'vitest';
import { grade } from '../../src/index.js';
import { beginner, compileWithKit, edited, faults, file, handIn, lostParts, PROGRAMS, read } from '../helpers.js';
import { marksOf } from './marks.js';

test('the report says when a stand-in was used, and a part alone gets the mark that it gets among the others', async () => {
  const source = handIn(beginner('populate-empty', 'down-loop-gt-zero'));
  const [alone, movesOnly] = [
    await grade(handIn(beginner('down-loop-gt-zero')), { parts: ['2'] }),
    await grade(source, { parts: ['2'] }),
  ];
  expect([movesOnly.score, alone.score < 30]).toEqual([alone.score, true]);
  expect(movesOnly.methodNotes.join()).toMatch(
    /mistake in part 1, \d+ cases of part 2 ran with a working populateBoard/,
  );
  expect(movesOnly.cases[0].standIns).toEqual(['populateBoard']);
  expect((await grade(handIn(beginner('undo-skips-a-frame')), { parts: ['3'] })).score).toBe(5);
});

test('an executable that takes no board has its moves and undo judged from the boards that it shows', async () => {
  const result = await grade(compileWithKit(beginner('populate-empty', 'right-strings-eq', 'undo-pop-by-value')));
  expect(lostParts(result)).toEqual(['1', '2', '4']);
  const [, , withBoards] = await marksOf(handIn(beginner('right-strings-eq')));
  expect(Math.abs(result.parts[2].score - withBoards)).toBeLessThan(3);
  expect(result.methodNotes.join()).toContain('boards that the program itself showed');
});

test('two memory slips are charged in their own two parts', async () => {
  const result = await grade(handIn(beginner('free-loop-le', 'undo-shallow-copy', 'multi-left-right-copy-paste')));
  expect(lostParts(result)).toEqual(['0', '2', '4']);
});

test("a stand-in that misses a global of the student's costs nothing", async () => {
  const saving = [
    ['struct node {', 'Board first;\nstruct node {'],
    ['    return TRUE;\n', '    first = copyBoard(board);\n    return TRUE;\n'],
    [
      'board = newBoard();\n                if (populateBoard(board, argc, argv) == FALSE) {',
      'board = first ? copyBoard(first) : newBoard();\n                if (!first) {',
    ],
  ];
  const source = saving.reduce((text, [from, to]) => edited(text, from, to), beginner('populate-rotated'));
  expect(lostParts(await grade(handIn(source)))).toEqual(['1']);
});

test('the stand-ins are no solution', async () => {
  const standIns = read(PROGRAMS, '../../cases/0x800/stand-ins.c');
  const seams = ['seams.h', 'seams.c'].map((name) => read(PROGRAMS, '../../src/languages/c/native', name)).join('');
  const alwaysOn = edited(seams, 'return lists("GRADE_STAND_INS", function);', 'return 1;');
  const result = await grade(handIn(`${alwaysOn}${standIns}`.replaceAll('#include "grade-seams.h"', '')));
  expect([result.score, faults(result).includes('build-failed')]).toEqual([0, false]);
});

test('an assignment file without the new fields still gets round a memory slip', async () => {
  const old = read(PROGRAMS, '../../cases/0x800/assignment.yaml').replace(
    /^ *(functions|stand_ins|form_share):.*\n/gm,
    '',
  );
  const assignment = file('assignment.yaml', old.replaceAll('kit/', `${PROGRAMS}/../../cases/0x800/kit/`));
  const cases = `${PROGRAMS}/../../cases/0x800`;
  expect(lostParts(await grade(handIn(beginner('strlen-no-plus-one')), { assignment, cases }))).toHaveLength(1);
});

describe('form', () => {
  test('void main is told its exit code', async () => {
    const [finding] = (await grade(handIn(beginner('void-main')), { parts: ['0'] })).findings;
    expect(finding).toMatchObject({ fault: 'exit-code', message: expect.stringMatching(/yours is 4\.$/) });
  });

  test('its share is a setting, and --exact stays strict', async () => {
    const program = compileWithKit(beginner('move-debug'));
    const assignment = file(
      'assignment.yaml',
      edited(read(PROGRAMS, '../../cases/0x800/assignment.yaml'), 'form_share: 0.1', 'form_share: 0.5'),
    );
    expect((await grade(program, { assignment, cases: `${PROGRAMS}/../../cases/0x800` })).score).toBe(60);
    expect(lostParts(await grade(program, { exact: true }))).toEqual(['0', '1', '2', '3', '4']);
  });

  test('frames in the wrong letter case earn their marks', async () => {
    const lower = edited(read(PROGRAMS, '2048-nxm/game.c'), 'return "playing";', 'return "Playing";');
    expect(await grade(compileWithKit(lower), { assignment: '2048-nxm' })).toMatchObject({
      score: 99,
      findings: [{ fault: 'letter-case' }],
    });
  });

  test('text with no newline costs the same as a line, where frames vary in length', async () => {
    const right = read(PROGRAMS, '2048-nxm/game.c');
    const mark = async (call) =>
      (
        await grade(
          compileWithKit(
            edited(right, "key == 'd') move(game, key);", `key == 'd') ${call}("moving"), move(game, key);`),
          ),
          { assignment: '2048-nxm' },
        )
      ).score;
    expect([await mark('printf'), await mark('puts')]).toEqual([97, 97]);
  });
});

test('a history that is never freed is a note, from source and from an executable of another library', async () => {
  const source = beginner('ok-history-leaks-from-the-start');
  const note = [expect.stringMatching(/Memory leak.*This costs no marks/)];
  expect(await grade(handIn(source))).toMatchObject({ score: 75, notes: note });
  // Without the kit's word on which memory is the board, the board is known by its shape.
  const mute = (text) =>
    compileWithKit(`${text}\n__attribute__((constructor)) static void mute(void) { unsetenv("GRADE_BOARD_SHOWN"); }\n`);
  expect(await grade(mute(source))).toMatchObject({ score: 75, notes: note });
  expect(lostParts(await grade(mute(beginner('free-empty-global'))))).toEqual(['0']);
  expect(lostParts(await grade(mute(beginner('free-rows-forgotten'))))).toEqual(['0']);
  expect((await grade(mute(beginner('ok-literals-in-a')))).score).toBe(75);
});
