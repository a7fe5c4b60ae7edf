import { setImmediate } from 'node:timers/promises';
import { referenceTranscripts } from '../judge/judge.js';
import { type PartScore, scorePart } from '../judge/score.js';
import { isFailure } from '../result.js';
import { groupBy } from '../shared/text.js';
import type { Part } from '../suite/assignment.js';
import type { Case, Suite } from '../suite/cases.js';
import { type CaseRecord, runCase } from './run-case.js';
import { remembering, type Subject } from './subject.js';

/** Bounds the memory that unjudged output can take. */
const MOST_IN_FLIGHT = 256;

export interface RunOptions {
  exact?: boolean;
  onProgress?: (done: number, total: number) => void;
}

export interface ScoredPart extends PartScore {
  part: Part;
  records: CaseRecord[];
}

/** Runs the chosen cases of a suite. The records come back in the order given. */
export async function runSuite(
  suite: Suite,
  cases: readonly Case[],
  subject: Subject,
  options: RunOptions = {},
): Promise<CaseRecord[]> {
  const cleanUpParts = new Set(suite.cases.filter(({ check }) => check === 'leaks').map(({ part }) => part));
  const trial = { assignment: suite.assignment, subject, controls: remembering(subject), cleanUpParts };
  const records = new Map<Case, CaseRecord>();
  const waiting = inRunningOrder(cases).values();
  const work = async (): Promise<void> => {
    for (const testCase of waiting) {
      records.set(testCase, await runCase(trial, testCase, options.exact ?? false));
      options.onProgress?.(records.size, cases.length);
    }
  };
  // The reference's own runs are worked out while the first cases are on their way.
  const prepare = async (): Promise<void> => {
    await setImmediate();
    for (const { scenario } of cases.slice(0, MOST_IN_FLIGHT)) referenceTranscripts(suite.assignment.game, scenario);
  };
  await Promise.all([...cases.slice(0, MOST_IN_FLIGHT).map(work), prepare()]);
  return withoutIdlePasses(cases.flatMap((testCase) => records.get(testCase) ?? []));
}

export function scoreParts(suite: Suite, records: readonly CaseRecord[]): ScoredPart[] {
  const byPart = groupBy(records, ({ testCase }) => testCase.part);
  return suite.assignment.parts.flatMap((part) => {
    const own = byPart.get(part) ?? [];
    const scored = own.map(({ verdict, testCase }) => ({ verdict, weight: testCase.weight }));
    return own.length === 0 ? [] : [{ part, records: own, ...scorePart(part.marks, scored) }];
  });
}

/** A short case of each part first, to learn how quick the program is; then the longest, so that none is left for last. */
function inRunningOrder(cases: readonly Case[]): Case[] {
  const length = ({ scenario }: Case): number => scenario[0]?.keys.length ?? 0;
  const longestFirst = cases.toSorted((left, right) => length(right) - length(left));
  const shortest = [...groupBy(longestFirst, ({ part }) => part).values()].flatMap((group) => group.slice(-1));
  return [...new Set([...shortest, ...longestFirst])];
}

/** Nothing is earned by doing nothing: "this key changes nothing" is no achievement for a program that never acts. */
function withoutIdlePasses(records: readonly CaseRecord[]): CaseRecord[] {
  const idleParts = new Set<Part>();
  for (const [part, own] of groupBy(records, ({ testCase }) => testCase.part)) {
    if (own.some(({ verdict }) => isFailure(verdict)) && !own.some((record) => record.isActive())) idleParts.add(part);
  }
  return records.map((record) =>
    record.verdict === 'passed' && idleParts.has(record.testCase.part) && !freedItsBoard(record)
      ? { ...record, verdict: 'blocked', idle: true }
      : record,
  );
}

function freedItsBoard({ testCase, carried }: CaseRecord): boolean {
  return testCase.check === 'leaks' && !carried;
}
