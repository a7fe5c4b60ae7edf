import { sameBehaviour } from '../../oracle/endings.js';
import { sum } from '../../shared/text.js';
import type { Mutation } from '../../source/trace/sites.js';
import type { Lab } from '../lab.js';
import type { Suspect } from './suspects.js';
import { type Check, spread, type Trial, type Trials, timesRun } from './trials.js';

const MOST_TRIED = 1200;
const BATCH = 150;
const MOST_MEASURED = 24;
const TRIALS_EACH_WAY = 12;
/** A mutation that makes a run this many times as long has made a loop endless. */
const LONGEST_RUN = 20;

interface Candidate {
  suspect: Suspect;
  mutation: Mutation;
}

/** A mutation with which the example comes out right. */
export interface Repair extends Candidate {
  /** Of the failing trials that it was tried on, how many then pass. */
  fixed: number;
  tried: number;
  /** The share of the passing trials that no longer do. */
  broken: number;
  /** What the example then leaves on the heap. */
  heldBytes: number;
}

export function isWhole({ fixed, tried, broken }: Repair): boolean {
  return fixed === tried && broken === 0;
}

/** Tries the suspects' mutations, in order, until the repairs that it has found are enough. */
export async function findRepairs(
  lab: Lab,
  suspects: readonly Suspect[],
  trials: Trials,
  check: Check,
  isEnough: (repairs: readonly Repair[]) => boolean,
): Promise<Repair[]> {
  // A slip that only a sanitizer sees is beyond this.
  const [example, ...others] = trials.failing;
  if (check(example) === 'passes') return [];
  const failing = spread(
    others.filter((trial) => check(trial) !== 'passes'),
    TRIALS_EACH_WAY,
  );
  const passes = async (trial: Trial, { mutation }: Candidate): Promise<boolean> => {
    const mutated = await lab.mutate(trial.scenario, mutation.id, { mostSteps: stepsFor(trial) });
    return check(sameBehaviour(mutated.transcripts, trial.transcripts) ? trial : mutated) === 'passes';
  };
  const passed = async (some: readonly Trial[], candidate: Candidate): Promise<number> =>
    (await Promise.all(some.map((trial) => passes(trial, candidate)))).filter(Boolean).length;
  const measure = async (candidate: Candidate): Promise<Repair> => {
    const atRisk = spread(
      trials.passing.filter((trial) => timesRun(trial, candidate.suspect.site) > 0),
      TRIALS_EACH_WAY,
    );
    const [fixed, kept, heldBytes] = await Promise.all([
      passed(failing, candidate),
      passed(atRisk, candidate),
      heldWith(lab, example, candidate.mutation),
    ]);
    const broken = atRisk.length === 0 ? 0 : 1 - kept / atRisk.length;
    return { ...candidate, fixed: 1 + fixed, tried: 1 + failing.length, broken, heldBytes: heldBytes ?? 0 };
  };

  const candidates = candidatesOf(suspects, example).slice(0, MOST_TRIED);
  const repairs: Repair[] = [];
  for (let start = 0; start < candidates.length && !isEnough(repairs) && lab.canMutate; start += BATCH) {
    let left = candidates.slice(start, start + BATCH);
    // More trials weed out, cheaply, most of those that suit the example by chance.
    for (const trial of [example, ...failing.slice(-1), ...trials.passing.slice(-1)]) {
      if (trial !== example && left.length <= MOST_MEASURED / 2) break;
      const outcomes = await Promise.all(left.map((candidate) => passes(trial, candidate)));
      const fitting = left.filter((_, at) => outcomes[at]);
      if (trial === example || fitting.length > 0) left = fitting;
    }
    repairs.push(...(await Promise.all(left.slice(0, MOST_MEASURED).map(measure))));
  }
  return repairs;
}

/** What a trial leaves on the heap with a mutation. Nothing if that changes what it prints, unless it failed before. */
export async function heldWith(lab: Lab, trial: Trial, { id }: Mutation): Promise<number | undefined> {
  const { transcripts } = await lab.mutate(trial.scenario, id, { mostSteps: stepsFor(trial), counts: true });
  return transcripts.at(-1)?.coverage?.heldBytes;
}

export function stepsFor({ counts }: Trial): number {
  return LONGEST_RUN * (1000 + sum(counts));
}

/** It is no change to force a test to give the only answer that it gave. */
function candidatesOf(suspects: readonly Suspect[], { counts }: Trial): Candidate[] {
  return suspects.flatMap((suspect) => {
    const { index, mutations } = suspect.site;
    const idle = [!counts[2 * index] && 'always-true', !counts[2 * index + 1] && 'always-false'];
    return mutations.filter(({ change }) => !idle.includes(change)).map((mutation) => ({ suspect, mutation }));
  });
}
