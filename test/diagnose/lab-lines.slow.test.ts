// In a teacher's lab, a line is named only where it was seen or a repair is proved.
import { describe, expect, test } from 'vitest';
import { grade, render } from '../../src/index.js';
import { edited, file, lineOf } from '../helpers.js';
import { cMain, lab, mark } from '../labs/lab.js';

const labOf = (name, solution, inputs) =>
  lab({
    rules: `reference: ${name}`,
    cases: inputs.map((stdin, at) => JSON.stringify({ name: `c${at}`, stdin })),
    files: { [name]: solution },
  });
const leadsOf = ({ locations = [] }) => locations.map(({ basis, line }) => [basis, line]);

const PARITY = cMain('int n;\nscanf("%d", &n);\nif (n % 2 == 0)\nprintf("It is even.");\nelse\nprintf("It is odd.");');
const SUMS = cMain(`int n, v[20], i, total = 0;
scanf("%d", &n);
for (i = 0; i < n; i++) scanf("%d", &v[i]);
for (int j = 0; j < n; j++) {
total += v[j];
printf("%d\\n", total);
}`);
const ROT13 = cMain(`char w[50];
scanf("%s", w);
for (int i = 0; w[i]; i++) w[i] = (w[i] - 'a' + 13) % 26 + 'a';
int at = 0;
while (w[at])
printf("%c", w[at++]);`);
const PROMPT = cMain('char c;\nprintf("Command: ");\nscanf(" %c", &c);\nprintf("\\nGame Over!\\n");');
const [NUMBERS, LISTS] = [
  ['1\n', '2\n', '3\n'],
  ['1\n5\n', '2\n5 6\n', '3\n5 6 7\n', '4\n5 6 7 8\n'],
];

describe.concurrent('in C', () => {
  test.each([
    ['a missing full stop', PARITY, NUMBERS, ['odd.', 'odd'], 'seen', 'odd'],
    ['a typing slip in a string', PARITY, NUMBERS, ['is odd', 'si odd'], 'seen', 'odd'],
    ['a size that is never read', SUMS, LISTS, ['scanf("%d", &n);', ''], 'seen', 'i < n'],
    [
      'a letter that does not wrap round',
      ROT13,
      ['n\n', 'b\n'],
      ["(w[i] - 'a' + 13) % 26 + 'a'", 'w[i] + 13'],
      'seen',
      '%c',
    ],
    ['a missing line end after a prompt', PROMPT, [''], ['\\nGame', 'Game'], 'seen', 'Game'],
    ['a loop that starts from 1', SUMS, LISTS, ['(i = 0', '(i = 1'], 'repair', '(i = 1'],
  ])('%s has one true line', async (_, solution, inputs, edit, basis, code) => {
    const source = edited(solution, ...edit);
    const result = await mark(labOf('a.c', solution, inputs), 'a.c', source);
    expect(result.findings.map(leadsOf)).toEqual([[[basis, lineOf(source, code)]]]);
    expect(render(result, 'text')).not.toMatch(/became|seems/);
  });

  test('only the cases that print nothing are said to', async () => {
    const { findings } = await mark(labOf('a.c', SUMS, LISTS), 'a.c', edited(SUMS, 'j < n', 'j < n - 1'));
    expect(findings).toMatchObject([{ message: 'The program prints nothing. This mistake makes 4 cases fail.' }]);
  });

  test('--exact speaks of no game', async () => {
    const options = { assignment: labOf('a.c', SUMS, LISTS), exact: true };
    const result = await grade(file('a.c', edited(SUMS, '%d\\n', '%d \\n')), options);
    expect(result.score).toBe(0);
    expect(render(result, 'text', { verbose: true })).not.toMatch(/tile|board/);
  });
});

/** Each prints the sum of 1 to n. */
const SCRIPTS = {
  'a.py':
    'n = int(input())\ntotal = 0\ni = 1\n\n\n\nwhile i <= n and i > -1e8:\n    total += i\n\n\n\n    i += 1\nprint(total)\n',
  'a.js':
    'const n = Number(require("fs").readFileSync(0, "utf8"));\nlet total = 0;\nlet i = 1;\n\n\n\nwhile (i <= n && i > -2e10) {\n  total += i;\n\n\n\n  i += 1;\n}\nconsole.log(total);\n',
  'A.java':
    'public class A {\npublic static void main(String[] args) {\nint n = new java.util.Scanner(System.in).nextInt();\nlong total = 0;\nlong i = 1;\n\n\n\nwhile (i <= n && i > -4e10) {\n  total += i;\n\n\n\n  i += 1;\n}\nSystem.out.println(total);\n}\n}\n',
};

describe.each(Object.entries(SCRIPTS))('in %s', (name, solution) => {
  test.each([
    ['a wrong value', 'total += i', 'total -= i'],
    ['an endless loop', 'i += 1', 'i -= 1'],
  ])('%s gets its line, and not its repair', async (_, right, wrong) => {
    const source = edited(solution, right, wrong);
    const result = await mark(labOf(name, solution, ['1\n', '3\n', '4\n', '10\n']), name, source);
    expect(leadsOf(result.findings[0])[0]).toEqual(['repair', lineOf(source, wrong)]);
    expect(JSON.stringify(result)).not.toContain(right);
  });
});

test.each([
  ['a.py', 'def twice(items):\n    result = items[0] + 2\n    return result\n'],
  ['a.js', 'function twice(items) {\n  const result = items[0] + 2;\n  return result;\n}\n'],
])('in %s, a function that returns a wrong value gets its line', async (name, source) => {
  const cases = [3, 7, 9].map((first) => `{ call: "twice([${first}, 1])", returns: "${2 * first}" }`);
  expect((await mark(lab({ cases }), name, source)).findings.map(leadsOf)).toEqual([[['repair', 2]]]);
});

test('a prompt in other words is not shown as the mistake', async () => {
  const solution = 'a = int(input("First: "))\nb = int(input("Second: "))\nprint("Total", a + b)\n';
  const home = lab({
    rules: 'reference: a.py, ignore: [prompts]',
    cases: ['{ name: one, stdin: "3\\n4\\n" }'],
    files: { 'a.py': solution },
  });
  const source = 'print("One number please")\na = int(input())\nprint("And another")\nprint("Total", int(input()))\n';
  const { example } = (await mark(home, 'a.py', source)).findings[0];
  expect(example.difference.actual).toMatch(/^Total.4/);
});
