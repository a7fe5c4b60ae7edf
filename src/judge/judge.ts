import type { Bias } from '../oracle/capabilities.js';
import { groupBy } from '../shared/lists.js';
import type { Part } from '../suite/assignment.js';
import type { Case } from '../suite/cases.js';
import type { Attempt, JudgeContext } from './attempt.js';
import type { Isolated } from './fairness/isolate.js';
import { type AttemptStatus, statusOf } from './fairness/status.js';
import { type FormFailure, formSlipOf, formSlipsIn } from './form.js';
import { findOnlyMemoryErrors } from './memory-errors.js';
import { Parts } from './parts.js';
import { chargedSlip, type Decision, decide } from './rules.js';
import { plansFor, playAll } from './schedule.js';
import { findMemorised } from './twins.js';

interface JudgeOptions {
  /** The cases of the suite's other parts. They are run only to find out whose a slip is. */
  others?: readonly Case[];
  onProgress?: (done: number, total: number) => void;
}

/** The marks are settled by this, and it holds all that those who explain them need. */
export interface Judgement {
  /** Part by part, and in the order of the cases within each. */
  decisions: readonly Decision[];
  /** At most one for each part. */
  formSlips: readonly FormFailure[];
  attempts: readonly Attempt[];
}

const WORST_FIRST: readonly AttemptStatus['kind'][] = ['wrong', 'right', 'obstructed', 'ruled-out', 'unreached'];

export async function judge(
  context: JudgeContext,
  cases: readonly Case[],
  options: JudgeOptions = {},
): Promise<Judgement> {
  const plans = cases.flatMap((testCase) => plansFor(context, testCase));
  let done = 0;
  const onPlayed = (): void => options.onProgress?.(Math.floor((++done * cases.length) / plans.length), cases.length);
  const parts = new Parts(context, [...cases, ...(options.others ?? [])], await playAll(context, plans, onPlayed));
  const asked = context.assignment.parts.filter((part) => cases.some((testCase) => testCase.part === part));
  const judged = await Promise.all(asked.map((part) => judgePart(parts, part)));
  return {
    decisions: judged.flatMap(({ decisions }) => decisions),
    formSlips: judged.flatMap(({ formSlips }) => formSlips),
    attempts: judged.flatMap(({ attempts }) => attempts),
  };
}

async function judgePart(parts: Parts, part: Part): Promise<Judgement> {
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
