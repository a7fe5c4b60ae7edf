import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Zippable, zipSync } from 'fflate';
import { writeIfChanged } from '../../shared/files.js';
import { someOf } from '../../shared/text.js';
import type { Handed } from '../feedback.js';
import { LMS_NAMES } from '../intake/uploads.js';
import { FEEDBACK_FILES, studentFolder } from '../marks/records.js';
import type { Gradebook } from './gradebook.js';

/** The same feedback gives the same zip. */
const FIXED_TIME = new Date(2000, 0, 1);
const NOT_TEXT = /\.(zip|tar|t?gz|rar|7z|pdf|docx?|jar|exe|mp4|mov|png|jpe?g)$/i;

type Lms = Gradebook['lms'];

/** The names in each LMS's zip for one piece of feedback, with the file that goes under each. */
const ADDRESSES: Readonly<Record<Lms, (handed: Handed, hasGradebook: boolean) => [string, string][]>> = {
  moodle({ people }, hasGradebook) {
    const marking = people[0]?.work?.marking;
    const isFromMoodle = marking?.upload ? marking.upload.lms === 'moodle' : hasGradebook && marking?.id !== undefined;
    // Where work is handed in by groups, Moodle reads every id as a group's.
    const enrolled = people.flatMap((one) =>
      hasGradebook && one.enrolled && !one.enrolled.group ? [one.enrolled] : [],
    );
    const owners =
      enrolled.length > 0 || !isFromMoodle ? enrolled : [{ name: marking?.student ?? '', id: marking?.id }];
    return owners.flatMap(({ name, id }) =>
      id === undefined
        ? []
        : FEEDBACK_FILES.map((file): [string, string] => {
            const plain =
              name
                .replace(` (${id})`, '')
                .replace(/[_/\\\p{Cc}]|^[.~]+/gu, ' ')
                .trim() || 'Student';
            return [`${plain}_${id}_assignsubmission_file_/${file}`, file];
          }),
    );
  },
  canvas({ people }) {
    const name = people[0]?.work?.marking.upload?.replyAs;
    // Canvas ignores a name whose last part starts with "link", and finds the student's file by its id alone.
    return name === undefined ? [] : [[name.replace(/_(?=link[^_]*$)/, '_on-'), 'feedback.txt']];
  },
};

/** Writes a zip for each LMS that the class came from. Returns what the teacher should know of them. */
export function writeFeedbackZips(out: string, all: readonly Handed[], gradebook: Lms | undefined): string[] {
  return (['moodle', 'canvas'] as const).flatMap((lms) => {
    const zip = `${lms}-feedback.zip`;
    const files: Zippable = {};
    const left = all.filter((handed) => {
      const addresses = ADDRESSES[lms](handed, gradebook === lms);
      for (const [name, file] of addresses) files[name] = readFileSync(join(out, studentFolder(handed.key), file));
      return addresses.length === 0;
    });
    const names = Object.keys(files);
    if (names.length === 0) rmSync(join(out, zip), { force: true });
    else writeIfChanged(join(out, zip), zipSync(files, { mtime: FIXED_TIME, level: 3 }));
    const misnamed = names.filter((name) => NOT_TEXT.test(name));
    const unreached = names.length > 0 ? left.flatMap(({ people }) => people.map(({ name }) => name)) : [];
    return [
      ...(unreached.length > 0
        ? [`${zip} cannot reach ${someOf(unreached)}, with no upload in ${LMS_NAMES[lms]} to answer.`]
        : []),
      ...(misnamed.length > 0
        ? [
            `Canvas gives feedback the name of the student's own file, so tell students to open these as text: ${someOf(misnamed)}.`,
          ]
        : []),
    ];
  });
}
