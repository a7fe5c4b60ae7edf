import { basename } from 'node:path';
import { SubmissionError } from '../../shared/errors.js';
import { MIB } from '../../shared/files.js';
import { type ArchiveEntry, readEntryText } from './archives.js';
import type { LmsName } from './uploads.js';

/** ASSIGNMENT_USER_attempt_TIME_FILE, or ASSIGNMENT_USER_attempt_TIME.txt for the attempt's receipt. */
const ATTEMPT = /^(.+?_.+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:\.txt|_(.+))$/s;
const RECEIPT_NAME = /^Name: *(.+?) *\(([^()\n]+)\)\s*$/m;

/** By the name of each file. An assignment's title and a user name can both hold `_`, so it takes the whole class. */
export async function readBlackboardNames(entries: readonly ArchiveEntry[]): Promise<[string, LmsName][]> {
  const files = entries.flatMap((entry) => {
    const [name, owner, day, clock = '', file] = ATTEMPT.exec(basename(entry.path)) ?? [];
    if (name === undefined || owner === undefined) return [];
    return [{ entry, name, owner, file, submitted: `${day} ${clock.replaceAll('-', ':')}` }];
  });
  const receipts = new Map<string, { user: string; fullName: string }>();
  for (const { entry, owner, file } of files) {
    if (file !== undefined || receipts.has(owner)) continue;
    const [, fullName, user] = RECEIPT_NAME.exec(await receiptIn(entry)) ?? [];
    if (fullName && user && owner.endsWith(`_${user}`)) receipts.set(owner, { user, fullName });
  }
  const title = sharedTitle(files.map(({ owner }) => owner));
  return files.map(({ name, owner, file, submitted }) => {
    const { user = owner.slice(title?.length ?? owner.lastIndexOf('_') + 1), fullName } = receipts.get(owner) ?? {};
    const submitters = [{ name: user, id: user, aliases: fullName ? [user, fullName] : [user] }];
    return [name, { student: user, file, upload: { lms: 'blackboard', submitted, submitters } }];
  });
}

/** A damaged receipt costs only the student's full name. */
async function receiptIn(entry: ArchiveEntry): Promise<string> {
  try {
    return entry.size > MIB ? '' : await readEntryText(entry);
  } catch (error) {
    if (error instanceof SubmissionError) return '';
    throw error;
  }
}

/** The longest start, up to a `_`, that they all have. */
function sharedTitle(owners: readonly string[]): string | undefined {
  const [first = ''] = owners;
  const starts = [...first.matchAll(/_/g)].map(({ index }) => first.slice(0, index + 1));
  return starts.findLast((start) => owners.every((owner) => owner.startsWith(start) && owner !== start));
}
