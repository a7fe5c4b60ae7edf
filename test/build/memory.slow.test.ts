import { describe, expect, test } from 'vitest';
import { grade } from '../../src/index.js';
import {
  compileWithKit,
  edited,
  faults,
  file,
  folder,
  KIT,
  lineOf,
  lostParts,
  read,
  run,
  runJson,
  SMALL_SUITE,
  sourceOf,
  verdicts,
} from '../helpers.js';

const cases = file('cases.yaml', SMALL_SUITE);
const right = sourceOf('right.c');
const inMoveLeft = (code) => edited(right, 'int moveLeft(Board board) {', `int moveLeft(Board board) { ${code}`);

describe.each(['gcc', 'clang'])('with %s', (CC) => {
  const mark = (source, ...args) => runJson([file('0x800.c', source), ...args], { env: { CC } });

  test('old-style code builds and passes', async () => {
    expect((await mark(sourceOf('real/old-style.c'), '--cases', cases)).score).toBe(75);
  });

  test('a use after free in restart is explained, and costs part 3 alone', async () => {
    const result = await mark(sourceOf('real/restart-drops-board.c'));
    expect(lostParts(result)).toEqual(['3']);
    expect(result.findings[0].message).toMatch(
      /^Use after free.*\(\d+ bytes\) was allocated at 0x800\.c:\d+ in newBoard.* freed at 0x800\.c:\d+ in freeBoard/,
    );
  });

  test.each([
    ['char *text = malloc(4); strcpy(text, "0x800");', 'buffer-overflow'],
    ['int cells[2][2], i = 2; cells[0][i] = 1;', 'buffer-overflow'],
    ['char *text = NULL; text[0] = 1;', 'null-pointer'],
    ['char *text = "0x2"; free(text);', 'invalid-free'],
  ])('%s fails its case, with the line', async (code, fault) => {
    const source = inMoveLeft(code);
    const result = await mark(source, '--cases', cases, '--part', '2');
    expect([verdicts(result), faults(result)]).toEqual([['memory-error', 'memory-error'], [fault]]);
    expect(result.findings[0].locations[0].line).toBe(lineOf(source, code));
  });

  test('a leak in freeBoard costs part 0', async () => {
    expect(await mark(sourceOf('real/frees-first-row.c'), '--part', '0')).toMatchObject({
      score: 7,
      findings: [{ fault: 'memory-leak' }],
    });
  });

  test("a failed build is a 0 with the compiler's first errors", async () => {
    const { exitCode, stdout } = await run([file('0x800.c', 'int main(void) {\n  return nothing;\n}\n')], {
      env: { CC },
    });
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/0x800\.c:2:\d+: error: .*nothing[\s\S]*0\/75/);
  });
});

describe('ready-made executables', () => {
  const leaky = sourceOf('real/frees-first-row.c');
  const partZero = (program, GRADE_LEAK_CHECKER) => runJson([program, '--part', '0'], { env: { GRADE_LEAK_CHECKER } });

  test.each([undefined, 'lsan', 'valgrind'])('are checked for leaks, with GRADE_LEAK_CHECKER %s', async (checker) => {
    expect((await partZero(compileWithKit(leaky), checker)).score).toBe(7);
    expect(verdicts(await partZero(compileWithKit(right), checker))).toEqual(Array(6).fill('passed'));
  });

  test('use their own sanitizer, whose exit code fails no other case', async () => {
    const result = await runJson([compileWithKit(leaky, '-fsanitize=address')], {
      env: { GRADE_LEAK_CHECKER: 'valgrind' },
    });
    expect(result.score).toBe(72);
  });

  test('count neither way with no checker, or when linked statically', async () => {
    const unchecked = await partZero(compileWithKit(leaky), 'none');
    expect(unchecked).toMatchObject({
      score: 10,
      memoryUnchecked: true,
      notes: [expect.stringContaining('turns the leak checker off')],
    });
    expect(await partZero(compileWithKit(leaky, '-static'))).toMatchObject({
      memoryUnchecked: false,
      notes: [expect.stringContaining('statically')],
    });
  });
});

test('a leak during play is only a note', async () => {
  const result = await grade(file('0x800.c', inMoveLeft('char *lost = malloc(99); lost = NULL;')), { cases });
  expect(result).toMatchObject({
    score: 75,
    notes: [expect.stringMatching(/^Memory leak.*moveLeft\. This costs no marks/)],
  });
});

describe('building', () => {
  test("forces text mode and quiet, whatever the student's header says", async () => {
    const source = inMoveLeft('if (!TEXT_ONLY || DEBUG) puts("left");');
    const header = edited(read(KIT, '0x800.h'), 'DEBUG 0', 'DEBUG 1');
    expect((await grade(folder({ '0X800.C': source, '0x800.H': header }), { cases })).score).toBe(75);
  });

  test('copes with spaces, accents, CRLF, a BOM, clutter and a second source file', async () => {
    const path = folder({
      'my wörk/0x800.c': `\uFEFF${inMoveLeft('extern void helper(void); helper();').replaceAll('\n', '\r\n')}`,
      'my wörk/helper.c': 'void helper(void) {}',
      'my wörk/0x800.c~': 'junk',
      '__MACOSX/my wörk/._0x800.c': 'junk',
    });
    expect((await grade(path, { cases })).score).toBe(75);
  });

  test("a second download's header is used, even beside the first", async () => {
    const header = edited(read(KIT, '0x800.h'), '#define TRUE', '#define MINE 1\n#define TRUE');
    const path = folder({
      '0x800 (1).c': inMoveLeft('(void)MINE;'),
      '0x800 (1).h': header,
      '0x800.h': read(KIT, '0x800.h'),
    });
    expect([(await grade(`${path}/0x800 (1).c`, { cases })).score, (await grade(path, { cases })).score]).toEqual([
      75, 75,
    ]);
  });

  test('a byte order mark and one Latin-1 byte in a comment', async () => {
    expect(
      (await grade(file('0x800.c', Buffer.from(`\xef\xbb\xbf// caf\xe9\n${right}`, 'latin1')), { cases })).score,
    ).toBe(75);
  });

  test('the compiler cannot read files outside the submission', async () => {
    const secret = file('secret.h', 'the secret words');
    const result = await grade(file('0x800.c', `#include "${secret}"\n`), { cases });
    expect(result.findings[0].log).toContain('No such file');
    expect(JSON.stringify(result)).not.toContain('secret words');
  });

  test('the compiler is limited', async () => {
    const result = await grade(file('0x800.c', 'char big[100000000] = {1};\nint main(void) { return big[5]; }'), {
      cases,
    });
    expect([result.score, faults(result)]).toEqual([0, ['build-failed']]);
  });

  test("a missing compiler is the grader's error, not a 0", async () => {
    const { exitCode, stderr } = await run([file('0x800.c', right)], { env: { CC: 'no-such-compiler' } });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('needs a C compiler')]);
  });
});
