import * as z from 'zod';
import { compareRanks } from '../../shared/lists.js';

export const LMS_NAMES = {
  moodle: 'Moodle',
  canvas: 'Canvas',
  blackboard: 'Blackboard',
  brightspace: 'Brightspace',
  gradescope: 'Gradescope',
} as const;

const submitterSchema = z.object({
  name: z.string(),
  id: z.string().optional(),
  /** Whatever else a roster or a gradebook may call them, the surest first. */
  aliases: z.array(z.string()),
});
export type Submitter = z.output<typeof submitterSchema>;

/** What a bulk download says of a submission, beside whose it is. */
export const uploadSchema = z.object({
  lms: z.enum(['moodle', 'canvas', 'blackboard', 'brightspace', 'gradescope']),
  isLate: z.boolean().optional(),
  /** The name under which Canvas takes a comment on this file. */
  replyAs: z.string().optional(),
  /** The time of the attempt as the download gives it, which may be without a zone. */
  submitted: z.string().optional(),
  /** From the systems that have no gradebook of ours to say who is who. More than one make a group. */
  submitters: z.array(submitterSchema).optional(),
});
export type Upload = z.output<typeof uploadSchema>;

export interface LmsName {
  /** A person's, or a group's. */
  student: string;
  /** Absent for Moodle's default group. */
  id?: string;
  upload: Upload;
  /** The student's own name for the file. Absent for text that was typed into a form, and for a link. */
  file?: string;
  /** Where `file` lacks an ending such as -1 that Canvas may have added: the name with it. */
  fileAsSent?: string;
}

const MOODLE = /^(.+?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_(.*))?$/s;
// The numbers of a date, as in notes_2027_04_23.txt, are not ids.
const DATE = /^(?:(?:19|20)\d\d_\d\d?_\d\d?(?!\d)|\d\d?_\d\d?_20\d\d(?!\d))/;
const CANVAS_IDS = /(?<=_)(LATE_)?(\d+)_(?=(\d+)_(.+)$|(?:text|link)\.html$)/gs;
const CANVAS_ANONYMOUS = /^(LATE_)?anon_([A-Za-z0-9]+)_(\d+_)?(.+)$/s;
const CANVAS_RENAMING = /-(\d+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+(\.gz)?$)/i;

export function readMoodleName(name: string): LmsName | undefined {
  const [, student, id, plugin, file] = MOODLE.exec(name) ?? [];
  return student === undefined
    ? undefined
    : { student, id, upload: { lms: 'moodle' }, file: plugin === 'file' ? file || name : undefined };
}

/** A group's name and a file's may both hold numbers, so a name can have several readings. `isId` knows the export's. */
export function readCanvasName(name: string, isId: (id: string) => boolean): LmsName | undefined {
  const [, isLate, code, hasFile, own] = CANVAS_ANONYMOUS.exec(name) ?? [];
  if (code !== undefined) {
    const upload = { lms: 'canvas' as const, isLate: isLate !== undefined, replyAs: hasFile && name };
    return { student: `anon_${code}`, id: code, upload, file: own?.replace(CANVAS_RENAMING, ''), fileAsSent: own };
  }
  const readings = [...name.matchAll(CANVAS_IDS)].filter(({ index }) => !DATE.test(name.slice(index)));
  // Canvas has far more files than users, and more users than a course has teams.
  const likelihood = ({ 1: late, 2: user = '', 3: file = user }: RegExpExecArray): number[] => [
    Number(late !== undefined),
    Number(Number(file) >= Number(user)),
    Number(isId(user)),
    Math.min(3, user.length),
    Math.min(4, file.length),
  ];
  const [best] = readings.sort((left, right) => compareRanks(likelihood(right), likelihood(left)));
  if (best === undefined) return undefined;
  const [, late, id, attachment, file] = best;
  const student = name.slice(0, best.index - 1);
  // Canvas takes the first two numbers that stand alone in a comment's name for the user and the file.
  const sender = student.replace(/(^|_)(\d+)(?=_|$)/g, (_, start: string, digits: string) =>
    start ? digits : `n${digits}`,
  );
  return {
    student: student || `anon_${id}`,
    id,
    upload: { lms: 'canvas', isLate: late !== undefined, replyAs: attachment && sender + name.slice(student.length) },
    file: file?.replace(CANVAS_RENAMING, ''),
    fileAsSent: file,
  };
}
