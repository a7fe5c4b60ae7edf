import { stringify } from 'csv-stringify/sync';
import { GradeError } from '../../shared/errors.js';
import { groupBy } from '../../shared/lists.js';
import { someOf } from '../../shared/text.js';
import { inertCell, type Sheet } from '../marks/csv.js';
import type { Policy } from '../marks/policy.js';
import { parseTime } from '../marks/times.js';
import type { Enrolled, Gradebook, GradebookEntry } from './gradebook.js';
import { scaled } from './scale.js';

const LOGIN_COLUMNS = ['email_address', 'id_number', 'username'];
const NO_GROUP = /^(not a member of any group|member of more than one group)/i;
const EXTENSION = /Extension granted until:?\s*(.+?)(?: - |$)/i;
const STEPS = [
  'Upload moodle.csv before moodle-feedback.zip. Either one changes "Last modified (grade)", and Moodle skips a row that has changed since its worksheet was downloaded.',
  'To upload again, as after an appeal, download a fresh worksheet and give it as --gradebook. Or tick "Allow updating records that have been modified more recently in Moodle than in the spreadsheet".',
];

export function isWorksheet(columns: readonly string[]): boolean {
  return columns.includes('identifier') && columns.includes('grade');
}

export function readWorksheet(path: string, sheet: Sheet, policy: Policy): Gradebook {
  const cellOf = (cells: readonly string[], column: string): string | undefined => {
    const at = sheet.columns.indexOf(column);
    return at < 0 ? undefined : (cells[at] ?? '').trim();
  };
  const read = sheet.rows.map(({ cells, row }) => ({
    cells,
    ...toEnrolled((column) => cellOf(cells, column) ?? '', `${path}, row ${row}`, policy),
  }));
  const classDue = classDueOf(
    read.filter(({ id, timeProblem }) => id !== '' && !timeProblem).map(({ listedDue }) => listedDue),
    policy.due,
  );
  const rows = read.map(({ cells, listedDue, extension, ...known }): { cells: string[]; enrolled: Enrolled } => {
    const own = extension ?? (listedDue === classDue ? undefined : listedDue);
    // More time for one student is never less than the teacher now gives to all.
    const isMoreTime = own !== undefined && (extension !== undefined || own > (classDue ?? own));
    return { cells, enrolled: { ...known, due: isMoreTime ? Math.max(own, policy.due ?? own) : own } };
  });
  const markColumn = sheet.columns.indexOf('grade');
  // Moodle saves any change to a comment. The other columns it ignores, and students can type into some of them.
  const isSaved = (column: number): boolean => column === markColumn || sheet.columns[column] === 'feedback_comments';
  return {
    lms: 'moodle',
    students: rows.flatMap(({ enrolled }) => (enrolled.id === '' ? [] : [enrolled])),
    due: classDue,
    fill(entries) {
      const problems = new Set<string>();
      const zeros: string[] = [];
      if (!sheet.columns.includes('last_modified_(grade)'))
        problems.add(
          'Moodle will refuse moodle.csv, as the worksheet has no "Last modified (grade)" column. Download it again.',
        );
      const markFor = (cells: readonly string[], entry: GradebookEntry): string | undefined => {
        if (sheet.columns.includes('scale')) {
          problems.add(
            `Moodle would skip ${entry.student}: the assignment is graded on a scale, which takes no number. Change its grade type to points.`,
          );
          return undefined;
        }
        if (/^no$/i.test(cellOf(cells, 'grade_can_be_changed') ?? ''))
          problems.add(`Moodle will skip ${entry.student}, as "Grade can be changed" is No. Unlock that grade first.`);
        const mark = scaled(entry, cellOf(cells, 'maximum_grade'), 'moodle.csv', problems);
        if (mark === '0') zeros.push(entry.student);
        return mark;
      };
      const filled = rows.map(({ cells, enrolled }) => {
        const entry = entries.get(enrolled);
        const mark = entry && markFor(cells, entry);
        const whole = sheet.header.map((_, at) => (isSaved(at) ? (cells[at] ?? '') : inertCell(cells[at] ?? '')));
        return mark === undefined ? whole : whole.with(markColumn, mark);
      });
      if (zeros.length > 0)
        problems.add(
          `Moodle may not save a mark of 0 from a worksheet. After the upload, check these, and enter the 0 by hand: ${someOf(zeros, zeros.length)}.`,
        );
      return { csv: stringify([sheet.header, ...filled]), problems: [...problems], steps: STEPS };
    },
  };
}

/** Once anyone has an override, Moodle lists a due time for everyone. The class's is the teacher's, or else the commonest. */
function classDueOf(listed: readonly (number | undefined)[], stated: number | undefined): number | undefined {
  if (stated !== undefined && listed.includes(stated)) return stated;
  const [commonest] = [...groupBy(listed, (due) => due)].sort(
    ([leftDue = 0, left], [rightDue = 0, right]) => right.length - left.length || leftDue - rightDue,
  );
  return commonest?.[0];
}

type WorksheetRow = Omit<Enrolled, 'due'> & { listedDue?: number; extension?: number };

function toEnrolled(cell: (column: string) => string, place: string, policy: Policy): WorksheetRow {
  const status = cell('status');
  const group = cell('group');
  const logins = LOGIN_COLUMNS.map(cell);
  const enrolled = {
    name: cell('full_name') || cell('identifier'),
    id: /\d+$/.exec(cell('identifier'))?.[0] ?? '',
    logins: [...logins, cell('email_address').replace(/@.*/, '')].filter((login) => login !== ''),
    group: group === '' || NO_GROUP.test(group) ? undefined : group,
    // The worksheet's times are to the minute, so seconds could not be checked against them.
    isLate: /\b(min|hour|day)s?\b.*\blate\b/i.test(status),
    hasSubmitted: /^submitted/i.test(status),
    notice: /^draft/i.test(status) ? 'a draft, which was never submitted' : undefined,
  };
  // Two times from one worksheet are in the same zone, whichever that is.
  const zone = policy.timeZone ?? (policy.due === undefined ? 'UTC' : undefined);
  const timeOf = (typed: string): number | undefined =>
    /^-?$/.test(typed) ? undefined : parseTime(typed, zone, place);
  try {
    return {
      ...enrolled,
      listedDue: timeOf(cell('due_date')),
      extension: timeOf(EXTENSION.exec(status)?.[1] ?? ''),
      submitted: timeOf(cell('last_modified_(submission)')),
    };
  } catch (error) {
    if (!(error instanceof GradeError)) throw error;
    return { ...enrolled, timeProblem: error.message };
  }
}
