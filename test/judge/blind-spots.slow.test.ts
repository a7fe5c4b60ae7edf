// Mistakes that show only on particular boards or keys, against the bundled cases and against those that generate writes.
import { join } from 'node:path';
import { once } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import { judge } from '../../src/judge/judge.js';
import { scoreParts } from '../../src/judge/score.js';
import { withCandidate } from '../../src/marking/output/open.js';
import { loadSuite } from '../../src/suite/cases.js';
import { beginner, compileWithKit, edited, folder, run } from '../helpers.js';

const generated = once(async () => {
  const course = join(folder(), 'course');
  await run(['init', '--teacher', course]);
  expect((await run(['generate', course])).exitCode).toBe(0);
  return loadSuite({ assignment: course });
});

/** The share of each of these parts that an executable with the edit loses. */
function lostShares({ assignment, cases }, [from, to], ids) {
  const program = compileWithKit(edited(beginner('right-e'), from, to));
  return withCandidate(program, assignment, {}, async (opened) => {
    const isAsked = ({ part }) => ids.includes(part.id);
    const judgement = await judge(opened, cases.filter(isAsked), { others: cases.filter((one) => !isAsked(one)) });
    return scoreParts(assignment, judgement).map(({ score, max }) => 1 - score / max);
  });
}

describe.each([
  ['bundled', async () => loadSuite()],
  ['generated', generated],
])('the %s cases', (_, suite) => {
  test('charge a fifth to two fifths of the moves for comparing tiles by their first digit', async () => {
    const firstDigit = (tile) => `(${tile} > 255 ? ${tile} / 256 : ${tile} > 15 ? ${tile} / 16 : ${tile})`;
    const edit = ['nums[j] == nums[j + 1]', `${firstDigit('nums[j]')} == ${firstDigit('nums[j + 1]')}`];
    const [lost] = await lostShares(await suite(), edit, ['2']);
    expect(lost).toBeGreaterThan(0.2);
    expect(lost).toBeLessThan(0.4);
  });

  test('notice the winning tile alone in the wrong cell', async () => {
    const edit = [
      'if (power != 0) {',
      'if (power == 11) board[i % 4][i / 4] = strdup("0x800");\nelse if (power != 0) {',
    ];
    expect(await lostShares(await suite(), edit, ['1'])).not.toEqual([0]);
  });

  test.each([
    ['leaves one board in the history', ['while (head != NULL) {', 'while (head != NULL && head->next != NULL) {']],
    ['populates only with no seed', ['if (argc > 1) {', 'if (argc == 2) {']],
    ['forgets the history when cancelled', ["if (answer == 'y') {", "if (answer != 'y') head = NULL;\nelse {"]],
  ])('charge restart, and not undo, for a restart that %s', async (_, edit) => {
    const [restart, undo] = await lostShares(await suite(), edit, ['3', '4']);
    expect([restart > 0, undo]).toEqual([true, 0]);
  });

  test('do not charge restart for a history that is lost at every key but a move', async () => {
    const edit = ['if (moved) {', "if (!moved && key != 'u') head = NULL;\nif (moved) {"];
    const [restart, undo] = await lostShares(await suite(), edit, ['3', '4']);
    expect([restart, undo > 0]).toEqual([0, true]);
  });

  test('give nothing for restart to a program that does not know its key', async () => {
    expect(await lostShares(await suite(), ["key == 'r'", '0'], ['3'])).toEqual([1]);
  });
});
