import type { Target } from '../build/prepare.js';
import type { Result } from '../shapes/result.js';
import { type Assignment, testRulesOf } from '../suite/assignment.js';
import type { Suite } from '../suite/cases.js';
import { byHand } from './by-hand.js';
import type { Marker, MarkOptions } from './marker.js';
import { byOutput } from './output/marker.js';
import { toResult } from './result.js';
import { byUnitTests } from './unit-tests/marker.js';

export function markerOf(assignment: Assignment): Marker {
  if (assignment.parts.length === 0) return byHand;
  return testRulesOf(assignment) ? byUnitTests : byOutput;
}

/** The one way from a submission to a Result. */
export function markWork(target: Target, suite: Suite, options: MarkOptions): Promise<Result> {
  return markerOf(suite.assignment).mark(target, suite, options, (marks) => toResult(suite, target, marks));
}

/** The same suite, with the cases that only a run can find. */
export function withCases(suite: Suite, options: Parameters<Marker['withCases']>[1]): Promise<Suite> {
  return markerOf(suite.assignment).withCases(suite, options);
}
