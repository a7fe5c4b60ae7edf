import { uniq } from 'es-toolkit';
import type { Attempt, Signature } from '../judge/attempt.js';
import { shareSignature } from '../judge/fairness/signatures.js';
import { rewordedIn } from '../judge/fairness/wording.js';
import type { Judgement } from '../judge/judge.js';
import type { Decision } from '../judge/rules.js';
import { type GotRound, isFailure } from '../shapes/result.js';
import { groupBy } from '../shared/lists.js';
import { count, oneLine } from '../shared/text.js';
import type { Part } from '../suite/assignment.js';

/** Tells, for each case, whose slips were in its way and what was done about them. */
export function gotRoundIn({
  decisions,
  attempts,
  shared,
  setAside,
}: Judgement): (decision: Decision) => GotRound | undefined {
  const byCase = groupBy(attempts, ({ testCase }) => testCase);
  // A shared helper's crash in main is first taken for undo's. The part that pays for it is the one to name.
  const faultless = new Set(decisions.map(({ testCase }) => testCase.part));
  for (const { verdict, testCase } of decisions) if (isFailure(verdict)) faultless.delete(testCase.part);
  const payerOf = (signatures: readonly Signature[]): Part | undefined =>
    decisions.find(({ reason }) => 'cause' in reason && shareSignature(reason.cause.signatures, signatures))?.testCase
      .part;

  return ({ testCase, attempt }) => {
    const met = (byCase.get(testCase) ?? []).flatMap(({ causes }) => causes.slice(0, 1));
    const foreign = met.filter(({ owner }) => owner !== testCase.part);
    const payers = [
      ...shared.flatMap(({ payer, spared }) => (attempt.aids.repairs && spared.includes(testCase.part) ? [payer] : [])),
      ...setAside.flatMap(({ shownBy, rewording }) => (rewordedIn(attempt).includes(rewording) ? [shownBy] : [])),
    ];
    if (foreign.length + payers.length === 0) return undefined;
    const owners = foreign.flatMap(
      ({ owner, signatures }) => (owner && faultless.has(owner) ? payerOf(signatures) : owner) ?? [],
    );
    return { parts: idsOf([...payers, ...owners]), how: waysRound(attempt) };
  };
}

/** One note for each way round a slip, with the parts that it served. A part that earned nothing needs none. */
export function isolationNotes(judgement: Judgement): string[] {
  const gotRound = gotRoundIn(judgement);
  const passed = judgement.decisions.filter(({ verdict }) => verdict === 'passed');
  const earning = new Set(passed.map(({ testCase }) => testCase.part));
  const uses = judgement.decisions.flatMap((decision) => {
    const { part } = decision.testCase;
    const { parts = [], how = [] } = (earning.has(part) && gotRound(decision)) || {};
    return how.map((way) => ({ way, owners: parts, part }));
  });
  return [...groupBy(uses, ({ way }) => way)].map(([way, own]) => {
    const owners = named(uniq(own.flatMap((use) => use.owners)).sort());
    const served = named(idsOf(own.map(({ part }) => part)));
    return `Because of a mistake in ${owners}, ${count(own.length, 'case')} of ${served} ran ${way}.`;
  });
}

function waysRound(attempt: Attempt): string[] {
  const { aids, substitute } = attempt;
  const isVaried = substitute?.changes.some((change) => change !== 'seed');
  const ways = [
    aids.repairs && 'with that mistake put right',
    rewordedIn(attempt).length > 0 && 'with that wording put right',
    aids.standIns.length > 0 && `with a working ${aids.standIns.join(', ')} in place of yours`,
    aids.leftOut.length > 0 && `without your ${oneLine(aids.leftOut.join(', '))}`,
    (aids.isLenient || aids.paddedLines.length > 0) && 'with your memory errors ignored',
    aids.file && `with a file ${oneLine(aids.file.name)} already there`,
    isVaried && (substitute?.isEasier ? 'on boards that the program itself showed' : 'on a similar board'),
  ];
  return ways.filter((way) => typeof way === 'string');
}

function idsOf(parts: readonly Part[]): string[] {
  return uniq(parts.map(({ id }) => oneLine(id))).sort();
}

function named(ids: readonly string[]): string {
  return ids.length === 0 ? 'another part' : `part${ids.length > 1 ? 's' : ''} ${ids.join(', ')}`;
}
