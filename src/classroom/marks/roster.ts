import { uniq } from 'es-toolkit';
import { GradeError } from '../../shared/errors.js';
import { columnName, parseNumber, parseSheet, type Sheet, type SheetFile } from './csv.js';
import { finalMax, type Policy } from './policy.js';
import { parseTime } from './times.js';

/** What a row says, by column. A blank cell says nothing. */
export type RosterCells = ReadonlyMap<string, string | number>;

export interface RosterRow {
  student: string;
  /** Other names that are surely this student's. */
  aliases?: readonly string[];
  isOfCourse?: boolean;
  roster: string;
  row: number;
  said: RosterCells;
  /** Why a cell cannot be used, by column. */
  problems: ReadonlyMap<string, string>;
}

export interface Roster {
  rows: RosterRow[];
  /** A list of appeals or of marks is not expected to name everyone. */
  listsClass: boolean;
  problems: string[];
}

const STUDENT_ALIASES = ['student', 'student_id', 'student_number', 'username'];
const TEXT_COLUMNS = ['reason', 'group', 'tutor'];
const EXTENSION_IN_HOURS = /^ext(ensions?)?(_?\(?(h|hrs?|hours?)\)?)?$/;
export const NO_STUDENT = /^((grand )?totals?|average|[`-]*):?$/i;
export const BLANK = /^(-|n\/?a|)$/i;

export function manualColumn(name: string): string {
  return `${columnName(name)} mark`;
}

export function numberIn(said: RosterCells, key: string): number | undefined {
  const value = said.get(key);
  return typeof value === 'number' ? value : undefined;
}

export function parseRosterSheet(file: SheetFile): Sheet {
  return parseSheet(file, (names) => STUDENT_ALIASES.some((name) => names.includes(name)), 'a "student" column');
}

/** A date that cannot be read stops everything. A wrong mark holds back only its own student. */
export function parseRoster(file: SheetFile, policy: Policy, isOnly: boolean): Roster {
  const sheet = parseRosterSheet(file);
  const roster = isOnly ? 'roster' : file.path;
  const manual = policy.manual.map(({ name }) => columnName(name));
  const known = [
    ...new Set(['student', 'submitted', 'extension_hours', ...manual, 'adjustment', 'override', ...TEXT_COLUMNS]),
  ];
  const columns = columnsOf(file, sheet, known);
  const unused = sheet.header.filter((title, index) => title.trim() !== '' && !known.includes(columns[index] ?? ''));
  const problems =
    unused.length === 0
      ? []
      : [`These ${roster} columns were not used: ${unused.join(', ')}. It reads: ${known.join(', ')}.`];

  const rows = sheet.rows.flatMap(({ row, cells }): RosterRow[] => {
    const cell = (name: string): string => (cells[columns.indexOf(name)] ?? '').trim();
    const student = cell('student');
    if (NO_STUDENT.test(student)) {
      problems.push(`${isOnly ? 'Roster' : roster} row ${row} names no student, and was left out.`);
      return [];
    }
    const { said, wrong } = readCells(cell, policy, `${roster} row ${row}`);
    if (!BLANK.test(cell('submitted')))
      said.set('submitted', parseTime(cell('submitted'), policy.timeZone, `${file.path}, row ${row} (${student})`));
    return [{ student, roster, row, said, problems: wrong }];
  });
  if (policy.due === undefined && rows.some(({ said }) => said.has('submitted')))
    problems.push('The roster has submission times but there is no due time, so nobody is late. Use --due.');
  const isAppeals = ['adjustment', 'override'].some((name) => columns.includes(name)) && !columns.includes('submitted');
  return { rows, listsClass: !isAppeals, problems };
}

/** All of one row but its student and its time. */
function readCells(
  cell: (column: string) => string,
  policy: Policy,
  place: string,
): { said: Map<string, string | number>; wrong: Map<string, string> } {
  const said = new Map<string, string | number>();
  const wrong = new Map<string, string>();
  const readMark = (key: string, column: string, title: string, least: number, highest: number): void => {
    const typed = cell(column);
    const mark = parseNumber(typed.replace(new RegExp(`\\s*/\\s*${highest}$`), ''));
    const fault = mark === undefined ? 'is not a number' : `is out of range (${least} to ${highest})`;
    if (mark !== undefined && mark >= least && mark <= highest) said.set(key, mark);
    else if (!BLANK.test(typed)) wrong.set(key, `${title} "${typed}" in ${place} ${fault}`);
  };
  for (const { name, marks } of policy.manual) readMark(manualColumn(name), columnName(name), `${name} mark`, 0, marks);
  // A component that an assignment already calls by one of these names keeps its column.
  const isFree = (column: string): boolean => policy.manual.every(({ name }) => columnName(name) !== column);
  const most = finalMax(policy);
  if (isFree('adjustment')) readMark('adjustment', 'adjustment', 'adjustment', -most, most);
  if (isFree('override')) readMark('override', 'override', 'override', 0, most);
  for (const name of TEXT_COLUMNS) if (isFree(name) && !BLANK.test(cell(name))) said.set(name, cell(name));
  const extension = cell('extension_hours');
  const hours = parseNumber(extension) ?? -1;
  if (hours >= 0) said.set('extension_hours', hours);
  else if (!BLANK.test(extension))
    wrong.set('extension_hours', `extension "${extension}" in ${place} is not a number of hours`);
  return { said, wrong };
}

/** What one student's rows say together. Two that disagree say nothing on that point. */
export function combineRows(rows: readonly RosterRow[]): Pick<RosterRow, 'said' | 'problems'> {
  const twice = rows.filter((row) => rows.some((other) => other !== row && other.roster === row.roster));
  if (twice[0] !== undefined) {
    const problem = `duplicate ${twice[0].roster} rows ${twice.map(({ row }) => row).join(', ')}`;
    return { said: new Map(), problems: new Map([['student', problem]]) };
  }
  const said = new Map<string, string | number>();
  const problems = new Map(rows.flatMap((row) => [...row.problems]));
  for (const key of new Set(rows.flatMap((row) => [...row.said.keys()]))) {
    const speaking = rows.filter((row) => row.said.has(key));
    const values = uniq(speaking.flatMap((row) => row.said.get(key) ?? []));
    const places = speaking.map(({ roster, row }) => `${roster} row ${row}`).join(' and ');
    if (values.length === 1 || key === 'reason')
      said.set(key, key === 'reason' ? values.join('; ') : (values[0] ?? ''));
    else
      problems.set(
        key,
        `conflict: ${places} disagree on ${key}${key === 'submitted' ? '' : ` (${values.join(', ')})`}`,
      );
  }
  return { said, problems };
}

/** Our name for each of the sheet's columns. */
export function columnsOf({ path }: SheetFile, sheet: Sheet, known: readonly string[]): string[] {
  const studentColumn = STUDENT_ALIASES.find((name) => sheet.columns.includes(name));
  const columns = sheet.columns.map((name) =>
    name === studentColumn ? 'student' : EXTENSION_IN_HOURS.test(name) ? 'extension_hours' : name,
  );
  const otherUnit = columns.includes('extension_hours') ? -1 : columns.findIndex((name) => name.includes('extension'));
  if (otherUnit >= 0)
    throw new GradeError(
      `${path}: the column "${sheet.header[otherUnit]}" would be ignored. Give extensions in hours, under extension_hours.`,
    );
  const twice = known.find((name) => columns.indexOf(name) !== columns.lastIndexOf(name));
  if (twice !== undefined) throw new GradeError(`${path} has two "${twice}" columns. Remove or rename one.`);
  return columns;
}
