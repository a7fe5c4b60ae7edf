import { describe, expect, test } from 'vitest';
import { aidsAgainst } from '../../src/judge/fairness/aids.js';
import { ownerOf } from '../../src/judge/fairness/owner.js';
import { claimantOf, signaturesOf } from '../../src/judge/fairness/signatures.js';
import { formSlipOf } from '../../src/judge/form.js';
import {
  attempt,
  BOARD,
  cause,
  line,
  MOVES,
  misprint,
  PARTS,
  POPULATE,
  RESTART,
  report,
  stop,
  UNDO,
  wrongOutput,
} from './attempts.js';

const inMain = (topic, needs, memoryError) => ({
  slip: stop('move'),
  culprit: 'main',
  trigger: { topic, needs },
  crash: { memoryError },
});
const freedTwice = report('double-free', {
  stack: [line(9, 'freeBoard'), line(2, 'main')],
  allocatedAt: [line(5, 'newBoard')],
});

test.each([
  ['wrong output on its own topic', MOVES, { slip: wrongOutput('move') }, MOVES],
  ['wrong output on a topic that it carries', UNDO, { slip: wrongOutput('move') }, MOVES],
  ['wrong output on a topic that it does not carry', MOVES, { slip: wrongOutput('undo') }, MOVES],
  ['a wrong first board', MOVES, { slip: wrongOutput('populate', 0) }, POPULATE],
  ['harm in a watched function, wherever it shows', MOVES, { slip: wrongOutput('move'), culprit: 'newBoard' }, BOARD],
  ['a crash in main that restart triggers', UNDO, inMain('restart', 'steps'), RESTART],
  ['a crash in main after plain moves', MOVES, inMain('move', 'steps'), UNDO],
  ['freeing the board twice in main', MOVES, inMain('start', 'no-steps', freedTwice), BOARD],
  [
    'a crash in a helper of main',
    MOVES,
    inMain('start', 'no-steps', report('null-pointer', { stack: [line(7, 'copyBoard')] })),
    UNDO,
  ],
  [
    'a crash of an executable that moves trigger',
    UNDO,
    { slip: stop('undo'), trigger: { topic: 'move', needs: 'steps' } },
    MOVES,
  ],
  ['a crash that takes all the steps', RESTART, { slip: stop('undo') }, RESTART],
])('the owner of %s', (_, part, facts, owner) => {
  expect(ownerOf(PARTS, { part, ...facts })).toBe(owner);
});

describe('a mistake in shared code', () => {
  const isShared = (first, later) => {
    const { own } = signaturesOf({ part: POPULATE, isWatched: true, ...first });
    const claims = own.map((signature) => ({ signature, part: POPULATE }));
    return claimantOf(signaturesOf({ part: MOVES, isWatched: true, ...later }), claims) === POPULATE;
  };
  const overflowIn = (culprit, allocatedAt) => ({
    slip: stop('move'),
    culprit: {
      name: culprit,
      memoryError: report('buffer-overflow', {
        stack: [line(allocatedAt + 1, 'makeCell')],
        allocatedAt: [line(allocatedAt, 'makeCell'), line(1, culprit)],
      }),
    },
  });
  const lost = (topic, corruptText, isCertain) => ({
    slip: wrongOutput(topic, 1, misprint('7', '0', isCertain)),
    culprit: corruptText && { corruptText },
  });

  test('is known by the line that allocates too little', () => {
    expect(isShared(overflowIn('populateBoard', 116), overflowIn('moveLeft', 116))).toBe(true);
    expect(isShared(overflowIn('populateBoard', 116), overflowIn('moveLeft', 200))).toBe(false);
  });

  test('is known by the text that it writes, and is not taken for another that loses the same tile', () => {
    expect(isShared(lost('populate', '0x08'), lost('move', '0x08'))).toBe(true);
    expect(isShared(lost('populate', '0x08'), lost('move', '0x128'))).toBe(false);
    expect(isShared(lost('populate', '0x08'), lost('move'))).toBe(false);
    expect(isShared(lost('populate', '0x08'), { ...lost('move'), isWatched: false })).toBe(true);
  });

  test('is known by the line of a bad access, for the same kind of error alone', () => {
    const at = (fault, number, inFunction = 'clear') => ({
      slip: stop('move'),
      memoryError: report(fault, { stack: [line(number, inFunction)] }),
    });
    expect(isShared(at('double-free', 40), at('double-free', 40))).toBe(true);
    expect(isShared(at('double-free', 40), at('double-free', 41))).toBe(false);
    expect(isShared(at('double-free', 40), at('use-after-free', 40))).toBe(false);
    expect(isShared(at('double-free', 40, 'main'), at('double-free', 40, 'main'))).toBe(false);
    expect(isShared(at('invalid-free', 40), at('invalid-free', 90))).toBe(true);
  });

  test('is known by a step that neither part is about', () => {
    expect(isShared({ slip: wrongOutput('other') }, { slip: wrongOutput('other') })).toBe(true);
    expect(isShared({ slip: wrongOutput('other') }, { slip: wrongOutput('quit') })).toBe(false);
  });

  test('is not known by tiles that are only missing', () => {
    expect(isShared(lost('populate', undefined, false), lost('move'))).toBe(false);
  });
});

describe('aids', () => {
  const candidate = {
    seams: async () => ({ functions: PARTS.flatMap(({ functions }) => functions).slice(0, -1), helpers: ['push'] }),
    canBeLenient: async () => true,
    reportsMemoryErrors: true,
  };
  const offered = async (part, against, memoryError) => {
    const all = await aidsAgainst(against, attempt(part, { transcript: { memoryError } }), {
      assignment: { parts: PARTS },
      candidate,
    });
    return all.map(({ standIns, paddedLines, leftOut, isLenient }) =>
      isLenient ? 'lenient' : [...standIns, ...paddedLines, ...leftOut].join(),
    );
  };
  const overflow = report('buffer-overflow', {
    stack: [line(30, 'push'), line(3, 'main')],
    allocatedAt: [line(29, 'push')],
  });

  test('go from the narrowest to the widest', async () => {
    const inHistory = cause(stop('move'), UNDO, { culprit: 'main', isMemoryError: true });
    expect(await offered(MOVES, inHistory, overflow)).toEqual(['29', 'push', 'main', 'lenient']);
    expect(await offered(UNDO, cause(wrongOutput('move'), MOVES))).toEqual(['moveLeft,moveUp']);
  });

  test("never replace the judged part's own function", async () => {
    expect(await offered(RESTART, cause(stop('move'), UNDO, { culprit: 'main' }))).toEqual([]);
    expect(await offered(MOVES, cause(stop('move'), POPULATE, { culprit: 'moveLeft' }))).toEqual([]);
  });
});

describe('a slip of form', () => {
  const printing = (part, ...topics) =>
    attempt(part, {
      slips: topics.map((topic) => ({ kind: 'form', how: 'stray', topics: [topic], keyword: 'debug' })),
    });
  const payers = (...attempts) => PARTS.filter((part) => formSlipOf(part, attempts));

  test('costs the part whose steps print it, or else the first part', () => {
    expect(payers(printing(POPULATE, 'move'), printing(MOVES, 'move'), printing(UNDO, 'move'))).toEqual([MOVES]);
    expect(payers(printing(POPULATE, 'quit'), printing(MOVES, 'move', 'quit'))).toEqual([POPULATE]);
  });

  test('costs nothing where it may be a symptom of a worse slip', () => {
    expect(payers({ ...printing(MOVES, 'move'), causes: [cause(wrongOutput('move'), MOVES)] })).toEqual([]);
  });
});
