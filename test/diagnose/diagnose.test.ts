import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { FORMATS, grade, render } from '../../src/index.js';
import { CLI, compileFaulty, compileWithKit, edited, faults, file, runJson, sourceOf, verdicts } from '../helpers.js';

const inMoveLeft = (code) =>
  compileWithKit(edited(sourceOf('right.c'), 'int moveLeft(Board board) {', `int moveLeft(Board board) { ${code}`));

test('the example is one line and one key, and its command shows it again', async () => {
  const [finding] = (await grade(compileFaulty('merges-twice'))).findings;
  expect(finding.message).toMatch(
    /^A tile merges twice in one move\. Sliding \(0x2 0x2 0x4\) left should give \(0x4 0x4\); yours gives \(0x8\)\. \d+ cases fail like this\.$/,
  );
  expect(finding.example).toMatchObject({ args: ['1120000000000000'], keys: 'a' });
  const { stdout } = await execa('sh', ['-c', finding.example.command]);
  expect(stdout.split('\n')[1]).toBe(finding.example.replay.steps[1].actual);
});

test("a source file's command shows it again", async () => {
  const { findings } = await runJson([file('0x800.c', sourceOf('real/frees-first-row.c')), '--part', '0']);
  const again = await execa('sh', ['-c', findings[0].example.command.replace('grade', CLI)], { reject: false });
  expect([again.exitCode, again.stdout]).toEqual([1, expect.stringContaining('Memory leak')]);
});

test.each([
  ['far-pair-first-down-right', 'only when sliding right and down'],
  ['no-0x800', 'only for 0x400 + 0x400'],
  ['decimal-doubling', 'vanishes, because it is doubled in decimal'],
])('%s: says "%s"', async (name, words) => {
  expect((await grade(compileFaulty(name))).findings[0].message).toContain(words);
});

test('an unknown fault gets no name, but a small example and a plain account', async () => {
  const [finding] = (await grade(inMoveLeft('if (board[2][1] && board[2][3]) board[2][3] = NULL;'))).findings;
  expect(finding.fault).toBeUndefined();
  expect(finding.message).toContain('a tile vanished');
  expect([finding.example.keys, finding.example.args[0].replaceAll('0', '').length]).toEqual(['a', 2]);
});

test.each([1, 100])('%i debug lines are named as the cause, and cost only the part that prints them', async (lines) => {
  const result = await grade(inMoveLeft(`for (int i = 0; i < ${lines}; i++) puts("in moveLeft");`));
  expect(result.findings).toMatchObject([{ fault: 'stray-output', message: expect.stringContaining('"in moveLeft"') }]);
  expect(result.parts.map(({ score, max }) => score === max)).toEqual([true, true, false, true, true]);
});

describe('hidden cases', () => {
  const cases = file(
    'cases.yaml',
    'part: 2\ncases:\n  - { name: secret, populate: "1120000000000000", keys: a, hidden: true, hint: the hint }\n',
  );

  test('are in no format, even when they are the smallest example', async () => {
    const result = await grade(compileFaulty('merges-twice'), { cases });
    expect([verdicts(result), faults(result)]).toEqual([['failed'], ['merges-twice']]);
    for (const format of FORMATS)
      expect(render(result, format, { verbose: true })).not.toMatch(/1120000000000000|the hint/);
  });

  test('cannot be leaked through standard error', async () => {
    const source = edited(
      sourceOf('right.c'),
      'Board board = newBoard();',
      'Board board = newBoard(); if (argc > 1) fputs(argv[1], stderr);',
    );
    expect(JSON.stringify(await grade(compileWithKit(source), { cases }))).not.toContain('1120000000000000');
  });

  test('are shown when asked for', async () => {
    expect((await grade(compileFaulty('merges-twice'), { cases, showHidden: true })).cases[0]).toMatchObject({
      hint: 'the hint',
      example: { keys: 'a' },
    });
  });
});
