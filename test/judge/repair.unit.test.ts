import { expect, test } from 'vitest';
import { functionsOfPart } from '../../src/judge/repair/functions.js';
import { outcomeOf } from '../../src/judge/repair/trials.js';

const parts = [{ functions: ['fill'] }, { functions: ['move'] }, { functions: ['main'] }];
const sites = Object.entries({ main: ['fill', 'move', 'save'], fill: ['put'], move: ['slide'], slide: ['put'] }).map(
  ([inFunction, calls]) => ({ inFunction, calls }),
);

test("a part's code is its functions and their helpers, and main's stops at the other parts'", () => {
  const { own, ofMain } = functionsOfPart(parts, parts[0], sites);
  expect([[...own], [...ofMain]]).toEqual([
    ['fill', 'put'],
    ['main', 'fill', 'save', 'put'],
  ]);
});

test('all of a program is searched when it has none of the functions of the part', () => {
  expect([...functionsOfPart(parts, { functions: ['undo'] }, sites).own]).toEqual(['main', 'fill', 'move', 'slide']);
});

const slip = (index, topic = 'move') => ({ kind: 'wrong-output', run: 0, index, topics: [topic] });
const [first, later, carried] = [slip(1), slip(5), slip(0, 'populate')];

test.each([
  ['a failure that has gone', [first], first, [], 'right'],
  ['a failure that is still there', [first], first, [first], 'wrong'],
  ['a failure that gives way to another', [first], first, [later], 'eased'],
  ["a failure that leaves another part's slip as it was", [carried, first], first, [carried], 'right'],
  ['a pass that now fails', [], undefined, [later], 'wrong'],
])('after a change, %s', (_, slips, failure, after, outcome) => {
  const oracle = { compare: () => ({ slips: after }) };
  const trial = { evidence: { scenario: [], transcripts: [] }, part: { carries: ['populate'] }, slips, failure };
  expect(outcomeOf(oracle, trial, [], new Set())).toBe(outcome);
});
