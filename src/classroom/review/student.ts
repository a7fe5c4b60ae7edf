import { uniq, uniqBy } from 'es-toolkit';
import type { Result } from '../../shapes/result.js';
import {
  type DeskRemark,
  type DeskReview,
  type DeskStudent,
  EVIDENCE_FILE,
  type Listing,
  type Review,
} from '../../shapes/review.js';
import { errorCode } from '../../shared/errors.js';
import { type Marking, readResult } from '../marks/records.js';
import { readWork } from '../work.js';
import { readReview, revisionOf } from './files.js';
import { followCode } from './listing.js';
import type { StudiedWork } from './study.js';

type RosterMarks = DeskReview['listed'];

/** All that the desk shows of one submission. */
export function openStudent(out: string, marking: Marking, listed: RosterMarks, studied: StudiedWork): DeskStudent {
  const result = presentResult(out, marking);
  const { evidence } = result ?? {};
  const files = uniq([EVIDENCE_FILE, ...studied.files]);
  return {
    key: marking.key,
    ...openReview(out, marking, listed, result),
    ...studied,
    ...(evidence && { files, firstFile: EVIDENCE_FILE, first: { kind: 'evidence', evidence }, signs: evidence.signs }),
    concerns: marking.concerns,
    remarks: [...remarksOf(result), ...studied.remarks],
  };
}

export function evidenceListing(out: string, marking: Marking): Listing | undefined {
  const { evidence } = presentResult(out, marking) ?? {};
  return evidence && { kind: 'evidence', evidence };
}

export function openReview(
  out: string,
  marking: Marking,
  listed: RosterMarks,
  result: Result | undefined = presentResult(out, marking),
): DeskReview {
  const { key, submission, student, unmarked } = marking;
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
  const { build, window } = result?.evidence ?? {};
  const places = [...(build?.errors ?? []), ...(build?.paths ?? []), ...(window?.at ? [window.at] : [])];
  const ofEvidence = uniqBy(places, (one) => JSON.stringify(one));
  return [
    ...(leads ?? []),
    ...ofEvidence.map((one) => ({ ...one, kind: 'finding' as const })),
    ...(result?.warnings?.map((one) => ({ ...one, kind: 'warning' as const })) ?? []),
  ];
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
