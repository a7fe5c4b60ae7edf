import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { decide } from '../../src/judge/rules.js';
import { RULE_IDS } from '../../src/shapes/result.js';
import {
  attempt,
  BOARD,
  cause,
  MOVES,
  misprint,
  POPULATE,
  RESTART,
  report,
  stop,
  UNDO,
  wrongOutput,
} from './attempts.js';

const decided = (one, facts = {}) => {
  const { reason, verdict } = decide({
    attempt: one,
    exact: false,
    isOnlyMemoryError: false,
    isPartIdle: false,
    ...facts,
  });
  return [reason.rule, verdict];
};
const wrongMove = cause(wrongOutput('move'), MOVES);
const crash = { transcript: { ending: { kind: 'signal', signal: 'SIGSEGV' } } };
const overflow = attempt(UNDO, {
  causes: [cause(stop('undo'), UNDO)],
  transcript: { memoryError: report('buffer-overflow') },
});
const inFreeBoard = attempt(RESTART, { causes: [cause(stop('quit'), BOARD)], ...crash });
const withLedger = (ledger, steps) => attempt(BOARD, { check: 'leaks', transcript: { ledger }, steps });

const EXAMPLES = [
  [
    'ruled-out',
    'skipped',
    attempt(POPULATE, { causes: [cause(wrongOutput('populate'), POPULATE)], steps: { isRuledOut: true } }),
  ],
  ['memory', 'memory-error', overflow, { isOnlyMemoryError: true }],
  ['own-mistake', 'failed', attempt(MOVES, { causes: [wrongMove] })],
  [
    'unclaimed-crash',
    'crashed',
    attempt(RESTART),
    { unclaimedCrash: { attempt: inFreeBoard, cause: inFreeBoard.causes[0] } },
  ],
  ['blocked', 'blocked', attempt(UNDO, { causes: [cause(stop('move'), MOVES)], steps: { reachedPoint: false } })],
  ['exact', 'failed', attempt(MOVES), { exact: true }],
  ['unreached', 'unreached', attempt(UNDO, { steps: { reachedPoint: false } })],
  ['randomness', 'failed', attempt(MOVES), { bias: { fault: 'wrong-odds' } }],
  ['twins', 'failed', attempt(MOVES), { failedTwin: { attempt: attempt(MOVES), cause: wrongMove } }],
  ['leak-unchecked', 'skipped', withLedger(undefined)],
  ['leak', 'leaked', withLedger({ frame: { lost: 4, freed: 1 } })],
  ['did-nothing', 'blocked', attempt(UNDO), { isPartIdle: true }],
  ['passed', 'passed', attempt(MOVES, { isExact: true }), { exact: true }],
];

test.each(EXAMPLES)('%s gives the verdict %s', (rule, verdict, one, facts) => {
  expect(decided(one, facts)).toEqual([rule, verdict]);
});

test('every rule has an example here, and a row in the manual, in order', () => {
  const manual = readFileSync(new URL('../../docs/marking.md', import.meta.url), 'utf8');
  const rows = [...manual.matchAll(/^\| `([a-z-]+)` \|/gm)].map(([, id]) => id);
  expect(rows).toEqual(RULE_IDS);
  expect(['not-built', ...EXAMPLES.map(([rule]) => rule), 'form', 'banned']).toEqual(RULE_IDS);
});

test("a part's own mistake outranks all that follows it", () => {
  const everything = {
    exact: true,
    isPartIdle: true,
    bias: {},
    unclaimedCrash: { attempt: inFreeBoard, cause: inFreeBoard.causes[0] },
  };
  expect(decided(attempt(MOVES, { causes: [wrongMove] }), everything)).toEqual(['own-mistake', 'failed']);
});

test.each([
  [{ ending: { kind: 'limit', limit: 'wall' }, memoryError: report('double-free') }, 'timeout'],
  [{ ...crash.transcript, memoryError: report('double-free') }, 'memory-error'],
  [crash.transcript, 'crashed'],
])('wrong output and then %j is %s, unless the stop belongs to another part', (transcript, verdict) => {
  const stoppedBy = (owner) => attempt(MOVES, { causes: [wrongMove, cause(stop('quit'), owner)], transcript });
  expect([decided(stoppedBy(MOVES))[1], decided(stoppedBy(BOARD))[1]]).toEqual([verdict, 'failed']);
});

test('undo is judged from a wrong move, which it carries, and moves are not judged from a wrong board', () => {
  expect(decided(attempt(UNDO, { causes: [wrongMove] }))[0]).toBe('passed');
  expect(decided(attempt(UNDO, { causes: [wrongMove, cause(wrongOutput('undo', 2), UNDO)] }))[0]).toBe('own-mistake');
  expect(decided(attempt(MOVES, { causes: [cause(wrongOutput('populate', 0), POPULATE)] }))[0]).toBe('blocked');
});

test("a move that is right but for a tile that another part's helper misspells has passed", () => {
  const misspelt = cause(wrongOutput('move', 1, misprint('8', '0')), POPULATE);
  expect(decided(attempt(MOVES, { causes: [misspelt], steps: { reachedPoint: false } }))[0]).toBe('passed');
});

test.each([
  [{ lost: 2, freed: 0 }, 'passed'],
  [{ lost: 3, freed: 0 }, 'leak'],
  [{ lost: 1, freed: 1 }, 'leak'],
])('with two tiles from the library, leaving %j is %s', (contents, rule) => {
  expect(decided(withLedger({ contents }, { givenBlocks: 2 }))[0]).toBe(rule);
});
