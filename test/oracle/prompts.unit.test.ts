import { expect, test } from 'vitest';
import { AnswerReader } from '../../src/oracle/program/answer-reader.js';
import { AnswerLines, readingsOf } from '../../src/oracle/program/prompts.js';

/** A | stands where the program reads a line. */
function transcriptOf(printed) {
  const reads = [...printed.matchAll(/\|/g)].map(({ index }, count) => ({ at: index - count, startsLine: true }));
  return { stdout: printed.replaceAll('|', ''), stderr: '', ending: { kind: 'exit', code: 0 }, reads };
}

/** The solution's runs, by their input. The first is the case that is marked. */
function labOf(runs) {
  const played = Object.entries(runs).map(([stdin, printed]) => [{ stdin, stored: {} }, transcriptOf(printed)]);
  const reader = new AnswerReader({ program: {} }, played);
  const answers = played.map((one) => reader.answerIn(one).stdout);
  const lines = new AnswerLines();
  for (const [index, answer] of answers.entries()) lines.add(answer, played[index][0].stdin);
  const passes = (printed) =>
    readingsOf(transcriptOf(printed), played[0][0].stdin, lines).some(({ text }) => text === answers[0]);
  return { answer: answers[0], passes };
}

const EVEN = labOf({ '1\n2\n0\n': 'Number: |Number: |2 is even\nNumber: |Bye\n' });

test.each([
  ['no prompts', '||2 is even\n|Bye\n', true],
  ['prompts of its own', 'Hello\nn? |n? |2 is even\nn? |Bye\n', true],
  ['prompts on lines of their own', 'First one\n|Next one\n|2 is even\nNext one\n|Bye\n', true],
  ['a wrong answer and no prompts', '|1 is even\n|2 is even\n|Bye\n', false],
  ['a wrong answer after one prompt', 'Numbers\n|1 is even\n|2 is even\n|Bye\n', false],
  ['an answer too many, in its own words', 'Numbers\n|odd\n|2 is even\n|Bye\n', false],
  ['a wrong answer that is left open', 'n? |1 is even|2 is even\nn? |Bye\n', false],
])('a program with %s passes: %#', (_, printed, passes) => {
  expect(EVEN.passes(printed)).toBe(passes);
});

test('a sum that is printed before each read counts, even where it is the same as the first', () => {
  const { answer, passes } = labOf({
    '3\n50\n': 'Due: 50\nCoin: |Due: 50\nCoin: |Paid\n',
    '25\n25\n': 'Due: 50\nCoin: |Due: 25\nCoin: |Paid\n',
  });
  expect(answer).toBe('Due: 50\nDue: 50\nPaid\n');
  expect(passes('Welcome\nDue: 50\n> |Due: 50\n> |Paid\n')).toBe(true);
  expect(passes('Due: 50\n> |> |Paid\n')).toBe(false);
});

test('a menu is left out, and a line of dashes in the greeting is not demanded', () => {
  const { answer, passes } = labOf({ '1\n2\n': '---\n1) add\n2) quit\n> |Added\n---\nok\n1) add\n2) quit\n> |' });
  expect(answer).toBe('Added\n---\nok\n');
  expect(passes('a or q? |Added\n---\nok\na or q? |')).toBe(true);
});
