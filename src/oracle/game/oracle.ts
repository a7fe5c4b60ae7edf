import { sum } from 'es-toolkit';
import type { GameScenario } from '../../../reference/game.js';
import type { GameAssignment } from '../../suite/assignment.js';
import type { Oracle } from '../oracle.js';
import { abridged, withoutFlood } from './abridge.js';
import { createChance } from './chance.js';
import { compare } from './compare.js';
import { findTrigger } from './controls.js';
import { createGameExplainer } from './explain/explainer.js';
import { createGenerator } from './generator.js';
import { References } from './reference-run.js';
import { kindOf, toRequests } from './requests.js';
import { GameSubstitutes } from './substitutes.js';
import { twinMaker } from './twins.js';

/** The oracle of a game, whose reference is a set of rules that can follow a program's own random choices. */
export function createGameOracle(assignment: GameAssignment): Oracle<GameScenario> {
  const { game } = assignment;
  const references = new References(game);
  return {
    requests: (scenario) => toRequests(assignment, references, scenario),
    expected: (scenario) => references.transcripts(scenario),
    compare: (evidence, purpose = { asked: evidence.scenario, topics: [] }) => compare(references, evidence, purpose),
    describe: (scenario) => ({
      get key() {
        return JSON.stringify(scenario.map(({ setup, keys }) => [setup.size, setup.populate, setup.seed, keys]));
      },
      get kind() {
        return scenario.map((run) => kindOf(game, run)).join();
      },
      length: sum(scenario.map(({ keys }) => keys.length)),
    }),
    abridge({ scenario, transcripts }, keptFor) {
      const shorten = keptFor === 'report' ? abridged : withoutFlood;
      return transcripts.map((transcript, order) => shorten(transcript, scenario[order]?.keys.length ?? 0));
    },
    explainer: createGameExplainer(assignment),
    fairness: {
      findTrigger: (evidence, stop, play) => findTrigger(assignment, evidence, stop, play),
      topicOfFiles: 'best',
      substitutesFor: (play) => new GameSubstitutes(assignment, references, play),
    },
    twins: (proven) => twinMaker(references, proven),
    chance: createChance(assignment, references),
    generator: createGenerator(assignment),
    structureFinder: 'src/oracle/game/native/board.c',
  };
}
