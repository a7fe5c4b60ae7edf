import type { Trigger } from '../../oracle/capabilities.js';
import type { Slip, Topic } from '../../oracle/oracle.js';
import type { MemoryProblem } from '../../run/types.js';
import type { Part } from '../../suite/assignment.js';
import { isOwnStep } from '../attempt.js';

/** The function that holds all the code that no other function is named for. Several parts may share it. */
export const MAIN = 'main';

/** What the experiments found out about one slip. */
interface OwnerFacts {
  slip: Slip;
  /** The part whose case met it. */
  part: Part;
  culprit?: string;
  /** For a stop. */
  trigger?: Trigger;
  /** For a crash or a hang. */
  crash?: { memoryError?: MemoryProblem };
  /** The parts whose functions the program does not use. Their code is somewhere in main. */
  inMain?: readonly Part[];
}

/** The part whose code holds the mistake. The first line that applies decides. */
export function ownerOf(parts: readonly Part[], facts: OwnerFacts): Part | undefined {
  const { slip, part, culprit, trigger, crash } = facts;
  const writers = writersOf(parts, culprit);
  if (writers.length === 1 && culprit !== MAIN) return writers[0];
  if (writers.length > 0 && crash !== undefined) return ownerInSharedCode(parts, writers, facts);
  if (slip.kind !== 'stopped') return ownerOfTopics(parts, part, slip);
  if (trigger === undefined) return part;
  // What stops a program with no steps, or at its clean-up, is in every part's way, whatever they carry.
  if (trigger.needs !== 'steps' || slip.when === 'after-last-answer') return judgeOf(parts, trigger.topic) ?? part;
  return ownerOfTopics(parts, part, { ...slip, topics: [trigger.topic] });
}

export function writersOf(parts: readonly Part[], culprit: string | undefined): Part[] {
  return parts.filter(({ functions }) => culprit !== undefined && functions?.includes(culprit));
}

export function judgeOf(parts: readonly Part[], topic: Topic | undefined): Part | undefined {
  return parts.find(({ judges }) => topic !== undefined && judges.includes(topic));
}

/** A topic is the case's own business unless its part carries it, or it comes before the case can begin. */
function ownerOfTopics(parts: readonly Part[], part: Part, slip: Slip): Part | undefined {
  if (isOwnStep(part, slip) || slip.topics.length === 0) return part;
  const isOthers = slip.index === 0 || slip.topics.every((topic) => part.carries.includes(topic));
  return isOthers ? judgeOf(parts, slip.topics[0]) : part;
}

/** Restart and undo are both written in main. A crash there after plain moves is in the history, which comes last. */
function ownerInSharedCode(
  parts: readonly Part[],
  writers: readonly Part[],
  { part, trigger, crash, inMain = [] }: OwnerFacts,
): Part | undefined {
  if (trigger === undefined) return writers.includes(part) ? part : writers.at(-1);
  const triggered = judgeOf(parts, trigger.topic);
  if (triggered === undefined) return writers.at(-1);
  const isTheirs =
    [...writers, ...inMain].includes(triggered) ||
    (trigger.needs !== 'steps' && touchesOnly(triggered, crash?.memoryError));
  return isTheirs ? triggered : writers.at(-1);
}

/** Such as a main that calls freeBoard twice: all the memory and all the other functions involved are part 0's. */
function touchesOnly({ functions = [] }: Part, problem: MemoryProblem | undefined): boolean {
  if (problem === undefined) return true;
  const { stack, freedAt, allocatedAt } = problem;
  const names = [...stack, ...freedAt, ...allocatedAt].map(({ inFunction = MAIN }) => inFunction);
  return allocatedAt[0]?.inFunction !== MAIN && names.every((name) => name === MAIN || functions.includes(name));
}
