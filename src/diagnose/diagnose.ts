import { isDeepStrictEqual } from 'node:util';
import { glibcRandom } from '../../reference/random.js';
import type { Judgement } from '../judge/judge.js';
import { exited, sameBehaviour } from '../oracle/endings.js';
import type { Counterexample, FaultModel } from '../oracle/explainer.js';
import type { Evidence } from '../oracle/oracle.js';
import { clears } from '../oracle/slips.js';
import type { Aids } from '../run/types.js';
import type { Finding } from '../shapes/result.js';
import type { Case } from '../suite/cases.js';
import type { Context } from './context.js';
import { findCorruptText } from './corrupt-text.js';
import { addFinding, type Draft, draftOf, inOrderOfWork, toFinding } from './drafts.js';
import { exampleOf, explainLoss } from './explain.js';
import { failingAlike, findFaultId, type Investigation, investigate, type SlipToInvestigate } from './investigate.js';
import { Lab } from './lab.js';
import { type Located, locate } from './locate/locate.js';
import type { Check } from './locate/trials.js';
import { isSilentCorruption, type Loss, type OpenLoss, ownerOf, rootCausesFirst, slipOf } from './losses.js';
import type { StillFails } from './shrink.js';
import { findUnwritten } from './unwritten.js';

const MOST_FINDINGS = 6;
const SEARCH_BATCHES = 12;
const SEARCH_BATCH = 20;

/** Each round explains the first of the losses that are still open, and any others with the same cause. */
interface DiagnosisRound {
  target: OpenLoss;
  open: readonly OpenLoss[];
  theory: FaultModel;
  /** The cases' runs that had the same aids as the target's. */
  history: readonly Evidence[];
}

/** Turns lost marks into a few findings, root causes first. It starts from no case in `withheld`. */
export async function diagnose(context: Context, judgement: Judgement, withheld: readonly Case[]): Promise<Finding[]> {
  const lab = new Lab(context, withheld);
  const drafts: Draft[] = [];
  let open = rootCausesFirst(context.oracle, judgement, withheld);
  let theory = context.oracle.explainer.rules;
  for (let round = 0; round < MOST_FINDINGS; round++) {
    const [target] = open;
    if (target === undefined) break;
    const history = runsWith(target.attempt.aids, judgement);
    const explained = await explainTarget(lab, { target, open, theory, history });
    addFinding(drafts, explained.draft);
    open = open.filter((loss) => !explained.losses.includes(loss));
    theory = explained.theory ?? theory;
  }
  return inOrderOfWork(drafts, context.assignment.parts).map(toFinding);
}

function runsWith(aids: Aids, { decisions }: Judgement): Evidence[] {
  return decisions.flatMap(({ attempt }) =>
    !attempt.substitute?.moment && isDeepStrictEqual(attempt.aids, aids) ? [attempt.evidence] : [],
  );
}

async function explainTarget(
  lab: Lab,
  round: DiagnosisRound,
): Promise<{ draft: Draft; losses: readonly Loss[]; theory?: FaultModel }> {
  const { target, open } = round;
  const { aids, evidence } = target.attempt;
  // Experiments have the same slips out of their way as the case had.
  await lab.setUp(aids);
  const subject = await slipToInvestigate(lab, round);
  const unwritten = await findUnwritten(lab, target, open);
  if (unwritten !== undefined) {
    const { finding, losses } = unwritten;
    const fault = subject ? await findFaultId(lab, subject) : explainLoss(lab.context, target).fault;
    return { draft: draftOf({ fault, ...finding }, ownerOf(target), losses), losses };
  }

  const found = subject && (await investigate(lab, subject));
  const losses = await lossesWithSameCause(lab, round, found);
  const finding = found?.finding ?? (await findingFromCase(lab, round));
  const isReached = finding.example === undefined || (await isReachedUnaided(lab, found?.witness ?? evidence));
  const draft = {
    ...draftOf(finding, ownerOf(target), losses),
    waitsFor: isReached ? undefined : aids,
    summary: found?.summary,
    hasRepair: found?.repair !== undefined,
    freedAt: evidence.transcripts.at(-1)?.memoryError?.freedAt[0],
  };
  return { draft, losses, theory: found?.theory };
}

/** Nothing unless there is a run that shows the slip, and that the student may see. */
async function slipToInvestigate(
  lab: Lab,
  { target, theory, history }: DiagnosisRound,
): Promise<SlipToInvestigate | undefined> {
  const { repeatableSlip, symptom, isWithheld, attempt, part } = target;
  if (repeatableSlip === undefined) return undefined;
  const stillFails = failingAlike(lab.context.oracle.explainer, theory, symptom);
  const start = isWithheld ? await searchFor(lab, stillFails) : stillFails(attempt.evidence);
  return start && { theory, start, stillFails, history, part, aids: attempt.aids };
}

/** Those that the repair mends, and those that the named fault accounts for. With neither, those that look alike. */
async function lossesWithSameCause(lab: Lab, round: DiagnosisRound, found?: Investigation): Promise<Loss[]> {
  const { target, open } = round;
  const mended = found?.repair === undefined ? [] : await mendedBy(lab, round, found.repair);
  const isExplained = (loss: OpenLoss): boolean => {
    const { repeatableSlip: slip, symptom, attempt } = loss;
    if (found?.theory !== undefined) return slip !== undefined && clears(found.theory.slipsIn(attempt.evidence), slip);
    return mended.length === 0 ? symptom === target.symptom : loss === target;
  };
  return open.filter((loss) => mended.includes(loss) || isExplained(loss));
}

/** Whether the program gets as far in the example by itself as it did with other parts' slips out of its way. */
async function isReachedUnaided(lab: Lab, { scenario, transcripts }: Evidence): Promise<boolean> {
  const unaided = await lab.runUnaided(scenario);
  return unaided === undefined || sameBehaviour(lab.context.oracle.abridge(unaided, 'report'), transcripts);
}

/** The losses whose slips go away with a mutation. */
async function mendedBy(lab: Lab, { theory, open }: DiagnosisRound, mutation: number): Promise<Loss[]> {
  const mended = open.map(async (loss) => {
    const slip = loss.repeatableSlip;
    const { scenario } = loss.attempt.evidence;
    if (slip === undefined || loss.attempt.substitute?.meant !== undefined) return [];
    if (!clears(theory.slipsIn(await lab.mutate(scenario, mutation)), slip)) return [];
    // Without a sanitizer, a memory error may pass in any case.
    const isSeen =
      loss.attempt.evidence.transcripts.every(exited) || !clears(theory.slipsIn(await lab.trace(scenario)), slip);
    return isSeen ? [loss] : [];
  });
  return (await Promise.all(mended)).flat();
}

/** When only hidden cases fail, the example has to be found afresh. */
async function searchFor(lab: Lab, stillFails: StillFails): Promise<Counterexample | undefined> {
  const random = glibcRandom(1);
  for (let batch = 0; batch < SEARCH_BATCHES && lab.used < 0.5; batch++) {
    const evidence = await lab.run(lab.context.oracle.generator?.invent(random, SEARCH_BATCH) ?? []);
    const [witness] = evidence.flatMap((item) => stillFails(item) ?? []);
    if (witness !== undefined) return witness;
  }
  return undefined;
}

/** For a loss that no further run can show better, such as a leak, a bias, or a hidden case. */
async function findingFromCase(lab: Lab, { target: loss, history: known }: DiagnosisRound): Promise<Draft['finding']> {
  const { context } = lab;
  const { explainer } = context.oracle;
  const description = explainLoss(context, loss);
  const { reason, attempt, part } = loss;
  if (loss.isWithheld) {
    const isGeneral = slipOf(loss) === undefined;
    return {
      fault: isGeneral ? description.fault : undefined,
      message: 'The program fails only in hidden cases, so there is no example to show.',
      hint: (isGeneral && description.hint) || explainer.hintForHidden,
    };
  }
  const example = exampleOf(context, loss);
  const slip = slipOf(loss);
  const problem = reason.rule === 'leak' ? reason.leak : slip && attempt.evidence.transcripts[slip.run]?.memoryError;
  const check: Check = (evidence) => (explainer.rules.slipsIn(evidence).length === 0 ? 'passes' : 'fails');
  const hasPlace = reason.rule === 'leak' || (slip !== undefined && reason.rule !== 'twins');
  const corrupt =
    slip && isSilentCorruption(loss) ? await findCorruptText(lab, attempt.evidence.scenario, slip) : undefined;
  const { locations, warnings, cause }: Located = hasPlace
    ? await locate(lab, { example: attempt.evidence, part, check, known, problem, spoiltText: corrupt?.text })
    : {};
  return {
    ...description,
    message: corrupt?.description.message ?? description.message,
    hint: cause?.hint ?? corrupt?.description.hint ?? description.hint ?? explainer.hintFor(slip),
    example,
    locations,
    warnings,
  };
}
