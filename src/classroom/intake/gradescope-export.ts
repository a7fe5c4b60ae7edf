import { basename } from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';
import { GradeError, reasonOf } from '../../shared/errors.js';
import { MIB } from '../../shared/files.js';
import { compareRanks } from '../../shared/lists.js';
import { type ArchiveEntry, readEntryText } from './archives.js';
import type { LmsName, Submitter } from './uploads.js';

export const GRADESCOPE_METADATA = 'submission_metadata.yml';
const LARGEST = 400 * MIB;
/** Every other field of a submission, with all below it. Results and history are nearly all of the file. */
const UNUSED_FIELD = /^ {2}:(?!submitters:|created_at:)\w+:/;

const words = z.string().nullish();
const metadataSchema = z.record(
  z.string(),
  z.object({
    ':submitters': z.array(z.object({ ':name': words, ':sid': words, ':email': words })),
    ':created_at': words,
  }),
);

/** By the name of each submission's folder. */
export async function readGradescopeNames(entries: readonly ArchiveEntry[]): Promise<[string, LmsName][]> {
  const depthOf = ({ path }: ArchiveEntry): number[] => [path.split('/').length];
  const [metadata] = entries
    .filter(({ path }) => basename(path) === GRADESCOPE_METADATA)
    .sort((left, right) => compareRanks(depthOf(left), depthOf(right)));
  if (metadata === undefined || !liesAtTheTop(metadata, entries)) return [];
  return Object.entries(await readMetadata(metadata)).flatMap(([folder, submission]): [string, LmsName][] => {
    const submitters = submission[':submitters'].map((one): Submitter => {
      const [name, id, email] = [one[':name'], one[':sid'], one[':email']];
      const aliases = [email, id, email?.replace(/@.*/, '')].flatMap((alias) => alias || []);
      return { name: name || email || folder, id: id || email || undefined, aliases };
    });
    const [first, second] = submitters;
    if (first === undefined) return [];
    const student = submitters.map(({ name }) => name).join(' and ');
    const upload = { lms: 'gradescope' as const, submitted: submission[':created_at'] || undefined, submitters };
    return [[folder, { student, id: second ? undefined : first.id, file: folder, upload }]];
  });
}

/** One in a student's own folder must not speak for the class. */
function liesAtTheTop({ path }: ArchiveEntry, entries: readonly ArchiveEntry[]): boolean {
  const folder = path.slice(0, -GRADESCOPE_METADATA.length);
  return entries.every((entry) => entry.kind === 'folder' || entry.path.startsWith(folder));
}

async function readMetadata(entry: ArchiveEntry): Promise<z.output<typeof metadataSchema>> {
  try {
    if (entry.size > LARGEST) throw new Error(`it is larger than the limit of ${LARGEST / MIB} MB`);
    let isUsed = true;
    const used = (await readEntryText(entry)).split('\n').filter((line) => {
      if (/^(\S| {2}:)/.test(line)) isUsed = !UNUSED_FIELD.test(line);
      return isUsed;
    });
    const parsed = metadataSchema.safeParse(parse(used.join('\n'), { schema: 'failsafe', logLevel: 'error' }));
    if (!parsed.success) throw new Error('a submission in it has no list of :submitters');
    return parsed.data;
  } catch (error) {
    const [reason] = reasonOf(error).split('\n');
    throw new GradeError(`${entry.path} cannot be read: ${reason}. Export the submissions from Gradescope again.`);
  }
}
