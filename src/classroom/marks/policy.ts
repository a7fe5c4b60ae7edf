import { sum } from 'es-toolkit';
import * as z from 'zod';
import { markerOf } from '../../marking/index.js';
import { digestOf } from '../../run/cache.js';
import { usualStart } from '../../shapes/review.js';
import { roundMark } from '../../shared/text.js';
import { type Assignment, optionFor } from '../../suite/assignment.js';
import { startersOf } from '../../suite/kit.js';

const rubricItem = z.object({
  id: z.string(),
  title: z.string(),
  marks: z.number(),
  rules: z.array(z.string()),
  evidence: z.array(z.string()).optional(),
});
const component = z.object({
  name: z.string(),
  marks: z.number(),
  rubric: z.array(rubricItem).optional(),
  start: z.enum(['full', 'zero']),
});
const rounding = z.enum(['completed', 'started', 'exact']);

/** All of the assignment that is needed once the programs have run. It is plain data, so that a marks folder can hold it. */
export const policySchema = z.object({
  assignment: z.string(),
  /** A hash of the path of its folder. */
  folderId: z.string().optional(),
  /** The tests that every result must have come from. */
  suiteVersion: z.string().optional(),
  parts: z.array(z.object({ id: z.string(), marks: z.number() })),
  manual: z.array(component),
  late: z.object({
    percent_per_hour: z.number(),
    part_hours: rounding,
    percent_per_day: z.number().optional(),
    part_days: rounding.optional(),
    grace_minutes: z.number().optional(),
    penalty: z.enum(['ceiling', 'deduction']).optional(),
  }),
  timeZone: z.string().optional(),
  /** It came from --time-zone. Absent where that is not known. */
  isZoneTyped: z.boolean().optional(),
  /** Milliseconds since 1970. */
  due: z.number().optional(),
  /** Such as `--due`. */
  dueFrom: z.string().optional(),
  /** In a course, by the key of work that has replaced other work: the submission time that the other had. */
  earlierTimes: z.record(z.string(), z.string()).optional(),
  faultTitles: z.record(z.string(), z.string()).optional(),
  style: z.union([z.literal(false), z.record(z.string(), z.union([z.boolean(), z.number()]).optional())]).optional(),
  starters: z.array(z.object({ file: z.string(), text: z.string() })).optional(),
  similarity: z.boolean().optional(),
});
export type Policy = z.output<typeof policySchema>;

export function policyOf(assignment: Assignment): Policy {
  const { name, parts, manual, late, time_zone, style, similarity } = assignment;
  return {
    assignment: name,
    folderId: digestOf([optionFor(assignment)]).slice(0, 12),
    parts: parts.map(({ id, marks }) => ({ id, marks })),
    manual: manual.map((one) => ({ ...one, start: one.start ?? usualStart(one) })),
    late,
    timeZone: time_zone,
    isZoneTyped: false,
    faultTitles: markerOf(assignment).faultTitles(assignment),
    style,
    starters: startersOf(assignment),
    similarity,
  };
}

export function finalMax({ parts, manual }: Policy): number {
  return roundMark(sum([...parts, ...manual].map(({ marks }) => marks)));
}
