import type { Game, GameScenario, Spot } from '../../../../reference/game.js';
import { glibcRandom } from '../../../../reference/random.js';
import { sameBehaviour } from '../../endings.js';
import { simulate } from '../reference-run.js';

const LONGEST_PROBE = 16;

interface ProbeSearch {
  spot: Spot;
  seed: number;
  wanted: number;
  tries: number;
  /** Changes a scenario into a form that the program can read. */
  adapt?: (scenario: GameScenario) => GameScenario;
}

/** Short scenarios on which two sets of rules behave differently. They are found without running any program. */
export function tellingScenarios(
  one: Game,
  other: Game,
  { spot, seed, wanted, tries, adapt }: ProbeSearch,
): GameScenario[] {
  const random = glibcRandom(seed);
  const found: GameScenario[] = [];
  for (let tried = 0; tried < tries && found.length < wanted; tried++) {
    const invented = one.invent(random, spot);
    if (invented.some(({ keys }) => keys.length > LONGEST_PROBE)) continue;
    const scenario = adapt?.(invented) ?? invented;
    if (!sameBehaviour(simulate(one, scenario), simulate(other, scenario))) found.push(scenario);
  }
  return found;
}
