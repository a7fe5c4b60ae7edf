import type { Bias } from '../oracle/capabilities.js';
import { groupBy } from '../shared/lists.js';
import type { Part } from '../suite/assignment.js';
import type { Attempt, JudgeContext } from './attempt.js';
import type { Isolated } from './fairness/isolate.js';
import type { AttemptStatus } from './fairness/status.js';
import { statusOf } from './fairness/status.js';
import type { FormFailure } from './form.js';
import { formSlipOf, formSlipsIn } from './form.js';
import { findOnlyMemoryErrors } from './memory-errors.js';
import type { Parts } from './parts.js';
import type { Decision } from './rules.js';
import { chargedSlip, decide } from './rules.js';
import { findMemorised } from './twins.js';

/** What the cases of some parts came to. */
export interface JudgedCases {
  /** Part by part, and in the order of the cases within each. */
  decisions: readonly Decision[];
  /** At most one for each part. */
  formSlips: readonly FormFailure[];
  attempts: readonly Attempt[];
}

export type JudgedParts = ReadonlyMap<Part, JudgedCases>;

const WORST_FIRST: readonly AttemptStatus['kind'][] = ['wrong', 'right', 'obstructed', 'ruled-out', 'unreached'];

export async function judgePart(parts: Parts, part: Part): Promise<JudgedCases> {
  const { context, isolator } = parts;
  const isolated = await parts.isolated(part);
  const cases = await Promise.all(
    [...groupBy(isolated, ({ chosen }) => chosen.testCase).values()].map(async (repeats) => {
      const worst = repeats.reduce((one, other) => (rankOf(other) < rankOf(one) ? other : one));
      const unclaimedCrash = await parts.findUnclaimedCrash(worst);
      return { attempt: worst.chosen, unclaimedCrash, bias: biasIn(context, repeats) };
    }),
  );
  const attempts = cases.map(({ attempt }) => attempt);
  const charged = cases.flatMap((facts) => chargedSlip(facts) ?? []);
  const [onlyMemoryErrors, failedTwins, formSlip] = await Promise.all([
    findOnlyMemoryErrors(isolator, charged),
    findMemorised(isolator, attempts),
    findFormSlip(parts, part),
  ]);
  const isPartIdle = onlyMemoryErrors.size === 0 && isIdle(attempts);
  const decisions = cases.map((facts) => {
    const failed = chargedSlip(facts)?.attempt;
    const isOnlyMemoryError = failed !== undefined && onlyMemoryErrors.has(failed);
    const failedTwin = failedTwins.get(facts.attempt.testCase);
    return decide({ ...facts, exact: context.exact, isOnlyMemoryError, failedTwin, isPartIdle });
  });
  return { decisions, formSlips: formSlip ? [formSlip] : [], attempts: isolated.flatMap((one) => one.attempts) };
}

/** The worst of a case's repeats speaks for it. */
function rankOf({ chosen }: Isolated): number {
  return WORST_FIRST.indexOf(statusOf(chosen).kind) + (chosen.comparison.isExact ? 0.5 : 0);
}

function isIdle(attempts: readonly Attempt[]): boolean {
  const isStuck = attempts.some((attempt) => ['wrong', 'obstructed'].includes(statusOf(attempt).kind));
  return isStuck && attempts.every(({ comparison }) => comparison.steps?.isActive() === false);
}

/** A program that ignores the seed plays one game many times, and that is one sample. */
function biasIn({ oracle }: JudgeContext, repeats: readonly Isolated[]): Bias | undefined {
  if (repeats[0]?.chosen.testCase.check !== 'randomness') return undefined;
  const byOutput = new Map(repeats.map(({ chosen }) => [chosen.evidence.transcripts[0]?.stdout, chosen.comparison]));
  return oracle.chance?.findBias([...byOutput.values()].flatMap(({ steps }) => steps?.draws ?? []));
}

async function findFormSlip(parts: Parts, part: Part): Promise<FormFailure | undefined> {
  const chosenIn = async (one: Part): Promise<Attempt[]> => (await parts.isolated(one)).map(({ chosen }) => chosen);
  if (formSlipsIn(await chosenIn(part)).length === 0) return undefined;
  return formSlipOf(part, (await Promise.all(parts.context.assignment.parts.map(chosenIn))).flat());
}
