import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { grade, render } from '../../src/index.js';
import {
  beginner,
  compile,
  compileWithKit,
  edited,
  file,
  folder,
  handIn,
  lostParts,
  PROGRAMS,
  read,
  runJson,
} from '../helpers.js';
import { marksOf } from './marks.js';

const NO_TILE_FREED = ['free(board[i][j]);', ''];
const NEEDS_SEED = ['if (argc < 2) {', 'if (argc < 3) {'];
const KEEPS_HISTORY = ['freeStack(stack);\n                stack = NULL;', ''];
const withEdits = (source, ...edits) => edits.reduce((text, [from, to]) => edited(text, from, to), source);
const neverMerging = (source) => source.replaceAll(/strcmp\(board\[[^;{]*?\) == 0/g, '0');

describe('a second mistake, in another part, leaves a mark as it is', () => {
  const readsPastRow = 'returnfalse-leftbound-swap.1';
  test.each(
    [
      ['a read past the row, with rows that are too short', '2', [readsPastRow], [readsPastRow, 'rows-sizeof-char']],
      [
        'a read past the row, with a populateBoard that returns FALSE',
        '2',
        [readsPastRow],
        [readsPastRow, 'returnfalse-leftbound-swap.0'],
      ],
      [
        'a shallow copy, with cells that are never set',
        '4',
        ['shallow-copy-and-malloc.1'],
        ['shallow-copy-and-malloc'],
      ],
      [
        'a copy with no room for its end, with letters that are not read',
        '4',
        ['copy-no-nul'],
        ['copy-no-nul', 'strtol-base10'],
      ],
      [
        'a restart that falls into undo, with a first move that cannot be undone',
        '3',
        ['restart-falls-into-undo'],
        ['restart-falls-into-undo', 'undo-gt-1'],
      ],
    ]
      .map(([name, part, alone, both]) => [name, part, beginner(...alone), beginner(...both)])
      .concat([
        [
          'tiles that are never freed, with a board that needs a seed',
          '0',
          withEdits(beginner(), NO_TILE_FREED),
          withEdits(beginner(), NO_TILE_FREED, NEEDS_SEED),
        ],
        [
          'doubling in decimal, with a board that needs a seed',
          '2',
          beginner('double-decimal-typo'),
          withEdits(beginner('double-decimal-typo'), NEEDS_SEED),
        ],
        [
          'a restart that keeps the history, with tiles that never merge',
          '3',
          withEdits(beginner(), KEEPS_HISTORY),
          neverMerging(withEdits(beginner(), KEEPS_HISTORY)),
        ],
      ]),
  )('%s', async (_, part, alone, both) => {
    const [[first], [second]] = await Promise.all([marksOf(handIn(alone), part), marksOf(handIn(both), part)]);
    expect([both === alone, first < [10, 20, 30, 5, 10][part]]).toEqual([false, true]);
    expect(second).toBe(first);
  });

  test('a program whose tiles are literals need not free those of a stand-in', async () => {
    expect(await marksOf(handIn(withEdits(beginner('ok-literals-in-a'), NEEDS_SEED)), '0')).toEqual([10]);
  });
});

test.each([
  ['sprintf-decimal', beginner('sprintf-decimal'), '2', 12, 19],
  ['undo-gt-1', beginner('undo-gt-1'), '4', 5.01, 8],
  ['rows and columns swapped', withEdits(beginner(), ['argv[1][n];', 'argv[1][j * SIZE + i];']), '1', 9, 13],
  ['rows-sizeof-char', beginner('rows-sizeof-char'), '0', 5, 5],
  ['copy-no-nul', beginner('copy-no-nul'), '4', 5, 5],
  ['malloc-sizeof-literal', beginner('malloc-sizeof-literal'), '1', 10, 15],
])('%s costs in proportion', async (_, source, part, least, most) => {
  const [mark] = await marksOf(handIn(source), part);
  expect(mark).toBeGreaterThanOrEqual(least);
  expect(mark).toBeLessThanOrEqual(most);
});

test('a result names the rule behind each case, and shared marks add up for Gradescope', async () => {
  const result = await runJson([handIn(beginner('copy-no-nul')), '--part', '3,4']);
  const rulesIn = (id) => [...new Set(result.cases.filter(({ part }) => part === id).map(({ rule }) => rule))];
  expect([rulesIn('3'), rulesIn('4'), result.score]).toEqual([['passed'], ['memory'], 10]);
  const { tests } = JSON.parse(render(result, 'gradescope'));
  const total = (field) => tests.reduce((sum, one) => sum + one[field], 0);
  expect([total('score'), total('max_score')]).toEqual([expect.closeTo(10), expect.closeTo(15)]);
});

test('an executable that blocks on an undo with no history loses in that part alone', async () => {
  const blocks = withEdits(beginner(), ["case 'u':", "case 'u':\n            if (stack == NULL) sleep(30);"]);
  expect(lostParts(await grade(compileWithKit(blocks)))).toEqual(['4']);
});

test('a crash for want of the best-score file loses in that part alone', async () => {
  const source = edited(read(PROGRAMS, '2048-nxm/game.c'), '"r");\n    if (file == NULL) return;', '"r");');
  const parts = ['1', '4', '6'];
  for (const program of [compile(source), file('game.c', source)])
    expect(lostParts(await grade(program, { assignment: '2048-nxm', parts }))).toEqual(['6']);
});

describe("with a teacher's program", () => {
  const summing = (before = '', total = 'int total = 0;') => `#include <stdio.h>
#include <stdlib.h>
int main(void) {
    ${total}
    int next;
    while (scanf("%d", &next) == 1) {
        ${before}
        total += next;
    }
    printf("%d\\n", total);
}
`;
  const course = (settings, cases) =>
    folder({
      'assignment.yaml': `version: 1\nname: sum\nrules: { engine: program, reference: sum.c }\n${settings}\n`,
      'cases.yaml': `cases:\n${cases.map((one) => `  - { ${one} }\n`).join('')}`,
    });
  const ONE_PART = 'parts: [{ id: 1, title: Sum, marks: 10 }]';
  const ONE_CASE = 'name: two, stdin: "1 2", stdout: "3"';
  const mark = (assignment, source, CC) =>
    runJson([file('sum.c', source), '--assignment', assignment], { env: { CC } });

  test('each case stands alone, whether it crashes or is wrong', async () => {
    const home = course(
      'parts: [{ id: 1, title: Few, marks: 10 }, { id: 2, title: Many, marks: 10 }]',
      [1, 2].flatMap((part) => [
        `part: ${part}, ${ONE_CASE}`,
        `part: ${part}, name: negative, stdin: "-1 -2", stdout: "-3"`,
      ]),
    );
    for (const mistake of ['if (next < 0) *(int *)0 = 1;', 'if (next < 0) continue;'])
      expect((await mark(home, summing(mistake))).score).toBe(10);
  });

  test.each([
    ['', 0],
    ['memory_share: 0.5', 5],
  ])('right output with an overflow, under "%s", gets %d', async (share, score) => {
    const home = course(`${ONE_PART}\n${share}`, [ONE_CASE]);
    const overflows = 'char seen[2]; seen[next + 1] = 1;';
    expect((await mark(home, summing(overflows))).score).toBe(score);
    expect((await mark(home, summing(`${overflows} total++;`))).score).toBe(0);
  });

  test('a leak after 20,000 other allocations is found', async () => {
    const home = course(ONE_PART, [`${ONE_CASE}, check: leaks`]);
    const busy =
      'static void *all[20000]; for (int i = 0; i < 20000; i++) all[i] = malloc(8); for (int i = 0; i < 20000; i++) free(all[i]);';
    const verdictOf = async (source) => (await mark(home, source)).cases[0].verdict;
    expect([await verdictOf(summing(busy)), await verdictOf(summing(`${busy} malloc(9);`))]).toEqual([
      'passed',
      'leaked',
    ]);
  });

  test.each(['gcc', 'clang'])('a total that is never set fails with %s, and is named', async (CC) => {
    const { score, findings } = await mark(course(ONE_PART, [ONE_CASE]), summing('', 'int total;'), CC);
    expect([score, findings]).toMatchObject([
      0,
      [{ fault: 'unset-variable', message: expect.stringContaining('total is used before') }],
    ]);
  });

  test('right recursion 100,000 deep passes, and endless recursion is named', async () => {
    const home = course(ONE_PART, ['name: deep, stdin: "100000", stdout: "100000"']);
    const recursing = (base) => `#include <stdio.h>
void add(int *to, int amount) { *to += amount; }
int depth(int n) { int a = 0, b = 0, c = 0; if (${base}) return 0; add(&a, 1); add(&b, a); add(&c, b); return c + depth(n - 1); }
int main(void) { int n; scanf("%d", &n); printf("%d\\n", depth(n)); }
`;
    expect((await mark(home, recursing('n == 0'))).score).toBe(10);
    expect(await mark(home, recursing('n > 200000'))).toMatchObject({
      score: 0,
      findings: [{ fault: 'stack-overflow' }],
    });
  });
});

test("a file that needs its own header is told that the starter's was used", async () => {
  const alone = file('0x800.c', read(join(PROGRAMS, '0x800/real/edited-header/0x800.c')));
  expect((await grade(alone)).findings[0].hint).toMatch(/no 0x800\.h with your file, so the starter's was used/);
});

test('a case says whose slip it got round, and that is never a part with full marks', async () => {
  const { cases, methodNotes } = await grade(handIn(beginner('strlen-no-plus-one')), { parts: ['0', '1', '4'] });
  const named = cases.filter(({ part }) => part !== '1').flatMap(({ gotRound }) => gotRound?.parts ?? []);
  expect([[...new Set(named)], methodNotes[0]]).toEqual([
    ['1'],
    expect.stringMatching(/^Because of a mistake in part 1, /),
  ]);
});
