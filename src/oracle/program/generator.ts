import { range } from '../../../reference/cells.js';
import { shuffled } from '../../../reference/random.js';
import { GradeError } from '../../shared/errors.js';
import { groupBy } from '../../shared/lists.js';
import type { ProgramScenario } from '../../suite/scenario.js';
import type { Generator, Unseen } from '../capabilities.js';
import type { Answers } from './answers.js';
import { shownInput } from './samples.js';
import { keyOf } from './smaller.js';

const LARGEST_SIZE = 100;

export function createGenerator(answers: Answers): Generator<ProgramScenario> {
  const { sampler } = answers;
  return {
    invent: (random, count, like) =>
      shuffled(random, like ? sampler.poolFor(like) : sampler.pool.samples.map(({ scenario }) => scenario)).slice(
        0,
        count,
      ),
    // Sizes grow slowly, so the first input that fails is among the smallest that can.
    async fresh(random, count, progress) {
      const largest = Math.min(LARGEST_SIZE, 2 + Math.floor(1.2 * LARGEST_SIZE * progress ** 2));
      const draws = range(count).map(() => ({
        seed: random(),
        size: largest - (random() % Math.ceil(largest / 2 + 1)),
      }));
      const { samples, problem = sampler.pool.problem } = await sampler.draw(draws, answers.host, { isHurried: true });
      if (problem !== undefined) throw new GradeError(problem);
      return samples.map(({ scenario }) => scenario);
    },
    secretsOf: (scenario) => [keyOf(scenario)],
  };
}

export function createUnseen({ sampler }: Answers): Unseen<ProgramScenario> {
  return {
    async load(host) {
      await sampler.loadPool(host);
      return sampler.pool.problem;
    },
    // An answer that is mostly "no" must not let a program pass that never says "yes".
    inTurn(random, cases) {
      if (cases.every(([{ matches }]) => matches !== undefined)) return [];
      const known = new Set(cases.map(keyOf));
      const open = sampler.pool.samples
        .map(({ scenario }) => scenario)
        .filter((scenario) => !known.has(keyOf(scenario)));
      const kinds = [...groupBy(shuffled(random, open), kindOfAnswer).values()];
      return range(open.length).flatMap((turn) => kinds.flatMap((kind) => kind.slice(turn, turn + 1)));
    },
    show: ([input]) => shownInput(input),
  };
}

function kindOfAnswer([
  {
    call,
    stored: { stdout = '', returns = '', exit },
  },
]: ProgramScenario): string {
  const words = new Set(`${returns} ${stdout}`.match(/[A-Za-z]+|-|^[01]\s*$/g));
  return JSON.stringify([call?.name, exit, [...words].sort()]);
}
