import { Temporal } from 'temporal-polyfill';
import { GradeError } from '../../shared/errors.js';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+/;
const CLOCK = /^(.*?)(?:t|,?\s+(?:at\s+)?)(\d{1,2}):(\d{2})(?::(\d{2})(?:[.,](\d+))?)?\s*(?:([ap])\.?m\.?)?\s*(.*)$/;
const ADVICE = 'Write it as YYYY-MM-DD HH:MM, such as 2027-04-23 20:00.';

type Refuse = (cause: string, advice?: string) => GradeError;

/** Milliseconds since 1970. A time that could mean two things is refused; `place` starts the message. */
export function parseTime(typed: string, zone: string | undefined, place: string): number {
  const refuse: Refuse = (cause, advice = ADVICE) => new GradeError(`${place}: "${typed}" ${cause}. ${advice}`);
  const { fields, offset } = readFields(typed.normalize('NFKC').trim().toLowerCase().replace(WEEKDAY, ''), refuse);
  const timeZone = offset === '' ? zone : parseOffset(offset);
  if (timeZone === undefined) {
    throw offset === ''
      ? refuse('has no offset, and the assignment states no zone', 'Set time_zone there, or use --time-zone.')
      : refuse('has a zone that is not an offset', 'Write the offset, such as +10:00, or leave it out.');
  }
  let local: Temporal.PlainDateTime;
  try {
    local = Temporal.PlainDateTime.from(fields, { overflow: 'reject' });
  } catch {
    throw refuse('is not a real date and time');
  }
  try {
    return local.toZonedDateTime(checkZone(timeZone, place), { disambiguation: 'reject' }).epochMilliseconds;
  } catch (error) {
    if (error instanceof GradeError) throw error;
    throw refuse(
      `is ambiguous or does not exist in ${timeZone}, as the clocks changed then`,
      'Add its offset, such as +10:00.',
    );
  }
}

export function formatTime(time: number, zone = 'UTC'): string {
  const local = Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(zone);
  // Seconds can decide whether work is late.
  const smallestUnit = local.second === 0 ? 'minute' : 'second';
  return `${local.toPlainDateTime().toString({ smallestUnit }).replace('T', ' ')} ${zone}`;
}

export function checkZone(zone: string, place: string): string {
  try {
    return Temporal.Instant.fromEpochMilliseconds(0).toZonedDateTimeISO(zone).timeZoneId;
  } catch {
    throw new GradeError(`${place}: there is no time zone "${zone}". Use a name such as Australia/Sydney.`);
  }
}

function readFields(text: string, refuse: Refuse): { fields: Temporal.PlainDateTimeLike; offset: string } {
  if (/^\d{5}([.,]\d+)?$/.test(text))
    throw refuse("is a spreadsheet's day number", 'Format the column as a date and time, and save it again.');
  const clock = CLOCK.exec(text);
  const [, date = text, hours, minute, second = 0, fraction = '', half, offset = ''] = clock ?? [];
  const day = parseDate(date);
  if (day === 'ambiguous') throw refuse('is ambiguous: the order of its day, month and year is not clear');
  if (day === undefined || (half !== undefined && Number(hours) > 12)) throw refuse('is not a date and time');
  if (clock === null) throw refuse('has no time of day');
  const hour = half === undefined ? Number(hours) : (Number(hours) % 12) + (half === 'p' ? 12 : 0);
  const millisecond = Number(fraction.padEnd(3, '0').slice(0, 3));
  return { fields: { ...day, hour, minute: Number(minute), second: Number(second), millisecond }, offset };
}

function parseDate(text: string): { year: number; month: number; day: number } | 'ambiguous' | undefined {
  const words = text
    .replace(/(?<=\d)(st|nd|rd|th)\b/, '')
    .split(/[\s,./-]+/)
    .filter((word) => word !== '');
  if (words.length !== 3) return undefined;
  const named = words.findIndex((word) => MONTHS.includes(word.slice(0, 3)));
  const numbers = words.filter((_, index) => index !== named);
  if (!numbers.every((word) => /^\d+$/.test(word))) return undefined;
  const yearAt = numbers.findIndex((word) => word.length === 4);
  if (yearAt < 0) return 'ambiguous';
  const year = Number(numbers[yearAt]);
  const [first = 0, second = 0] = numbers.toSpliced(yearAt, 1).map(Number);
  if (named >= 0) return { year, month: MONTHS.indexOf(words[named]?.slice(0, 3) ?? '') + 1, day: first };
  if (yearAt === 0 || second > 12 || first === second) return { year, month: first, day: second };
  return first > 12 ? { year, month: second, day: first } : 'ambiguous';
}

function parseOffset(text: string): string | undefined {
  if (/^(z|utc|gmt)$/.test(text)) return 'UTC';
  const [, sign, hours = '', minutes = '00'] = /^(?:utc|gmt)?\s*([+-])(\d{1,2}?)(?::?(\d{2}))?$/.exec(text) ?? [];
  return sign && `${sign}${hours.padStart(2, '0')}:${minutes}`;
}
