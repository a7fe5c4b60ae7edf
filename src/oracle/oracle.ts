import type { RandomDraw, Topic } from '../../reference/game.js';
import type { Request, Transcript } from '../run/types.js';
import type { Scenario } from '../suite/scenario.js';
import type {
  Chance,
  Fairness,
  Generator,
  MutantSource,
  Purpose,
  ReferenceProgram,
  TwinMaker,
  Unseen,
  WordingReader,
} from './capabilities.js';
import type { Evidence } from './evidence.js';
import type { Explainer } from './explainer.js';
import type { Slip } from './slips.js';

/** Outside this folder a scenario is only passed on, and a topic is only looked up in a part's lists. */
export type { Evidence, Scenario, Slip, Topic };

/** Says what is right. Whatever builds, runs and scores knows an assignment's rules through this alone. */
export interface Oracle<Own extends Scenario = Scenario> {
  /** How to start a program for each run of the scenario. */
  requests(scenario: Own): Request[];
  /** What the reference does. */
  expected(scenario: Own): readonly Transcript[];
  compare(evidence: Evidence<Own>, purpose?: Purpose<Own>): OutputComparison;
  describe(scenario: Own): ScenarioSummary;
  /** Drops the output that cannot matter to a verdict, or to a report. */
  abridge(evidence: Evidence<Own>, keptFor: 'verdict' | 'report'): Transcript[];
  explainer: Explainer<Own>;

  // What only some kinds of assignment can do. Without `fairness`, each case stands alone.
  fairness?: Fairness<Own>;
  /** With `proven`, a twin asks nothing that those scenarios do not, so whatever passes them by the rules passes it too. */
  twins?(proven?: readonly Own[]): TwinMaker<Own>;
  wording?: WordingReader<Own>;
  chance?: Chance<Own>;
  generator?: Generator<Own>;
  reference?: ReferenceProgram<Own>;
  unseen?: Unseen<Own>;
  mutation?: MutantSource<Own>;
  /** A source file of the package that tells the leak checker which memory must be freed. Without it, all must be. */
  structureFinder?: string;
}

interface ScenarioSummary {
  /** Tells scenarios apart. */
  key: string;
  /** Scenarios of one kind run the same code of a program. */
  kind: string;
  /** How many steps it has, or how much work it is. */
  length: number;
  /** The id of the part that it was written or generated for, where it knows that. */
  part?: string;
}

/** How a program's output stands to the rules. */
export interface OutputComparison {
  slips: readonly Slip[];
  /** Whether the output is the reference's own, to the byte. */
  isExact: boolean;
  /** Whether the program was told to end, and so had the chance to free its memory. */
  wasToldToEnd: boolean;
  /** Whether standard error is part of the answer. */
  marksStderr?: boolean;
  /** For a scenario that is made of steps. */
  steps?: StepsShown;
}

interface StepsShown {
  /** The handout promises that this input never comes. */
  isRuledOut: boolean;
  /** Whether all that the case asks about its topics was shown, and shown right, before any stop. */
  reachedPoint: boolean;
  /** Whether the program did anything at all, right or wrong, on the topics. */
  isActive(): boolean;
  /** How many blocks of the leak check's contents the program may have been given by a library. */
  givenBlocks: number;
  /** The random choices that it showed, if the topics are about those. */
  draws: readonly RandomDraw[];
}
