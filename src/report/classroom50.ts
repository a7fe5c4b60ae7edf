import { sum } from 'es-toolkit';
import type { Result } from '../shapes/result.js';
import { tallyOf } from './boards.js';
import type { ReportFormat } from './format.js';
import { toJson } from './json.js';
import { whyNoScore } from './withheld.js';

type EnvironmentVariables = Readonly<Record<string, string | undefined>>;

interface Classroom50Test {
  'test-name': string;
  passed: boolean;
  score: number;
  'max-score': number;
}

export const classroom50: ReportFormat = {
  render: (result) => toClassroom50(result, process.env),
  recognisedBy: /"schema": "classroom50\/result\//,
};

/** Its scores are whole numbers. The running total is rounded, so that the sum is within half a mark of the real one. */
export function toClassroom50(result: Result, environment: EnvironmentVariables): string {
  const refusal = whyNoScore(result);
  if (refusal !== undefined) return classroom50Refusal(refusal, result.max, environment);
  const { parts } = result;
  const scale = parts.every(({ max }) => Number.isInteger(max)) ? 1 : 100;
  const upTo = (end: number): number => Math.round(scale * sum(parts.slice(0, end).map(({ score }) => score)) + 1e-7);
  const tests = parts.map(({ id, title, score, max }, at) => ({
    'test-name': `Part ${id}: ${title}`,
    passed: score === max,
    // Rounding must not turn a failure into full marks.
    score: Math.min(upTo(at + 1) - upTo(at), Math.round(max * scale) - Number(score < max)),
    'max-score': Math.round(max * scale),
    mark: score,
    cases: tallyOf(result, id),
  }));
  return document(tests, environment);
}

/** For work that cannot be marked as it is, through no fault of the grader. */
export function classroom50Refusal(reason: string, max: number, environment: EnvironmentVariables): string {
  return document([{ 'test-name': reason, passed: false, score: 0, 'max-score': Math.round(max) }], environment);
}

function document(tests: readonly Classroom50Test[], environment: EnvironmentVariables): string {
  const { CLASSROOM = '', ASSIGNMENT = '', SUBMISSION_TAG = '', COMMIT_URL = '', RELEASE_URL = '' } = environment;
  return toJson({
    schema: 'classroom50/result/v1',
    classroom: CLASSROOM,
    assignment: ASSIGNMENT,
    assignment_type: environment.ASSIGNMENT_TYPE || 'individual',
    owner: environment.OWNER || environment.USERNAME || '',
    submission: SUBMISSION_TAG,
    commit: COMMIT_URL,
    release: RELEASE_URL,
    review: environment.REVIEW_URL || COMMIT_URL,
    // The runner puts the time of the commit in its place.
    datetime: new Date().toISOString().replace(/\.\d+/, ''),
    score: sum(tests.map(({ score }) => score)),
    'max-score': sum(tests.map((test) => test['max-score'])),
    tests,
  });
}
