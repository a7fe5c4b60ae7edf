import { expect, test } from 'vitest';
import { importTests } from '../../src/setup/import/import.js';
import { folder } from '../helpers.js';

/** The check `t` follows a first one that always carries over. Its steps start at line 6. */
async function imported(steps: readonly string[], more = '', files: Record<string, string> = {}) {
  const text = `check50:
  checks:
    first:
      - run: ./p
    t:
${steps.map((step) => `      - ${step}\n`).join('')}  ${more}\n`;
  const { cases, left, ...rest } = await importTests(folder({ '.cs50.yaml': text, ...files }));
  return { ...rest, cases: cases.slice(1), listed: left.join('\n') };
}

test.each([
  ['stdout: Too few, exit: 1', { matches: 'Too few', matches_stderr: 'true', exit: '1', ignore: ['files'] }],
  ['exit: ', { ignore: ['exit_code', 'files'] }],
  [String.raw`stdout: '/\\'`, { matches: String.raw`/\\` }],
  [String.raw`stdin: '\x41\101\q\\n\"\t'`, { stdin: 'AA\\q\\n"\t\n' }],
  ['stdin: [yes, "yes", y, 0.60, 2., +5, "010", 1e3, ~]', { stdin: 'True\nyes\ny\n0.6\n2.0\n5\n010\n1e3\nNone\n' }],
])('%s carries over', async (fields, expected) => {
  expect(await imported([`{ run: ./p, ${fields} }`])).toMatchObject({ cases: [expected], listed: '' });
});

test('a command is unescaped too, and a pipe takes the place of stdin', async () => {
  const { cases } = await imported([String.raw`{ run: 'echo k | ./p \"a b\"', stdin: j }`]);
  expect(cases).toMatchObject([{ args: ['a b'], stdin: 'k\n' }]);
});

test.each([
  [['{ run: ./p, stdin: 010 }'], 'in quotes'],
  [[`{ run: ./p, stdout: 'say "hi"' }`], 'Python string'],
  [[String.raw`{ run: ./p, stdin: '\x04' }`], 'control key'],
  [['{ run: ./p, exit: never }'], 'whole number'],
  [['{ run: ./p, stderr: oops }'], 'a step is made of'],
  [['run: touch notes.txt', 'run: ./p'], 'touch'],
  [['run: make data', 'run: ./p'], 'make data'],
  [['run: gcc -DSIZE=3 -o p p.c', 'run: ./p'], '-DSIZE=3'],
  [['run: gcc -o p other.c', 'run: ./p'], 'lab of its own'],
  [['{ run: make p, exit: 2 }', 'run: ./p'], 'what make does'],
  [['run: make p'], 'runs no program'],
  [['run: ./p < in.txt'], 'in.txt'],
  [['run: ./p model.txt'], 'model.txt'],
  [['run: ./p words.csv'], 'words.csv'],
])('%j is left out, and listed', async (steps, cause) => {
  const { cases, listed } = await imported(steps, 'files: [!include "*.csv"]', { 'model.txt': 'secret' });
  expect(cases).toEqual([]);
  expect(listed).toContain('"t" is left out: ');
  expect(listed).toContain(cause);
});

test('steps share a folder, so only the first that runs the program is a case', async () => {
  const { cases, listed } = await imported(['run: gcc -Wall -o p p.c', 'run: ./p add milk', 'run: ./p list']);
  expect(cases).toMatchObject([{ name: 't', args: ['add', 'milk'] }]);
  expect(listed).toMatch(/:8:\d+: "t" is left out from this step on/);
});

test("the lab has check50's patience and the file that it requires, and is told what else it lacks", async () => {
  const { rules, limits, listed } = await imported(
    ['run: ./p'],
    'files: [!require p.c, !require words.txt]\n  dependencies: [numpy]',
  );
  expect([rules?.file, limits?.cpu_seconds]).toEqual(['p.c', '8']);
  expect(listed).toMatch(/words\.txt.*\n.*packages/);
});

test('checks in Python are refused', async () => {
  await expect(importTests(folder({ '.cs50.yaml': 'check50: true' }))).rejects.toThrow('Python code');
});
