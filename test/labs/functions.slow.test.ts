import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { render } from '../../src/index.js';
import { compile, edited, file, folder, lineOf, read, run, runJson, verdicts } from '../helpers.js';
import { lab, mark, scoreOf, storeIn } from './lab.js';

const C = `#include <stdio.h>
#include <string.h>
int count_vowels(const char *text) {
    int count = 0;
    for (int i = 0; text[i] != 0; i++) {
        if (strchr("aeiouAEIOU", text[i])) count++;
    }
    return count;
}
void reverse(int items[], int n) {
    for (int i = 0; i < n / 2; i++) {
        int kept = items[i];
        items[i] = items[n - 1 - i];
        items[n - 1 - i] = kept;
    }
}
double half(double x) { return x / 2; }
const char *sign(long n) { return n < 0 ? "minus" : "1"; }
static void stars(int n, char mark) { while (n-- > 0) putchar(mark); }
`;
const PYTHON = `def count_vowels(text):
    return sum(letter in "aeiou" for letter in text.lower())
def reverse(items, n):
    items.reverse()
def half(x):
    return x / 2
def sign(n):
    return "minus" if n < 0 else "1"
def stars(n, mark):
    print(mark * n)
`;
const CALLS = [
  'count_vowels("APPLE")',
  'reverse([1, 2, 3], 3)',
  'half(0.1)',
  'sign(-5000000000)',
  'sign(1)',
  "stars(3, '*')",
];

describe('a lab of functions', async () => {
  const cases = [...CALLS.map((call) => `call: ${call}`), `{ hidden: true, call: 'count_vowels("xyzzy")' }`];
  const home = lab({ rules: 'reference: solution.c', cases, files: { 'solution.c': C } });
  await storeIn(home);

  test('expect stores what each returns, changes and prints', async () => {
    expect(parse(read(home, 'cases.yaml')).cases.map(({ call, ...stored }) => stored)).toEqual([
      { returns: 2 },
      { changes: { 1: '[3, 2, 1]' } },
      { returns: '0.05' },
      { returns: 'minus' },
      { returns: '"1"' },
      { stdout: '***' },
      { hidden: true, returns: 0 },
    ]);
    expect((await run(['expect', '--check', `${home}/cases.yaml`])).exitCode).toBe(0);
  });

  test.each([
    ['with no main', 'lab.c', C],
    ['with a main of its own', 'lab.c', `${C}int main(void) { puts("mine"); return getchar(); }`],
    ['in Python', 'lab.py', PYTHON],
    ['in Python, with trials at the top level', 'lab.py', `${PYTHON}print(count_vowels(input("Word? ")))\n`],
  ])('a right answer %s gets full marks, and no note', async (_, name, source) => {
    expect(await mark(home, name, source)).toMatchObject({ score: 10, notes: [] });
  });

  test('a wrong value is told in one sentence, with a command that shows it again', async () => {
    const cwd = folder({ 'lab.c': `${edited(C, 'aeiouAEIOU', 'aeiouA')}int main(void) { return 0; }` });
    const result = await runJson(['lab.c', '-a', home], { cwd });
    const [{ message, example }] = result.findings;
    expect(message).toContain('count_vowels("APPLE") returned 1; it should return 2');
    expect(render(result, 'json')).not.toContain('xyzzy');
    expect(example.command).toBe(`grade --case 'count_vowels("APPLE")' lab.c --assignment ${home}/assignment.yaml`);
    expect(verdicts(await runJson(['--case', 'count_vowels("APPLE")', 'lab.c', '-a', home], { cwd }))).toEqual([
      'failed',
    ]);
    const asPrinted = `Part ${result.cases[0].part}, ${result.cases[0].name}`;
    expect((await runJson(['--case', asPrinted, 'lab.c', '-a', home], { cwd })).cases).toHaveLength(1);
  });

  test.each([
    ['lab.c', C, 'i < n / 2', 'i < n', 'After reverse([1, 2, 3], 3), argument 1 is [1, 2, 3]; it should be [3, 2, 1].'],
    ['lab.c', C, 'double half', 'double halve', 'finds no function called half.'],
    ['lab.c', C, 'double x) {', 'double x, int y) {', 'half has 2 parameters, but half(0.1) gives it 1 value.'],
    ['lab.c', C, 'n-- > 0', 'n-- > 1', "The output of stars(3, '*') stops too soon"],
    ['lab.py', PYTHON, 'return x / 2', 'print(x / 2)', 'half(0.1) returned None; it should return 0.05.'],
    ['lab.py', PYTHON, 'else "1"', 'else 1', 'sign(1) returned 1; it should return "1".'],
    ['lab.py', PYTHON, 'half(x)', 'half()', 'half has 0 parameters'],
    ['lab.py', PYTHON, 'x / 2', 'x / 0', 'lab.py:6 in half'],
  ])('in %s, one mistake costs one case (%#)', async (name, source, from, to, message) => {
    const { score, findings } = await mark(home, name, edited(source, from, to));
    expect([score, findings.map((one) => one.message)]).toEqual([8.57, [expect.stringContaining(message)]]);
  });

  test('a step past the end of an array is found at its line, and a compile error is only theirs', async () => {
    const overflows = edited(C, 'items[i] = items[n - 1 - i]', 'items[i] = items[n - i]');
    const [found] = (await mark(home, 'lab.c', overflows)).findings;
    expect([found.fault, found.locations[0].line]).toEqual(['buffer-overflow', lineOf(overflows, 'items[n - i]')]);
    const [unbuilt] = (await mark(home, 'lab.c', edited(C, 'double x', 'real x'))).findings;
    expect([unbuilt.log.includes('grade'), unbuilt.log]).toEqual([false, expect.stringContaining('real')]);
  });

  test('an executable is refused, and a handout marks with no reference', async () => {
    expect((await run([compile('int main(void) {}'), '-a', home])).stderr).toContain('needs your source file');
    const cwd = folder({ 'lab.py': PYTHON });
    await run(['init', '-a', home], { cwd });
    expect((await runJson(['lab.py'], { cwd })).score).toBe(10);
  });
});

test("values may be written by hand, in Python's way or in YAML's", async () => {
  const cases = [
    `{ call: 'tally("aba")', returns: { b: 1, a: 2 } }`,
    `{ call: 'split("a b")', returns: [a, b] }`,
    `{ call: 'third(1)', returns: 0.3333333 }`,
    `{ call: 'is_odd(3)', returns: true }`,
  ];
  const source =
    'def tally(s): return {c: s.count(c) for c in s}\ndef split(s): return s.split()\ndef third(x): return x / 3\ndef is_odd(n): return n % 2 == 1\n';
  expect(await scoreOf(lab({ cases }), 'a.py', source)).toBe(10);
});

describe("a teacher's driver", () => {
  const HEADER = 'struct node { int value; struct node *next; };\nint length(struct node *head);\n';
  const LENGTH = '#include "list.h"\nint length(struct node *head) { return head ? 1 + length(head->next) : 0; }\n';
  const DRIVER =
    '#include <stdio.h>\n#include "list.h"\nint main(void) { struct node b = {2, 0}, a = {1, &b}; printf("%d\\n", length(&a)); }\n';

  test.each([
    ['is linked with', DRIVER],
    ['includes', edited(DRIVER, 'list.h', 'solution.c')],
  ])("%s the student's C, whatever main that has", async (_, driver) => {
    const files = { 'list.h': HEADER, 'solution.c': LENGTH, 'driver.c': driver };
    const home = lab({
      rules: 'reference: solution.c, driver: driver.c, provided: [list.h]',
      cases: ['name: two'],
      files,
    });
    expect(await scoreOf(home, 'mine.c', `${LENGTH}int main(void) { return 1; }\n`)).toBe(10);
    const { score, findings } = await mark(home, 'mine.c', edited(LENGTH, ': 0', ': 1'));
    expect([score, findings[0].example.command]).toEqual([0, expect.stringMatching(/^grade --case two /)]);
  });

  test("imports the student's Python by the lab's name for it, and goes into a handout", async () => {
    const stack = 'class Stack:\n    def size(self): return 0\n';
    const files = { 'stack.py': stack, 'driver.py': 'from stack import Stack\nprint(Stack().size())\n' };
    const home = lab({ rules: 'reference: stack.py, driver: driver.py', cases: ['name: empty'], files });
    const cwd = folder({ 'stack (1).py': stack });
    await run(['init', '-a', home], { cwd });
    expect((await runJson(['stack (1).py'], { cwd })).score).toBe(10);
  });
});

test.each([
  ['call: f(g(1))', 'values in brackets'],
  ['{ name: a, returns: 1 }', 'calls a function'],
  ['{ call: f(1), changes: { 2: 1 } }', 'no argument 2'],
  ['call: f(1)', 'there is no reference'],
])('the case %s is refused at its place', async (written, cause) => {
  const { stderr } = await run([file('a.py', 'def f(x): pass'), '-a', lab({ cases: [written] })]);
  expect([stderr, stderr]).toEqual([expect.stringContaining(cause), expect.stringMatching(/\.yaml:\d+:\d+/)]);
});
