// What a course is made of, and how its labs count.

import { basename, join, resolve } from 'node:path';
import * as z from 'zod';
import { GradeError } from '../../shared/errors.js';
import { statOf } from '../../shared/files.js';
import { oneLine } from '../../shared/text.js';
import type { Assignment } from '../../suite/assignment.js';
import { labNamed } from '../../suite/course.js';
import { amount, fields, formatVersion, whole } from '../../suite/fields.js';
import { readYaml } from '../../suite/yaml.js';
import { finalMax, policyOf } from '../marks/policy.js';

/** The marks folder or its table has something of its own by each of these names. */
const TAKEN_NAMES = ['student', 'students', 'final', 'status', 'id', 'adjustment', 'override', 'reason', 'all'];

const courseFileSchema = z.preprocess(
  // A file of nothing but comments says nothing.
  (value) => value || {},
  fields({
    version: formatVersion,
    weights: z.record(z.string(), amount("What a lab's mark is multiplied by.", 0, 1000)).default({}),
    best: whole("How many of a student's labs count.", 1, 1000).optional(),
  }),
);

/** It is plain data, so that a marks folder can hold it. */
export const planSchema = z.object({
  name: z.string(),
  labs: z.array(
    z.object({
      name: z.string(),
      folder: z.string().regex(/^[^/]+$/),
      max: z.number(),
      weight: z.number(),
      components: z.array(z.string()),
    }),
  ),
  best: z.number().optional(),
});
export type CoursePlan = z.output<typeof planSchema>;
export type PlannedLab = CoursePlan['labs'][number];

export function planOf(course: string, labs: readonly Assignment[]): CoursePlan {
  const { weights, best } = readCourseFile(course, labs);
  return { name: basename(resolve(course)), labs: labs.map((lab) => plannedLab(lab, weights.get(lab) ?? 1)), best };
}

function plannedLab(lab: Assignment, weight: number): PlannedLab {
  const folder = basename(lab.folder);
  const taken = [lab.name, folder].find((name) => TAKEN_NAMES.includes(name.toLowerCase()));
  if (taken !== undefined)
    throw new GradeError(
      `${lab.locate(['name'])}: a lab of a course, or its folder, cannot be called "${taken}", as the table of marks uses that word. Rename it.`,
    );
  return {
    name: lab.name,
    folder,
    max: finalMax(policyOf(lab)),
    weight,
    components: lab.manual.map(({ name }) => name),
  };
}

function readCourseFile(
  course: string,
  labs: readonly Assignment[],
): { weights: Map<Assignment, number>; best?: number } {
  const weights = new Map<Assignment, number>();
  const path = ['course.yaml', 'course.yml'].map((name) => join(course, name)).find((one) => statOf(one));
  if (path === undefined) return { weights };
  const { value, locate } = readYaml(path, courseFileSchema);
  for (const [name, weight] of Object.entries(value.weights)) {
    const lab = labNamed(name, labs);
    const place = locate(['weights', name]);
    if (lab === undefined)
      throw new GradeError(
        oneLine(`${place}: there is no lab "${name}". Use one of: ${labs.map((one) => one.name).join(', ')}.`),
      );
    if (weights.has(lab)) throw new GradeError(`${place}: ${oneLine(lab.name)} has two weights. Remove one.`);
    weights.set(lab, weight);
  }
  if (labs.every((lab) => weights.get(lab) === 0))
    throw new GradeError(`${locate(['weights'])}: every weight is 0, so nothing would count. Raise one.`);
  return { weights, best: value.best };
}
