// One exercise in every language. A new language needs only its two files in exercise/.
//
// The program reads a count, and then that many numbers on one line, with prompts of its own. It prints the largest, which it gets
// from largest(numbers, count). The wrong one starts from 0, and fails with an error, on the line that says "fails here", when
// there is just one number.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { LANGUAGES } from '../../src/languages/index.js';
import { lineOf, ROOT, read, run, verdicts } from '../helpers.js';
import { cMain, lab, mark } from '../labs/lab.js';

const PROGRAM = [
  '{ name: mixed, stdin: "3\\n4 9 2\\n", stdout: "9\\n" }',
  '{ name: below zero, stdin: "2\\n-4 -9\\n", stdout: "-4\\n" }',
  '{ name: one, stdin: "1\\n7\\n", stdout: "7\\n" }',
];
const CALLS = [
  '{ name: mixed, call: "largest([4, 9, 2], 3)", returns: "9" }',
  '{ name: below zero, call: "largest([-4, -9], 2)", returns: "-4" }',
];

test("what a program says by itself is not read as another language's error", async () => {
  const says = cMain('fputs("Traceback (most recent call last):\\nValueError: no\\n", stderr); return 1;');
  expect((await mark(lab({ cases: PROGRAM }), 'a.c', says)).cases[0].message).not.toContain('stops with an error');
});

describe.each(LANGUAGES)('$name', ({ name, endings: [ending], calls, compiler, errors, grammar, mutants }) => {
  const [right, wrong] = ['right', 'wrong'].map((answer) => read(ROOT, 'test/languages/exercise', answer + ending));
  const fileName = `Largest${ending}`;
  const prompts = 'ignore: [prompts]';

  test('the right answer gets full marks, whatever its prompts', async () => {
    const result = await mark(lab({ rules: prompts, cases: PROGRAM }), fileName, right);
    expect([result.score, result.entry, result.styleRemarks !== undefined]).toEqual([
      10,
      fileName,
      grammar !== undefined,
    ]);
  });

  test('the wrong answer fails just two cases, and its error is found at its line', async () => {
    const result = await mark(lab({ rules: prompts, cases: PROGRAM }), fileName, wrong);
    expect(verdicts(result).map((verdict) => verdict === 'passed')).toEqual([true, false, false]);
    if (errors ?? compiler) expect(result.cases[2].message).toContain(`${fileName}:${lineOf(wrong, 'fails here')}`);
  });

  test('a ban is checked, or refused by name', async () => {
    const marking = mark(lab({ rules: prompts, more: 'banned: [for]', cases: PROGRAM }), fileName, right);
    if (grammar === undefined) await expect(marking).rejects.toThrow(name);
    else expect(await marking).toMatchObject({ score: 0, findings: [{ fault: 'banned' }] });
  });

  test('a function is called, or the language is refused', async () => {
    const marking = (source) => mark(lab({ cases: CALLS }), fileName, source);
    if (calls === undefined)
      return expect(marking(right)).rejects.toThrow(`is in ${name}, which this assignment does not take`);
    expect([verdicts(await marking(right)), verdicts(await marking(wrong))]).toEqual([
      ['passed', 'passed'],
      ['passed', 'failed'],
    ]);
  });

  test('a solution is audited, or refused by name', async () => {
    const home = lab({ rules: `${prompts}, reference: ${fileName}`, cases: PROGRAM, files: { [fileName]: right } });
    const { stdout, stderr } = await run(['audit', '--assignment', join(home), '--format', 'json']);
    if (mutants === undefined) expect(stderr).toContain(name);
    else expect(JSON.parse(stdout).faults.length).toBeGreaterThan(3);
  });
});
