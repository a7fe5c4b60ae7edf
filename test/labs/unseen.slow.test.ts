import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { render } from '../../src/index.js';
import { edited, file, folder, lineOf, marksOf, read, run, runJson } from '../helpers.js';
import { cMain, mark, storeIn } from './lab.js';
import { referenceText, tickets, WEAK_CASES } from './tickets.js';

const RIGHT = referenceText('tickets.c');
const TABLE = cMain(
  'puts(getchar() == \'1\' ? "10\\n1 rider, total 10, dearest 10" : "7\\n9\\n2 riders, total 16, dearest 9");',
);
const NO_CHILDREN = edited(RIGHT, 'if (age < 5) return 0;', 'if (age < 18) return fare;');

test('with only a reference, audit lists what the cases miss, and passes cases that miss nothing', async () => {
  const weak = await run(['audit', '-a', tickets('tickets.c', { inputs: null })]);
  expect([weak.exitCode, weak.stdout]).toEqual([1, expect.stringContaining(`tickets.c:${lineOf(RIGHT, 'age < 5')}: `)]);

  const text = cMain('int a, b;\nif (scanf("%d %d", &a, &b) != 2) return 1;\nprintf("%d", a > b ? a : b);');
  const cases = ['{ name: first, stdin: 7 3 }', '{ name: second, stdin: -4 8 }'];
  const { exitCode, stdout } = await run(['audit', '-v', '-a', tickets('max.c', { text, cases, inputs: null })]);
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/no input was found to show:[\s\S]*`a >= b`/)]);
});

test('audit refuses a case that the reference does not pass', async () => {
  const home = tickets('tickets.py', { inputs: null, cases: ['{ name: stale, stdin: "0\\n", stdout: old }'] });
  expect(await run(['audit', '-a', home])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('does not pass the case "stale"'),
  });
});

describe('with a generator', async () => {
  const home = tickets('tickets.c');
  await storeIn(home);

  test('a table of answers is flagged with an input, and keeps its mark; a right program is not', async () => {
    const { score, flags, unseen } = await mark(home, 'a.c', TABLE);
    expect([score, flags]).toEqual([10, [expect.stringContaining(unseen.input)]]);
    for (const name of ['tickets.c', 'tickets.py'])
      expect(await mark(home, name, referenceText(name))).toMatchObject({ score: 10, flags: undefined });
  });

  test('fuzz finds a smallest failing input, and saves it as a case', async () => {
    const [source, saved] = [file('a.c', NO_CHILDREN), join(folder(), 'mine.yaml')];
    const { stdout, exitCode } = await run(['fuzz', source, '-a', home, '--seed', '1', '-f', 'json', '--save', saved]);
    expect([exitCode, JSON.parse(stdout).findings[0].example.input]).toEqual([
      1,
      expect.stringMatching(/^1\n\d+ \d\n$/),
    ]);
    expect((await runJson([source, '--cases', saved])).score).toBe(0);
    expect((await run(['fuzz', file('a.c', RIGHT), '-a', home, '--runs', '25'])).exitCode).toBe(0);
  });

  test('the class tests the suite, and one command adds the cases that it lacks', async () => {
    const own = tickets('tickets.c');
    const [submissions, out] = [folder({ 'ada/a.c': RIGHT, 'bea/a.c': TABLE, 'cy/a.c': NO_CHILDREN }), folder()];
    const marking = () => run(['mark', submissions, '-a', own, '--out', out, '--no-similarity']);
    expect((await marking()).stdout.replaceAll('\n', ' ')).toMatch(
      /2 students with full marks fail.*grade generate .* --from/,
    );
    expect(Object.values(marksOf(out)).map(({ final, status }) => [final, status === 'ok'])).toEqual([
      ['10', true],
      ['10', false],
      ['10', false],
    ]);
    expect((await run(['generate', own, '--from', out])).stdout).toContain('added 1 case, to catch 2 students');
    await marking();
    expect(Object.values(marksOf(out)).map(({ final }) => final)).toEqual(['10', '6.67', '6.67']);
  });

  test('a handout holds no generator, and marks without one', async () => {
    const cwd = folder({ 'a.c': TABLE });
    await run(['init', '-a', home], { cwd });
    expect(() => read(cwd, '.grade/assignment/inputs.py')).toThrow();
    expect((await runJson(['a.c'], { cwd })).score).toBe(10);
  });
});

test('a report shows a small generated input in place of a long case, and never a hidden one', async () => {
  const long = `{ name: long, hidden: true, stdin: "9\\n${'77 31337\\n'.repeat(8)}4 31337\\n" }`;
  const result = await mark(tickets('tickets.c', { cases: [...WEAK_CASES, long] }), 'a.c', NO_CHILDREN);
  expect(result.findings[0].example.input).toMatch(/^1\n\d+ \d\n$/);
  expect(render(result, 'json')).not.toContain('31337');
});

test.each([
  ['prints a call that cannot be made', 'print("price(1, fare=2)")', /must be plain values/],
  ['crashes', 'print(1 / 0)', /generator inputs.py is at fault.*ZeroDivisionError/],
  [
    'ignores its seed',
    'import os\nprint(1, os.urandom(1)[0], int.from_bytes(os.urandom(3), "big"))',
    /Seed its random numbers/,
  ],
])("a generator that %s is the teacher's error, and costs no student a mark", async (_, inputs, cause) => {
  const home = tickets('tickets.c', { inputs });
  expect(await run(['generate', home])).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(cause) });
  expect((await mark(home, 'a.c', RIGHT)).score).toBe(10);
});
