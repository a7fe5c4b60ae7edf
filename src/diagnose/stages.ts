// What a report says of parts that build on each other.

import { compact, uniq } from 'es-toolkit';
import type { JudgeContext } from '../judge/attempt.js';
import { rewordedIn } from '../judge/fairness/wording.js';
import type { Judgement } from '../judge/judge.js';
import type { Decision } from '../judge/rules.js';
import type { Rewording } from '../run/aids.js';
import { isFailure } from '../shapes/result.js';
import { groupBy } from '../shared/lists.js';
import { memoised } from '../shared/memo.js';
import { count, oneLine, someOf } from '../shared/text.js';
import { namedParts } from './named-parts.js';
import type { SpoiltParts } from './spoilt-parts.js';

const REWORDINGS_SHOWN = 3;

/** Which part paid for what, and which others were marked without it. */
export function setAsideNotes(context: JudgeContext, judgement: Judgement, showHidden: boolean): string[] {
  const { decisions, setAside, shared } = judgement;
  const { wording } = context.oracle;
  if (wording === undefined) return [];
  const usersOf = (rewording: Rewording): Decision[] =>
    decisions.filter(({ attempt }) => rewordedIn(attempt).includes(rewording));
  const used = setAside.filter(({ rewording }) => usersOf(rewording).length > 0);
  const ofWording = [...groupBy(used, ({ shownBy }) => shownBy)].map(([shownBy, own]) => {
    const rewordings = own.map(({ rewording }) => rewording);
    const open = rewordings.filter((one) => usersOf(one).some(({ testCase }) => showHidden || !testCase.hidden));
    const what =
      open.length === 0 ? 'text in a hidden case' : someOf(uniq(open.map(wording.describe)), REWORDINGS_SHOWN);
    const parts = namedParts(rewordings.flatMap(usersOf).map(({ testCase }) => testCase.part));
    return `Your wording is wrong in part ${oneLine(shownBy.id)}: ${what}. That costs marks only once, so the cases of ${parts} were marked as if it were right.`;
  });
  const ofRepairs = shared.flatMap(({ payer, spared }) => {
    const helped = decisions.filter(({ testCase, attempt }) => spared.includes(testCase.part) && attempt.aids.repairs);
    const parts = namedParts(helped.map(({ testCase }) => testCase.part));
    return helped.length === 0
      ? []
      : [
          `Part ${oneLine(payer.id)} pays for a small mistake that other parts meet too. The cases of ${parts} were marked with it put right.`,
        ];
  });
  return [...ofWording, ...ofRepairs];
}

/** Where later stages first go wrong just as an earlier one does, so that one mistake may have been charged in each. */
export function heldUp(
  { assignment, oracle, exact }: JudgeContext,
  { decisions, setAside }: Judgement,
): SpoiltParts | undefined {
  const { wording } = oracle;
  if (!assignment.stages || exact || wording === undefined) return undefined;
  const rewordings = setAside.map(({ rewording }) => rewording);
  // A stage's own wording must not hide what else it has wrong.
  const differenceIn = ({ attempt: { evidence } }: Decision): string | undefined =>
    wording.differenceIn({ ...evidence, transcripts: wording.putRight(evidence, rewordings) });
  const failed = decisions.filter(({ verdict }) => isFailure(verdict));
  for (const [difference, alike] of groupBy(failed, differenceIn)) {
    const [first, ...later] = uniq(alike.map(({ testCase }) => testCase.part));
    if (difference === undefined || first === undefined || later.length === 0) continue;
    const [earlier, others] = [`part ${oneLine(first.id)}`, namedParts(later)];
    const cases = count(alike.filter(({ testCase }) => testCase.part !== first).length, 'case');
    return {
      note: `Fix ${earlier} first. In ${cases} of ${others}, the program first goes wrong at the same place as it does in ${earlier}.`,
      flag: `goes wrong in ${others} at the same place as in ${earlier}, so one mistake may be charged more than once`,
    };
  }
  return undefined;
}

/** Whether most cases of every part fail at one difference, which `stages` might charge once. */
export function failsEveryPartAlike({ assignment, oracle }: JudgeContext, { decisions }: Judgement): boolean {
  const byPart = [...groupBy(decisions, ({ testCase }) => testCase.part).values()];
  const mostly = (own: readonly Decision[], holds: (one: Decision) => boolean): boolean =>
    2 * own.filter(holds).length > own.length;
  const hasFailed = ({ verdict }: Decision): boolean => verdict === 'failed';
  if (assignment.stages || byPart.length < 2 || !byPart.every((own) => mostly(own, hasFailed))) return false;
  const differenceIn = memoised(({ attempt }: Decision) => oracle.wording?.differenceIn(attempt.evidence));
  return compact(uniq(byPart[0]?.map(differenceIn) ?? [])).some((difference) =>
    byPart.every((own) => mostly(own, (one) => hasFailed(one) && differenceIn(one) === difference)),
  );
}
