import { createTwoFilesPatch } from 'diff';
import type { Context } from '../../diagnose/context.js';
import { exampleOf, explainLoss } from '../../diagnose/explain.js';
import { gotRoundIn } from '../../diagnose/got-round.js';
import { earnsNothing, type Loss, lossOfCase, lossOfForm } from '../../diagnose/losses.js';
import { whyUnchecked } from '../../diagnose/notes.js';
import { rewordedIn } from '../../judge/fairness/wording.js';
import type { Judgement } from '../../judge/judge.js';
import type { Decision } from '../../judge/rules.js';
import type { CaseMark } from '../../judge/score.js';
import type { Evidence } from '../../oracle/oracle.js';
import { isFailure } from '../../shapes/result.js';
import { groupBy } from '../../shared/lists.js';
import { roundMark, showBytes, visible } from '../../shared/text.js';
import type { Part } from '../../suite/assignment.js';
import { type CaseDetails, HIDDEN_MESSAGE, MOST_EXAMPLES } from '../marker.js';
import type { Opened } from './open.js';

const DIFF_LINES = 24;

/** What is said of each case, and of each part's mistake of form. */
export function detailsOf(
  opened: Opened,
  judgement: Judgement,
  marks: ReadonlyMap<Decision, CaseMark>,
  showHidden: boolean,
): Map<CaseMark | Part, CaseDetails> {
  let examples = 0;
  const explained = (loss: Loss): CaseDetails => {
    const { testCase, evidence } = loss.attempt;
    if (testCase.hidden && !showHidden) return { message: HIDDEN_MESSAGE };
    const hasExample = loss.reason.rule !== 'did-nothing' && examples++ < MOST_EXAMPLES;
    return {
      message: prefaceFor(opened, judgement, loss) + explainLoss(opened, loss).message,
      hint: testCase.hint && testCase.part === loss.part ? visible(testCase.hint.trim()) : undefined,
      example: hasExample ? exampleOf(opened, loss) : undefined,
      diff: opened.exact && hasExample ? diffOf(opened, evidence) : undefined,
    };
  };
  const gotRound = gotRoundIn(judgement);
  const ofCase = (decision: Decision): CaseDetails => {
    const { verdict, attempt } = decision;
    const replaced = [...attempt.aids.standIns, ...attempt.aids.leftOut].sort();
    const how = { standIns: replaced.length > 0 ? replaced : undefined, gotRound: gotRound(decision) };
    if (verdict === 'passed') return how;
    if (!isFailure(verdict)) return { ...how, message: `Not counted: ${whyNotCounted(decision, opened)}.` };
    return { ...how, ...explained(lossOfCase(decision)) };
  };

  const details = new Map<CaseMark | Part, CaseDetails>();
  for (const [part, own] of groupBy([...marks], ([{ testCase }]) => testCase.part)) {
    for (const [decision, mark] of own) details.set(mark, ofCase(decision));
    const ofForm = judgement.formSlips.find(({ attempt }) => attempt.testCase.part === part);
    if (ofForm !== undefined) details.set(part, explained(lossOfForm(ofForm)));
  }
  return details;
}

function prefaceFor(
  { assignment: { memory_share = 0 } }: Context,
  judgement: Judgement,
  { reason: { rule }, attempt }: Loss,
): string {
  if (rule !== 'memory' && rewordedIn(attempt).length > 0)
    return 'With the wording that is charged elsewhere put right: ';
  if (rule === 'blocked' && !earnsNothing(judgement))
    return 'A mistake in another part stopped this case from running. ';
  if (rule !== 'memory') return '';
  return `Only its use of memory is wrong, so the case keeps ${roundMark(100 * memory_share)}% of its marks. `;
}

function whyNotCounted({ reason: { rule } }: Decision, { programs }: Opened): string {
  if (rule === 'unreached') return 'the random tiles fell so that this case could not be tested';
  return rule === 'leak-unchecked' ? whyUnchecked(programs) : 'the handout promises that this input never comes';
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
