import type { Result } from '../../result.js';
import type { DeskRemark, DeskReview, DeskStudent, Review } from '../../review.js';
import { errorCode } from '../../shared/errors.js';
import { type Marking, readResult } from '../marks/records.js';
import { readWork } from '../work.js';
import { readReview, revisionOf } from './files.js';
import { followCode } from './listing.js';
import type { Studied } from './study.js';

type Listed = DeskReview['listed'];

/** All that the desk shows of one submission. */
export function openStudent(out: string, marking: Marking, listed: Listed, studied: Studied): DeskStudent {
  const result = presentResult(out, marking);
  return {
    key: marking.key,
    ...openReview(out, marking, listed, result),
    ...studied,
    remarks: [...remarksOf(result), ...studied.remarks],
  };
}

export function openReview(
  out: string,
  marking: Marking,
  listed: Listed,
  result: Result | undefined = presentResult(out, marking),
): DeskReview {
  const { key, submission, student, concerns, unmarked } = marking;
  // Read first, so that a change in between makes the next save a conflict and not a loss.
  const revision = revisionOf(out, key);
  const { review = blank(student, submission), unreadable } = readReview(out, key) ?? {};
  const work = readWork(out, marking);
  return {
    submission,
    review: review.submission === submission ? review : { ...review, comments: followCode(review.comments, work) },
    revision,
    unreadable,
    listed,
    facts: [
      ...(result?.parts.length ? [`Automatic mark: ${result.score}/${result.max}`] : []),
      ...(unmarked ? [`No automatic mark: ${unmarked.reason}`] : []),
      ...(work ? [] : ['The marks folder holds no copy of this work.']),
      ...Object.entries(listed).map(([name, mark]) => `The roster gives ${mark} for ${name}.`),
      ...concerns,
      ...(result?.findings.map(({ message }, index) => `Finding ${index + 1}: ${message}`) ?? []),
    ],
  };
}

/** While grade mark replaces a result, there is none for a moment. */
function presentResult(out: string, { key }: Marking): Result | undefined {
  try {
    return readResult(out, key);
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}

function remarksOf(result: Result | undefined): DeskRemark[] {
  const leads = result?.findings.flatMap(({ locations = [] }, index) =>
    locations.map((one) => ({ ...one, kind: 'finding' as const, message: `Finding ${index + 1}: ${one.message}` })),
  );
  return [...(leads ?? []), ...(result?.warnings?.map((one) => ({ ...one, kind: 'warning' as const })) ?? [])];
}

function blank(student: string, submission: string): Review {
  return {
    version: 1,
    student,
    submission,
    tutor: '',
    done: false,
    components: {},
    comments: [],
    summary: '',
    notes: '',
  };
}
