import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { grade, render } from '../../src/index.js';
import { toAnnotations } from '../../src/report/github.js';
import { beginner, edited, file, folder, KIT, lineOf, ROOT, read, runJson, SMALL_SUITE } from '../helpers.js';

const cases = file('cases.yaml', SMALL_SUITE);
const mark = (source, options) => grade(file('0x800.c', source), options);
const inMoveLeft = (code) => edited(beginner(), 'int movedLeft = FALSE;', `int movedLeft = FALSE;\n${code}`);

test('a wrong bound is the one lead in every format, with its code and without its fix', async () => {
  const source = beginner('down-loop-gt-zero');
  const line = lineOf(source, 'row > 0');
  const result = await mark(source, { parts: ['2'] });
  expect(result.findings[0].locations).toEqual([
    {
      file: expect.stringMatching(/0x800\.c$/),
      line,
      function: 'moveDown',
      basis: 'repair',
      message: 'The mistake is in this condition, or in the code that it controls.',
      evidence: expect.stringContaining(`put ${result.findings[0].explains} cases right`),
    },
  ]);
  expect(render(result, 'text')).not.toContain('On a copy');
  expect(render(result, 'text', { verbose: true })).toContain('On a copy');
  for (const format of ['text', 'markdown', 'junit', 'gradescope', 'html'])
    expect(render(result, format)).toMatch(
      new RegExp(`Where to look.*0x800\\.c:${line} in moveDown.*for \\(int row = SIZE - 2`, 's'),
    );
  expect(JSON.stringify(result)).not.toContain('row >= 0');
  expect(JSON.stringify(result.cases)).not.toMatch(/should give (\([^)]*\)); yours gives \1/);
  expect(toAnnotations(result)).toMatch(new RegExp(`^::error file=\\S+0x800\\.c,line=${line},.*did not move`));
});

test('an unwritten part starts at its function', async () => {
  expect((await grade(join(KIT, '0x800.c'), { cases })).findings[0].locations[0].function).toBe('newBoard');
});

test('a memory finding tells the allocation, its size, the free and the access, and leads to the free', async () => {
  const source = inMoveLeft('char *kept = malloc(7);\nfree(kept);\nkept[1] = 0;');
  const [{ message, locations }] = (await mark(source, { cases, parts: ['2'] })).findings;
  const [allocation, free, access] = ['malloc(7)', 'free(kept)', 'kept[1]'].map((text) => lineOf(source, text));
  expect(message).toMatch(new RegExp(`:${access} .*7 bytes.*:${allocation} .*freed at 0x800.c:${free} `));
  expect(locations).toMatchObject([{ line: free }]);
});

test('a crash with no report is placed, and a slip in a second file is found there', async () => {
  const source = inMoveLeft('extern int share(int);\nshare(board[0][0] == NULL);');
  const path = folder({
    '0x800.c': source,
    'share.c': 'int share(int among) {\n  int all = 8;\n  return all / among;\n}\n',
  });
  const [finding] = (await grade(path, { cases, parts: ['2'] })).findings;
  expect(finding.hint).toContain('right side can be 0');
  expect(finding.locations).toContainEqual(
    expect.objectContaining({ file: join(path, 'share.c'), line: 3, function: 'share' }),
  );
});

test('macros, odd declarations and code that does not parse still leave leads', async () => {
  const odd = `#define SWAP(a, b) { int t = a; a = b; b = t; }\n#define BEGIN {\nstatic int odd(void) BEGIN return 1; }\n`;
  const source = edited(
    beginner('down-loop-gt-zero'),
    'int movedDown = FALSE;',
    `int movedDown = FALSE, x = 1, y = odd();
    static const int table[SIZE] = {1, 2}; double half = 1.0 / x; char *text = "a" "b"; SWAP(x, y);
    switch (x) { case 1: x = sizeof table + (int)half; default: goto on; } on: text += x - x;`,
  ).replace('struct node {', `${odd}struct node {`);
  const [finding] = (await mark(source, { parts: ['2'] })).findings;
  expect(finding.locations[0]).toMatchObject({
    line: lineOf(source, 'row > 0'),
    evidence: expect.stringContaining('small change'),
  });
});

describe.each(['gcc', 'clang'])('with %s', (CC) => {
  const marked = (source, ...args) => runJson([file('0x800.c', source), ...args], { env: { CC } });

  test('a warning costs no mark, and noise is left out', async () => {
    const source = `${inMoveLeft('int spare;')}\nint noisy(int unused, unsigned size) { return -1 < size; }\n`;
    expect(await marked(source, '--cases', cases)).toMatchObject({
      score: 75,
      warnings: [{ line: lineOf(source, 'int spare'), message: expect.stringContaining("unused variable 'spare'") }],
    });
  });

  test('a warning that bears on a finding is shown with it, and once', async () => {
    const source = edited(beginner('populate-assign-in-if'), 'int movedUp', 'int spare, movedUp');
    const result = await marked(source, '--part', '1');
    const line = lineOf(source, "c = 'A'");
    expect(result.findings).toMatchObject([{ locations: [{ line }], warnings: [{ line }] }]);
    expect(render(result, 'text').match(/\[-W[\w-]+\]/g)).toEqual(['[-Wparentheses]', '[-Wunused-variable]']);
    expect(toAnnotations(result)).toMatch(/^::warning file=.*spare/m);
  });

  test.each([
    ['#include <conio.h>', /conio\.h exists only on Windows/],
    ['int\u00a0spare\u200b = \u201c1\u201d;', /character/],
    ['void remove(int cell) {}', /C library already has something called remove/],
    ['int y1;', /C library already has something called y1/],
    ['int slide(void); int call(void) { return slide(); }', /slide is called, but is not written/],
  ])('%s gets a plain hint', async (code, hint) => {
    const [finding] = (await marked(`${beginner()}\n${code}\n`, '--cases', cases)).findings;
    expect(finding).toMatchObject({ fault: 'build-failed', hint: expect.stringMatching(hint) });
  });
});

test('a no-break space is named', async () => {
  const [finding] = (await mark(inMoveLeft('\u00a0\u00a0int spare;'), { cases })).findings;
  expect([finding.hint, finding.locations[0].function]).toEqual([
    expect.stringContaining('no-break space'),
    'moveLeft',
  ]);
});

test('a line that is compiled out is no lead', async () => {
  const source = edited(read(ROOT, 'scripts/sample/0x800.c'), 'free(board[row]);', '#if 0\nfree(board[row]);\n#endif');
  const { findings } = await mark(source, { parts: ['0'] });
  const lines = findings.flatMap(({ locations = [] }) => locations.map(({ line }) => line));
  // The line before is the end of the loop, after which the free belongs.
  expect(lines).toEqual([lineOf(source, '#if 0') - 1]);
});
