import { stringify } from 'csv-stringify/sync';
import type { ClassReport } from '../class-report.js';

export function toMarksCsv({ parts, manual, students }: ClassReport): string {
  const header = [
    'student',
    ...parts.map((id) => `part${id}`),
    'auto',
    ...manual,
    'hours_late',
    'final',
    'status',
    'faults',
    'id',
  ];
  // A spreadsheet may trim a cell before it looks for a formula, or split the line at semicolons or tabs.
  const inert = (text: string): string => text.trim().replace(/;(?=\s*[=+@-])/g, ";'");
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
  ]);
  return stringify([header, ...rows], { escape_formulas: true });
}
