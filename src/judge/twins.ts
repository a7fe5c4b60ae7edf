import { clamp } from 'es-toolkit';
import { range } from '../../reference/cells.js';
import { glibcRandom, shuffled } from '../../reference/random.js';
import type { Scenario } from '../oracle/oracle.js';
import type { Case } from '../suite/cases.js';
import { type Attempt, asJudged, play } from './attempt.js';
import type { Isolator } from './fairness/isolate.js';
import { statusOf } from './fairness/status.js';
import { type CaseFailure, chargedSlip } from './rules.js';

/** Of a part's passed cases, this share is confirmed at first, and the rest only if one of those fails. */
const SAMPLE = { share: 0.2, least: 1, most: 16 };
/** A case is lost only if this many twins of it all fail, and only if this many cases of its part are. */
const TWINS_TO_FAIL = 4;
const CASES_TO_FLAG = 3;
const CHANCE_SHARE = 0.1;

type VaryScenario = (scenario: Scenario) => Scenario | undefined;

/**
 * Confirms one part's passed cases on twins. They are drawn from the submission's own fingerprint, so no one can learn them
 * first, and every machine draws the same. Returns a failed twin for each case that the program knows and cannot play.
 */
export async function findMemorised(isolator: Isolator, attempts: readonly Attempt[]): Promise<Map<Case, CaseFailure>> {
  const { oracle, candidate } = isolator.context;
  const passed = attempts.filter(
    (attempt) => statusOf(attempt).kind === 'right' && !attempt.testCase.check && !attempt.substitute?.isEasier,
  );
  const lost = new Map<Case, CaseFailure>();
  if (passed.length < CASES_TO_FLAG || !oracle.twins || !candidate.fingerprint) return lost;
  const random = glibcRandom(Number.parseInt(candidate.fingerprint().slice(0, 7), 16));
  const [fairTwins, anyTwins] = [oracle.twins(passed.map(scenarioOf)), oracle.twins()];
  const fair: VaryScenario = (scenario) => fairTwins.twinOf(scenario, random);

  const size = clamp(Math.round(passed.length * SAMPLE.share), SAMPLE.least, SAMPLE.most);
  // A program with no slip should pass any twin, and it takes long to work out which twins are fair.
  const isFlawless = attempts.every(({ causes }) => causes.length === 0);
  const sampled: VaryScenario = isFlawless ? (scenario) => anyTwins.twinOf(scenario, random) : fair;
  if ((await failures(isolator, shuffled(random, passed).slice(0, size), sampled)).size === 0) return lost;
  let failed = await failures(isolator, passed, fair);
  for (const _ of range(TWINS_TO_FAIL - 1)) {
    const suspects = passed.filter(({ testCase }) => failed.has(testCase));
    failed = await failures(isolator, suspects, fair);
  }
  if (failed.size < CASES_TO_FLAG || (await failsByChance(isolator, passed))) return lost;

  // The program has now lost the benefit of the doubt: one failed twin is enough, and it may ask a little more.
  const any: VaryScenario = (scenario) => fair(scenario) ?? anyTwins.twinOf(scenario, random);
  for (const _ of range(TWINS_TO_FAIL)) {
    const rest = passed.filter(({ testCase }) => !failed.has(testCase));
    failed = new Map([...failed, ...(await failures(isolator, rest, any))]);
  }
  return failed;
}

/** A program that fails twins by chance also fails the cases themselves, when it is asked again. */
async function failsByChance(isolator: Isolator, passed: readonly Attempt[]): Promise<boolean> {
  const again = (): Promise<Map<Case, CaseFailure>> => failures(isolator, passed, (scenario) => scenario);
  const [first, second] = await Promise.all([again(), again()]);
  return first.size + second.size >= 2 * passed.length * CHANCE_SHARE;
}

/** Runs a variation of each passed attempt, with the aids that it had. */
async function failures(
  isolator: Isolator,
  passed: readonly Attempt[],
  vary: VaryScenario,
): Promise<Map<Case, CaseFailure>> {
  const played = passed.flatMap((original) => {
    const asked = vary(scenarioOf(original));
    return asked ? [play(isolator.context, { testCase: original.testCase, asked, aids: original.aids })] : [];
  });
  const isolated = await isolator.isolate(await Promise.all(played));
  const failed = isolated.flatMap(({ chosen }) => chargedSlip({ attempt: chosen }) ?? []);
  return new Map(failed.map((failure) => [failure.attempt.testCase, failure]));
}

function scenarioOf(attempt: Attempt): Scenario {
  return asJudged(attempt).scenario;
}
