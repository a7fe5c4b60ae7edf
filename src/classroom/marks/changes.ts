import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { statOf, writeAtomically } from '../../shared/files.js';
import { groupBy } from '../../shared/lists.js';
import { count, oneLine, roundMark, someOf } from '../../shared/text.js';
import { inertCell } from './csv.js';

export const MARKS_FILE = 'marks.csv';
export const CHANGES_FILE = 'changes.csv';
/** marks.csv as we wrote it last. */
const LAST_MARKS = '.marks.last';
/** What we were about to write there, should the run be stopped between the two files. */
const NEXT_MARKS = '.marks.next';
/** A run says plainly that it has moved this many marks, or this share of them. */
const MANY = { marks: 10, share: 0.2 };
const HEADER = ['time', 'student', 'id', 'mark', 'from', 'to', 'reason'];
const NO_CAUSE = /^(student|id|final|status|faults|reason|tutor|part.*)$/;

type Row = Readonly<Record<string, string | undefined>>;
type RowChange = [old: Row | undefined, now: Row | undefined];

/** The versions of the tests before this run, and in it. */
export interface Correction {
  from: string;
  to: string;
}

interface RunToRecord {
  manual: readonly string[];
  correction?: Correction;
  /** For a course or one of its labs, whose folder keeps its rosters. */
  isOfCourse: boolean;
}

/** Before a new marks.csv: keeps aside one that someone has edited, and adds to the log. Returns what to tell the teacher. */
export function recordChanges(out: string, marks: string, run: RunToRecord): string[] {
  const read = (name: string): Buffer | undefined =>
    statOf(join(out, name)) ? readFileSync(join(out, name)) : undefined;
  const present = read(MARKS_FILE);
  const last = present && read(NEXT_MARKS)?.equals(present) ? present : read(LAST_MARKS);
  const notices: string[] = [];
  if (present !== undefined && !last?.equals(present) && present.toString() !== marks) {
    let number = 1;
    while (read(`marks.edited-${number}.csv`)?.equals(present) === false) number++;
    writeAtomically(join(out, `marks.edited-${number}.csv`), present);
    notices.push(
      `${MARKS_FILE} ${last ? 'was' : 'may have been'} edited by hand, so it is kept as marks.edited-${number}.csv. To change a mark for good, give adjustment or override in a roster.`,
    );
  }
  const before = rowsIn((last ?? present)?.toString() ?? '');
  const pairs = before.length === 0 ? [] : pairsOf(before, rowsIn(marks), run);
  notices.push(...noticesOn(pairs, run));
  const changes = pairs.flatMap(changeIn);
  if (changes.length === 0) return notices;
  const log = read(CHANGES_FILE) ?? Buffer.from(stringify([HEADER]));
  const time = new Date().toISOString().replace(/\.\d+/, '');
  const added = stringify(changes.map((change) => [time, ...change.map(inertCell)]));
  writeAtomically(join(out, CHANGES_FILE), Buffer.concat([log, Buffer.from(log.at(-1) === 10 ? added : `\n${added}`)]));
  return [...notices, `${CHANGES_FILE} has ${count(changes.length, 'more change')} to the marks.`];
}

export function writeMarks(out: string, marks: string): void {
  for (const name of [NEXT_MARKS, MARKS_FILE]) writeAtomically(join(out, name), marks);
  renameSync(join(out, NEXT_MARKS), join(out, LAST_MARKS));
}

function rowsIn(text: string): Row[] {
  try {
    return parse<Row>(text, { columns: true, bom: true, relax_column_count: true }).filter(
      ({ student }) => student !== undefined,
    );
  } catch {
    // It was edited before there was a record of it, and so says nothing of what the marks were.
    return [];
  }
}

function pairsOf(before: readonly Row[], after: readonly Row[], { isOfCourse }: RunToRecord): RowChange[] {
  const unmatched = new Set(before);
  const [byId, byName] = [groupBy(before, ({ id }) => id || undefined), groupBy(before, ({ student }) => student)];
  const pairs = after.map((now): RowChange => {
    const sameId = (now.id && byId.get(now.id)) || [];
    const sameName = byName.get(now.student)?.filter(({ id }) => !id || !now.id || id === now.id) ?? [];
    // In a course, each worksheet gives a student another id.
    const renumbered = (isOfCourse && byName.get(now.student)) || [];
    const old = [...sameName, ...sameId, ...renumbered].find((row) => unmatched.has(row));
    if (old !== undefined) unmatched.delete(old);
    return [old, now];
  });
  return [...pairs, ...[...unmatched].map((old): RowChange => [old, undefined])];
}

function changeIn([old, now]: RowChange): string[][] {
  const mark = old?.final || now?.final ? 'final' : 'auto';
  const [from, to] = [old?.[mark] ?? '', now?.[mark] ?? ''];
  const { student = '', id = '' } = now ?? old ?? {};
  return from === to ? [] : [[student, id, mark, from, to, whyChanged(old, now)]];
}

function noticesOn(pairs: readonly RowChange[], { manual, correction, isOfCourse }: RunToRecord): string[] {
  const warnings = isOfCourse ? [] : [...manyMoved(pairs, manual), ...appealsDropped(pairs)];
  if (correction === undefined) return isOfCourse ? whoseMoved(pairs.filter(([old]) => old?.final)) : warnings;
  const [whose = 'No mark moved.'] = whoseMoved(pairs.filter(([old, now]) => old && now));
  const renew = 'Handouts that were made before have the old tests, so renew them: run grade init or grade ci again.';
  return [
    `The tests have changed, from version ${correction.from} to ${correction.to}. ${whose} ${renew}`,
    ...warnings,
  ];
}

function whoseMoved(pairs: readonly RowChange[]): string[] {
  const moved = pairs
    .flatMap(changeIn)
    .map(([student, , , before, after]) => `${student} (${before || 'blank'} to ${after || 'blank'})`);
  return moved.length === 0 ? [] : [oneLine(`${count(moved.length, 'mark')} moved: ${someOf(moved)}.`)];
}

/** A finished mark is a final one, or a manual one whose final mark waits for something else. */
function manyMoved(pairs: readonly RowChange[], manual: readonly string[]): string[] {
  const finished = pairs.flatMap(([old, now]) => {
    const marks = (old?.final ? ['final'] : manual).flatMap((name) =>
      old?.[name] ? [{ from: old[name], to: now?.[name] ?? '' }] : [],
    );
    const mark = marks.find(({ from, to }) => from !== to) ?? marks[0];
    return mark ? [{ ...mark, old, now }] : [];
  });
  const moved = finished.filter(({ from, to }) => from !== to);
  const [first, second] = moved;
  if (!first || !second || moved.length < Math.min(MANY.marks, MANY.share * finished.length)) return [];
  const steps = moved.flatMap(({ from, to }) => (to === '' ? [] : [roundMark(Number(to) - Number(from))]));
  const [downs, ups] = [steps.filter((step) => step < 0), steps.filter((step) => step > 0)];
  const blank = moved.length - steps.length;
  const how = [
    ...(downs.length > 0 ? [`${downs.length} down, by up to ${-Math.min(...downs)}`] : []),
    ...(ups.length > 0 ? [`${ups.length} up, by up to ${Math.max(...ups)}`] : []),
    ...(blank > 0 ? [`${blank} now blank`] : []),
  ];
  const example = oneLine(`${first.old?.student}: ${whyChanged(first.old, first.now)}`);
  return [
    `Warning: this run changed ${moved.length} of the ${finished.length} marks that were already finished (${how.join('; ')}). One is ${example}. If you did not mean that, put the assignment file and the options back, and run it again.`,
  ];
}

function appealsDropped(pairs: readonly RowChange[]): string[] {
  const hasAppeal = (row: Row | undefined): boolean => Boolean(row?.adjustment || row?.override);
  const students = pairs.flatMap(([old, now]) => (now && hasAppeal(old) && !hasAppeal(now) ? [now.student ?? ''] : []));
  return students.length === 0
    ? []
    : [`Warning: these no longer have their appeal: ${someOf(students)}. To keep it, give its --roster on every run.`];
}

function whyChanged(old: Row | undefined, now: Row | undefined): string {
  if (old === undefined || now === undefined) return old ? 'no longer in the class' : 'new in the class';
  const moved = Object.keys({ ...old, ...now }).filter(
    (name) => !NO_CAUSE.test(name) && (old[name] ?? '') !== (now[name] ?? ''),
  );
  const isAppeal = moved.includes('adjustment') || moved.includes('override');
  return (
    [
      ...(isAppeal && now.reason ? [now.reason] : []),
      ...moved.map((name) => `${name} ${old[name] || 'blank'} to ${now[name] || 'blank'}`),
      ...(now.final ? [] : [now.status]),
    ].join('; ') || (old.status === now.status ? 'the rules for the mark changed' : `it was: ${old.status}`)
  );
}
