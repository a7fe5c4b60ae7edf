import { type Attempt, isOwnStep } from '../judge/attempt.js';
import { MAIN } from '../judge/fairness/owner.js';
import type { FormFailure } from '../judge/form.js';
import type { Judgement } from '../judge/judge.js';
import type { Decision, RuleReason } from '../judge/rules.js';
import type { Oracle, Slip } from '../oracle/oracle.js';
import { letsRunGoOn } from '../oracle/slips.js';
import { isFailure } from '../shapes/result.js';
import { compareRanks } from '../shared/lists.js';
import type { Part } from '../suite/assignment.js';
import type { Case } from '../suite/cases.js';

/** Something that cost marks, and so needs explaining: a failed case, or a slip of form. */
export interface Loss {
  part: Part;
  attempt: Attempt;
  reason: RuleReason;
}

/** A loss that no finding explains yet. */
export interface OpenLoss extends Loss {
  /** Its slip, if further runs can show that again. */
  repeatableSlip: Slip | undefined;
  symptom: string;
  /** The student may not see its case. */
  isWithheld: boolean;
}

/** Any other loss has its slip's rank, from 0 to 1. */
const RANKS: Partial<Record<RuleReason['rule'], number>> = { twins: -1, leak: 1, form: 2 };

export function rootCausesFirst(oracle: Oracle, judgement: Judgement, withheld: readonly Case[]): OpenLoss[] {
  const { explainer } = oracle;
  const open = lossesOf(judgement).map((loss) => {
    const { reason, attempt } = loss;
    const repeatableSlip = reason.rule === 'twins' || isSilentCorruption(loss) ? undefined : slipOf(loss);
    const name = reason.rule === 'randomness' ? reason.bias.fault : reason.rule;
    const symptom = repeatableSlip ? explainer.symptomOf(attempt.evidence, repeatableSlip) : name;
    return { ...loss, repeatableSlip, symptom, isWithheld: withheld.includes(attempt.testCase) };
  });
  const rank = (loss: OpenLoss): number[] => [
    Number(loss.isWithheld),
    RANKS[loss.reason.rule] ?? explainer.rankOf(slipOf(loss)),
    Number(loss.attempt.causes.some(({ owner }) => owner !== loss.part)),
    oracle.describe(loss.attempt.evidence.scenario).length,
  ];
  return open.sort((left, right) => compareRanks(rank(left), rank(right)));
}

/** Such a program needs to hear of the first thing in its way, and not of other parts, or of all that lies behind it. */
export function earnsNothing({ decisions }: Judgement): boolean {
  return decisions.every(({ verdict }) => verdict !== 'passed');
}

function lossesOf(judgement: Judgement): Loss[] {
  const { decisions, formSlips, attempts } = judgement;
  const failed = decisions.filter(({ verdict, reason }) => isFailure(verdict) && reason.rule !== 'did-nothing');
  const asItStood = (decision: Decision): Decision => {
    const attempt = attempts.find(({ testCase }) => testCase === decision.testCase);
    const cause = attempt?.causes[0];
    const stopsAtOnce = attempt && cause?.slip.index === 0 && !letsRunGoOn(cause.slip);
    return stopsAtOnce ? { ...decision, attempt, reason: { rule: 'blocked', cause } } : decision;
  };
  return [...(earnsNothing(judgement) ? failed.map(asItStood) : failed).map(lossOfCase), ...formSlips.map(lossOfForm)];
}

export function lossOfCase({ testCase, attempt, reason }: Decision): Loss {
  return { part: testCase.part, attempt, reason };
}

export function lossOfForm({ attempt, slip }: FormFailure): Loss {
  const { part } = attempt.testCase;
  return {
    part,
    attempt,
    reason: { rule: 'form', cause: { slip, owner: part, signatures: [], isMemoryError: false } },
  };
}

export function slipOf({ reason }: Loss): Slip | undefined {
  return 'cause' in reason ? reason.cause.slip : undefined;
}

/** The part whose code holds the mistake. For a blocked case, that is not the case's own. */
export function ownerOf({ reason, part }: Loss): Part {
  return ('cause' in reason && reason.cause.owner) || part;
}

/** A slip whose output is another part's business has a cause that its output does not show. */
export function isSilentCorruption({ reason, part }: Loss): boolean {
  if (reason.rule !== 'own-mistake' && reason.rule !== 'memory') return false;
  const { slip, culprit = MAIN } = reason.cause;
  return culprit !== MAIN && (slip.kind === 'form' || (slip.kind === 'wrong-output' && !isOwnStep(part, slip)));
}
