import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scorePart, scoreParts } from '../../src/judge/score.js';
import { attempt, UNDO } from './attempts.js';

const weighed = (verdicts) => verdicts.map((verdict) => ({ verdict, weight: 1 }));

test.each([
  [['passed', 'failed', 'unreached', 'skipped'], 5, 10],
  [['passed', 'blocked'], 10, 10],
  [['passed', 'blocked', 'blocked', 'blocked'], 5, 10],
  [['blocked'], 0, 10],
  [['skipped'], 0, 0],
  [[...Array(9999).fill('passed'), 'failed'], 9.99, 10],
])('scores of verdicts, row %#', (verdicts, score, max) => {
  expect(scorePart(10, weighed(verdicts))).toMatchObject({ score, max });
});

test('the cases add up to the part, and failing one more never raises it', () => {
  const one = fc.record({
    verdict: fc.constantFrom('passed', 'failed', 'blocked', 'skipped'),
    weight: fc.integer({ min: 1, max: 5 }),
  });
  const property = fc.property(fc.array(one), (others) => {
    const [passing, failing] = ['passed', 'failed'].map((verdict) =>
      scorePart(30, [...others, { verdict, weight: 1 }]),
    );
    expect(failing.score).toBeLessThan(passing.score);
    expect(failing.cases.reduce((sum, { score }) => sum + score, 0)).toBeCloseTo(failing.score, 1);
    expect(failing.cases.reduce((sum, { max }) => sum + max, 0)).toBeCloseTo(30);
  });
  fc.assert(property, { seed: 1 });
});

const decision = (verdict, rule) => ({ testCase: attempt(UNDO).testCase, verdict, reason: { rule } });
const decisions = [decision('passed', 'passed'), decision('memory-error', 'memory')];

test.each([
  [{}, 5],
  [{ memory_share: 0.5 }, 7.5],
  [{ memory_share: 1 }, 10],
])('with %j, one pass and one misuse of memory score %d', (assignment, score) => {
  expect(scoreParts(assignment, { decisions, formSlips: [] })[0].score).toBe(score);
});

test.each([
  [{}, 4],
  [{ form_share: 0 }, 5],
  [{ form_share: 0.9 }, 0],
])('with %j, a slip of form takes half marks down to %d', (assignment, score) => {
  const [part] = scoreParts(assignment, { decisions, formSlips: [{ attempt: attempt(UNDO) }] });
  expect(part.score).toBe(score);
  expect(part.cases.reduce((sum, one) => sum + one.max, part.formCost ?? 0)).toBeCloseTo(10);
});
