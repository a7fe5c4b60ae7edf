import { compact, uniqBy } from 'es-toolkit';
import type { Aids } from '../run/aids.js';
import type { SourceLine } from '../run/types.js';
import type { Finding } from '../shapes/result.js';
import { count, oneLine } from '../shared/text.js';
import { isAt, isNear } from '../source/lines.js';
import type { Part } from '../suite/assignment.js';
import type { OpenLoss } from './losses.js';
import type { SameCause } from './same-cause.js';

/** A finding that may yet take in others. */
export interface Draft {
  finding: Omit<Finding, 'explains'>;
  part: Part;
  explains: number;
  /** The failed cases of its part that may have the same cause, and that fail in another way. */
  others: number;
  /** A slip of form counts as one case, however many show it, so its count would mislead. */
  isCounted: boolean;
  /** Whether all of its cases have one symptom. */
  areAlike: boolean;
  symptom?: string;
  ground?: SameCause['ground'];
  /** See Explainer. */
  likeness?: string;
  freedAt?: SourceLine;
  /** The aids without which the program does not get as far as the example. */
  waitsFor?: Aids;
  /** See Investigation. */
  summary?: string;
}

export function draftOf(finding: Draft['finding'], part: Part, losses: readonly OpenLoss[]): Draft {
  const isCounted = !finding.isUnwritten && losses.some(({ reason }) => reason.rule !== 'form');
  const areAlike = uniqBy(losses, ({ symptom }) => symptom).length === 1;
  return { finding, part, explains: losses.length, others: 0, isCounted, areAlike };
}

/** One fault is one finding, however many ways it shows. Its count is still only of the cases that it speaks for. */
export function addFinding(drafts: Draft[], draft: Draft): void {
  const like = draft.finding.isUnwritten ? undefined : drafts.find((earlier) => mayBeOneFault(earlier, draft));
  if (like === undefined) drafts.push(draft);
  // Of two accounts of one fault, the better is the one that knows its cause.
  else if (draft.summary === undefined || like.summary !== undefined || draft.waitsFor !== undefined)
    like.others += draft.explains;
  else drafts[drafts.indexOf(like)] = { ...draft, others: like.explains + like.others };
}

/** Nobody should start a new part while an earlier one is still wrong. */
export function inOrderOfWork(drafts: readonly Draft[], parts: readonly Part[]): Draft[] {
  const mustWait = ({ finding, part }: Draft): boolean =>
    finding.isUnwritten === true &&
    drafts.some((other) => !other.finding.isUnwritten && parts.indexOf(other.part) < parts.indexOf(part));
  return drafts.toSorted((left, right) => Number(mustWait(left)) - Number(mustWait(right)));
}

export function toFinding(draft: Draft, order: number): Finding {
  const { part, explains, isCounted } = draft;
  const finding = withTrueExample(draft, order);
  const message = compact([finding.message, isCounted && tallyOf(draft), isCounted && othersOf(draft)]).join(' ');
  return { ...finding, part: oneLine(part.id), message, explains };
}

function tallyOf({ explains, ground, areAlike, likeness }: Draft): string {
  const cases = count(explains, 'case');
  if (explains === 1) return `${cases} fails like this.`;
  if (!areAlike || (ground === 'repaired' && likeness !== undefined)) return `This mistake makes ${cases} fail.`;
  return ground === 'alike' && likeness !== undefined ? `${cases} go wrong ${likeness}.` : `${cases} fail like this.`;
}

function othersOf({ others }: Draft): string {
  return others === 0 ? '' : `${count(others, 'other case')} ${others === 1 ? 'fails' : 'fail'} too.`;
}

/** An example that the program cannot reach as it stands would send its author after something that is not there. */
function withTrueExample({ finding, part, waitsFor, summary }: Draft, order: number): Draft['finding'] {
  if (waitsFor === undefined) return finding;
  if (order === 0) {
    const caution =
      'A mistake in another part hides this one when you run the program yourself, so use the command below to see it.';
    return { ...finding, message: `${finding.message} ${caution}` };
  }
  const what =
    summary ??
    (finding.example?.replay?.steps[finding.example.replay.difference]?.actual === undefined
      ? finding.message
      : undefined);
  const opening = `Part ${oneLine(part.id)} goes wrong too. To see an example, first fix the mistakes above.`;
  return { ...finding, message: what ? `${opening} ${what}` : opening, hint: what && finding.hint, example: undefined };
}

/** A later finding in the same part needs a name, a repair or a place of its own to count as another fault. */
function mayBeOneFault({ finding: earlier, part, freedAt, symptom, ground }: Draft, draft: Draft): boolean {
  const { finding: later } = draft;
  const hasRepair = draft.ground === 'repaired';
  if (earlier.isUnwritten) return false;
  const isOneKind = (ground === 'named' || symptom === draft.symptom) && !hasRepair;
  if (later.message === earlier.message || (isOneKind && hasSameId(earlier, later))) return true;
  if (part !== draft.part || later.example === undefined) return false;
  if (shareLine(earlier, later) && !hasRepair) return true;
  if (later.fault === undefined) return !hasRepair && areWrongInOneText(earlier, later);
  // Memory that is freed too soon shows as a use after free in one case, and as a double free in the next.
  return draft.freedAt !== undefined && freedAt !== undefined && isAt(draft.freedAt, freedAt);
}

function areWrongInOneText(one: Draft['finding'], other: Draft['finding']): boolean {
  const textOf = ({ example }: Draft['finding']): string =>
    `${example?.difference?.in} ${example?.call?.split('(')[0]}`;
  return textOf(one) === textOf(other) && isWrongOutput(one) && isWrongOutput(other);
}

function isWrongOutput({ example }: Draft['finding']): boolean {
  return example?.difference !== undefined || example?.replay?.steps[example.replay.difference]?.actual !== undefined;
}

function shareLine({ locations: some = [] }: Draft['finding'], { locations: others = [] }: Draft['finding']): boolean {
  return some.some((one) => others.some((other) => isNear(one, other)));
}

function hasSameId(one: Draft['finding'], other: Draft['finding']): boolean {
  return one.fault !== undefined && one.fault === other.fault;
}
