import { type Component, markOf, misfits, type Progress, type Review } from '../../shapes/review.js';
import type { Marking } from '../marks/records.js';
import { readReview } from './files.js';

/** What a review means for the work that is there now. Only one that is done gives marks. */
export interface Reviewed {
  progress: Progress;
  review?: Review;
  /** By component. */
  marks: (number | undefined)[];
  /** Why it gives none, when a person has to act. */
  problem?: string;
}

export function reviewOf(out: string, { key, submission }: Marking, components: readonly Component[]): Reviewed {
  const stored = readReview(out, key);
  if (stored === undefined) return { progress: 'unmarked', marks: [] };
  const { review, unreadable } = stored;
  if (review === undefined)
    return { progress: 'faulty', marks: [], problem: `the review cannot be read: ${unreadable}` };
  if (review.submission !== submission)
    return { progress: 'replaced', review, marks: [], problem: 'the review is of work that has since been replaced' };
  if (!review.done) return { progress: 'begun', review, marks: [] };
  const [problem] = misfits(review, components);
  if (problem !== undefined) return { progress: 'faulty', review, marks: [], problem };
  const marks = components.map((component) => markOf(component, review.components[component.name]));
  return { progress: 'done', review, marks };
}
