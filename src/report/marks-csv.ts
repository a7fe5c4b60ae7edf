import { stringify } from 'csv-stringify/sync';
import type { ClassReport, StudentRow } from '../shapes/class-report.js';

/** Each of these is a column when some student has a value for it. */
const OCCASIONAL = ['ceiling', 'deduction', 'adjustment', 'override', 'reason', 'group', 'tutor'] as const;

type CsvCell = string | number | undefined;
type CsvColumn = readonly [title: string, of: (row: StudentRow) => CsvCell];

export function toMarksCsv({ parts, manual, labs, students }: ClassReport): string {
  const used = OCCASIONAL.filter((name) => students.some((row) => row[name] !== undefined));
  const unlessCourse = (...columns: CsvColumn[]): CsvColumn[] => (labs === undefined ? columns : []);
  const columns: CsvColumn[] = [
    ['student', (row) => row.student],
    ...(labs ?? []).map(({ name }, at): CsvColumn => [name, (row) => row.labs?.[at]?.mark]),
    ...parts.map((id, at): CsvColumn => [`part${id}`, (row) => row.parts[at]]),
    ...unlessCourse(['auto', (row) => row.auto]),
    ...manual.map((name, at): CsvColumn => [name, (row) => row.manual[at]]),
    ...unlessCourse(['hours_late', (row) => row.hoursLate]),
    ['final', (row) => row.final],
    ['status', (row) => row.status],
    ...unlessCourse(['faults', (row) => row.faults.join(' ')]),
    ['id', (row) => row.id],
    ...used.map((name): CsvColumn => [name, (row) => row[name]]),
  ];
  const rows = students.map((row) => columns.map(([, of]) => inert(of(row))));
  return stringify([columns.map(([title]) => inert(title)), ...rows]);
}

/** A spreadsheet may trim a cell before it looks for a formula, or split the line at semicolons or tabs. */
function inert(cell: CsvCell): CsvCell {
  return typeof cell === 'string' ? cell.trim().replace(/(^|;)(?=\s*[=+@\uff1d\uff0b\uff20\uff0d-])/g, "$1'") : cell;
}
