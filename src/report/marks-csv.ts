import { stringify } from 'csv-stringify/sync';
import type { ClassReport } from '../shapes/class-report.js';

/** Each of these is a column when some student has a value for it. */
const OCCASIONAL = ['ceiling', 'deduction', 'adjustment', 'override', 'reason', 'group', 'tutor'] as const;

export function toMarksCsv({ parts, manual, students }: ClassReport): string {
  const used = OCCASIONAL.filter((name) => students.some((row) => row[name] !== undefined));
  // A spreadsheet may trim a cell before it looks for a formula, or split the line at semicolons or tabs.
  const inert = (text: string): string => text.trim().replace(/(^|;)(?=\s*[=+@\uff1d\uff0b\uff20\uff0d-])/g, "$1'");
  const header = [
    'student',
    ...parts.map((id) => `part${id}`),
    'auto',
    ...manual.map(inert),
    'hours_late',
    'final',
    'status',
    'faults',
    'id',
    ...used,
  ];
  const rows = students.map((row) => [
    inert(row.student),
    ...row.parts,
    row.auto,
    ...row.manual,
    row.hoursLate,
    row.final,
    inert(row.status),
    row.faults.join(' '),
    row.id,
    ...used.map((name) => row[name]).map((value) => (typeof value === 'string' ? inert(value) : value)),
  ]);
  return stringify([header, ...rows]);
}
