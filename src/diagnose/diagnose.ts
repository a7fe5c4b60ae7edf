import { isDeepStrictEqual } from 'node:util';
import { glibcRandom } from '../../reference/random.js';
import type { Judgement } from '../judge/judge.js';
import { exited, sameBehaviour } from '../oracle/endings.js';
import type { Explainer, Theory, Witness } from '../oracle/explainer.js';
import type { Evidence } from '../oracle/oracle.js';
import { clears } from '../oracle/slips.js';
import type { Finding } from '../shapes/result.js';
import { compareRanks } from '../shared/lists.js';
import type { Case } from '../suite/cases.js';
import type { Context } from './context.js';
import { addFinding, type Draft, draftOf, inOrderOfWork, toFinding } from './drafts.js';
import { exampleOf, explainLoss, isHiddenHarm } from './explain.js';
import { failingAlike, investigate, nameOnly } from './investigate.js';
import { Lab } from './lab.js';
import { type Located, locate } from './locate/locate.js';
import type { Check } from './locate/trials.js';
import { type Loss, lossesOf, ownerOf, slipOf } from './losses.js';
import type { StillFails } from './shrink.js';
import { findSpoiltText } from './spoilt.js';
import { findUnwritten } from './unwritten.js';

const MOST_FINDINGS = 6;
const SEARCH_BATCHES = 12;
const SEARCH_BATCH = 20;

/** Turns lost marks into a few findings, root causes first. It starts from no case in `withheld`. */
export async function diagnose(context: Context, judgement: Judgement, withheld: readonly Case[]): Promise<Finding[]> {
  const { oracle } = context;
  const { explainer } = oracle;
  const lab = new Lab(context, withheld);
  const isSecret = ({ attempt }: Loss): boolean => withheld.includes(attempt.testCase);
  const losses = lossesOf(judgement);
  const symptoms = new Map(losses.map((loss) => [loss, symptomOfLoss(explainer, loss)]));
  const rank = (loss: Loss): number[] => [
    Number(isSecret(loss)),
    rankOf(explainer, loss),
    Number(loss.attempt.causes.some(({ owner }) => owner !== loss.part)),
    oracle.describe(loss.attempt.evidence.scenario).length,
  ];
  let open = losses.toSorted((left, right) => compareRanks(rank(left), rank(right)));
  let theory = explainer.rules;
  const findings: Draft[] = [];

  for (let round = 0; round < MOST_FINDINGS; round++) {
    const [target] = open;
    if (target === undefined) break;
    // Experiments have the same slips out of their way as the case had.
    const { aids } = target.attempt;
    await lab.setUp(aids);
    const history = judgement.decisions.flatMap(({ attempt }) =>
      !attempt.substitute?.moment && isDeepStrictEqual(attempt.aids, aids) ? [attempt.evidence] : [],
    );
    const symptom = symptoms.get(target);
    const stillFails = failingAlike(explainer, theory, symptom);
    const start =
      isOpenToExperiment(target) &&
      (isSecret(target) ? await searchFor(lab, stillFails) : stillFails(target.attempt.evidence));
    const unwritten = await findUnwritten(lab, target, open);
    const inquiry = start && { theory, start, stillFails, history, part: target.part, aids };
    if (unwritten !== undefined) {
      const fault = inquiry ? await nameOnly(lab, inquiry) : explainLoss(context, target).fault;
      open = open.filter((loss) => !unwritten.losses.includes(loss));
      findings.push(draftOf({ fault, ...unwritten.finding }, ownerOf(target), unwritten.losses));
      continue;
    }
    const found = inquiry ? await investigate(lab, inquiry) : undefined;
    const mended = found?.repair === undefined ? [] : await mendedBy(lab, theory, found.repair, open);
    theory = found?.theory ?? theory;
    const explained = open.filter((loss) => {
      const slip = isOpenToExperiment(loss) ? slipOf(loss) : undefined;
      if (mended.includes(loss)) return true;
      if (found?.theory === undefined)
        return symptoms.get(loss) === symptom && (mended.length === 0 || loss === target);
      return slip !== undefined && clears(found.theory.slipsIn(loss.attempt.evidence), slip);
    });
    open = open.filter((loss) => !explained.includes(loss));
    const finding = found?.finding ?? (await unshrunk(lab, target, isSecret(target), history));
    const shown = found?.witness ?? target.attempt.evidence;
    const isReached = finding.example === undefined || (await isReachedUnaided(lab, shown));
    addFinding(findings, {
      ...draftOf(finding, ownerOf(target), explained),
      waitsFor: isReached ? undefined : aids,
      summary: found?.summary,
      hasRepair: found?.repair !== undefined,
      freedAt: target.attempt.evidence.transcripts.at(-1)?.memoryError?.freedAt[0],
    });
  }
  return inOrderOfWork(findings, context.assignment.parts).map(toFinding);
}

/** Whether the program gets as far in the example by itself as it did with other parts' slips out of its way. */
async function isReachedUnaided(lab: Lab, { scenario, transcripts }: Evidence): Promise<boolean> {
  const unaided = await lab.runUnaided(scenario);
  return unaided === undefined || sameBehaviour(lab.context.oracle.abridge(unaided, 'report'), transcripts);
}

/** The losses whose slips go away with a mutation. */
async function mendedBy(lab: Lab, theory: Theory, mutation: number, losses: readonly Loss[]): Promise<Loss[]> {
  const mended = losses.map(async (loss) => {
    const slip = isOpenToExperiment(loss) ? slipOf(loss) : undefined;
    const { scenario } = loss.attempt.evidence;
    if (slip === undefined || loss.attempt.substitute?.meant !== undefined) return [];
    if (!clears(theory.slipsIn(await lab.mutate(scenario, mutation)), slip)) return [];
    // Without a sanitizer, a misuse of memory may pass in any case.
    const isSeen =
      loss.attempt.evidence.transcripts.every(exited) || !clears(theory.slipsIn(await lab.trace(scenario)), slip);
    return isSeen ? [loss] : [];
  });
  return (await Promise.all(mended)).flat();
}

function isOpenToExperiment(loss: Loss): boolean {
  return slipOf(loss) !== undefined && loss.reason.rule !== 'twins' && !isHiddenHarm(loss);
}

function symptomOfLoss({ symptomOf }: Explainer, loss: Loss): string {
  const slip = isOpenToExperiment(loss) ? slipOf(loss) : undefined;
  if (slip !== undefined) return symptomOf(loss.attempt.evidence, slip);
  return loss.reason.rule === 'randomness' ? loss.reason.bias.fault : loss.reason.rule;
}

/** When only hidden cases fail, the example has to be found afresh. */
async function searchFor(lab: Lab, stillFails: StillFails): Promise<Witness | undefined> {
  const random = glibcRandom(1);
  for (let batch = 0; batch < SEARCH_BATCHES && lab.used < 0.5; batch++) {
    const evidence = await lab.run(lab.context.oracle.generator?.invent(random, SEARCH_BATCH) ?? []);
    const [witness] = evidence.flatMap((item) => stillFails(item) ?? []);
    if (witness !== undefined) return witness;
  }
  return undefined;
}

/** For a loss that no further run can show better, such as a leak, a bias, or a hidden case. */
async function unshrunk(
  lab: Lab,
  loss: Loss,
  isSecret: boolean,
  known: readonly Evidence[],
): Promise<Draft['finding']> {
  const { context } = lab;
  const { explainer } = context.oracle;
  const description = explainLoss(context, loss);
  const { reason, attempt, part } = loss;
  if (isSecret) {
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
  const spoilt = slip && isHiddenHarm(loss) ? await findSpoiltText(lab, attempt.evidence.scenario, slip) : undefined;
  const { locations, warnings, cause }: Located = hasPlace
    ? await locate(lab, { example: attempt.evidence, part, check, known, problem, spoiltText: spoilt?.text })
    : {};
  return {
    ...description,
    message: spoilt?.description.message ?? description.message,
    hint: cause?.hint ?? spoilt?.description.hint ?? description.hint ?? explainer.hintFor(slip),
    example,
    locations,
    warnings,
  };
}

function rankOf(explainer: Explainer, loss: Loss): number {
  const ranks: Partial<Record<Loss['reason']['rule'], number>> = { twins: -1, leak: 1, form: 2 };
  return ranks[loss.reason.rule] ?? explainer.rankOf(slipOf(loss));
}
