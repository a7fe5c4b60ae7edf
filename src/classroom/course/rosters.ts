// A course's roster is cut into an ordinary one for each lab, and one for the total.

import { stringify } from 'csv-stringify/sync';
import { uniq } from 'es-toolkit';
import { GradeError } from '../../shared/errors.js';
import { groupBy } from '../../shared/lists.js';
import { plainName } from '../../shared/recipe.js';
import { oneLine } from '../../shared/text.js';
import type { CourseRoster } from '../class-settings.js';
import type { Enrolled, Gradebook } from '../lms/gradebook.js';
import { columnName, type SheetFile } from '../marks/csv.js';
import { aliasesOf } from '../marks/people.js';
import { BLANK, columnsOf, NO_STUDENT, parseRosterSheet } from '../marks/roster.js';
import { normalName } from '../names.js';
import type { CoursePlan, PlannedLab } from './plan.js';
import type { KeptRoster } from './stored-course.js';

const EVERY_LAB = 'all';
/** In a row that names no lab, these are about the total. */
const OF_TOTAL = ['adjustment', 'override', 'reason'];
/** In a row that names no lab, these hold all term. */
const OF_TERM = ['group', 'tutor'];
/** In a row that names no lab, these are about the work that it was given with. So is a mark for a manual component. */
const OF_WORK = ['submitted', 'extension_hours'];

interface CourseRosterRow {
  /** As a spreadsheet numbers it. */
  number: number;
  student: string;
  lab?: PlannedLab | typeof EVERY_LAB;
  /** By column, without the student, the lab and those that are blank. */
  cells: ReadonlyMap<string, string>;
}

/** The first row that gives a time, an extension or a manual mark, and does not say for which lab. */
export function firstRowWithNoLab(roster: SheetFile, plan: CoursePlan): number | undefined {
  const manual = plan.labs.flatMap((lab) => lab.components).map(columnName);
  const isOfWork = (column: string): boolean => OF_WORK.includes(column) || manual.includes(column);
  return rowsOf(roster, plan).find(({ lab, cells }) => lab === undefined && [...cells.keys()].some(isOfWork))?.number;
}

export function studentsIn(roster: SheetFile, plan: CoursePlan): string[] {
  return rowsOf(roster, plan).map(({ student }) => student);
}

/** A row that names the lab wins, cell by cell, over the same student's row for every lab. */
export function rostersOfLab(
  rosters: readonly KeptRoster[],
  lab: PlannedLab,
  plan: CoursePlan,
  gradebook: Gradebook | undefined,
): CourseRoster[] {
  return rosters.flatMap((roster) => {
    const rows = rowsOf(roster, plan);
    const ofWork = roster.labs.includes(lab.folder) ? [...OF_WORK, ...lab.components.map(columnName)] : [];
    const holdsHere = (column: string): boolean => OF_TERM.includes(column) || ofWork.includes(column);
    const general = rows
      .flatMap((row) => (row.lab === EVERY_LAB ? [row] : row.lab === undefined ? [withOnly(row, holdsHere)] : []))
      .filter(({ cells }) => cells.size > 0);
    const isSame = (left: CourseRosterRow, right: CourseRosterRow): boolean =>
      normalName(left.student) === normalName(right.student);
    const named = rows
      .filter((row) => row.lab === lab)
      .map((row) => {
        const under = general.filter((other) => isSame(row, other)).flatMap(({ cells }) => [...cells]);
        return { ...row, cells: new Map([...under, ...row.cells]) };
      });
    const own = [...named, ...general.filter((row) => !named.some((other) => isSame(row, other)))];
    return toSheet(roster.path, own).map((sheet) => ({ ...sheet, aliases: aliasesIn(own, gradebook) }));
  });
}

export function rostersOfTotal(rosters: readonly SheetFile[], plan: CoursePlan): SheetFile[] {
  const ofLabs = [...OF_WORK, 'group', ...plan.labs.flatMap((lab) => lab.components).map(columnName)];
  // A column that nothing reads comes here too, so that it is reported.
  const isOfTotal = (column: string): boolean => !ofLabs.includes(column);
  return rosters.flatMap((roster) => {
    const rows = rowsOf(roster, plan).filter(({ lab }) => lab === undefined);
    return toSheet(
      roster.path,
      rows.map((row) => withOnly(row, isOfTotal)),
    );
  });
}

function rowsOf(roster: SheetFile, plan: CoursePlan): CourseRosterRow[] {
  const sheet = parseRosterSheet(roster);
  const columns = columnsOf(roster, sheet, ['student', 'lab', ...OF_TOTAL, ...OF_TERM, ...OF_WORK]);
  return sheet.rows.flatMap(({ row: number, cells: typed }) => {
    const all = columns.map((column, at): [string, string] => [column, (typed[at] ?? '').trim()]);
    const cells = new Map(all.filter(([column, cell]) => column !== '' && !BLANK.test(cell)));
    const [student = '', lab] = [cells.get('student'), cells.get('lab')];
    for (const column of ['student', 'lab']) cells.delete(column);
    if (NO_STUDENT.test(student)) return [];
    return [
      { number, student, cells, lab: lab === undefined ? lab : labIn(plan, lab, `${roster.path}, row ${number}`) },
    ];
  });
}

function labIn({ labs }: CoursePlan, typed: string, place: string): CourseRosterRow['lab'] {
  if (typed.toLowerCase() === EVERY_LAB) return EVERY_LAB;
  const lab =
    labs.find(({ name }) => name === typed) ??
    labs.find(({ name }) => plainName(name) === plainName(typed)) ??
    labs.find(({ folder }) => plainName(folder) === plainName(typed));
  if (lab !== undefined) return lab;
  const names = [...labs.map(({ name }) => name), EVERY_LAB].join(', ');
  throw new GradeError(oneLine(`${place}: there is no lab "${typed}". Use one of: ${names}.`));
}

/** A lab has no gradebook in which to look up what else a student is called. A name that two have is left out. */
function aliasesIn(rows: readonly CourseRosterRow[], gradebook: Gradebook | undefined): Record<string, string[]> {
  const known = (gradebook?.students ?? []).flatMap((enrolled) =>
    uniq(aliasesOf(enrolled).map(normalName)).map((alias) => ({ alias, enrolled })),
  );
  const owners = groupBy(known, ({ alias }) => alias);
  const onlyOwner = (name: string): Enrolled | undefined => {
    const [only, second] = owners.get(normalName(name)) ?? [];
    return second === undefined ? only?.enrolled : undefined;
  };
  return Object.fromEntries(
    rows.flatMap(({ student }) => {
      const enrolled = onlyOwner(student);
      return enrolled ? [[student, aliasesOf(enrolled).filter(onlyOwner)]] : [];
    }),
  );
}

function withOnly(row: CourseRosterRow, isWanted: (column: string) => boolean): CourseRosterRow {
  return { ...row, cells: new Map([...row.cells].filter(([column]) => isWanted(column))) };
}

/** Each row keeps its number, so that a message about it leads to the teacher's own file. */
function toSheet(path: string, rows: readonly CourseRosterRow[]): SheetFile[] {
  if (rows.length === 0) return [];
  const columns = [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))];
  const records = Array.from({ length: Math.max(...rows.map(({ number }) => number)) }, () => ['']);
  records[0] = ['student', ...columns];
  for (const { number, student, cells } of rows)
    records[number - 1] = [student, ...columns.map((column) => cells.get(column) ?? '')];
  return [{ path, text: stringify(records) }];
}
