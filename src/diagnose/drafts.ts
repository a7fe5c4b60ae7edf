import type { Aids, SourceLine } from '../run/types.js';
import type { Finding } from '../shapes/result.js';
import { count, oneLine } from '../shared/text.js';
import type { Part } from '../suite/assignment.js';
import { isAt } from './locate/leads.js';
import type { Loss } from './losses.js';

/** A finding that may yet take in others. */
export interface Draft {
  finding: Omit<Finding, 'explains'>;
  part: Part;
  explains: number;
  /** Failed cases that look like it, and that nothing else explains. */
  mayExplain: number;
  /** A slip of form counts as one case, however many show it, so its count would mislead. */
  isCounted: boolean;
  hasRepair?: boolean;
  freedAt?: SourceLine;
  /** The aids without which the program does not get as far as the example. */
  waitsFor?: Aids;
  /** See Investigation. */
  summary?: string;
}

export function draftOf(finding: Draft['finding'], part: Part, losses: readonly Loss[]): Draft {
  const isCounted = !finding.isUnwritten && losses.some(({ reason }) => reason.rule !== 'form');
  return { finding, part, explains: losses.length, mayExplain: 0, isCounted };
}

/** One fault is one finding, however many ways it shows. */
export function addFinding(drafts: Draft[], draft: Draft): void {
  const { fault, message, isUnwritten } = draft.finding;
  const same = drafts
    .filter(({ finding }) => !finding.isUnwritten)
    .find(({ finding }) => (fault === undefined ? finding.message === message : finding.fault === fault));
  const like = drafts.find((earlier) => mayBeOneFault(earlier, draft));
  if (isUnwritten) drafts.push(draft);
  else if (same !== undefined) same.explains += draft.explains;
  else if (like === undefined) drafts.push(draft);
  // Of two accounts of one fault, the better is the one that knows its cause.
  else if (draft.summary === undefined || like.summary !== undefined || draft.waitsFor !== undefined)
    like.mayExplain += draft.explains;
  else drafts[drafts.indexOf(like)] = { ...draft, mayExplain: like.explains + like.mayExplain };
}

/** Nobody should start a new part while an earlier one is still wrong. */
export function inOrderOfWork(drafts: readonly Draft[], parts: readonly Part[]): Draft[] {
  const mustWait = ({ finding, part }: Draft): boolean =>
    finding.isUnwritten === true &&
    drafts.some((other) => !other.finding.isUnwritten && parts.indexOf(other.part) < parts.indexOf(part));
  return drafts.toSorted((left, right) => Number(mustWait(left)) - Number(mustWait(right)));
}

export function toFinding(draft: Draft, order: number): Finding {
  const { part, explains, mayExplain, isCounted } = draft;
  const finding = withTrueExample(draft, order);
  const perhaps = mayExplain === 0 ? '' : `, and perhaps ${mayExplain} more`;
  const tally = isCounted
    ? ` ${count(explains, 'case')} ${explains === 1 ? 'fails' : 'fail'} like this${perhaps}.`
    : '';
  return { ...finding, part: oneLine(part.id), message: finding.message + tally, explains: explains + mayExplain };
}

/** An example that the program cannot reach as it stands would send its author after something that is not there. */
function withTrueExample({ finding, part, waitsFor, summary }: Draft, order: number): Draft['finding'] {
  if (waitsFor === undefined) return finding;
  if (order === 0) {
    const caution = 'A mistake in another part hides this one when you play, so use the command below to see it.';
    return { ...finding, message: `${finding.message} ${caution}` };
  }
  const what =
    summary ??
    (finding.example?.replay?.steps[finding.example.replay.difference]?.actual === undefined
      ? finding.message
      : undefined);
  const opening = `Part ${oneLine(part.id)} has a mistake too. To see an example of it, first fix the mistakes above.`;
  return { ...finding, message: what ? `${opening} ${what}` : opening, hint: what && finding.hint, example: undefined };
}

/** A later finding in the same part needs a name, a repair or a place of its own to count as another fault. */
function mayBeOneFault({ finding: earlier, part, freedAt }: Draft, draft: Draft): boolean {
  const { finding: later, hasRepair } = draft;
  if (part !== draft.part || later.example === undefined || earlier.isUnwritten) return false;
  const [[first], [lead]] = [earlier.locations ?? [], later.locations ?? []];
  if (first && lead && first.function === lead.function && Math.abs(first.line - lead.line) <= 2) return true;
  const isSameText =
    earlier.example?.difference?.in === later.example.difference?.in &&
    earlier.example?.call?.split('(')[0] === later.example.call?.split('(')[0];
  if (later.fault === undefined) return !hasRepair && isSameText && isWrongOutput(earlier) && isWrongOutput(later);
  // Memory that is freed too soon shows as a use after free in one case, and as a double free in the next.
  return draft.freedAt !== undefined && freedAt !== undefined && isAt(draft.freedAt, freedAt);
}

function isWrongOutput({ example }: Draft['finding']): boolean {
  return example?.difference !== undefined || example?.replay?.steps[example.replay.difference]?.actual !== undefined;
}
