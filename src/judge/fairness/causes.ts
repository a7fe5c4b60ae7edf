import { uniqBy } from 'es-toolkit';
import type { Trigger } from '../../oracle/capabilities.js';
import { transcriptOf } from '../../oracle/evidence.js';
import type { Slip } from '../../oracle/oracle.js';
import { isForm, type Stop } from '../../oracle/slips.js';
import type { Aids } from '../../run/aids.js';
import type { Part } from '../../suite/assignment.js';
import type { Attempt, Cause, JudgeContext, PlayedPlan } from '../attempt.js';
import { CauseExperiments, type Culprit, isCrash } from './experiments.js';
import { judgeOf, MAIN, ownerOf, writersOf } from './owner.js';
import { claimantOf, type SignatureClaim, signaturesOf } from './signatures.js';
import { usedFunctions } from './used.js';

interface ExperimentResults {
  culprit?: Culprit;
  trigger?: Trigger;
  neededFile?: Aids['file'];
}

/** Finds the owner of each slip of one program. */
export class CauseFinder {
  readonly #experiments: CauseExperiments;
  readonly #culprits = new Map<string, Promise<Culprit | undefined>>();
  readonly #triggers = new Map<string, Promise<Trigger | undefined>>();

  constructor(
    readonly context: JudgeContext,
    /** What the parts before this one have been charged for. Asking may run their cases. */
    readonly claimsBefore: (part: Part) => Promise<readonly SignatureClaim[]>,
  ) {
    this.#experiments = new CauseExperiments(context);
  }

  async explain(played: PlayedPlan): Promise<Attempt> {
    const { slips } = played.comparison;
    if (slips.length === 0) return { ...played, causes: [] };
    const counted = this.context.exact ? slips.slice(0, 1) : firstOfEachSort(slips.filter(mayBeMoreThanForm));
    const causes = await Promise.all(counted.map((slip) => this.#causeOf(played, slip)));
    const isOnlyForm = ({ slip, culprit = MAIN }: Cause): boolean => isForm(slip) && culprit === MAIN;
    return { ...played, causes: this.context.exact ? causes : causes.filter((cause) => !isOnlyForm(cause)) };
  }

  async #causeOf(played: PlayedPlan, slip: Slip): Promise<Cause> {
    const { assignment, oracle, exact } = this.context;
    const { part } = played.testCase;
    if (exact) return { slip, owner: part, signatures: [], isMemoryError: false };
    const isMemoryError = !isForm(slip) && (await this.#experiments.isMemoryError(played, slip));
    if (oracle.fairness === undefined) return { slip, owner: part, signatures: [], isMemoryError };

    const { culprit, trigger, neededFile } = await this.#experimentOn(played, slip);
    if (neededFile !== undefined) {
      const owner = judgeOf(assignment.parts, oracle.fairness.topicOfFiles);
      return { slip, owner, neededFile, signatures: [], isMemoryError: false };
    }
    const memoryError = played.evidence.transcripts[slip.run]?.memoryError;
    const crash = isCrash(played, slip) ? { memoryError } : undefined;
    const inMain = crash && culprit?.name === MAIN ? await this.#partsWithoutFunctions() : [];
    const found = ownerOf(assignment.parts, { slip, part, culprit: culprit?.name, trigger, crash, inMain });
    const isWatched = writesAlone(part) && (await this.#experiments.canWatch());
    const signatures = signaturesOf({ slip, part, culprit, isWatched, memoryError, isMemoryError });
    const claimant = signatures.matches.length > 0 ? claimantOf(signatures, await this.claimsBefore(part)) : undefined;
    const owner = assignment.parts.find((one) => one === claimant || one === found);
    return { slip, owner, culprit: culprit?.name, trigger, signatures: signatures.own, isMemoryError };
  }

  async #partsWithoutFunctions(): Promise<Part[]> {
    const { assignment, candidate } = this.context;
    const used = await usedFunctions(candidate);
    return assignment.parts.filter(({ functions = [] }) => !functions.some((name) => used.includes(name)));
  }

  async #experimentOn(played: PlayedPlan, slip: Slip): Promise<ExperimentResults> {
    const { assignment, oracle } = this.context;
    const experiments = this.#experiments;
    if (slip.kind !== 'stopped') return { culprit: await experiments.findCulprit(played, slip) };
    const neededFile = await experiments.findNeededFile(played, slip);
    if (neededFile !== undefined) return { neededFile };

    const key = this.#keyOfCrash(played, slip);
    const culprit = await oncePerKey(this.#culprits, key, () => experiments.findCulprit(played, slip));
    if (writersOf(assignment.parts, culprit?.name).length === 1 && culprit?.name !== MAIN) return { culprit };
    const { kind } = oracle.describe(played.evidence.scenario);
    const trigger = await oncePerKey(this.#triggers, key && key + kind, () => experiments.findTrigger(played, slip));
    return { culprit, trigger };
  }

  /** A hang is slow to repeat, and a report with the same stacks has the same cause. So each is traced once in a part. */
  #keyOfCrash({ testCase, evidence, aids }: PlayedPlan, stop: Stop): string | undefined {
    const { ending, memoryError, stdout } = transcriptOf(evidence, stop);
    if (ending.kind !== 'limit' && !memoryError?.stack.length) return undefined;
    const step = this.context.oracle.requests(evidence.scenario)[stop.run]?.stepAt(stdout);
    return JSON.stringify([testCase.part.id, aids, step, ending, memoryError]);
  }
}

function writesAlone({ functions = [] }: Part): boolean {
  return functions.some((name) => name !== MAIN);
}

function oncePerKey<Value>(known: Map<string, Value>, key: string | undefined, find: () => Value): Value {
  if (key === undefined) return find();
  const value = known.get(key) ?? find();
  known.set(key, value);
  return value;
}

/** A board that one function has corrupted can make the given code end the game, which looks like a last answer left out. */
function mayBeMoreThanForm(slip: Slip): boolean {
  return !isForm(slip) || slip.how === 'skipped';
}

/** A long game can repeat one mistake a hundred times. */
function firstOfEachSort(slips: readonly Slip[]): Slip[] {
  return uniqBy(slips, ({ kind, topics }) => `${kind} ${topics}`);
}
