import { expect, test } from 'vitest';
import { smallerInputs } from '../../src/oracle/program/smaller.js';

const rows = (row) => Array.from({ length: 12 }, (_, n) => `${row(n)}\n`).join('');
const cutsOf = (stdin) => smallerInputs([{ args: [], stdin, files: {}, stored: {} }]).map(([input]) => input.stdin);

test.each([
  ['a header line', `name,city\n${rows((n) => `al,town${'x'.repeat(n)}`)}`, (text) => text.startsWith('name,city\n')],
  [
    'a count of the lines',
    `5 12\n${rows((n) => `${n} 1`)}`,
    (text) => text.startsWith(`5 ${text.split('\n').length - 2}\n`),
  ],
  ['an end mark', `${rows((n) => `word${n}`)}END\n`, (text) => text.endsWith('END\n')],
])('every smaller input keeps %s', (_, stdin, isValid) => {
  const cuts = cutsOf(stdin);
  expect([cuts.length > 5, cuts.filter((text) => !isValid(text))]).toEqual([true, []]);
});

test.each([
  ['two counted lists', `3\n${rows(() => '1 2')}2\n4 5 6\n7 8 9\n`],
  ['a header whose numbers are not understood', `size 6\n${rows(() => '1 2')}`],
])('%s is not cut down', (_, stdin) => {
  expect(cutsOf(stdin)).toEqual([]);
});
