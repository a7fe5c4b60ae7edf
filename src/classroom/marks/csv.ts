import { resolve } from 'node:path';
import { parse } from 'csv-parse/sync';
import { maxBy } from 'es-toolkit';
import { GradeError, reasonOf } from '../../shared/errors.js';
import { MIB, readTextFile } from '../../shared/files.js';

const MAX_SHEET_BYTES = 8 * MIB;
const MAX_ROWS = 20000;
const DELIMITERS = [',', ';', '\t', '|'];

/** A spreadsheet as it was read, so that it can travel with a shard. */
export interface SheetFile {
  path: string;
  /** The same path from the root, by which a course knows a roster that is given again. */
  from?: string;
  text: string;
}

export interface Sheet {
  header: string[];
  /** The header's names in lower case, with `_` for spaces and hyphens. */
  columns: string[];
  /** The rows below the header that hold something. `row` is the number that a spreadsheet shows. */
  rows: { row: number; cells: string[] }[];
}

export function readSheetFile(path: string): SheetFile {
  const { text } = readTextFile(path, MAX_SHEET_BYTES);
  if (text.startsWith('PK\u0003') || /\.(xlsx?|ods|numbers)$/i.test(path))
    throw new GradeError(`${path} is a workbook. Save it as CSV.`);
  return { path, from: resolve(path), text };
}

/** A sheet takes the place of the one that was read from the same file, or that says the same. */
export function withNewerSheets<Kept extends SheetFile>(kept: readonly Kept[], given: readonly Kept[]): Kept[] {
  const isReplaced = (old: Kept): boolean => given.some(({ from, text }) => from === old.from || text === old.text);
  return [...kept.filter((old) => !isReplaced(old)), ...given];
}

export function columnName(text: string): string {
  return text
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, '_');
}

/** Finds the delimiter and the header together: the header is the row that `isHeader` accepts and that splits widest. */
export function parseSheet({ path, text }: SheetFile, isHeader: (columns: string[]) => boolean, wanted: string): Sheet {
  let failure: unknown;
  const readings = DELIMITERS.flatMap((delimiter) => {
    try {
      const records: string[][] = parse(text, {
        delimiter,
        relax_column_count: true,
        relax_quotes: true,
        to: MAX_ROWS + 1,
        ltrim: delimiter !== '\t',
      });
      const headers = [...records.keys()].filter((index) => isHeader(records[index]?.map(columnName) ?? []));
      return headers
        .slice(0, 2)
        .map((at) => ({ records, at, width: records[at]?.filter((cell) => cell !== '').length ?? 0 }));
    } catch (error) {
      failure ??= error;
      return [];
    }
  });
  const best = maxBy(readings, ({ width }) => width);
  if (best === undefined) {
    throw new GradeError(
      failure
        ? `${path} is not valid CSV: ${reasonOf(failure)}. Correct its quotes.`
        : `${path} has no header row with ${wanted}. Add one.`,
    );
  }
  if (best.records.length > MAX_ROWS && best.records.slice(-100).some((cells) => cells.join('').trim() !== ''))
    throw new GradeError(
      `${path} has more than the limit of ${MAX_ROWS} rows. Check that it is the right file, or split the class.`,
    );
  const header = best.records[best.at] ?? [];
  const rows = best.records
    .map((cells, index) => ({ row: index + 1, cells }))
    .filter(
      ({ row, cells }) =>
        row > best.at + 1 && cells.some((cell) => cell.trim() !== '') && cells.join() !== header.join(),
    );
  const overfull = rows.find(({ cells }) => cells.slice(header.length).some((cell) => cell.trim() !== ''));
  if (overfull !== undefined) {
    throw new GradeError(
      `${path}, row ${overfull.row}: there are more cells than the header has. Put quotes round a value that holds a comma.`,
    );
  }
  return { header, columns: header.map(columnName), rows };
}

/** Text that a spreadsheet will not take for a formula. A lone "-" and a negative number stay as they are. */
export function inertCell(cell: string): string {
  return /^\s*([=+@]|-(?![\d.,]*$))/.test(cell) ? `'${cell}` : cell;
}

/** A decimal comma is a point. No mark or extension is large enough to need a thousands separator. */
export function parseNumber(cell: string): number | undefined {
  const text = cell.normalize('NFKC').trim().replace(/^'/, '').replace('\u2212', '-');
  return /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text.replace(',', '.')) : undefined;
}
