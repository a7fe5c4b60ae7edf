import type { Substitute, Trigger } from '../oracle/capabilities.js';
import type { Evidence, Oracle, OutputComparison, Scenario, Slip, Topic } from '../oracle/oracle.js';
import type { Aids } from '../run/aids.js';
import type { Transcript } from '../run/types.js';
import type { Assignment, Part } from '../suite/assignment.js';
import type { Case } from '../suite/cases.js';
import type { Candidate } from './candidate.js';

/** What is being marked, and by what. */
export interface JudgeContext {
  assignment: Assignment;
  oracle: Oracle;
  candidate: Candidate;
  /** Any difference from the reference's bytes fails its case, and nothing is got round. */
  exact: boolean;
  /** The repairs that every run has. */
  repairs?: Aids['repairs'];
  /** The wording that is set aside in a case. */
  rewordingsFor?(testCase: Case): Aids['rewordings'];
}

/** How to run a case. At first that is its own scenario, with no aids. */
export interface Plan {
  testCase: Case;
  /** The case's scenario. A case with `repeat` has several. */
  asked: Scenario;
  aids: Aids;
  substitute?: Substitute;
}

/** A plan that was run. */
export interface PlayedPlan extends Plan {
  evidence: Evidence;
  comparison: OutputComparison;
}

/** A plan that was run, with the cause of each slip that is more than one of form, in order. */
export interface Attempt extends PlayedPlan {
  causes: readonly Cause[];
}

export interface Cause {
  slip: Slip;
  /** The part whose code holds the mistake. Absent for a topic that no part judges. */
  owner: Part | undefined;
  /** The function that a watched run traced it to. */
  culprit?: string;
  /** For a stop that no one function was seen to make. */
  trigger?: Trigger;
  signatures: readonly Signature[];
  /** A checker reported a memory error, or the slip goes away with a lenient allocator. */
  isMemoryError: boolean;
  /** The slip goes away when this file is there. */
  neededFile?: Aids['file'];
}

/** A mistake in a helper shows in every part that calls it, and is charged in the first. Later parts know it by this. */
export type Signature =
  | { kind: 'small-block'; file: string; line: number }
  | { kind: 'bad-access'; fault: string; file: string; line: number }
  | { kind: 'invalid-free' | 'unreported-memory-error' }
  | { kind: 'corrupt-text'; text: string }
  | { kind: 'misprint' | 'misprint-without-corruption'; value: string; shownAs: string }
  /** A step that the part is not about, such as a key with no meaning. */
  | { kind: 'other-step'; topics: readonly Topic[] };

export async function play({ oracle, candidate }: JudgeContext, plan: Plan): Promise<PlayedPlan> {
  const { testCase, asked, aids, substitute } = plan;
  const transcripts =
    substitute?.moment?.transcripts ??
    (await candidate.play(substitute?.scenario ?? asked, { aids, checksLeaks: testCase.check === 'leaks' }));
  return playedAs(oracle, plan, transcripts);
}

export function playedAs(oracle: Oracle, plan: Plan, transcripts: readonly Transcript[]): PlayedPlan {
  const { testCase, asked, aids, substitute } = plan;
  const scenario = substitute?.scenario ?? asked;
  const comparison = oracle.compare({ scenario, transcripts }, { asked, substitute, topics: testCase.part.judges });
  const evidence = { scenario, transcripts: oracle.abridge({ scenario, transcripts }, 'report') };
  return { testCase, asked, aids, substitute, evidence, comparison };
}

/** The evidence with the scenario that it is judged as. */
export function asJudged({ evidence, substitute }: PlayedPlan): Evidence {
  return { ...evidence, scenario: substitute?.meant ?? evidence.scenario };
}

/** Whether some of the program's own code was replaced or left out. */
export function hasStandIn({ aids }: Plan): boolean {
  return aids.standIns.length + aids.leftOut.length > 0;
}

/** Whether the slip is in a step that the part is about. */
export function isOwnStep(part: Part, { topics }: Slip): boolean {
  return topics.some((topic) => part.judges.includes(topic));
}
