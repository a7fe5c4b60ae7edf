import { difference, uniq } from 'es-toolkit';
import { pairs } from '../shared/lists.js';
import type { Case } from '../suite/cases.js';
import type { JudgeContext } from './attempt.js';
import type { ChargedOnce } from './charge-once.js';
import { chargeOnce } from './charge-once.js';
import { canShareMistakes } from './fairness/shared-mistakes.js';
import { scopeOfWording } from './fairness/wording.js';
import type { JudgedCases } from './judge-part.js';
import { judgePart } from './judge-part.js';
import { Parts } from './parts.js';
import { plansFor, playAll } from './schedule.js';
import { losesMarks } from './score.js';

interface JudgeOptions {
  /** The cases of the suite's other parts. They are run only to find out whose a slip is. */
  others?: readonly Case[];
  onProgress?: (done: number, total: number) => void;
}

/** The marks are settled by this, and it holds all that those who explain them need. */
export interface Judgement extends JudgedCases, Omit<ChargedOnce, 'final'> {}

export async function judge(
  context: JudgeContext,
  cases: readonly Case[],
  options: JudgeOptions = {},
): Promise<Judgement> {
  const plans = cases.flatMap((testCase) => plansFor(context, testCase));
  let done = 0;
  const onPlayed = (): void => options.onProgress?.(Math.floor((++done * cases.length) / plans.length), cases.length);
  const all = [...cases, ...(options.others ?? [])];
  const parts = new Parts(context, all, await playAll(context, plans, onPlayed));
  const asked = context.assignment.parts.filter((part) => cases.some((testCase) => testCase.part === part));
  const judged = new Map(pairs(asked, await Promise.all(asked.map((part) => judgePart(parts, part)))));

  // A part gets the same mark whichever others are asked for, so all are needed to tell who pays.
  if ([...judged.values()].some(losesMarks) && (scopeOfWording(context) || (await canShareMistakes(context)))) {
    const rest = difference(uniq(all.map(({ part }) => part)), asked);
    for (const [part, verdicts] of pairs(rest, await Promise.all(rest.map((one) => judgePart(parts, one)))))
      judged.set(part, verdicts);
  }
  const { final, ...charged } = await chargeOnce(context, all, judged, asked);
  const wanted = asked.flatMap((part) => final.get(part) ?? []);
  return {
    decisions: wanted.flatMap(({ decisions }) => decisions),
    formSlips: wanted.flatMap(({ formSlips }) => formSlips),
    attempts: wanted.flatMap(({ attempts }) => attempts),
    ...charged,
  };
}
