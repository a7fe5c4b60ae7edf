import type { Bias, Random, RandomDraw, Topic } from '../../reference/game.js';
import type { Listed } from '../build/target.js';
import type { Rewording } from '../run/aids.js';
import type { Host } from '../run/host.js';
import type { Transcript } from '../run/types.js';
import type { Point } from '../source/mutate/rewrite.js';
import type { Answer, Scenario } from '../suite/scenario.js';
import type { Evidence } from './evidence.js';
import type { Counterexample, Description } from './explainer.js';
import type { Slip, Stop } from './slips.js';

export type { Bias, Point };

/** Runs one program. */
export type Play<Own extends Scenario = Scenario> = (scenario: Own) => Promise<readonly Transcript[]>;

/** For an assignment in which one part's cases also run other parts' code. */
export interface Fairness<Own extends Scenario = Scenario> {
  /** Finds, by control runs, the steps that are enough to stop the program. Nothing when it takes them all. */
  findTrigger(evidence: Evidence<Own> & { meant?: Own }, stop: Stop, play: Play<Own>): Promise<Trigger | undefined>;
  /** The topic of the files that a program keeps from one run to the next. */
  topicOfFiles: Topic;
  /** What it learns by playing the program is kept, so each program needs its own. */
  substitutesFor(play: Play<Own>): Substitutes<Own>;
}

export interface Trigger {
  topic: Topic;
  /** What it takes: some steps, or only to start and end, or nothing at all, as no scenario gets going. */
  needs: 'steps' | 'no-steps' | 'nothing';
}

/** Why a scenario was run: to test these topics as the case's own scenario does, perhaps in its place. */
export interface Purpose<Own extends Scenario = Scenario> {
  asked: Own;
  topics: readonly Topic[];
  substitute?: Substitute<Own>;
}

export interface Substitutes<Own extends Scenario = Scenario> {
  /** Scenarios that may not meet this slip, the best first. With no slip, it was chance that kept the run from its point. */
  avoiding(slip: Slip | undefined, evidence: Evidence<Own>, purpose: Purpose<Own>): LazySubstitute<Own>[];
}

/** A substitute that is worked out only when its turn comes. */
export interface LazySubstitute<Own extends Scenario = Scenario> {
  isEasier: boolean;
  find(): Promise<Substitute<Own> | undefined>;
}

/** A scenario that asks what a case asks, in another way. */
export interface Substitute<Own extends Scenario = Scenario> {
  scenario: Own;
  /** What it is judged as, when its input was respelt to suit the program. */
  meant?: Own;
  /** One step of a run that was already made. Only that step is judged. */
  moment?: { transcripts: readonly Transcript[]; index: number };
  /** How it was derived from the case. */
  changes: readonly SubstituteChange[];
  /** It asks less than the case does, so it is used only when nothing else reaches the point. */
  isEasier: boolean;
}

export type SubstituteChange = 'seed' | 'values' | 'direction' | 'arrangement' | 'spelling' | 'beginning' | 'moment';

/** For output that is text in the teacher's own words. */
export interface WordingReader<Own extends Scenario = Scenario> {
  /** Takes the runs of each part in order, and gives the rewordings that each is the first to show. */
  learn(parts: readonly (readonly Evidence<Own>[])[], scope: WordingScope): Rewording[][];
  putRight(evidence: Evidence<Own>, rewordings: readonly Rewording[]): readonly Transcript[];
  /** Those whose right output has a word or a sign that the earlier ones' has not. */
  withNewText(scenarios: readonly Own[], earlier: readonly Own[]): Own[];
  /** The same for runs that first go wrong at the same text, or end in the same way. */
  differenceIn(evidence: Evidence<Own>): string | undefined;
  /** The same for differences of form that come of one habit, such as leaving out line ends. */
  habitOf(rewording: Rewording): string;
  /** For a sentence. */
  describe(rewording: Rewording): string;
}

/** Which differences to look for, beside those of form. */
export interface WordingScope {
  /** Any fixed text that is always printed in another way. */
  fixedText: boolean;
}

export interface TwinMaker<Own extends Scenario = Scenario> {
  /** A scenario that no one can have learnt, and that asks what this one asks. */
  twinOf(scenario: Own, random: Random): Own | undefined;
}

/** For rules that leave some choices to a program's own random numbers. */
export interface Chance<Own extends Scenario = Scenario> {
  /** The same scenario with other random choices, where it can ask for those. */
  reseeded(scenario: Own, turn: number): Own;
  findBias(draws: readonly RandomDraw[]): Bias | undefined;
  describeBias(bias: Bias): Description;
  /** Whose random choices these right runs show. */
  sourceOfDraws(evidence: readonly Evidence<Own>[]): 'reference' | 'own' | 'none';
}

/** Makes scenarios that no case holds, for experiments. */
export interface Generator<Own extends Scenario = Scenario> {
  /** With `like`, they ask for no more of the assignment than that does. */
  invent(random: Random, count: number, like?: Own): Own[];
  /** As many new ones as a long search needs. `progress` is how far that has come, from 0 to 1. */
  fresh(random: Random, count: number, progress: number): Promise<Own[]>;
  /** Scenarios like the counterexample's that may be easier to read. */
  clearer?(counterexample: Counterexample<Own>): Own[];
  /** The same thing, seen from other sides. */
  alike?(scenario: Own): Own[];
  /** The scenario without its steps on these topics, if it has any. */
  without?(scenario: Own, topics: readonly Topic[]): Own | undefined;
  /** What would give a hidden case away. */
  secretsOf(scenario: Own): string[];
}

/** Inputs that no student has seen, on which a program that passes the cases can be tried. */
export interface Unseen<Own extends Scenario = Scenario> {
  /** Comes first. Returns what the teacher should know of inputs that had to be left out. */
  load(host: Host): Promise<string | undefined>;
  /** All that are no case's, in an order that puts different kinds of answer first. */
  inTurn(random: Random, cases: readonly Own[]): Own[];
  /** For a sentence. */
  show(scenario: Own): string;
}

/** A scenario that holds its own answer. `size` is what the generator was asked for. */
export interface Sample<Own extends Scenario = Scenario> {
  scenario: Own;
  size: number;
}

export interface Samples<Own extends Scenario = Scenario> {
  /** The smallest first. */
  samples: Sample<Own>[];
  /** The teacher's error that some were left out for. */
  problem?: string;
  /** What the teacher must say before any of them becomes a case. */
  question?: string;
}

/** For a reference whose faults are made by changing its source. */
export interface MutantSource<Own extends Scenario = Scenario> {
  /** Those that generated inputs call, which every build must know of. */
  calledFunctions(host: Host): Promise<string[]>;
  open(host: Host): Promise<Mutants<Own>>;
}

export interface Mutants<Own extends Scenario = Scenario> {
  points: readonly Point[];
  costOfRun: number;
  /** Without one, samples are variations of the cases, and may not be valid. */
  hasGenerator: boolean;
  /** `onStep` is called about twice for each. */
  samples(amount: number, cases: readonly Own[], onStep: () => void): Promise<Samples<Own>>;
  /** The ids of the points that the reference reaches. A mutant that is not reached cannot fail. */
  reached(scenario: Own): Promise<ReadonlySet<number>>;
  fails(mutant: number, scenario: Own): Promise<boolean>;
  show(scenario: Own): string;
  /** For a case that students see. */
  nameOf(scenario: Own): string;
  /** Inputs of one shape have their values in the same order. Nothing for one with no plain shape. */
  shapeOf(scenario: Own): string | undefined;
  close(): Promise<void>;
}

export interface NamedScenario<Own extends Scenario = Scenario> {
  name: string;
  scenario: Own;
}

/** For a reference that has to be run. Each method throws if the reference is at fault. */
export interface ReferenceProgram<Own extends Scenario = Scenario> {
  /** The teacher's files that no candidate may see. */
  secrets(): readonly string[];
  /** As the assignment names it. It is empty if every answer is written by hand. */
  path: string;
  /** Nothing if it is not at hand. */
  solution(): Listed | undefined;
  /** The checker as the assignment names it, and the other files that it brings in. */
  checkerFiles(): { named: readonly string[]; imported: readonly string[] };
  /** The programs that build and run the teacher's own. */
  tools(): { ofChecker: string[]; ofOthers: string[] };
  /** Learns what is right for these cases. */
  consult(cases: readonly NamedScenario<Own>[], host: Host): Promise<void>;
  answerTo(scenario: Own): Answer;
  /** What the reference does now, whatever is stored, and the lines that are left out of that as prompts. */
  replay(cases: readonly NamedScenario<Own>[], host: Host): Promise<{ answers: Answer[][]; prompts: string[] }>;
  /** The names of the cases whose stored answers it does not give. */
  failedCases(cases: readonly NamedScenario<Own>[], host: Host): Promise<string[]>;
  /** Those with a time limit of their own, and the share of it that the reference takes. */
  timedCases(cases: readonly NamedScenario<Own>[], host: Host): Promise<{ name: string; share: number }[]>;
  /** Adds what the teacher's checker says of a run. Unless it `asksAnew`, that is only for output that it has seen. */
  withVerdicts(evidence: Evidence<Own>, asksAnew: boolean): Promise<readonly Transcript[]>;
  /** Whether a program that does nothing would pass. */
  passesIdle(scenario: Own): Promise<boolean>;
  /** Those of some new scenarios for which it can say what is right. */
  admit(scenarios: readonly Own[]): Promise<readonly Own[]>;
}
