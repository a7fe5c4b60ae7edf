// Programs whose symptom points away from their mistake.
import { readdirSync } from 'node:fs';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { grade, render } from '../../src/index.js';
import { beginner, edited, file, folder, handIn, lineOf, read, run, runJson } from '../helpers.js';

const OUR_WORDS = /\b(slips?|mend(s|ed)?|leads?|frames?|stand-ins?|allocator|failing tries|oracle|mutation|twins?)\b/i;

/** The one finding, whose report has none of our own words. */
function onlyFinding(result) {
  expect(render(result, 'text')).not.toMatch(OUR_WORDS);
  expect(result.findings).toHaveLength(1);
  return result.findings[0];
}

describe('in a game', () => {
  const findingOf = async (source, part) => onlyFinding(await grade(handIn(source), { parts: [part] }));

  test('a restart that falls into undo is told as that, with its warning', async () => {
    const { message, warnings } = await findingOf(beginner('restart-falls-into-undo'), '3');
    expect([message, warnings]).toMatchObject([
      expect.stringContaining('also runs the next case'),
      [{ message: expect.stringContaining('fall through') }],
    ]);
  });

  test('a tile that is written in decimal has not vanished', async () => {
    const source = beginner('sprintf-decimal');
    // 0x400 in decimal does not fit its memory either.
    expect((await grade(handIn(source), { parts: ['2'] })).findings).toMatchObject([
      { fault: 'buffer-overflow', locations: [{ line: lineOf(source, '"0x%d"') }] },
      { message: expect.stringContaining('puts the string "0x16" in a cell'), functions: ['moveLeft'] },
    ]);
  });

  test('a history that grows by the size of a pointer is too small', async () => {
    const keeps = `typedef struct { char *cells[16]; } State;
    static State *all; static int count;
    all = realloc(all, (count + 1) * sizeof(State *));
    State state = {{0}};
    all[count++] = state;`;
    const opening = 'struct node *push(struct node *top, Board saved) {\n';
    const source = edited(beginner(), opening, `${opening}${keeps}\n`);
    expect(await findingOf(source, '4')).toMatchObject({
      hint: expect.stringContaining('how many bytes'),
      locations: [{ line: lineOf(source, 'sizeof(State *)'), message: expect.stringContaining('too small') }],
    });
  });

  test('a flag that is never set is named at its declaration', async () => {
    const source = beginner('uninit-flag');
    expect(await findingOf(source, '2')).toMatchObject({
      message: expect.stringMatching(/^The variable flag is used before/),
      locations: [{ line: lineOf(source, 'int flag;'), function: 'moveLeft' }],
    });
  });

  test('a shallow copy leads to the assignment that shares the string', async () => {
    const source = beginner('undo-shallow-copy');
    expect((await findingOf(source, '4')).locations).toMatchObject([
      { line: lineOf(source, 'copy[i][j] = board[i][j]'), message: expect.stringContaining('the same string') },
    ]);
  });

  test('each unwritten part is one sentence and a place to start', async () => {
    const source = beginner('parts-0-1-only');
    const result = await grade(handIn(source));
    expect(result.findings.map(({ message, example, locations }) => [message, example, locations[0].line])).toEqual([
      ['Part 2 (Moves) is not written yet.', undefined, lineOf(source, 'int moveUp(Board board) {')],
      ['Part 3 (Restart) is not written yet.', undefined, lineOf(source, '// Part 3: start')],
      ['Part 4 (Undo) is not written yet.', undefined, lineOf(source, '// Part 4: take')],
    ]);
    for (const { part, explains } of result.findings)
      expect(explains).toBeLessThanOrEqual(result.cases.filter((one) => one.part === part).length);
    expect(render(result, 'text')).toMatch(/^Do this first:\n1\. Part 2/);
  });

  test('a restart that is not written is not told as an exit or a missing board', async () => {
    const source = beginner().replace(/ {8}case 'r':[\s\S]*?(?= {8}case 'u':)/, '');
    const cases = file(
      'cases.yaml',
      'part: 3\ncases:\n  - { name: twice, populate: "0000000000000001", keys: wrywwry }\n',
    );
    expect(onlyFinding(await grade(handIn(source), { cases })).message).toMatch(
      /^Restart does nothing\. A restart should give the first board again.*yours changes nothing/,
    );
  });

  test('a program that opens a window is told that text is wanted', async () => {
    const source =
      'public class Game { public static void main(String[] args) { new javax.swing.JFrame().setVisible(true); } }';
    const cases = file('cases.yaml', 'part: 0\ncases:\n  - { name: starts, size: 3x3 }\n');
    const result = await grade(file('Game.java', source), { assignment: '2048-nxm', cases });
    expect([onlyFinding(result).fault, result.notes]).toEqual(['opens-window', []]);
  });

  test('the same file gets the same findings on one processor and on many', async () => {
    const path = handIn(beginner('down-misses-row0'));
    const [alone, ...crowded] = [
      await runJson([path, '--part', '2', '--jobs', '1']),
      ...(await Promise.all([1, 2].map(() => runJson([path, '--part', '2', '--jobs', '8'])))),
    ].map(({ findings }) => findings);
    expect(alone[0].locations).toHaveLength(1);
    expect(crowded).toEqual([alone, alone]);
  });

  test("a student's folder has the rules' values, and none of their names", async () => {
    const kit = folder();
    await run(['init', kit]);
    expect(readdirSync(kit).filter((name) => read(kit, name).includes('RULE_'))).toEqual([]);
    expect(read(kit, '0x800.c')).toContain('argv[1]');
  });
});

describe("with a teacher's program", () => {
  const MEAN = `#include <stdio.h>
int main(void) {
    double a, b, mean;
    scanf("%lf %lf", &a, &b);
    mean = (a + b) / 2;
    printf("The\\n");
    printf("mean\\n");
    printf("is\\n");
    printf("%.3f\\n", mean);
    return 0;
}
`;
  const course = (settings = '', check = '', files = {}) =>
    folder({
      'assignment.yaml': `version: 1\nname: mean\nrules: { engine: program, reference: reference.c }\nparts: [{ id: 1, title: Mean, marks: 9 }]\n${settings}`,
      'cases.yaml': `part: 1\ncases:\n${[
        ['2 4', '3.000'],
        ['1 2', '1.500'],
        ['0 0', '0.000'],
      ]
        .map(
          ([input, mean]) =>
            `  - { name: "${input}", stdin: "${input}\\n", stdout: "The\\nmean\\nis\\n${mean}\\n"${check} }\n`,
        )
        .join('')}`,
      'reference.c': MEAN,
      ...files,
    });
  const assignment = course();
  const resultOf = (name, source, options) => grade(file(name, source), { assignment, ...options });

  test('a wrong value gets the line that makes it, and its command can be pasted', async () => {
    const source = edited(MEAN, '(a + b) / 2', 'a + b / 2');
    const cwd = folder({ 'my mean.c': source });
    const { locations, example } = onlyFinding(await runJson(['my mean.c', '--assignment', assignment], { cwd }));
    expect(locations[0]).toMatchObject({
      line: lineOf(source, 'mean ='),
      basis: 'repair',
    });
    expect((await execa('sh', ['-c', example.command], { cwd })).stdout).toMatch(/^The\nmean\nis\n[24]\.000$/);
  });

  test('a scanf with no & needs an address', async () => {
    const source = edited(
      edited(MEAN, 'double a, b', 'int n = 0; double a, b'),
      'mean = (',
      'scanf("%d", n); mean = (',
    );
    const { hint, locations } = onlyFinding(await resultOf('mean.c', edited(source, '"%lf %lf", &a, &b', '"%lf", &a')));
    expect([hint, locations]).toMatchObject([
      expect.not.stringContaining('NULL'),
      [{ line: lineOf(source, 'scanf("%d", n)'), message: expect.stringContaining('needs an address') }],
    ]);
  });

  test('-0.000 differs in its sign', async () => {
    const { fault, hint } = onlyFinding(await resultOf('mean.c', edited(MEAN, '(a + b) / 2', '-(0 - a - b) / 2')));
    expect([fault, hint]).toEqual(['zero-sign', expect.not.stringContaining('digits')]);
  });

  test.each([
    ['mean.py', 'words = input().split()\nprint(words[2])\n', 'uncaught-error', 'IndexError'],
    ['mean.py', 'a = 1\nif a == 1\n    print(a)\n', 'syntax-error', 'SyntaxError'],
    [
      'Mean.java',
      'public class Mean {\n  public static void main(String[] args) { System.out.println(args[2]); }\n}\n',
      'uncaught-error',
      'ArrayIndexOutOfBoundsException',
    ],
  ])('%s: an error is told once, with its line', async (name, source, fault, error) => {
    const result = await resultOf(name, source);
    expect(onlyFinding(result)).toMatchObject({ fault, locations: [{ line: 2, basis: 'seen' }] });
    expect([render(result, 'text').split(error).length - 1, result.notes]).toEqual([1, []]);
  });

  test('the hint for a leaked list is not about a table', async () => {
    const keeps =
      'struct node { struct node *next; } *head = calloc(1, sizeof *head); head->next = calloc(1, sizeof *head); free(head);';
    const source = `#include <stdlib.h>\n${edited(MEAN, 'return 0;', `${keeps}\nreturn 0;`)}`;
    const { fault, hint } = onlyFinding(await resultOf('mean.c', source, { assignment: course('', ', check: leaks') }));
    expect([fault, hint]).toEqual(['memory-leak', expect.not.stringMatching(/row|table/)]);
  });

  test("a main that is left beside the teacher's is named", async () => {
    const builds = `builds:
  - { source: mean.c, always_add: [driver.c], command: ["{cc}", -o, program, "{sources}", driver.c], run: ["{folder}/program"] }\n`;
    const withDriver = course(builds, '', { 'driver.c': 'int main(void) { return 0; }\n' });
    expect(onlyFinding(await resultOf('mean.c', MEAN, { assignment: withDriver }))).toMatchObject({
      fault: 'build-failed',
      hint: expect.stringMatching(/main/),
      log: expect.stringContaining('multiple definition'),
    });
  });
});

test('a missing ; is not put down to a header that was left out', async () => {
  const source = edited(beginner(), 'int movedLeft = FALSE;', 'int movedLeft = FALSE');
  const { findings, warnings } = await grade(handIn(source), { parts: ['0'] });
  expect([findings[0].hint, warnings]).toEqual([expect.stringMatching(/^The compiler expected a ;(?!.*0x800\.h)/), []]);
});
