import { sum } from 'es-toolkit';
import { isFailure, type Result } from '../shapes/result.js';
import { roundMark } from '../shared/text.js';
import type { ReportFormat } from './format.js';
import { toJson } from './json.js';
import { caseLines } from './plain.js';
import { toText } from './text.js';
import { whyNoScore } from './withheld.js';

/** A lower mark than the cases earned, and why. */
export interface Adjustment {
  score: number;
  reason: string;
}

export const gradescope: ReportFormat = {
  render: (result) => toGradescope(result),
  recognisedBy: /"stdout_visibility": "hidden"/,
  renderError: gradescopeError,
};

export function toGradescope(result: Result, adjustment?: Adjustment): string {
  const refusal = whyNoScore(result);
  if (refusal !== undefined) return gradescopeError(refusal);
  const tests = result.parts.flatMap((part) => {
    const cases = result.cases.filter((one) => one.part === part.id);
    // Rounding the running total, and not each case, makes the cases add up to the part exactly.
    const shares = (total: number, values: readonly number[]): number[] => {
      const upTo = (end: number): number => roundMark((total * sum(values.slice(0, end))) / (sum(values) || 1));
      return values.map((_, index) => roundMark(upTo(index + 1) - upTo(index)));
    };
    const earned = shares(
      part.score,
      cases.map(({ verdict, weight, score, max }) => (verdict === 'passed' ? weight : (weight * score) / (max || 1))),
    );
    const lost = shares(
      part.max - part.score,
      cases.map(({ verdict, score, max }) => (isFailure(verdict) ? max - score || 1e-9 : 0)),
    );
    return cases.map((one, index) => ({
      name: `Part ${part.id}: ${one.name}`,
      number: `${part.id}.${index + 1}`,
      score: earned[index],
      max_score: roundMark((earned[index] ?? 0) + (lost[index] ?? 0)),
      status: isFailure(one.verdict) ? 'failed' : 'passed',
      output: caseLines(one, result.display).join('\n'),
      output_format: 'text',
      visibility: one.hidden ? 'after_published' : 'visible',
    }));
  });
  const output = (adjustment ? `${adjustment.reason}\n\n` : '') + visibleText(result);
  return document({ score: adjustment?.score ?? result.score, output, tests });
}

/** Gradescope withholds the total while a test is hidden, so the text that it shows at once must not give it away. */
function visibleText(result: Result): string {
  const cases = result.cases.filter(({ hidden }) => !hidden);
  if (cases.length === result.cases.length) return toText(result);
  const withheld = 'Some cases are hidden. You will see them, and your mark, when the grades are published.';
  return toText({ ...result, cases }, { withheld });
}

/** Gradescope needs a score even when there is no mark to give. */
export function gradescopeError(message: string): string {
  return document({ score: 0, output: message, tests: [] });
}

function document(results: object): string {
  // The default format would render a student's output as HTML.
  return toJson({ ...results, output_format: 'text', visibility: 'visible', stdout_visibility: 'hidden' });
}
