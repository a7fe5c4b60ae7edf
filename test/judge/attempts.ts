// Small made-up attempts, for testing the judge's rules with no program.
import { NO_AIDS } from '../../src/run/aids.js';

export const BOARD = { id: '0', marks: 10, judges: ['start'], carries: [], functions: ['newBoard', 'freeBoard'] };
export const POPULATE = { id: '1', marks: 20, judges: ['populate'], carries: [], functions: ['populateBoard'] };
export const MOVES = { id: '2', marks: 30, judges: ['move'], carries: ['start'], functions: ['moveLeft', 'moveUp'] };
export const RESTART = { id: '3', marks: 5, judges: ['restart'], carries: ['move', 'undo'], functions: ['main'] };
export const UNDO = { id: '4', marks: 10, judges: ['undo'], carries: ['move'], functions: ['main'] };
export const PARTS = [BOARD, POPULATE, MOVES, RESTART, UNDO];

export const wrongOutput = (topic, index = 1, detail = { kind: 'other' }) => ({
  kind: 'wrong-output',
  run: 0,
  index,
  topics: [topic],
  detail,
});
export const stop = (topic, when = 'before-answer') => ({ kind: 'stopped', run: 0, index: 1, topics: [topic], when });
export const misprint = (value, shownAs, isCertain = true) => ({
  kind: 'misprints',
  pairs: [{ value, shownAs }],
  isCertain,
});
export const cause = (slip, owner, more = {}) => ({ slip, owner, signatures: [], isMemoryError: false, ...more });
export const line = (number, inFunction) => ({ file: '0x800.c', line: number, inFunction });
export const report = (fault, more = {}) => ({ fault, stack: [], freedAt: [], allocatedAt: [], ...more });

export function attempt(part, { causes = [], slips = [], check, transcript, steps, aids, isExact = false } = {}) {
  return {
    testCase: { name: 'a case', part, weight: 1, check },
    aids: { ...NO_AIDS, ...aids },
    evidence: { transcripts: [{ stdout: '', stderr: '', ending: { kind: 'exit', code: 0 }, ...transcript }] },
    comparison: {
      slips,
      isExact,
      wasToldToEnd: true,
      steps: { isRuledOut: false, reachedPoint: true, isActive: () => true, givenBlocks: 0, draws: [], ...steps },
    },
    causes,
  };
}
