import { createTwoFilesPatch } from 'diff';
import type { Context } from '../diagnose/context.js';
import { exampleOf, explainLoss } from '../diagnose/explain.js';
import { type Loss, lossOfCase, lossOfForm } from '../diagnose/losses.js';
import type { Decision } from '../judge/rules.js';
import type { Score, ScoredPart } from '../judge/score.js';
import type { Evidence } from '../oracle/oracle.js';
import { type CaseResult, type GotRound, isFailure, type PartResult } from '../shapes/result.js';
import { oneLine, roundMark, showBytes, visible } from '../shared/text.js';

export const HIDDEN_MESSAGE = 'This case is hidden, so its details are not shown.';
const DIFF_LINES = 24;
/** Past this many failures, more replays teach nothing and only make reports large. */
export const MOST_EXAMPLES = 200;

/** A slip of form or a broken ban stands among a part's cases, so that they still add up to its mark. */
const FORM_CASE = {
  name: 'the form of the output',
  verdict: 'failed',
  rule: 'form',
  weight: 0,
  hidden: false,
} as const;

export const BAN_CASE = { ...FORM_CASE, name: 'uses only what the task allows', rule: 'banned' } as const;

export interface Detail {
  /** What a ban that was broken says. */
  banMessage?: string;
  showHidden: boolean;
  /** Why leak cases are skipped, when they are. */
  whyUnchecked: string;
  gotRound(decision: Decision): GotRound | undefined;
}

export function toPartResult({ part, score, max }: Pick<ScoredPart, 'part' | 'score' | 'max'>): PartResult {
  return { id: oneLine(part.id), title: oneLine(part.title), score, max };
}

export function toCaseResults(context: Context, parts: readonly ScoredPart[], detail: Detail): CaseResult[] {
  let examples = 0;
  const explained = (loss: Loss): Partial<CaseResult> => {
    const { testCase, evidence } = loss.attempt;
    if (testCase.hidden && !detail.showHidden) return { message: HIDDEN_MESSAGE };
    const { message } = explainLoss(context, loss);
    const hasExample = examples++ < MOST_EXAMPLES;
    return {
      message: prefaceFor(context, loss) + message,
      hint: testCase.hint && testCase.part === loss.part ? visible(testCase.hint.trim()) : undefined,
      example: hasExample ? exampleOf(context, loss) : undefined,
      diff: context.exact && hasExample ? diffOf(context, evidence) : undefined,
    };
  };
  const ofCase = (decision: Decision, { score, max }: Score = { score: 0, max: 0 }): CaseResult => {
    const { verdict, testCase, attempt, reason } = decision;
    const { name, part, weight, hidden } = testCase;
    const replaced = [...attempt.aids.standIns, ...attempt.aids.leftOut].sort();
    const result = {
      name: oneLine(name),
      part: oneLine(part.id),
      verdict,
      rule: reason.rule,
      weight,
      hidden,
      score: roundMark(score),
      max: roundMark(max),
      standIns: replaced.length > 0 ? replaced : undefined,
      gotRound: detail.gotRound(decision),
    };
    if (verdict === 'passed') return result;
    if (!isFailure(verdict)) return { ...result, message: `Not counted: ${whyNotCounted(decision, detail)}.` };
    return { ...result, ...explained(lossOfCase(decision)) };
  };
  return parts.flatMap(({ part, decisions, cases, formSlip, banCost }) => {
    const costing = (max: number): Pick<CaseResult, 'part' | 'score' | 'max'> => ({
      part: oneLine(part.id),
      score: 0,
      max,
    });
    return [
      ...decisions.map((decision, index) => ofCase(decision, cases[index])),
      ...(formSlip === undefined
        ? []
        : [{ ...FORM_CASE, ...costing(formSlip.cost), ...explained(lossOfForm(formSlip)) }]),
      ...(banCost === undefined ? [] : [{ ...BAN_CASE, ...costing(banCost), message: detail.banMessage }]),
    ];
  });
}

function prefaceFor({ assignment: { memory_share = 0 } }: Context, { reason: { rule } }: Loss): string {
  if (rule === 'blocked') return 'A mistake in another part stopped this case from running. ';
  if (rule !== 'memory') return '';
  return `Only its use of memory is wrong, so the case keeps ${roundMark(100 * memory_share)}% of its marks. `;
}

function whyNotCounted({ reason: { rule } }: Decision, { whyUnchecked }: Detail): string {
  if (rule === 'unreached') return 'the random tiles fell so that this case could not be tested';
  return rule === 'leak-unchecked' ? whyUnchecked : 'the handout promises that this input never comes';
}

function diffOf({ oracle }: Context, evidence: Evidence): string | undefined {
  const reference = oracle.expected(evidence.scenario);
  const [expected = '', actual = ''] = [reference, evidence.transcripts].map((runs) =>
    runs.map(({ stdout }) => stdout).join(''),
  );
  if (expected === actual) return undefined;
  const patch = createTwoFilesPatch('reference', 'yours', expected, actual, undefined, undefined, { context: 2 });
  const lines = patch
    .replace(/\n$/, '')
    .split('\n')
    .filter((line) => !line.startsWith('==='));
  return lines
    .slice(0, DIFF_LINES)
    .map((line) => showBytes(line.replace(/(?<=.) $/, '\\x20').replaceAll('\r', '\\r'), 120))
    .join('\n');
}
