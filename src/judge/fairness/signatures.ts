import { isEqual } from 'es-toolkit';
import type { Slip } from '../../oracle/oracle.js';
import { type Misprints, misprintsIn } from '../../oracle/slips.js';
import type { MemoryProblem } from '../../run/types.js';
import type { Part } from '../../suite/assignment.js';
import { isOwnStep, type Signature } from '../attempt.js';
import type { Culprit } from './experiments.js';
import { MAIN } from './owner.js';

interface Signatures {
  /** What the slip is known by afterwards, if it stays with this part. */
  own: readonly Signature[];
  /** It is an earlier part's if all the signatures in one of these lists are claimed. */
  matches: readonly (readonly Signature[])[];
}

/** A part has been charged for a slip with this signature. */
export interface SignatureClaim {
  signature: Signature;
  part: Part;
}

interface SignatureFacts {
  slip: Slip;
  part: Part;
  culprit?: Culprit;
  /** Whether a watched run would have seen the part's own code corrupt a value. */
  isWatched: boolean;
  memoryError?: MemoryProblem;
  isMemoryError: boolean;
}

const NONE: Signatures = { own: [], matches: [] };

/** The first line that applies decides. */
export function signaturesOf(facts: SignatureFacts): Signatures {
  const { slip, part, culprit, isWatched, memoryError, isMemoryError } = facts;
  // A function may have done its harm long before the crash, and the crash may then be another mistake's.
  const report = culprit === undefined || culprit.name === MAIN ? memoryError : culprit.memoryError;
  if (slip.kind === 'stopped' && report?.stack.length) return ofReport(report, culprit?.name);
  if (isMemoryError && culprit === undefined) return only({ kind: 'unreported-memory-error' });
  const misprints = misprintsIn(slip);
  if (culprit?.corruptText !== undefined) return ofCorruptText(culprit.corruptText, misprints);
  if (isOwnStep(part, slip)) return misprints === undefined ? NONE : ofMisprints(misprints, isWatched);
  return culprit === undefined && slip.topics.length > 0 ? only({ kind: 'other-step', topics: slip.topics }) : NONE;
}

/** The part that has claimed the slip, if one has. */
export function claimantOf({ matches }: Signatures, claims: readonly SignatureClaim[]): Part | undefined {
  const partWith = (one: Signature): Part | undefined => claims.find(({ signature }) => isEqual(signature, one))?.part;
  const [first] = matches.find((all) => all.every(partWith)) ?? [];
  return first && partWith(first);
}

export function shareSignature(left: readonly Signature[], right: readonly Signature[]): boolean {
  return left.some((one) => right.some((other) => isEqual(one, other)));
}

/** A block that is too small is known by the line that allocated it, and any other error by the line that made it. */
function ofReport({ fault, stack: [usedAt], allocatedAt }: MemoryProblem, culprit: string | undefined): Signatures {
  // Tiles that are literals are one mistake, wherever they come to be freed.
  if (fault === 'invalid-free') return only({ kind: 'invalid-free' });
  // Whatever harm is done, the library meets it at the same few calls in main.
  const use: Signature[] =
    usedAt && usedAt.inFunction !== MAIN ? [{ kind: 'bad-access', fault, file: usedAt.file, line: usedAt.line }] : [];
  const [block] = fault === 'buffer-overflow' ? allocatedAt : [];
  const allocation: Signature[] = block ? [{ kind: 'small-block', file: block.file, line: block.line }] : [];
  const isAllocatorsFault = culprit === undefined || allocatedAt.some(({ inFunction }) => inFunction === culprit);
  return {
    own: isAllocatorsFault ? [...allocation, ...use] : use,
    matches: [allocation, use].filter((list) => list.length > 0),
  };
}

function ofCorruptText(text: string, misprints: Misprints | undefined): Signatures {
  const signature: Signature = { kind: 'corrupt-text', text };
  return { own: [signature, ...eachPair('misprint', misprints)], matches: [[signature]] };
}

/** A misspelt tile and a lost one both show as empty. Only where the part is watched can they be told apart. */
function ofMisprints(misprints: Misprints, isWatched: boolean): Signatures {
  const shown = eachPair('misprint', misprints);
  const known = isWatched ? eachPair('misprint-without-corruption', misprints) : shown;
  return { own: misprints.isCertain ? [...shown, ...known] : [], matches: [known] };
}

function eachPair(kind: 'misprint' | 'misprint-without-corruption', misprints: Misprints | undefined): Signature[] {
  return misprints?.pairs.map(({ value, shownAs }) => ({ kind, value, shownAs })) ?? [];
}

function only(signature: Signature): Signatures {
  return { own: [signature], matches: [[signature]] };
}
