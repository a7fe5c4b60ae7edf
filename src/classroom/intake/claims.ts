import { endingOf } from '../../languages/index.js';
import { GradeError } from '../../shared/errors.js';
import { isClutter } from '../../shared/files.js';
import { groupBy } from '../../shared/lists.js';
import { byCodePoint } from '../../shared/text.js';
import { parseTime } from '../marks/times.js';
import { keyOf, normalName } from '../names.js';
import { type ArchiveEntry, holdsName } from './archives.js';
import { isEvidenceFile } from './evidence-files.js';
import type { Upload } from './uploads.js';

/** What one student handed in. The paths of `entries` are relative to the student. */
export interface Submission {
  student: string;
  /** The student's id in the LMS. */
  id?: string;
  upload?: Upload;
  /** Names the student's output folder. */
  key: string;
  entries: ArchiveEntry[];
  /** Its git history and its editor's settings, where the assignment asks for evidence. */
  evidenceFiles: ArchiveEntry[];
  /** How many attempts the download holds. The entries are those of the latest. */
  attempts?: number;
  /** Set when the download itself holds two candidates for this student. */
  conflict?: string;
  /** In a course: why it is not known what they handed in for this lab. */
  unsorted?: string;
  /** What a person should know from unpacking it. */
  concerns?: string[];
}

/** One file or folder of a download, and whose it is. */
export interface Claim {
  student: string;
  id?: string;
  upload?: Upload;
  origin: string;
  entries: ArchiveEntry[];
  fileAsSent?: string;
}

/** Gathers each student's claims. `endings` are those of source files. */
export function toSubmissions(claims: readonly Claim[], endings: readonly string[]): Submission[] {
  const groups = [
    ...groupBy(claims, ({ student, id }) =>
      id === undefined ? `name ${normalName(student)}` : `id ${id} ${normalName(student)}`,
    ).values(),
  ];
  const namesakes = groupBy(groups, ([first]) => normalName(first?.student ?? ''));
  return groups
    .flatMap((group): Submission[] => {
      const { latest, attempts } = latestAttempt(group);
      const own = withOwnNames(latest, endings).sort((left, right) => byCodePoint(left.origin, right.origin));
      const [first] = own;
      if (first === undefined) return [];
      const { id } = first;
      const isShared = id !== undefined && (namesakes.get(normalName(first.student))?.length ?? 0) > 1;
      const entries = own
        .flatMap((claim) => claim.entries)
        .filter(({ path }) => !holdsName(path, isClutter))
        .sort((left, right) => byCodePoint(left.path, right.path));
      return [
        {
          student: isShared ? `${first.student} (${id})` : first.student,
          id,
          upload: uploadOf(own, endings),
          key: keyOf(id === undefined ? first.student : `${first.student}_${id}`),
          entries,
          evidenceFiles: own.flatMap((claim) => claim.entries).filter(({ path }) => isEvidenceFile(path)),
          attempts,
          conflict: conflictIn(own, entries),
        },
      ];
    })
    .sort((left, right) => byCodePoint(left.key, right.key));
}

function latestAttempt(claims: readonly Claim[]): { latest: Claim[]; attempts: number } {
  const attempts = [...groupBy(claims, ({ upload }) => upload?.submitted)].map(([submitted, own]) => ({
    time: orderOf(submitted),
    own,
  }));
  // Where it is not known which came last, all stay, and two files of one name are reported.
  if (attempts.some(({ time }) => time === undefined)) return { latest: [...claims], attempts: 1 };
  const [last] = attempts.sort((left, right) => (right.time ?? 0) - (left.time ?? 0));
  return { latest: last?.own ?? [], attempts: attempts.length };
}

/** The times of one download are in one zone, so any zone puts them in order. */
function orderOf(submitted: string | undefined): number | undefined {
  try {
    return submitted === undefined ? undefined : parseTime(submitted, 'UTC', '');
  } catch (error) {
    if (error instanceof GradeError) return undefined;
    throw error;
  }
}

/**
 * Canvas turns a second file called lab into lab-1, but shot-1.png and shot-2.png were named so by the student. Only two
 * versions of a source file, one under the plain name, are left to clash.
 */
function withOwnNames(claims: readonly Claim[], endings: readonly string[]): Claim[] {
  const byName = groupBy(claims, ({ entries, fileAsSent, origin }) => (fileAsSent ? entries[0]?.path : `/${origin}`));
  return [...byName].flatMap(([name = '', same]) => {
    const isSourceTwice = endings.includes(endingOf(name)) && same.some(({ fileAsSent }) => fileAsSent === name);
    if (same.length === 1 || isSourceTwice) return same;
    return same.map((claim) => ({
      ...claim,
      entries: claim.entries.map((entry) => ({ ...entry, path: claim.fileAsSent ?? entry.path })),
    }));
  });
}

function conflictIn(claims: readonly Claim[], entries: readonly ArchiveEntry[]): string | undefined {
  const files = entries.filter(({ kind }) => kind === 'file').map(({ path }) => path);
  const twice = files.find((path, index) => path === files[index + 1]);
  const isKnown = claims.every(({ id, upload }) => id !== undefined || upload?.submitters !== undefined);
  const rivals = isKnown ? claims.filter((claim) => claim.entries.some(({ path }) => path === twice)) : claims;
  return rivals.length > 1 ? rivals.map(({ origin }) => origin).join(' and ') : twice && `${twice} twice`;
}

/** Feedback goes back under the name of one file, which had best be one that opens as text. */
function uploadOf(claims: readonly Claim[], endings: readonly string[]): Upload | undefined {
  const uploads = claims.flatMap(({ upload }) => upload ?? []);
  const isText = ({ replyAs = '' }: Upload): boolean => [...endings, '.txt', '.md'].includes(endingOf(replyAs));
  return uploads.find(isText) ?? uploads.find(({ replyAs }) => replyAs) ?? uploads[0];
}
