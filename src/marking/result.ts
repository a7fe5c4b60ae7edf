// The one place where marks become a score, and a Result.
import { sumBy } from 'es-toolkit';
import type { Target } from '../build/prepare.js';
import { type ScoredPart, scoreCases } from '../judge/score.js';
import type { CaseResult, PartResult, Result } from '../shapes/result.js';
import { oneLine, roundMark } from '../shared/text.js';
import type { Suite } from '../suite/cases.js';
import { findBannedUses, toBanFinding } from './bans.js';
import type { Explanation, Marks } from './marker.js';
import { withSources } from './sources.js';
import { suiteVersionOf } from './suite-version.js';
import { refuseOlderLanguage } from './versions.js';
import { withhold } from './withhold.js';

/** A deduction stands among a part's cases, so that they still add up to its mark. */
const DEDUCTIONS = { form: 'the form of the output', banned: 'uses only what the task allows' } as const;

export async function toResult(suite: Suite, target: Target, marks: Marks): Promise<Result> {
  const { assignment } = suite;
  const bans = await findBannedUses(marks.ownCode, assignment);
  const ban = bans.uses.length > 0 ? toBanFinding(bans.uses, assignment) : undefined;
  const scored = scoreCases(assignment, marks.cases, { forForm: marks.forForm ?? [], breaksBan: ban !== undefined });
  const hasLostMarks = scored.some(({ score, max }) => score < max);
  if (hasLostMarks && marks.language) await refuseOlderLanguage(assignment, marks.language);

  const said = await marks.explain(hasLostMarks);
  const { findings = [], warnings = [], remarks, code = { folder: '', files: [] }, doubts = [] } = said;
  const parts = scored.map(toPartResult);
  const result: Result = {
    version: 1,
    assignment: oneLine(assignment.name),
    suiteVersion: suiteVersionOf(suite),
    entry: said.entry && oneLine(said.entry),
    ...totalOf(parts),
    sandboxed: said.sandboxed,
    memoryUnchecked: said.memoryUnchecked ?? false,
    parts,
    cases: scored.flatMap((part) => toCaseResults(part, said.details, ban?.message)),
    ...withSources(code, target, { findings: ban ? [ban, ...findings] : findings, warnings, remarks }),
    unseen: said.unseen,
    failsEveryPartAlike: said.failsEveryPartAlike,
    notes: said.notes ?? [],
    methodNotes: unlessEmpty(said.methodNotes),
    flags: unlessEmpty(said.flags),
    lacks: unlessEmpty(said.lacks?.map(oneLine)),
    styleRemarks: remarks?.length,
    display: said.display ?? { labels: {}, fields: [] },
  };
  return withhold(result, [...doubts, ...bans.doubts]);
}

export function totalOf(parts: readonly PartResult[]): Pick<Result, 'score' | 'max'> {
  return { score: roundMark(sumBy(parts, ({ score }) => score)), max: roundMark(sumBy(parts, ({ max }) => max)) };
}

export function unlessEmpty<Item>(items: Item[] | undefined): Item[] | undefined {
  return items?.length ? items : undefined;
}

function toPartResult({ part, score, max }: ScoredPart): PartResult {
  return { id: oneLine(part.id), title: oneLine(part.title), score, max };
}

function toCaseResults(
  { part, marks, cases, formCost, banCost }: ScoredPart,
  details: Explanation['details'],
  banMessage: string | undefined,
): CaseResult[] {
  const results = marks.map((mark, index): CaseResult => {
    const {
      testCase: { name, weight, hidden },
      verdict,
      rule,
    } = mark;
    const { score = 0, max = 0 } = cases[index] ?? {};
    const marked = { verdict, rule, weight, hidden, score: roundMark(score), max: roundMark(max) };
    return { name: oneLine(name), part: oneLine(part.id), ...marked, ...details?.get(mark) };
  });
  const deduction = (rule: keyof typeof DEDUCTIONS, max: number): CaseResult => ({
    name: DEDUCTIONS[rule],
    verdict: 'failed',
    rule,
    weight: 0,
    hidden: false,
    part: oneLine(part.id),
    score: 0,
    max,
  });
  if (formCost !== undefined) results.push({ ...deduction('form', formCost), ...details?.get(part) });
  if (banCost !== undefined) results.push({ ...deduction('banned', banCost), message: banMessage });
  return results;
}
