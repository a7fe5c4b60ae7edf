// In a teacher's own program, wording that one part pays for is set aside in the others.

import type { WordingScope } from '../../oracle/capabilities.js';
import type { Aids, Rewording } from '../../run/aids.js';
import { pairs } from '../../shared/lists.js';
import { memoised } from '../../shared/memo.js';
import type { Part } from '../../suite/assignment.js';
import type { Case } from '../../suite/cases.js';
import type { JudgeContext, PlayedPlan } from '../attempt.js';
import { playedAs } from '../attempt.js';
import type { FormFailure } from '../form.js';
import type { JudgedParts } from '../judge-part.js';
import type { Decision } from '../rules.js';
import { losesMarks } from '../score.js';
import { tellingCases } from './stages.js';

/** A rewording, and the first part that shows it. */
export interface SetAside {
  rewording: Rewording;
  shownBy: Part;
}

export function scopeOfWording({ assignment, oracle, exact }: JudgeContext): WordingScope | undefined {
  const { stages = false, form_share } = assignment;
  const isAskedFor = stages || form_share !== undefined;
  return !exact && oracle.wording !== undefined && isAskedFor ? { fixedText: stages } : undefined;
}

/** `judged` holds every part, as it was first judged. */
export function findWording(context: JudgeContext, judged: JudgedParts): SetAside[] {
  const scope = scopeOfWording(context);
  if (scope === undefined || ![...judged.values()].some(losesMarks)) return [];
  const parts = context.assignment.parts.filter((part) => judged.has(part));
  const runs = parts.map((part) => judged.get(part)?.decisions.map(({ attempt }) => attempt.evidence) ?? []);
  return pairs(parts, context.oracle.wording?.learn(runs, scope) ?? []).flatMap(([shownBy, rewordings]) =>
    rewordings.map((rewording) => ({ rewording, shownBy })),
  );
}

/** The context in which each case has what is set aside for it. */
export function withWording(
  context: JudgeContext,
  cases: readonly Case[],
  setAside: readonly SetAside[],
): JudgeContext {
  const { parts, form_share } = context.assignment;
  const telling = memoised((part: Part) => tellingCases(context, cases, part));
  const rewordingsFor = (testCase: Case): Rewording[] =>
    setAside.flatMap(({ rewording, shownBy }) => {
      if (rewording.isForm && form_share !== undefined) return [rewording];
      // A case with nothing else of its stage in it may be about that very message.
      const mayBeThePoint = rewording.hidesAnswer && !telling(testCase.part).includes(testCase);
      return parts.indexOf(shownBy) < parts.indexOf(testCase.part) && !mayBeThePoint ? [rewording] : [];
    });
  return setAside.length === 0 ? context : { ...context, rewordingsFor };
}

/** A run that has been made already, read with these rewordings. */
export function reread({ oracle }: JudgeContext, played: PlayedPlan, rewordings: Aids['rewordings']): PlayedPlan {
  if (!rewordings?.length) return played;
  const transcripts = oracle.wording?.putRight(played.evidence, rewordings) ?? played.evidence.transcripts;
  return playedAs(oracle, { ...played, aids: { ...played.aids, rewordings } }, transcripts);
}

/** Each habit of form is paid for by the first part in which it is all that a case has wrong. */
export function formFailures(context: JudgeContext, first: JudgedParts, final: JudgedParts): Map<Part, FormFailure> {
  const failures = new Map<Part, FormFailure>();
  const paid = new Set<string | undefined>();
  const habitOf = (rewording: Rewording): string | undefined => context.oracle.wording?.habitOf(rewording);
  for (const part of context.assignment.form_share === undefined ? [] : context.assignment.parts) {
    const passed = final.get(part)?.decisions.filter(({ verdict }) => verdict === 'passed') ?? [];
    const owedIn = ({ attempt }: Decision): Rewording[] =>
      rewordedIn(attempt).filter((one) => one.isForm && !paid.has(habitOf(one)));
    const owing = passed.filter((decision) => owedIn(decision).length > 0);
    const owed = owing.flatMap(owedIn);
    const shown = owing.find(({ testCase }) => !testCase.hidden) ?? owing[0];
    const asRun = first.get(part)?.decisions.find(({ testCase }) => testCase === shown?.testCase)?.attempt;
    for (const one of owed) paid.add(habitOf(one));
    if (shown === undefined || asRun === undefined) continue;
    const isOwed = (one: Rewording): boolean => one.isForm && owed.map(habitOf).includes(habitOf(one));
    const played = reread(
      context,
      asRun,
      shown.attempt.aids.rewordings?.filter((one) => !isOwed(one)),
    );
    const [slip] = played.comparison.slips;
    if (slip !== undefined) failures.set(part, { attempt: { ...played, causes: [] }, slip });
  }
  return failures;
}

export function rewordedIn({ evidence }: PlayedPlan): Rewording[] {
  return evidence.transcripts.flatMap(({ reworded = [] }) => reworded);
}
