import { isDeepStrictEqual } from 'node:util';
import { glibcRandom } from '../../reference/random.js';
import type { Judgement } from '../judge/judge.js';
import type { Repair } from '../judge/repair/proof.js';
import type { RepairSearch } from '../judge/repair/search.js';
import type { Trial } from '../judge/repair/trials.js';
import { trialOf } from '../judge/trials.js';
import { sameBehaviour } from '../oracle/endings.js';
import type { Counterexample, FaultModel } from '../oracle/explainer.js';
import type { Evidence } from '../oracle/oracle.js';
import type { Aids } from '../run/aids.js';
import type { Finding } from '../shapes/result.js';
import type { Case } from '../suite/cases.js';
import type { Scenario } from '../suite/scenario.js';
import type { Context } from './context.js';
import { findCorruptText } from './corrupt-text.js';
import { addFinding, type Draft, draftOf, inOrderOfWork, toFinding } from './drafts.js';
import { BudgetedExperiments } from './experiments.js';
import { exampleOf, explainLoss } from './explain.js';
import type { Account } from './investigate.js';
import { accountOf, failingAlike, findFaultId, investigate, type SlipToInvestigate } from './investigate.js';
import { type Located, locate } from './locate/locate.js';
import { isSilentCorruption, type Loss, type OpenLoss, ownerOf, rootCausesFirst, slipOf } from './losses.js';
import { lossesWithSameCause } from './same-cause.js';
import type { StillFails } from './shrink.js';
import { findUnwritten } from './unwritten.js';

const MOST_FINDINGS = 6;
const SEARCH_BATCHES = 12;
const SEARCH_BATCH = 20;

/** Each round explains the first of the losses that are still open, and any others with the same cause. */
interface DiagnosisRound {
  target: OpenLoss;
  open: readonly OpenLoss[];
  model: FaultModel;
  /** The cases' runs that had the same aids as the target's. */
  history: readonly Evidence[];
  search: RepairSearch;
}

/** Turns lost marks into a few findings, root causes first. It starts from no case in `withheld`. */
export async function diagnose(context: Context, judgement: Judgement, withheld: readonly Case[]): Promise<Finding[]> {
  const experiments = new BudgetedExperiments(context, withheld);
  const drafts: Draft[] = [];
  let open = rootCausesFirst(context.oracle, judgement, withheld);
  let model = context.oracle.explainer.rules;
  for (let round = 0; round < MOST_FINDINGS; round++) {
    const [target] = open;
    if (target === undefined) break;
    const history = runsWith(target.attempt.aids, judgement);
    const explained = await explainTarget(experiments, { target, open, model, history, search: judgement.repairs });
    addFinding(drafts, explained.draft);
    open = open.filter((loss) => !explained.losses.includes(loss));
    model = explained.model ?? model;
  }
  return inOrderOfWork(drafts, context.assignment.parts).map(toFinding);
}

function runsWith(aids: Aids, { decisions }: Judgement): Evidence[] {
  return decisions.flatMap(({ attempt }) =>
    !attempt.substitute?.moment && isDeepStrictEqual(attempt.aids, aids) ? [attempt.evidence] : [],
  );
}

async function explainTarget(
  experiments: BudgetedExperiments,
  round: DiagnosisRound,
): Promise<{ draft: Draft; losses: readonly Loss[]; model?: FaultModel }> {
  const { target, open } = round;
  const { aids, evidence } = target.attempt;
  // Experiments have the same slips out of their way as the case had.
  await experiments.setUp(aids);
  const subject = await slipToInvestigate(experiments, round);
  const unwritten = await findUnwritten(experiments, target, open);
  if (unwritten !== undefined) {
    const { finding, losses } = unwritten;
    const fault = subject ? await findFaultId(experiments, subject) : explainLoss(experiments.context, target).fault;
    return { draft: draftOf({ fault, ...finding }, ownerOf(target), losses), losses };
  }

  const found = subject && (await investigate(experiments, subject));
  const example = found?.trial ?? trialOfLoss(target);
  const { losses, repairs, ground } = await lossesWithSameCause(round.search, round, example, found?.named?.model);
  const { finding, summary }: Account =
    subject && found
      ? await accountOf(experiments, subject, found, repairs)
      : { finding: await findingFromCase(experiments, target, repairs) };
  const isReached =
    finding.example === undefined || (await isReachedUnaided(experiments, found?.counterexample ?? evidence));
  const draft = {
    ...draftOf(finding, ownerOf(target), losses),
    waitsFor: isReached ? undefined : aids,
    summary,
    symptom: target.symptom,
    ground,
    likeness: target.repeatableSlip && experiments.context.oracle.explainer.likenessOf?.(target.repeatableSlip),
    freedAt: evidence.transcripts.at(-1)?.memoryError?.freedAt[0],
  };
  return { draft, losses, model: found?.named?.model };
}

/** No line is looked for from a case that the student may not see. */
function trialOfLoss(loss: OpenLoss): Trial | undefined {
  const { reason, attempt, isWithheld } = loss;
  if (isWithheld || reason.rule === 'twins') return undefined;
  return trialOf(attempt, reason.rule === 'leak' ? 'leak' : slipOf(loss));
}

/** Nothing unless there is a run that shows the slip, and that the student may see. */
async function slipToInvestigate(
  experiments: BudgetedExperiments,
  { target, model, history }: DiagnosisRound,
): Promise<SlipToInvestigate | undefined> {
  const { repeatableSlip, symptom, isWithheld, attempt, part } = target;
  if (repeatableSlip === undefined) return undefined;
  const stillFails = failingAlike(experiments.context.oracle.explainer, model, symptom);
  const start = isWithheld ? await searchFor(experiments, stillFails, attempt.asked) : stillFails(attempt.evidence);
  return start && { model, start, stillFails, history, part, aids: attempt.aids };
}

/** Whether the program gets as far in the example by itself as it did with other parts' slips out of its way. */
async function isReachedUnaided(
  experiments: BudgetedExperiments,
  { scenario, transcripts }: Evidence,
): Promise<boolean> {
  const unaided = await experiments.runUnaided(scenario);
  return unaided === undefined || sameBehaviour(experiments.context.oracle.abridge(unaided, 'report'), transcripts);
}

/** When only hidden cases fail, the example has to be found afresh. */
async function searchFor(
  experiments: BudgetedExperiments,
  stillFails: StillFails,
  like: Scenario,
): Promise<Counterexample | undefined> {
  const random = glibcRandom(1);
  for (let batch = 0; batch < SEARCH_BATCHES && experiments.used < 0.5; batch++) {
    const evidence = await experiments.run(
      experiments.context.oracle.generator?.invent(random, SEARCH_BATCH, like) ?? [],
    );
    const [counterexample] = evidence.flatMap((item) => stillFails(item) ?? []);
    if (counterexample !== undefined) return counterexample;
  }
  return undefined;
}

/** For a loss that no further run can show better, such as a leak, a bias, or a hidden case. */
async function findingFromCase(
  experiments: BudgetedExperiments,
  loss: OpenLoss,
  repairs: readonly Repair[],
): Promise<Draft['finding']> {
  const { context } = experiments;
  const { explainer } = context.oracle;
  const description = explainLoss(context, loss);
  const { reason, attempt } = loss;
  if (loss.isWithheld) {
    const isGeneral = slipOf(loss) === undefined;
    return {
      fault: isGeneral ? description.fault : undefined,
      message: 'A hidden case fails, so there is no example to show.',
      hint: (isGeneral && description.hint) || explainer.hintForHidden,
    };
  }
  const example = exampleOf(context, loss);
  const slip = slipOf(loss);
  const problem = reason.rule === 'leak' ? reason.leak : slip && attempt.evidence.transcripts[slip.run]?.memoryError;
  const hasPlace = reason.rule === 'leak' || (slip !== undefined && reason.rule !== 'twins');
  const corrupt =
    slip && isSilentCorruption(loss) ? await findCorruptText(experiments, attempt.evidence.scenario, slip) : undefined;
  const { cause, ...located }: Located = hasPlace
    ? await locate(experiments, {
        example: attempt.evidence,
        part: loss.part,
        slip,
        repairs,
        problem,
        corruptText: corrupt?.text,
      })
    : {};
  return {
    ...description,
    message: corrupt?.description.message ?? description.message,
    hint: cause?.hint ?? corrupt?.description.hint ?? description.hint,
    example,
    ...located,
  };
}
