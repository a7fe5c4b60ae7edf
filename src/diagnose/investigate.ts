import { compact } from 'es-toolkit';
import type { Counterexample, Explainer, FaultModel } from '../oracle/explainer.js';
import type { Evidence, Slip } from '../oracle/oracle.js';
import { samePlace } from '../oracle/slips.js';
import type { Aids } from '../run/types.js';
import type { Finding } from '../shapes/result.js';
import type { Part } from '../suite/assignment.js';
import { findCorruptText } from './corrupt-text.js';
import type { Lab } from './lab.js';
import { locate } from './locate/locate.js';
import type { Check } from './locate/trials.js';
import { clarify, type StillFails, shrink } from './shrink.js';
import { findUnsetVariable } from './unset.js';

/** One look into a slip, and what to tell the student. */
export interface Investigation {
  finding: Omit<Finding, 'explains'>;
  /** What is wrong, in words that need no example. */
  summary?: string;
  witness: Counterexample;
  /** The theory that includes the fault, if it was named. */
  theory?: FaultModel;
  /** See Located. */
  repair?: number;
}

/** A slip to look into. */
export interface SlipToInvestigate {
  theory: FaultModel;
  start: Counterexample;
  stillFails: StillFails;
  /** Other runs of the program, with the same aids. */
  history: readonly Evidence[];
  part: Part;
  aids: Aids;
}

export async function investigate(lab: Lab, subject: SlipToInvestigate): Promise<Investigation> {
  const { context } = lab;
  const { explainer, generator } = context.oracle;
  const { theory, history, part } = subject;
  const witness = await findExample(lab, subject);
  const { slip, scenario, transcripts } = witness;
  const named = await theory.name?.(lab, witness, history);
  await lab.run(generator?.alike?.(scenario) ?? []);
  const corrupt = slip.kind === 'wrong-output' && lab.isQuick ? await findCorruptText(lab, scenario, slip) : undefined;
  const {
    repair,
    cause: seen,
    ...located
  } = await locate(lab, {
    example: witness,
    part,
    check: checkFor(explainer, subject, witness),
    known: history,
    problem: slip.kind === 'stopped' ? transcripts[slip.run]?.memoryError : undefined,
    offTopic: generator?.without?.(scenario, part.judges),
    spoiltText: corrupt?.text,
    isAboutRefusal: slip.kind === 'wrong-refusal',
    wrongByte: explainer.firstWrongByte?.(witness),
  });
  const shown = (await explainer.toShow?.(lab, witness)) ?? witness;
  const plain = explainer.describe(shown, context);
  const unset = await findUnsetVariable(lab, theory, witness);
  // What the code was seen to do outranks a model that only prints the same.
  const cause = unset ?? (seen?.message ? seen : undefined) ?? corrupt?.description ?? named;
  // The plain account of a value that is spelt wrongly would say that there is none.
  const hidesPlain = corrupt !== undefined && cause === corrupt.description;
  const finding = {
    fault: cause?.fault ?? named?.fault ?? plain.fault,
    message: compact([cause?.message, !hidesPlain && plain.message]).join(' '),
    hint: cause?.hint ?? seen?.hint ?? plain.hint ?? explainer.hintFor(shown.slip),
    example: explainer.example(shown, part.id, context),
    ...located,
    ...(unset && { locations: unset.locations, warnings: unset.warnings }),
  };
  return { witness, theory: named?.model, repair, finding, summary: cause?.message };
}

/** The id of the fault, with no search for a small example or for its place. */
export async function findFaultId(
  lab: Lab,
  { theory, start, history, aids }: SlipToInvestigate,
): Promise<string | undefined> {
  await lab.setUp(aids, start);
  const named = await theory.name?.(lab, start, history);
  return named?.fault ?? lab.context.oracle.explainer.describe(start, lab.context).fault;
}

/** A small, clear run that fails on the very build that was marked. */
async function findExample(lab: Lab, { theory, start, stillFails, aids }: SlipToInvestigate): Promise<Counterexample> {
  for (const repeats of [start, undefined]) {
    await lab.setUp(aids, repeats);
    const small = await clarify(lab, theory, await shrink(lab, theory, start, stillFails), stillFails);
    const confirmed = small === start || !lab.isQuick ? small : stillFails(await lab.runAsMarked(small.scenario));
    if (confirmed !== undefined) return confirmed;
  }
  return start;
}

/** A slip of form that the example has as well is some other finding's business. */
function checkFor({ symptomOf }: Explainer, { theory, stillFails }: SlipToInvestigate, witness: Counterexample): Check {
  const forms = theory.slipsIn(witness).flatMap((slip) => (slip.kind === 'form' ? [symptomOf(witness, slip)] : []));
  return (evidence) => {
    if (stillFails(evidence)) return 'fails';
    const isKnown = (slip: Slip): boolean => forms.includes(symptomOf(evidence, slip));
    return theory.slipsIn(evidence).every(isKnown) ? 'passes' : 'other';
  };
}

/** Accepts evidence that shows the symptom, beyond the faults that the theory already includes. */
export function failingAlike({ rules, symptomOf }: Explainer, theory: FaultModel, symptom: string): StillFails {
  return (evidence) => {
    const slip = theory.slipsIn(evidence).find((found) => symptomOf(evidence, found) === symptom);
    // A model of a known fault is only a guess at what follows it, so the real rules must find a slip there too.
    const isReal = slip && (theory === rules || rules.slipsIn(evidence).some((real) => samePlace(real, slip)));
    return isReal ? { ...evidence, slip } : undefined;
  };
}
