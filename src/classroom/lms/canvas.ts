import { stringify } from 'csv-stringify/sync';
import { GradeError } from '../../shared/errors.js';
import { someOf } from '../../shared/text.js';
import { columnName, inertCell, type Sheet } from '../marks/csv.js';
import type { Enrolled, Gradebook, GradebookEntry } from './gradebook.js';
import { scaled } from './scale.js';

const IDENTITY = /^(student|last_?name|first_?name|id|sis_\w+|integration_id|root_account|section)$/;
const NO_ASSIGNMENT = /^(notes|)$|(current|final|override)_(score|points|grade)$/;
const ANONYMOUS =
  'canvas.csv has no marks: the export shows N/A for everyone, as it does under anonymous grading, and Canvas would refuse the import. Post the grades or switch anonymous grading off, then download the submissions and export the gradebook again.';

export function isCanvasExport(columns: readonly string[]): boolean {
  return columns.includes('id') && columns.some((name) => /^(student|last_?name)$/.test(name));
}

export function readCanvasExport(path: string, sheet: Sheet, assignment: string, title: string | undefined): Gradebook {
  const cellsOf = (cells: readonly string[], column: RegExp): string[] =>
    sheet.columns.flatMap((name, at) => (column.test(name) && cells[at]?.trim()) || []);
  const markColumn = findColumn(path, sheet, assignment, title);
  const isExcused = (cells: readonly string[]): boolean => /^\s*ex(cused)?\s*$/i.test(cells[markColumn] ?? '');
  const rows = sheet.rows.map(({ cells }) => {
    const name = cellsOf(cells, /^(student|last_?name|first_?name)$/).join(', ');
    const enrolled: Enrolled = {
      name,
      id: cellsOf(cells, /^id$/)[0] ?? '',
      logins: [...cellsOf(cells, /^sis_/), name.split(', ').reverse().join(' ')],
      notice: isExcused(cells) ? 'excused in Canvas' : undefined,
    };
    return { cells, enrolled };
  });
  const totals = rows.find(({ enrolled }) => /^points possible$/i.test(enrolled.name))?.cells;
  // Canvas takes every cell that differs for a change, so another column could undo what was entered since the export.
  const kept = [...sheet.columns.keys()].filter((at) => at === markColumn || IDENTITY.test(sheet.columns[at] ?? ''));
  const students = rows.filter(({ enrolled }) => enrolled.id !== '' && enrolled.name !== 'Student, Test');
  const isAnonymous = students.length > 0 && students.every(({ cells }) => cells[markColumn]?.trim() === 'N/A');
  return {
    lms: 'canvas',
    students: students.map(({ enrolled }) => enrolled),
    fill(entries) {
      const problems = new Set<string>();
      if (!sheet.columns.includes('section'))
        problems.add('Canvas will refuse canvas.csv, as the export has no Section column. Export it again.');
      const written: GradebookEntry[] = [];
      /** Nothing for a row with no mark of ours, which would erase one that was entered since the export. */
      const cellFor = (cells: readonly string[], entry: GradebookEntry | undefined): string | undefined => {
        if (isExcused(cells)) {
          if (entry) problems.add(`${entry.student} is excused (EX) in Canvas, and canvas.csv leaves that alone.`);
          return cells[markColumn];
        }
        if (entry === undefined) return undefined;
        const mark = scaled(entry, totals && (totals[markColumn] ?? ''), 'canvas.csv', problems);
        if (mark !== undefined) written.push(entry);
        return mark;
      };
      const filled = rows.flatMap(({ cells, enrolled }) => {
        const entry = isAnonymous ? undefined : entries.get(enrolled);
        const mark = enrolled.id === '' ? (cells[markColumn] ?? '') : cellFor(cells, entry);
        return mark === undefined ? [] : [kept.map((at) => (at === markColumn ? mark : inertCell(cells[at] ?? '')))];
      });
      const column = `the column "${sheet.header[markColumn]}"`;
      const outcome = written.length > 0 ? `canvas.csv has the marks in ${column}.` : 'canvas.csv has no marks yet.';
      const late = written.filter(({ isLate }) => isLate).map(({ student }) => student);
      if (late.length > 0)
        problems.add(
          `Canvas applies the course's late policy to imported marks, so a penalty could come off twice. Before the import, switch that policy off, or set the status of these to None: ${someOf(late)}.`,
        );
      return {
        csv: stringify([kept.map((at) => sheet.header[at]), ...filled]),
        problems: [isAnonymous ? ANONYMOUS : outcome, ...problems],
        steps: [],
      };
    },
  };
}

/** Canvas makes a new assignment for a title that it does not know, so the column must already be there. */
function findColumn(path: string, sheet: Sheet, assignment: string, title: string | undefined): number {
  const choices = [...sheet.columns.entries()].filter(([, name]) => !IDENTITY.test(name) && !NO_ASSIGNMENT.test(name));
  const wanted = columnName(title ?? assignment);
  const exact = choices.filter(([, name]) => name === wanted || name.replace(/_\(\d+\)$/, '') === wanted);
  // A column that is not named exactly may be another assignment's, so it is taken only if it holds no marks yet.
  const students = sheet.rows.filter(({ cells }) => cells[sheet.columns.indexOf('id')]?.trim());
  const empty = choices.filter(([index]) =>
    students.every(({ cells }) => /^\s*(ex|n\/a)?\s*$/i.test(cells[index] ?? '')),
  );
  const partial = empty.filter(([, name]) => name.includes(wanted));
  const [[markColumn] = [], rival] =
    [exact, partial, title === undefined && choices.length === 1 ? empty : []].find((list) => list.length > 0) ?? [];
  if (markColumn !== undefined && rival === undefined) return markColumn;
  const titles = choices.map(([index]) => `"${sheet.header[index]}"`).join(', ') || 'none';
  throw new GradeError(
    `It is not clear which column of ${path} to fill. Name one with --gradebook-column. Its assignments: ${titles}.`,
  );
}
