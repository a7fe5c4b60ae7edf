import type { Slip } from '../../oracle/oracle.js';
import type { MemoryProblem, SourceLine } from '../../run/types.js';
import type { Part } from '../../suite/assignment.js';
import { isOwnStep } from '../attempt.js';
import type { Harm } from './experiments.js';
import { MAIN } from './owner.js';

/**
 * A mistake in a helper shows in every part that calls it, and is charged in the first. It is known again by a signature.
 * For example, if `makeCell` allocates too little on line 116, parts 1 and 2 both meet "allocation 0x800.c:116".
 */
export interface Signatures {
  /** What the slip is known by afterwards, if it stays with this part. */
  own: readonly string[];
  /** It is an earlier part's if that part has all the signatures in one of these lists. */
  matches: readonly (readonly string[])[];
}

export interface Symptoms {
  slip: Slip;
  part: Part;
  harm?: Harm;
  /** Whether a watched run would have seen the part's own code spoil a value. */
  isWatched: boolean;
  memoryError?: MemoryProblem;
  isMisuse: boolean;
}

export function signaturesOf({ slip, part, harm, isWatched, memoryError, isMisuse }: Symptoms): Signatures {
  // A function may have done its harm long before the crash, and the crash may then be another mistake's.
  const report = harm === undefined || harm.culprit === MAIN ? memoryError : harm.memoryError;
  if (slip.kind === 'stopped' && report?.stack.length) return ofReport(report, harm?.culprit);
  if (isMisuse && harm === undefined) return exactly('unreported misuse');
  const misprints = slip.kind === 'wrong-output' && slip.detail.kind === 'misprints' ? slip.detail : undefined;
  const pairs = misprints?.pairs.map(({ value, shownAs }) => `value ${value} as ${shownAs}`) ?? [];
  if (harm?.spoiltText !== undefined) {
    const text = `text ${harm.spoiltText}`;
    return { own: [text, ...pairs], matches: [[text]] };
  }
  if (misprints !== undefined && isOwnStep(part, slip)) {
    // A misspelt tile and a lost one both show as empty. Only where the part is watched can they be told apart.
    const known = isWatched ? pairs.map((pair) => `${pair}, with no text`) : pairs;
    return { own: misprints.isCertain ? [...pairs, ...known] : [], matches: [known] };
  }
  // A step that no part is about, such as a key with no meaning.
  if (slip.topics.length > 0 && !isOwnStep(part, slip) && harm === undefined) return exactly(`topic ${slip.topics}`);
  return { own: [], matches: [] };
}

/** The first part that has claimed the slip, given the parts that have claimed each signature. */
export function claimantOf({ matches }: Signatures, claims: ReadonlyMap<string, Part>): Part | undefined {
  const [signature] = matches.find((all) => all.every((one) => claims.has(one))) ?? [];
  return signature === undefined ? undefined : claims.get(signature);
}

/** A block that is too small is known by the line that allocated it, and any other misuse by the line that made it. */
function ofReport({ fault, stack: [usedAt], allocatedAt }: MemoryProblem, culprit: string | undefined): Signatures {
  // Tiles that are literals are one mistake, wherever they come to be freed.
  if (fault === 'invalid-free') return exactly(fault);
  const at = (what: string, line: SourceLine | undefined): string[] =>
    line === undefined ? [] : [`${what} ${line.file}:${line.line}`];
  // Whatever harm is done, the library meets it at the same few calls in main.
  const use = usedAt?.inFunction === MAIN ? [] : at(fault, usedAt);
  const allocation = fault === 'buffer-overflow' ? at('allocation', allocatedAt[0]) : [];
  const isAllocatorsFault = culprit === undefined || allocatedAt.some(({ inFunction }) => inFunction === culprit);
  return {
    own: isAllocatorsFault ? [...allocation, ...use] : use,
    matches: [allocation, use].filter((list) => list.length > 0),
  };
}

function exactly(signature: string): Signatures {
  return { own: [signature], matches: [[signature]] };
}
