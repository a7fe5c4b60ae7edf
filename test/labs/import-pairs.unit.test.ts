import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { importTests } from '../../src/setup/import/import.js';
import { folder } from '../helpers.js';

const pairIn = (place: string): Record<string, string> => ({ [`${place}/1.in`]: 'a', [`${place}/1.ans`]: 'b' });

test.each([
  ['in.1.txt', 'out.1.txt', '1'],
  ['input01.txt', 'output01.txt', '01'],
  ['input/input1.txt', 'output/output1.txt', '1'],
  ['sample/big_input.in', 'sample/big_input.ans', 'sample/big_input'],
  ['test1_in.txt', 'test1_expected_output.txt', 'test1'],
  ['two/input.txt', 'two/expected.txt', 'two'],
])('%s and %s are the case %s', async (input, output, name) => {
  const { cases } = await importTests(folder({ [input]: 'a\r\n', [output]: 'b\r\n' }));
  expect(cases).toEqual([{ name, stdin: 'a\n', stdout: 'b\n' }]);
});

test.each([
  ['data/secret', 'true'],
  ['data/Private/', 'true'],
  ['data/private/group', 'true'],
  ['data/secret/group/large', 'true'],
  ['private/tmp/data', undefined],
  ['secrets/data', undefined],
])('in %s, hidden is %s', async (place, hidden) => {
  const { cases } = await importTests(join(folder(pairIn(place)), place));
  expect(cases.map((one) => one.hidden)).toEqual([hidden]);
});

test('a folder far above that hides nothing is mentioned', async () => {
  const { remarks } = await importTests(join(folder(pairIn('private/course/data')), 'private/course/data'));
  expect(remarks).toEqual([expect.stringContaining('hides no case')]);
});

test('links are followed, and one to a hidden folder gives hidden cases', async () => {
  const home = folder(pairIn('secret'));
  symlinkSync('1.in', join(home, 'secret/2.in'));
  symlinkSync('.', join(home, 'secret/again'));
  symlinkSync('secret', join(home, 'latest'));
  expect((await importTests(join(home, 'latest'))).cases).toMatchObject([
    { name: '1', hidden: 'true' },
    { name: '2', stdin: 'a', hidden: 'true' },
  ]);
});

test('a test that is too large, or has more than standard input, is left out', async () => {
  const files = { '1.in': '', '2.in': '', '2.args': '-v', '3.in': '', '3.files/in.txt': '', '4.in': 'a'.repeat(2e6) };
  const { cases, left } = await importTests(folder(files));
  expect(cases.map(({ name }) => name)).toEqual(['1']);
  expect(left.join('\n')).toMatch(/test 2 is left out.*\n.*test 3 is left out.*\n.*test 4 is left out.*1 MB/);
});

const kattis = (problem: string, place = '.', files: Record<string, string> = {}) => {
  const groups = { ...pairIn('data/sample'), ...pairIn('data/secret'), ...pairIn('data/invalid_input') };
  return importTests(join(folder({ 'problem.yaml': `name: Sum\n${problem}\n`, ...groups, ...files }), place));
};

test("a Kattis package gives its judged tests, its limits and its validator's leniency", async () => {
  const { cases, rules, limits } = await kattis('limits: { time_limit: 3, memory: 512 }');
  expect(cases).toMatchObject([
    { name: 'sample/1', hidden: undefined },
    { name: 'secret/1', hidden: 'true' },
  ]);
  expect([rules, limits]).toEqual([{ ignore: ['case', 'blank_lines'] }, { cpu_seconds: '3', memory_mb: '512' }]);
});

test('what a Kattis package judges in another way is listed, or refused', async () => {
  const flags = { 'data/secret/testdata.yaml': 'output_validator_flags: case_sensitive float_tolerance 1e-4' };
  const { rules, left } = await kattis('', 'data/secret', flags);
  expect(rules).toEqual({ ignore: ['blank_lines'] });
  expect(left.join('\n')).toContain('float_tolerance is not carried over');
  expect((await kattis('validation: custom', 'data')).left[0]).toContain('"checker"');
  await expect(kattis('type: interactive')).rejects.toThrow('interactive');
});
