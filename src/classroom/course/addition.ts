// What a download adds to the work that a lab of a course already holds.

import { digestOf } from '../../run/cache.js';
import { GradeError } from '../../shared/errors.js';
import { oneLine, someOf } from '../../shared/text.js';
import type { Submission } from '../intake/claims.js';
import { hashEntries } from '../intake/unpack.js';
import type { Marking } from '../marks/records.js';
import { normalName } from '../names.js';
import { readClass, recordsBeside } from '../stored-class.js';

interface AddedWork {
  submissions: Submission[];
  /** A hash of each download so far, the latest last. */
  downloads: string[];
  remarks: string[];
}

export async function additionTo(out: string, arrived: readonly Submission[]): Promise<AddedWork> {
  const { downloads = [] } = readClass(out) ?? {};
  if (arrived.length === 0) return { submissions: [], downloads, remarks: [] };
  const held = new Map(recordsBeside(out, new Set()).map(({ marking }) => [marking.key, marking]));
  refuseOtherMoodleAssignment(out, arrived, [...held.values()]);
  const hashes = new Map<Submission, string>();
  // Work that cannot be read is reported when it is marked.
  for (const one of arrived) hashes.set(one, await hashEntries(one.entries).catch(() => ''));
  const download = digestOf([...hashes].map(([{ key }, hash]) => [key, hash])).slice(0, 12);
  const isOld = downloads.slice(0, -1).includes(download);
  const hasOtherWork = (one: Submission): boolean =>
    ![undefined, '', hashes.get(one)].includes(held.get(one.key)?.submission);
  const replaced = isOld ? arrived.filter((one) => !one.unsorted && hasOtherWork(one)) : [];
  const names = someOf(replaced.map(({ student }) => student));
  return {
    // Files that name no lab never take the place of work that does.
    submissions: arrived.filter((one) => !((isOld || one.unsorted) && hasOtherWork(one))),
    downloads: downloads.includes(download) ? downloads : [...downloads, download],
    remarks: replaced.length > 0 ? [`This download was added before, so these keep their later work: ${names}.`] : [],
  };
}

/** Moodle numbers students anew in each assignment. One student with a new number may only be a namesake. */
function refuseOtherMoodleAssignment(out: string, arrived: readonly Submission[], held: readonly Marking[]): void {
  const numbers = new Map(
    held.filter(({ upload }) => upload?.lms === 'moodle').map(({ student, id }) => [normalName(student), id]),
  );
  const known = arrived.filter(({ student, upload }) => upload?.lms === 'moodle' && numbers.has(normalName(student)));
  if (known.length > 1 && known.every(({ student, id }) => numbers.get(normalName(student)) !== id))
    throw new GradeError(
      oneLine(
        `This download is from another Moodle assignment than the work in ${out}. Check that it is the right week's. If it is to replace all that work, delete ${out}/students first.`,
      ),
    );
}
