import type { Trigger } from '../../oracle/capabilities.js';
import type { Slip } from '../../oracle/oracle.js';
import { isForm, type Stop } from '../../oracle/slips.js';
import type { Aids } from '../../run/types.js';
import type { Part } from '../../suite/assignment.js';
import type { Attempt, Cause, JudgeContext, Played } from '../attempt.js';
import { Experiments, type Harm, isCrash } from './experiments.js';
import { judgeOf, MAIN, ownerOf, writersOf } from './owner.js';
import { claimantOf, signaturesOf } from './signatures.js';

/** The signatures of the mistakes that the parts before this one have been charged for. Asking may run their cases. */
export type ClaimsBefore = (part: Part) => Promise<ReadonlyMap<string, Part>>;

interface Traced {
  harm?: Harm;
  trigger?: Trigger;
  neededFile?: Aids['file'];
}

/** Finds the owner of each slip of one program. */
export class CauseFinder {
  readonly #experiments: Experiments;
  readonly #harms = new Map<string, Promise<Harm | undefined>>();
  readonly #triggers = new Map<string, Promise<Trigger | undefined>>();

  constructor(
    readonly context: JudgeContext,
    readonly claimsBefore: ClaimsBefore,
  ) {
    this.#experiments = new Experiments(context);
  }

  async explain(played: Played): Promise<Attempt> {
    const { slips } = played.comparison;
    if (slips.length === 0) return { ...played, causes: [] };
    const counted = this.context.exact ? slips.slice(0, 1) : firstOfEachSort(slips.filter(mayBeMoreThanForm));
    const causes = await Promise.all(counted.map((slip) => this.#causeOf(played, slip)));
    const isOnlyForm = ({ slip, culprit = MAIN }: Cause): boolean => isForm(slip) && culprit === MAIN;
    return { ...played, causes: this.context.exact ? causes : causes.filter((cause) => !isOnlyForm(cause)) };
  }

  async #causeOf(played: Played, slip: Slip): Promise<Cause> {
    const { assignment, oracle, exact } = this.context;
    const { part } = played.testCase;
    if (exact) return { slip, owner: part, signatures: [], isMisuse: false };
    const isMisuse = !isForm(slip) && (await this.#experiments.isMisuse(played, slip));
    if (oracle.fairness === undefined) return { slip, owner: part, signatures: [], isMisuse };

    const { harm, trigger, neededFile } = await this.#trace(played, slip);
    if (neededFile !== undefined) {
      const owner = judgeOf(assignment.parts, oracle.fairness.topicOfFiles);
      return { slip, owner, neededFile, signatures: [], isMisuse: false };
    }
    const culprit = harm?.culprit;
    const memoryError = played.evidence.transcripts[slip.run]?.memoryError;
    const crash = isCrash(played, slip) ? { memoryError } : undefined;
    const found = ownerOf(assignment.parts, { slip, part, culprit, trigger, crash });
    const isWatched = writesAlone(part) && (await this.#experiments.canWatch());
    const signatures = signaturesOf({ slip, part, harm, isWatched, memoryError, isMisuse });
    const claimant = signatures.matches.length > 0 ? claimantOf(signatures, await this.claimsBefore(part)) : undefined;
    const owner = assignment.parts.find((one) => one === claimant || one === found);
    return { slip, owner, culprit, trigger, signatures: signatures.own, isMisuse };
  }

  async #trace(played: Played, slip: Slip): Promise<Traced> {
    const experiments = this.#experiments;
    if (slip.kind !== 'stopped') return { harm: await experiments.findHarm(played, slip) };
    const neededFile = await experiments.findNeededFile(played, slip);
    if (neededFile !== undefined) return { neededFile };

    const sign = this.#signOfCrash(played, slip);
    const harm = await once(this.#harms, sign, () => experiments.findHarm(played, slip));
    if (writersOf(this.context.assignment.parts, harm?.culprit).length === 1 && harm?.culprit !== MAIN) return { harm };
    const { kind } = this.context.oracle.describe(played.evidence.scenario);
    return {
      harm,
      trigger: await once(this.#triggers, sign && sign + kind, () => experiments.findTrigger(played, slip)),
    };
  }

  /** A hang is slow to repeat, and a report with the same stacks has the same cause. So each is traced once in a part. */
  #signOfCrash({ testCase, evidence: { scenario, transcripts }, aids }: Played, { run }: Stop): string | undefined {
    const { oracle } = this.context;
    const transcript = transcripts[run];
    if (transcript === undefined) throw new RangeError('A slip lies in a run that did not happen.');
    const { ending, memoryError, stdout } = transcript;
    if (ending.kind !== 'limit' && !memoryError?.stack.length) return undefined;
    const step = oracle.requests(scenario)[run]?.stepAt(stdout);
    return JSON.stringify([testCase.part.id, aids, step, ending, memoryError]);
  }
}

function writesAlone({ functions = [] }: Part): boolean {
  return functions.some((name) => name !== MAIN);
}

function once<Value>(known: Map<string, Value>, key: string | undefined, find: () => Value): Value {
  if (key === undefined) return find();
  const value = known.get(key) ?? find();
  known.set(key, value);
  return value;
}

/** A board that one function has spoilt can make the given code end the game, which looks like a last answer left out. */
function mayBeMoreThanForm(slip: Slip): boolean {
  return !isForm(slip) || slip.how === 'skipped';
}

/** A long game can repeat one mistake a hundred times. */
function firstOfEachSort(slips: readonly Slip[]): Slip[] {
  const sortOf = ({ kind, topics }: Slip): string => `${kind} ${topics}`;
  return slips.filter((slip, index) => slips.findIndex((other) => sortOf(other) === sortOf(slip)) === index);
}
