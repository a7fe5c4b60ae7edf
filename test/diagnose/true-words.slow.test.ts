import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { grade, render } from '../../src/index.js';
import { beginner, CLI, compile, compileWithKit, edited, faults, file, sourceOf } from '../helpers.js';

const changed = (...edits) => edits.reduce((text, [from, to]) => edited(text, from, to), beginner());
const findingsOf = async (source, parts) => (await grade(compileWithKit(source), { parts })).findings;
const lastStep = ({ example: { replay } }) => replay.steps[replay.difference];

test('a refusal with no exit is not taken for stray text, or for a wrong exit code', async () => {
  expect(await findingsOf(beginner('populate-message-no-exit'), ['1'])).toMatchObject([
    {
      fault: 'refusal-no-exit',
      message: expect.stringMatching(/error message, but then starts the game.*exit code 1/),
    },
  ]);
});

test('a program that reads argv[2] is not said to need a seed', async () => {
  const source = changed(
    ['argc < 2', 'argc < 3'],
    ['strlen(argv[1])', 'strlen(argv[2])'],
    ['argv[1][n]', 'argv[2][n]'],
  );
  expect(await findingsOf(source, ['1'])).toMatchObject([
    { fault: 'populate-wrong-argument', message: expect.stringContaining('wrong argument') },
  ]);
});

describe('one fault is one finding, with the new tile told apart', () => {
  const onePass = [
    ['while (k > left &&', 'if (k > left &&'],
    ['if (k > left && strcmp', 'if (k == col && board[row][k - 1] && strcmp'],
  ];
  test.each([
    ['a missing break', beginner('switch-missing-break'), /a tile is now in another row/],
    ['one bubbling pass', changed(...onePass), /^Tiles move one cell and stop\. It happens only when sliding left/],
    ['0x8 + 0x8 vanishes', beginner('double-decimal-typo'), /\(0x8 0x8\) left should give \(0x10\); .*a tile vanished/],
  ])('%s', async (_, source, words) => {
    const findings = await findingsOf(source, ['2']);
    expect(findings).toMatchObject([{ message: expect.stringMatching(words) }]);
    // The library tells where it put the tile.
    const telling = edited(source, 'stack = push(stack, before);\n            addRandom(board);', TELLS_THE_NEW_TILE);
    const { stderr } = await execa(compileWithKit(telling), findings[0].example.args, {
      input: findings[0].example.keys,
    });
    expect(lastStep(findings[0]).newCells).toEqual(stderr.split('\n').filter(Boolean).map(Number));
  });
});

const TELLS_THE_NEW_TILE = `Board slid = copyBoard(board); addRandom(board);
  for (int at = 0; at < 16; at++) if (board[at / 4][at % 4] && !slid[at / 4][at % 4]) fprintf(stderr, "%d\\n", at);`;

test('"only when" is not claimed for directions that a transposed board kept from being tried', async () => {
  const transposed = edited(
    sourceOf('faulty/merges-twice.c'),
    'board[i / SIZE][i % SIZE] =',
    'board[i % SIZE][i / SIZE] =',
  );
  const findings = await findingsOf(transposed);
  expect(findings.map(({ fault }) => fault)).toEqual(['populate-transposed', 'merges-twice']);
  expect(findings[1].message).not.toContain('only when');
});

test('an undo that pops the present board runs one step late', async () => {
  const source = changed(
    [
      'stack = push(stack, before);\n            addRandom(board);',
      'addRandom(board); stack = push(stack, copyBoard(board));',
    ],
    ['struct node *stack = NULL;', 'struct node *stack = push(NULL, copyBoard(board));'],
  );
  const [finding, ...others] = await findingsOf(source, ['4']);
  expect([finding.fault, finding.message, others]).toEqual([
    'undo-one-step-late',
    expect.stringContaining('takes a second one to go back'),
    [],
  ]);
});

test('u with no history and no frame is one missing frame', async () => {
  expect(await findingsOf(beginner('undo-skips-a-frame'), ['4'])).toMatchObject([
    { fault: 'frame-skipped', message: expect.stringMatching(/^The board is not printed after/) },
  ]);
});

test.each([
  ['new-cells-uninitialised', '0', 'newBoard', /malloc/],
  ['undo-shallow-copy', '4', 'copyBoard', /copy\[i\]\[j\] = board/],
])("%s leads to the student's own memory, and not to the library call", async (name, part, culprit, code) => {
  const source = beginner(name);
  const { findings } = await grade(file('0x800.c', source), { parts: [part] });
  const [{ locations }] = findings;
  const shown = locations.map(({ line }) => source.split('\n')[line - 1]).join('\n');
  expect([findings.length, locations[0].function, shown]).toEqual([1, culprit, expect.stringMatching(code)]);
  expect(shown).not.toContain('ignoreThisFunction');
});

describe('output that dies with a program', () => {
  const stopping = (how) =>
    edited(
      sourceOf('standalone.c'),
      'int main(',
      `static int next(void) { static int keys; int key = getchar(); if (++keys == 234 && key == 'x') ${how}; return key; }\n#define getchar next\nint main(`,
    ).replaceAll('fflush(stdout);', '');
  const cases = file(
    'cases.yaml',
    `part: 2\ncases:\n  - { name: long, populate: "1000000000000000", keys: ${'x'.repeat(240)}d }\n`,
  );

  test.each([[[]], [['-static']]])('a crash is placed at its key, built with %j', async (flags) => {
    const { findings } = await grade(compile(stopping('__builtin_trap()'), ...flags), { cases });
    const { replay } = findings[0].example;
    expect([replay.skipped + replay.difference, lastStep(findings[0]).key]).toEqual([234, 'x']);
    expect(findings[0].message).toContain('at the key x');
  });
});

test('--exact shows a \\r, and its command fails too', async () => {
  const source = `#include <stdio.h>\nint main(int argc, char **argv) { printf("%s\\r\\n%s\\r\\n", argv[1], argv[1]); }`;
  const cases = file('cases.yaml', 'part: 1\ncases:\n  - { name: echo, populate: "1200000000000000" }\n');
  const result = await grade(compile(source), { cases, exact: true });
  expect([faults(result), render(result, 'text')]).toEqual([
    ['not-exact'],
    expect.stringContaining('+1200000000000000\\r'),
  ]);
  const again = await execa('sh', ['-c', result.findings[0].example.command.replace('grade', CLI)], { reject: false });
  expect([again.exitCode, again.stdout]).toEqual([1, expect.stringContaining('not exactly the same')]);
});

test.each(['populate-hex-typo', 'undo-pop-by-value'])('%s: boards are written as tiles', async (name) => {
  const { findings, cases } = await grade(compileWithKit(beginner(name)));
  expect(findings[0].message).toMatch(/0x\d+ in row \d, column \d/);
  expect([...findings, ...cases].map(({ message }) => message).join()).not.toMatch(/[\dAB]{16}/);
});
