import type { Display } from '../../reference/game.js';
import type { Language } from '../languages/language.js';
import type { RunMode } from '../run/types.js';
import type { Example } from '../shapes/result.js';
import type { Scenario } from '../suite/scenario.js';
import type { Evidence } from './evidence.js';
import type { Slip } from './slips.js';

export interface Description {
  fault?: string;
  message: string;
  hint?: string;
}

/** Evidence, and the slip in it that is being looked into. */
export interface Counterexample<Own extends Scenario = Scenario> extends Evidence<Own> {
  slip: Slip;
}

/** Runs experiments on one program. */
export interface Experiments<Own extends Scenario = Scenario> {
  /** The share of its budget that is used up. */
  used: number;
  run(scenarios: readonly Own[]): Promise<Evidence<Own>[]>;
  /** On the build that was marked. Only what comes from here is shown to a student. */
  runAsMarked(scenario: Own, mode?: RunMode): Promise<Evidence<Own>>;
}

/** How the user would start the program again: through grade, and directly unless it has to be built first. */
export interface Rerun {
  program?: readonly string[];
  grade: readonly string[];
  /** With no help from grade: what builds it, if anything must, and what then starts it. */
  byHand: { build?: readonly string[]; program: readonly string[] };
  /** It is built in a way that `byHand` does not show. */
  needsGrade?: boolean;
}

/** What the words for a slip depend on, beside the evidence. */
export interface ReportContext {
  rerun: Rerun;
  exact: boolean;
  /** It was built here. */
  isSource?: boolean;
  language?: Language;
}

/** The rules, varied by the faults that a program is known to have. */
export interface FaultModel<Own extends Scenario = Scenario> {
  slipsIn(evidence: Evidence<Own>): Slip[];
  /** Smaller scenarios that may show the same slip, the boldest first. */
  smaller(counterexample: Counterexample<Own>): Own[];
  /** Whether a student could read the example without doubt. */
  isClear?(counterexample: Counterexample<Own>): boolean;
  /** Names the fault behind a slip, or gives up: a wrong name is worse than none. */
  name?(
    experiments: Experiments<Own>,
    counterexample: Counterexample<Own>,
    history: readonly Evidence<Own>[],
  ): Promise<NamedFault<Own> | undefined>;
}

export interface NamedFault<Own extends Scenario = Scenario> extends Required<Description> {
  /** The model that includes this fault. */
  model: FaultModel<Own>;
}

/** What an oracle knows that helps to explain a slip. No mark depends on any of it. */
export interface Explainer<Own extends Scenario = Scenario> {
  display: Display;
  rules: FaultModel<Own>;
  /** A few words for each fault whose id does not speak for itself. */
  faultTitles: Record<string, string>;
  /** Orders scenarios by how much there is to read. */
  compare(left: Own, right: Own): number;
  /** Where a slip stands among the others, from 0 to 1: root causes come first. */
  rankOf(slip: Slip | undefined): number;
  /** Slips with the same symptom are taken to have one cause, until a model says otherwise. */
  symptomOf(evidence: Evidence<Own>, slip: Slip): string;
  /** The counterexample as a student is shown it, by the real rules. */
  toShow?(experiments: Experiments<Own>, counterexample: Counterexample<Own>): Promise<Counterexample<Own>>;
  /** Its place in standard output. */
  firstWrongByte?(counterexample: Counterexample<Own>): number | undefined;
  /** For a function that was seen to leave this text in place of a value. */
  describeCorruptText?(culprit: string, text: string): Description;
  describe(counterexample: Counterexample<Own>, report: ReportContext): Description;
  /** What the cases with this slip's symptom have in common, such as "after a move", where they may differ in more. */
  likenessOf?(slip: Slip): string | undefined;
  /** How to find an example when only hidden cases fail. */
  hintForHidden?: string;
  /** What `--exact` refuses, and a run without it accepts. */
  forgiven: string;
  /** `meant` is what the evidence was judged as, when that is not its own scenario. */
  example(evidence: Evidence<Own> & { slip?: Slip; meant?: Own }, part: string, report: ReportContext): Example;
}
