import { mean, median } from 'es-toolkit';
import { range } from '../../../reference/cells.js';
import type { Bin, ClassReport, StudentRow } from '../../shapes/class-report.js';
import { groupBy } from '../../shared/lists.js';
import { byCodePoint, oneLine, roundMark } from '../../shared/text.js';
import { lateRuleOf } from './late.js';
import { finalMax, type Policy } from './policy.js';
import type { Tally } from './tally.js';
import { formatTime } from './times.js';

const BINS = 10;
const MANY = { students: 2, share: 0.02 };

export function toClassReport(tally: Tally, policy: Policy, students: StudentRow[]): ClassReport {
  const marks = students.flatMap(({ auto }) => auto ?? []);
  const finals = students.flatMap(({ final }) => final ?? []);
  const finalSpread = spreadOf(finals);
  const max = tally.students.reduce((highest, marked) => Math.max(highest, marked.max ?? 0), 0);
  const faults = groupBy(
    students.flatMap((row) => row.faults),
    (fault) => fault,
  );
  const titleOf = (fault: string): string =>
    policy.faultTitles?.[fault] ?? fault.replaceAll('-', ' ').replace(/^./, (first) => first.toUpperCase());
  return {
    assignment: oneLine(policy.assignment),
    suiteVersion: policy.suiteVersion,
    max,
    finalMax: finalMax(policy),
    parts: policy.parts.map(({ id }) => oneLine(id)),
    manual: policy.manual.map(({ name }) => oneLine(name)),
    outOf: { parts: policy.parts.map((part) => part.marks), manual: policy.manual.map((component) => component.marks) },
    due: policy.due === undefined ? undefined : formatTime(policy.due, policy.timeZone),
    lateRule: lateRuleOf(policy),
    students,
    spread: spreadOf(marks),
    histogram: histogramOf(marks, max),
    finals: finalSpread && { spread: finalSpread, histogram: histogramOf(finals, finalMax(policy)) },
    faults: [...faults]
      .map(([fault, all]) => ({ fault, title: titleOf(fault), students: all.length }))
      .sort((left, right) => right.students - left.students || byCodePoint(left.fault, right.fault)),
    caseRates: tally.caseRates,
    problems: stagesAdvice(tally),
  };
}

function stagesAdvice({ failingAlike, students }: Tally): string[] {
  if (failingAlike < Math.max(MANY.students, MANY.share * students.length)) return [];
  return [
    `${failingAlike} students fail every part at one difference in their output. If the parts build on each other, add "stages: true" to the assignment file and mark again: each such mistake then costs one part.`,
  ];
}

export function histogramOf(marks: readonly number[], max: number): Bin[] {
  return range(BINS).map((bin) => ({
    from: roundMark((max * bin) / BINS),
    to: roundMark((max * (bin + 1)) / BINS),
    students: marks.filter((mark) => Math.min(BINS - 1, Math.floor((mark * BINS) / (max || 1))) === bin).length,
  }));
}

export function spreadOf(marks: readonly number[]): ClassReport['spread'] {
  if (marks.length === 0) return undefined;
  return {
    lowest: Math.min(...marks),
    median: roundMark(median(marks)),
    mean: roundMark(mean(marks)),
    highest: Math.max(...marks),
  };
}
