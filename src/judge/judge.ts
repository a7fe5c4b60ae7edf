import { difference, uniq } from 'es-toolkit';
import { NO_AIDS } from '../run/types.js';
import { pairs } from '../shared/lists.js';
import type { Case } from '../suite/cases.js';
import type { JudgeContext } from './attempt.js';
import type { SharedMistake } from './fairness/shared-mistakes.js';
import { canShareMistakes, findSharedMistakes, losesMarks } from './fairness/shared-mistakes.js';
import type { JudgedCases } from './judge-part.js';
import { judgePart } from './judge-part.js';
import { Parts } from './parts.js';
import { RepairSearch } from './repair/search.js';
import { plansFor, playAll } from './schedule.js';
import { trialsOf } from './trials.js';

interface JudgeOptions {
  /** The cases of the suite's other parts. They are run only to find out whose a slip is. */
  others?: readonly Case[];
  onProgress?: (done: number, total: number) => void;
}

/** The marks are settled by this, and it holds all that those who explain them need. */
export interface Judgement extends JudgedCases {
  repairs: RepairSearch;
  shared: readonly SharedMistake[];
}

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
  if ([...judged.values()].some(losesMarks) && (await canShareMistakes(context))) {
    const rest = difference(uniq(all.map(({ part }) => part)), asked);
    for (const [part, verdicts] of pairs(rest, await Promise.all(rest.map((one) => judgePart(parts, one)))))
      judged.set(part, verdicts);
  }
  const searchIn = (): RepairSearch =>
    new RepairSearch(
      context,
      context.assignment.parts.flatMap((part) => trialsOf(judged.get(part))),
    );
  const first = searchIn();
  const shared = await findSharedMistakes(first, judged);
  const again = asked.filter((part) => shared.some(({ spared }) => spared.includes(part)));
  for (const part of again) {
    const repairs = shared.filter(({ spared }) => spared.includes(part)).map(({ repair }) => repair.mutation.id);
    const repaired = { ...context, repairs };
    const own = plans
      .filter(({ testCase }) => testCase.part === part)
      .map((plan) => ({ ...plan, aids: { ...NO_AIDS, repairs } }));
    judged.set(part, await judgePart(new Parts(repaired, all, await playAll(repaired, own)), part));
  }
  const final = asked.flatMap((part) => judged.get(part) ?? []);
  return {
    decisions: final.flatMap(({ decisions }) => decisions),
    formSlips: final.flatMap(({ formSlips }) => formSlips),
    attempts: final.flatMap(({ attempts }) => attempts),
    repairs: again.length === 0 ? first : searchIn().knowing(shared.map(({ repair }) => repair)),
    shared,
  };
}
