import type { LmsName } from './uploads.js';

/** USER-FOLDER - NAME - Apr 23, 2027 712 PM, and in a flat download - FILE after that. */
const ATTEMPT =
  /^(\d+)-\d+ - (.+?) ?- ((?:\p{L}+\.? \d\d?|\d\d? \p{L}+\.?),? \d{4}) (\d\d?)[:_]?(\d\d)(\s?[AP]M)?(?: - (.+))?$/isu;

export function readBrightspaceName(name: string): LmsName | undefined {
  const [, id, student, day, hours, minutes, half = '', file = name] = ATTEMPT.exec(name) ?? [];
  if (student === undefined) return undefined;
  const submitted = `${day} ${hours}:${minutes}${half}`;
  return {
    student,
    id,
    file,
    upload: { lms: 'brightspace', submitted, submitters: [{ name: student, id, aliases: [] }] },
  };
}
