import type { Attempt } from '../judge/attempt.js';
import type { FormSighting } from '../judge/form.js';
import type { Judgement } from '../judge/judge.js';
import type { Decision, Reason } from '../judge/rules.js';
import type { Slip } from '../oracle/oracle.js';
import { letsRunGoOn } from '../oracle/slips.js';
import { isFailure } from '../shapes/result.js';
import type { Part } from '../suite/assignment.js';

/** Something that cost marks, and so needs explaining: a failed case, or a slip of form. */
export interface Loss {
  part: Part;
  attempt: Attempt;
  reason: Reason;
}

export function lossesOf({ decisions, formSlips, attempts }: Judgement): Loss[] {
  const failed = decisions.filter(({ verdict, reason }) => isFailure(verdict) && reason.rule !== 'did-nothing');
  // A program that earns nothing needs to hear of the first thing in its way, and not of all that lies behind that.
  const earnsNothing = decisions.every(({ verdict }) => verdict !== 'passed');
  const asItStood = (decision: Decision): Decision => {
    const attempt = attempts.find(({ testCase }) => testCase === decision.testCase);
    const cause = attempt?.causes[0];
    const stopsAtOnce = attempt && cause?.slip.index === 0 && !letsRunGoOn(cause.slip);
    return stopsAtOnce ? { ...decision, attempt, reason: { rule: 'blocked', cause } } : decision;
  };
  return [...(earnsNothing ? failed.map(asItStood) : failed).map(lossOfCase), ...formSlips.map(lossOfForm)];
}

export function lossOfCase({ testCase, attempt, reason }: Decision): Loss {
  return { part: testCase.part, attempt, reason };
}

export function lossOfForm({ attempt, slip }: FormSighting): Loss {
  const { part } = attempt.testCase;
  return { part, attempt, reason: { rule: 'form', cause: { slip, owner: part, signatures: [], isMisuse: false } } };
}

export function slipOf({ reason }: Loss): Slip | undefined {
  return 'cause' in reason ? reason.cause.slip : undefined;
}

/** The part whose code holds the mistake. For a blocked case, that is not the case's own. */
export function ownerOf({ reason, part }: Loss): Part {
  return ('cause' in reason && reason.cause.owner) || part;
}
