import type { Bin, ClassReport, LabReport, Spread } from '../shapes/class-report.js';
import { groupBy } from '../shared/lists.js';
import { count, someOf } from '../shared/text.js';
import { inertInLog } from './github.js';
import { indent, wrap } from './plain.js';
import { groupLines } from './similar-summary.js';
import { versionLines } from './unchecked.js';

const BAR_WIDTH = 30;
const FAULTS_SHOWN = 5;
const REASONS_SHOWN = 20;
const NAMES_SHOWN = 8;

export function toClassSummary(report: ClassReport): string {
  const { assignment, students, max, spread, histogram, faults, problems, similar = [] } = report;
  const looks = [
    ...groupBy(
      students.filter(({ status }) => status !== 'ok'),
      ({ status }) => status,
    ),
  ];
  // The rarest reasons come first: one that the whole class shares is no news.
  const reasons = looks
    .sort(([, left], [, right]) => left.length - right.length)
    .map(
      ([status, rows]) =>
        `${someOf(
          rows.map(({ student }) => student),
          NAMES_SHOWN,
        )}: ${status}`,
    );
  const finals = students.filter(({ final }) => final !== undefined).length;
  const sections = [
    [
      `${assignment}: ${count(students.length, 'student')}, ${finals} with a final mark.`,
      ...[report.dueSource, report.totalRule].flatMap((sentence) => (sentence ? wrap(sentence) : [])),
      ...versionLines(report),
    ],
    titled('Labs:', report.labs?.flatMap((lab) => wrap(labLine(lab))) ?? []),
    spread && max > 0 ? [spreadLine('Automatic', max, spread), ...bars(histogram)] : [],
    report.finals ? [spreadLine('Final', report.finalMax, report.finals.spread), ...bars(report.finals.histogram)] : [],
    titled(
      'Most common faults:',
      faults.slice(0, FAULTS_SHOWN).map((one) => `${one.fault}: ${count(one.students, 'student')}`),
    ),
    titled('Need a human look:', [
      ...reasons.slice(0, REASONS_SHOWN),
      ...(reasons.length > REASONS_SHOWN ? ['and more: see the status column of marks.csv'] : []),
    ]),
    titled('Similar sources, which change no mark (see similar.html):', [
      ...groupLines(similar),
      ...(report.similarNotes ?? []).flatMap((note) => wrap(note)),
    ]),
    titled('To upload:', report.uploadSteps?.flatMap((step) => wrap(step)) ?? []),
    problems.flatMap((problem) => wrap(problem)),
  ];
  return inertInLog(
    `${sections
      .filter((lines) => lines.length > 0)
      .map((lines) => lines.join('\n').replace(/ +$/gm, ''))
      .join('\n\n')}\n`,
  );
}

function labLine({ name, page, handedIn, marked, similar, suiteVersion }: LabReport): string {
  if (page === undefined) return `${name}: not marked yet`;
  const facts = [
    `${handedIn} handed in`,
    `${marked} with a final mark`,
    ...(similar > 0 ? [count(similar, 'similar pair')] : []),
    ...(suiteVersion ? [`tests ${suiteVersion}`] : []),
  ];
  return `${name}: ${facts.join(', ')}`;
}

export function spreadLine(kind: string, max: number, { lowest, median, mean, highest }: Spread): string {
  return `${kind} marks out of ${max}: lowest ${lowest}, median ${median}, mean ${mean}, highest ${highest}.`;
}

function bars(histogram: readonly Bin[]): string[] {
  const tallest = Math.max(1, ...histogram.map((bin) => bin.students));
  return histogram.map(({ from, to, students }) => {
    const bar = '#'.repeat(Math.ceil((students * BAR_WIDTH) / tallest));
    return `${`${from} to ${to}`.padStart(12)} ${String(students).padStart(5)} ${bar}`;
  });
}

function titled(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [title, ...indent(lines)];
}
