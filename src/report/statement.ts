import type { ClassReport, StudentRow } from '../shapes/class-report.js';
import type { Result, SourceFile, Warning } from '../shapes/result.js';
import { uncheckedIn } from './unchecked.js';

/** How a final mark came about. */
export interface Statement {
  lines: (readonly [label: string, value: string])[];
  /** Such as 53/100, when there is one. */
  final?: string;
}

/** All that goes back to a student, or to a group. */
export interface Feedback {
  student: string;
  assignment: string;
  /** Absent when there was no work that could be run. */
  result?: Result;
  statement?: Statement;
  tutor?: TutorFeedback;
  /** For a course: that on each lab. */
  labs?: Feedback[];
}

export interface TutorFeedback {
  /** The rubric's items that apply. */
  items: string[];
  summary: string;
  comments: (Warning & { code: string })[];
  /** The files that have a comment. */
  sources: SourceFile[];
}

export function hasWords(tutor: TutorFeedback | undefined): tutor is TutorFeedback {
  return tutor !== undefined && tutor.items.length + tutor.comments.length + tutor.summary.length > 0;
}

export function statementOf(row: StudentRow, report: ClassReport): Statement {
  const { max, manual, outOf, parts } = report;
  const of = (mark: number | undefined, most: number | undefined, otherwise: string): string =>
    mark === undefined ? otherwise : `${mark}/${most}`;
  const awaited = row.override === undefined ? 'not marked yet' : 'not marked';
  return endingWithFinal(row, report, [
    ...line('Automatic mark', parts.length === 0 ? undefined : of(row.auto, max, 'not marked')),
    ...manual.flatMap((name, at) => line(`Manual mark: ${name}`, of(row.manual[at], outOf.manual[at], awaited))),
    ...lateLines(row, report),
  ]);
}

export function courseStatementOf(row: StudentRow, report: ClassReport): Statement {
  const labLines = (report.labs ?? []).flatMap(({ name, max, weight }, at) => {
    const { mark, hasWork, isLeftOut } = row.labs?.[at] ?? {};
    const remarks = [
      ...(mark === 0 && !hasWork ? ['no work'] : []),
      ...(weight === 1 || weight === 0 ? [] : [`weight ${weight}`]),
      ...(isLeftOut ? ['not counted'] : []),
    ];
    const shown = mark === undefined ? 'not marked yet' : `${mark}/${max}`;
    return line(name, remarks.length === 0 ? shown : `${shown} (${remarks.join(', ')})`);
  });
  return endingWithFinal(row, report, [...labLines, ...line('Rule', report.totalRule)]);
}

function endingWithFinal(row: StudentRow, { finalMax }: ClassReport, before: Statement['lines']): Statement {
  const { adjustment, override, sums } = row;
  const change = override === undefined ? adjustment : undefined;
  const final = row.final === undefined ? undefined : `${row.final}/${finalMax}`;
  const isStopped = sums !== undefined && sums.adjusted !== row.final;
  const limit = row.final === 0 ? 'cannot go below 0' : `cannot go above ${finalMax}`;
  const lines = [
    ...before,
    ...line('Adjustment', change && change > 0 ? `+${change}` : change),
    ...line('Adjusted mark', isStopped ? `${sums.adjusted}, but a mark ${limit}` : undefined),
    ...line('Override (replaces the marks above)', override),
    ...line('Reason', row.reason),
    ...line('Final mark', final ?? 'not decided yet'),
  ];
  return { lines, final };
}

/** An override leaves no penalty to explain. */
function lateLines(row: StudentRow, report: ClassReport): Statement['lines'] {
  const { times, hoursLate, sums } = row;
  const { ceiling, deduction }: Partial<StudentRow> = row.override === undefined ? row : {};
  const isPenalised = ceiling !== undefined || deduction !== undefined;
  const isStopped = sums !== undefined && (deduction ?? 0) > sums.earned;
  const isRaised = (row.adjustment ?? 0) > 0;
  const rule = isRaised && report.lateRule ? `${report.lateRule} An adjustment comes after that.` : report.lateRule;
  const outOfAll = (mark: number | undefined): string | undefined =>
    isPenalised && mark !== undefined ? `${mark}/${report.finalMax}` : undefined;
  return [
    ...line('Mark before the late penalty', outOfAll(sums?.earned)),
    ...line('Due for the class', times?.hasOwnDue ? report.due : undefined),
    ...line(times?.hasOwnDue ? 'Due for you (extension)' : 'Due', times?.due),
    ...line('Submitted', times?.submitted),
    ...line('Hours late', hoursLate),
    ...line('Late rule', isPenalised ? rule : undefined),
    ...line(isRaised ? 'Late ceiling (before the adjustment)' : 'Late ceiling (the highest possible mark)', ceiling),
    ...line(
      deduction === report.finalMax ? 'Late deduction (the most that it can be)' : 'Late deduction',
      deduction && -deduction,
    ),
    ...line(
      isStopped ? 'Mark after the late penalty (never below 0)' : 'Mark after the late penalty',
      outOfAll(sums?.afterPenalty),
    ),
  ];
}

function line(label: string, value: string | number | undefined): Statement['lines'] {
  return value === undefined ? [] : [[label, String(value)]];
}

export function titleOf({ student, assignment, result, statement, labs }: Feedback): string {
  const isWhole = statement === undefined || statement.lines.length === 0;
  const automatic =
    result && (isWhole ? `${result.score}/${result.max}` : `automatic mark ${result.score}/${result.max}`);
  const mark = statement?.final ?? (result?.parts.length ? automatic : labs ? 'no total yet' : 'not marked yet');
  return `${student === '' ? '' : `${student}, `}${assignment}: ${mark}${result ? uncheckedIn(result) : ''}`;
}
