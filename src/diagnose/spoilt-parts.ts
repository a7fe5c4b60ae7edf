// Only source can have a mistake taken out of the other parts' way, so an executable may pay for one in several.

import type { Judgement } from '../judge/judge.js';
import type { Decision } from '../judge/rules.js';
import { losesMarks } from '../judge/score.js';
import type { Finding } from '../shapes/result.js';
import { isFailure } from '../shapes/result.js';
import { groupBy } from '../shared/lists.js';
import { oneLine } from '../shared/text.js';
import { namedParts } from './named-parts.js';

export interface SpoiltParts {
  note: string;
  flag: string;
}

/** Nothing where one part loses, or where each loss is a known fault of its own part. */
export function spoiltParts({ decisions, attempts }: Judgement, findings: readonly Finding[]): SpoiltParts | undefined {
  const byPart = [...groupBy(decisions, ({ testCase }) => testCase.part)];
  const losing = byPart.filter(([, own]) => losesMarks({ decisions: own, formSlips: [] }));
  if (losing.length < 2) return undefined;

  const failedIn = (id: string | undefined): Decision[] =>
    decisions.filter(({ testCase, verdict }) => oneLine(testCase.part.id) === id && isFailure(verdict));
  const metOthersFirst = ({ testCase }: Decision): boolean => {
    const [cause] = attempts.find((attempt) => attempt.testCase === testCase)?.causes ?? [];
    return cause !== undefined && cause.owner !== testCase.part;
  };
  const ids = losing.map(([{ id }]) => oneLine(id));
  const isShown =
    ids.some((id) => failedIn(id).every(metOthersFirst)) ||
    findings.some(({ fault, part, explains }) => fault !== undefined && explains > failedIn(part).length);
  const isExplained = (id: string): boolean => findings.some(({ part, fault }) => part === id && fault !== undefined);
  if (!isShown && ids.every(isExplained)) return undefined;

  const parts = namedParts(losing.map(([part]) => part));
  const what = isShown
    ? 'One mistake spoils the cases of more than one part.'
    : `From an executable, grade cannot tell whether one mistake is behind the losses in ${parts}.`;
  return {
    note: `${what} The source file would be marked more fairly, as each part can then be tested alone.`,
    flag: `is an executable that loses in ${parts}, and one mistake may be charged more than once`,
  };
}
