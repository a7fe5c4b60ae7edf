// A mistake that shows in several parts is paid for by one, and the others are judged again without it.

import { pairs } from '../shared/lists.js';
import type { Part } from '../suite/assignment.js';
import type { Case } from '../suite/cases.js';
import type { JudgeContext, PlayedPlan } from './attempt.js';
import type { SharedMistake } from './fairness/shared-mistakes.js';
import { findSharedMistakes } from './fairness/shared-mistakes.js';
import { isWritten } from './fairness/stages.js';
import type { SetAside } from './fairness/wording.js';
import { findWording, formFailures, reread, withWording } from './fairness/wording.js';
import type { JudgedCases, JudgedParts } from './judge-part.js';
import { judgePart } from './judge-part.js';
import { Parts } from './parts.js';
import { RepairSearch } from './repair/search.js';
import { plansFor, playAll } from './schedule.js';
import { trialsOf } from './trials.js';

export interface ChargedOnce {
  final: JudgedParts;
  setAside: readonly SetAside[];
  shared: readonly SharedMistake[];
  /** It knows the final verdicts, and the repairs that have been proved so far. */
  repairs: RepairSearch;
}

/** `first` holds what each part came to with no such help. Only those that are `asked` for need their final verdicts. */
export async function chargeOnce(
  context: JudgeContext,
  cases: readonly Case[],
  first: JudgedParts,
  asked: readonly Part[],
): Promise<ChargedOnce> {
  const { parts, stages } = context.assignment;
  const final = new Map(first);
  const searchIn = (): RepairSearch =>
    new RepairSearch(
      context,
      parts.flatMap((part) => trialsOf(final.get(part))),
    );
  const judgeAgain = async (helped: JudgeContext, part: Part, played: readonly PlayedPlan[]): Promise<void> => {
    final.set(part, await judgePart(new Parts(helped, cases, played), part));
  };

  const setAside = findWording(context, first);
  const reworded = withWording(context, cases, setAside);
  for (const [part, { decisions }] of setAside.length === 0 ? [] : first) {
    const played = decisions.map(({ attempt, testCase }) =>
      reread(context, attempt, reworded.rewordingsFor?.(testCase)),
    );
    await judgeAgain(reworded, part, played);
  }

  const search = searchIn();
  const shared = await findSharedMistakes(search, final);
  const spared = (stages ? parts : asked).filter((part) => shared.some((one) => one.spared.includes(part)));
  for (const part of spared) {
    const repairs = shared.filter((one) => one.spared.includes(part)).map(({ repair }) => repair.mutation.id);
    const repaired = { ...reworded, repairs };
    await judgeAgain(repaired, part, await playAgain(repaired, first.get(part)));
  }
  const repairs = spared.length === 0 ? search : searchIn().knowing(shared.map(({ repair }) => repair));

  for (const [part, helped] of stages ? final : []) {
    const unhelped = first.get(part);
    if (unhelped && helped !== unhelped && !isWritten(context, cases, part, helped))
      final.set(part, withNothingGained(unhelped, helped));
  }
  for (const [part, failure] of formFailures(context, first, final)) {
    const verdicts = final.get(part);
    if (verdicts !== undefined) final.set(part, { ...verdicts, formSlips: [failure] });
  }
  return { final, setAside, shared, repairs };
}

/** Only the cases that were judged, as some of a part's may not have been asked for. */
function playAgain(context: JudgeContext, judged: JudgedCases | undefined): Promise<PlayedPlan[]> {
  return playAll(context, judged?.decisions.flatMap(({ testCase }) => plansFor(context, testCase)) ?? []);
}

/** A case that fails even with help is still explained by what is left, as that is the stage's own. */
function withNothingGained(unhelped: JudgedCases, helped: JudgedCases): JudgedCases {
  const decisions = pairs(unhelped.decisions, helped.decisions).map(([before, after]) =>
    after.verdict === 'passed' || after.reason.rule === 'memory' ? before : after,
  );
  return { ...helped, decisions };
}
