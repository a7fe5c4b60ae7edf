import { createHash } from 'node:crypto';
import { glibcRandom } from '../../../reference/random.js';
import type { Context } from '../../diagnose/context.js';
import type { Evidence, Oracle, Scenario } from '../../oracle/oracle.js';
import type { UnseenFailure } from '../../shapes/result.js';
import type { Case } from '../../suite/cases.js';

/** For a C program. A slower one gets fewer. */
const TRIED = 12;
const LEAST_TRIED = 4;

/**
 * Tries a program that passes every case on inputs that no case has. They are drawn from its own fingerprint, so every
 * machine draws the same. No mark depends on it.
 */
export async function tryUnseen(context: Context, cases: readonly Case[]): Promise<UnseenFailure | undefined> {
  const { oracle, candidate, costOfRun } = context;
  const { unseen, explainer } = oracle;
  if (unseen === undefined || candidate.fingerprint === undefined) return undefined;
  const random = glibcRandom(Number.parseInt(candidate.fingerprint().slice(0, 7), 16));
  const inputs = unseen.inTurn(
    random,
    cases.map(({ scenario }) => scenario),
  );
  const failing = async (scenarios: readonly Scenario[]): Promise<Evidence[]> => {
    const played = await Promise.all(
      scenarios.map(async (scenario) => ({ scenario, transcripts: await candidate.play(scenario) })),
    );
    return played.filter((evidence) => oracle.compare(evidence).slips.length > 0);
  };
  const amount = Math.max(LEAST_TRIED, Math.ceil(TRIED / costOfRun));
  const first = await failing(inputs.slice(0, amount));
  // To know all that it fails on lets one new case catch many students. A hang would make that slow.
  const triesRest =
    first.length > 0 && first.every(({ transcripts }) => transcripts.every(({ ending }) => ending.kind !== 'limit'));
  const failed = [...first, ...(triesRest ? await failing(inputs.slice(amount)) : [])].sort((left, right) =>
    explainer.compare(left.scenario, right.scenario),
  );
  const [smallest] = failed;
  const slip = smallest && oracle.compare(smallest).slips[0];
  if (smallest === undefined || slip === undefined) return undefined;
  return {
    input: unseen.show(smallest.scenario),
    message: explainer.describe({ ...smallest, slip }, context).message,
    example: explainer.example({ ...smallest, slip }, '', context),
    failed: failed.map(({ scenario }) => idOf(oracle, scenario)),
  };
}

export function idOf(oracle: Oracle, scenario: Scenario): string {
  return createHash('sha256').update(oracle.describe(scenario).key).digest('hex').slice(0, 10);
}
