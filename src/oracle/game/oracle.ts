import { sum } from '../../shared/text.js';
import type { Assignment } from '../../suite/assignment.js';
import type { Oracle } from '../oracle.js';
import { abridged, withoutFlood } from './abridge.js';
import { topicOfLoneStep, topicOfStop } from './controls.js';
import { detourFinder, reseeded } from './detours.js';
import { createGameExplainer } from './explain/explainer.js';
import { follow } from './follow.js';
import { readRuns } from './reading.js';
import { References } from './reference-run.js';
import { kindOf, toRequests } from './requests.js';
import { prepareTwins, twinMaker } from './twins.js';

/** The oracle of a game, whose reference is a set of rules that can follow a program's own random choices. */
export function createGameOracle(assignment: Assignment): Oracle {
  const { game } = assignment;
  const references = new References(game);
  return {
    explainer: createGameExplainer(assignment),
    secrets: () => [],
    replay: async (cases) => cases.map(({ scenario }) => references.transcripts(scenario)),
    consult: async () => undefined,
    admit: async (scenarios) => scenarios,
    requests: (scenario) => toRequests(assignment, references, scenario),
    prepare(scenario) {
      references.trace(scenario);
      prepareTwins(references, scenario);
    },
    expected: (scenario) => references.transcripts(scenario),
    abridge: ({ scenario, transcripts }, judged) =>
      transcripts.map((transcript, order) =>
        (judged ? abridged : withoutFlood)(transcript, scenario[order]?.keys.length ?? 0),
      ),
    read: (...given) => readRuns(references, ...given),
    describe: (scenario) => ({
      key: JSON.stringify(scenario.map(({ setup, keys }) => [setup.size, setup.populate, setup.seed, keys])),
      kind: scenario.map((run) => kindOf(game, run)).join(),
      length: sum(scenario.map(({ keys }) => keys.length)),
    }),
    reseeded: (scenario, turn) => reseeded(assignment, scenario, turn),
    findBias: game.findBias,
    topicOfStop: (...given) => topicOfStop(assignment, ...given),
    stopsAlone: async (...given) => (await topicOfLoneStep(assignment, ...given)) !== undefined,
    detours: (play) => detourFinder(assignment, references, play),
    twins: (proven) => twinMaker(references, proven),
    drawsItsOwn(evidence) {
      const drawsOf = (frames: ReturnType<typeof follow>['runs']): string =>
        frames
          .flat()
          .flatMap(({ randomness }) => randomness.draws.map(({ outcome, place }) => `${outcome} ${place?.chosen}`))
          .join();
      const drawing = evidence.filter(({ scenario }) => drawsOf(references.trace(scenario).runs) !== '');
      if (drawing.length === 0) return undefined;
      return drawing.some(
        ({ scenario, transcripts }) =>
          drawsOf(follow(game, scenario, transcripts).runs) !== drawsOf(references.trace(scenario).runs),
      );
    },
  };
}
