// In a copy of an assignment, one file takes the place of the solution and the case files.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { foundTestSchema } from '../../project/events.js';
import { GradeError } from '../../shared/errors.js';
import { statOf } from '../../shared/files.js';
import type { Assignment } from '../../suite/assignment.js';

export const LIST_FILE = 'tests.json';

const listSchema = z.object({
  version: z.literal(1),
  names: z.array(z.string()),
  leftOut: z.number().default(0),
  /** The files of the tests that students may read. A copy from an earlier release does not say. */
  open: z.array(z.string()).optional(),
  usualSigns: z.array(z.string()).default([]),
  cases: z.array(
    z.object({
      name: z.string(),
      part: z.string(),
      weight: z.number(),
      hidden: z.boolean(),
      hint: z.string().optional(),
      isClosed: z.boolean().optional(),
      test: foundTestSchema,
    }),
  ),
});

export type StoredList = Omit<z.output<typeof listSchema>, 'version'>;

export function formatList(list: StoredList): string {
  return `${JSON.stringify({ version: 1, ...list }, null, 2)}\n`;
}

export function readList({ folder }: Assignment): StoredList | undefined {
  const path = join(folder, LIST_FILE);
  if (statOf(path) === undefined) return undefined;
  try {
    return listSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    throw new GradeError(`${path} is damaged. Get a new copy of the assignment from your teacher.`);
  }
}
