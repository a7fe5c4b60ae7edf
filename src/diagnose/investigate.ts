import { compact } from 'es-toolkit';
import type { Repair } from '../judge/repair/proof.js';
import type { Trial } from '../judge/repair/trials.js';
import { exited, sameBehaviour } from '../oracle/endings.js';
import type { Counterexample, Explainer, FaultModel, NamedFault, Rerun } from '../oracle/explainer.js';
import type { Evidence } from '../oracle/oracle.js';
import { clears, samePlace } from '../oracle/slips.js';
import type { Aids } from '../run/aids.js';
import type { Finding } from '../shapes/result.js';
import type { Part } from '../suite/assignment.js';
import type { CorruptText } from './corrupt-text.js';
import { findCorruptText } from './corrupt-text.js';
import type { BudgetedExperiments } from './experiments.js';
import { findUseOfFreed } from './freed.js';
import { locate } from './locate/locate.js';
import { clarify, type StillFails, shrink } from './shrink.js';
import { findUnsetVariable } from './unset.js';

/** One look into a slip. */
export interface Investigation {
  counterexample: Counterexample;
  /** The fault, if a model names it. */
  named?: NamedFault;
  /** The example, as a repair is tried on it. */
  trial: Trial;
  corrupt?: CorruptText;
}

/** What to tell the student. */
export interface Account {
  finding: Omit<Finding, 'explains'>;
  /** What is wrong, in words that need no example. */
  summary?: string;
}

/** A slip to look into. */
export interface SlipToInvestigate {
  model: FaultModel;
  start: Counterexample;
  stillFails: StillFails;
  /** Other runs of the program, with the same aids. */
  history: readonly Evidence[];
  part: Part;
  aids: Aids;
}

export async function investigate(
  experiments: BudgetedExperiments,
  subject: SlipToInvestigate,
): Promise<Investigation> {
  const { model, history, part, aids } = subject;
  const counterexample = await findExample(experiments, subject);
  const { slip, scenario } = counterexample;
  const fitting = await model.name?.(experiments, counterexample, history);
  // A small example can fit a fault by chance, so the fault must also account for a real case.
  const accountsFor = (evidence: Evidence): boolean =>
    fitting !== undefined && model.slipsIn(evidence).some((one) => clears(fitting.model.slipsIn(evidence), one));
  const named = [subject.start, ...history].some(accountsFor) ? fitting : undefined;
  const corrupt =
    slip.kind === 'wrong-output' && experiments.isQuick
      ? await findCorruptText(experiments, scenario, slip)
      : undefined;
  const { slips } = experiments.context.oracle.compare(counterexample);
  return { counterexample, named, corrupt, trial: { evidence: counterexample, part, aids, slips, failure: slip } };
}

export async function accountOf(
  experiments: BudgetedExperiments,
  { model, part }: SlipToInvestigate,
  { counterexample, named, corrupt }: Investigation,
  repairs: readonly Repair[],
): Promise<Account> {
  const { context } = experiments;
  const { explainer } = context.oracle;
  const { slip, transcripts } = counterexample;
  const { cause: seen, ...located } = await locate(experiments, {
    example: counterexample,
    part,
    slip,
    repairs,
    problem: slip.kind === 'stopped' ? transcripts[slip.run]?.memoryError : undefined,
    corruptText: corrupt?.text,
    wrongByte: explainer.firstWrongByte?.(counterexample),
  });
  const shown = (await explainer.toShow?.(experiments, counterexample)) ?? counterexample;
  const plain = explainer.describe(shown, context);
  const unset = await findUnsetVariable(experiments, model, counterexample);
  // What the code was seen to do outranks a model that only prints the same.
  const freed = await findUseOfFreed(experiments, model, counterexample);
  const cause = unset ?? freed ?? (seen?.message ? seen : undefined) ?? corrupt?.description ?? named;
  // The plain account of a value that is spelt wrongly would say that there is none.
  const hidesPlain = corrupt !== undefined && cause === corrupt.description;
  const finding = {
    fault: cause?.fault ?? (hidesPlain ? undefined : named?.fault) ?? plain.fault,
    message: compact([cause?.message, !hidesPlain && plain.message]).join(' '),
    hint: unset?.hint ?? seen?.hint ?? cause?.hint ?? plain.hint,
    example: explainer.example(shown, part.id, { ...context, rerun: await rerunFor(experiments, counterexample) }),
    ...located,
    ...(unset && { locations: unset.locations, functions: undefined, warnings: unset.warnings }),
  };
  return { finding, summary: cause?.message };
}

/** A build by hand leaves other rubbish in what is never set, and a newer compiler may refuse what this one warns of. */
async function rerunFor(experiments: BudgetedExperiments, { scenario, transcripts }: Evidence): Promise<Rerun> {
  const { rerun, oracle, warnings } = experiments.context;
  if (experiments.hasAids) return { ...rerun, needsGrade: true };
  if (rerun.needsGrade || rerun.byHand.build === undefined || !transcripts.every(exited)) return rerun;
  const isSteady = async (): Promise<boolean> =>
    sameBehaviour(
      oracle.abridge(await experiments.runAsMarked(scenario, { zeroesLocals: true }), 'report'),
      transcripts,
    );
  const isNative = (await experiments.context.candidate.code?.())?.isCompiled;
  return (await warnings()).length > 0 || (isNative && !(await isSteady())) ? { ...rerun, needsGrade: true } : rerun;
}

/** The id of the fault, with no search for a small example or for its place. */
export async function findFaultId(
  experiments: BudgetedExperiments,
  { model, start, history, aids }: SlipToInvestigate,
): Promise<string | undefined> {
  await experiments.setUp(aids, start);
  const named = await model.name?.(experiments, start, history);
  return named?.fault ?? experiments.context.oracle.explainer.describe(start, experiments.context).fault;
}

/** A small, clear run that fails on the very build that was marked. */
async function findExample(
  experiments: BudgetedExperiments,
  { model, start, stillFails, aids }: SlipToInvestigate,
): Promise<Counterexample> {
  for (const repeats of [start, undefined]) {
    await experiments.setUp(aids, repeats);
    const small = await clarify(experiments, model, await shrink(experiments, model, start, stillFails), stillFails);
    const confirmed =
      small === start || !experiments.isQuick ? small : stillFails(await experiments.runAsMarked(small.scenario));
    if (confirmed !== undefined) return confirmed;
  }
  return start;
}

/** Accepts evidence that shows the symptom, beyond the faults that the model already includes. */
export function failingAlike({ rules, symptomOf }: Explainer, model: FaultModel, symptom: string): StillFails {
  return (evidence) => {
    const slip = model.slipsIn(evidence).find((found) => symptomOf(evidence, found) === symptom);
    // A model of a known fault is only a guess at what follows it, so the real rules must find a slip there too.
    const isReal = slip && (model === rules || rules.slipsIn(evidence).some((real) => samePlace(real, slip)));
    return isReal ? { ...evidence, slip } : undefined;
  };
}
