import type { Game, GameScenario } from '../../../reference/game.js';
import { type Playthrough, playScenario } from '../../../reference/play.js';
import type { Ending, Transcript } from '../../run/types.js';
import { memoised } from '../../shared/memo.js';
import type { Trace } from './follow.js';
import { type GameFrame, startTopic } from './steps.js';

/** What the reference, or a fault model, does with a scenario, as if it were a program. */
export function simulate(game: Game, scenario: GameScenario): Transcript[] {
  return playScenario(game, scenario).map(toTranscript);
}

function toTranscript({ lines, exit, halt }: Playthrough): Transcript {
  const halted: Ending = halt === 'hang' ? { kind: 'limit', limit: 'cpu' } : { kind: 'signal', signal: 'SIGSEGV' };
  return {
    stdout: `${lines.join('\n')}\n`,
    stderr: '',
    ending: halt ? halted : { kind: 'exit', code: exit },
    ledger: {},
  };
}

/** The reference's own runs, worked out once for each scenario. */
export class References {
  readonly #known = memoised((scenario: GameScenario) => this.#play(scenario));

  constructor(readonly game: Game) {}

  transcripts(scenario: GameScenario): Transcript[] {
    return this.#known(scenario).transcripts;
  }

  trace(scenario: GameScenario): Trace {
    return this.#known(scenario).trace;
  }

  #play(scenario: GameScenario): { trace: Trace; transcripts: Transcript[] } {
    const runs: GameFrame[][] = scenario.map(() => []);
    const transcripts = playScenario(this.game, scenario, (order, step, randomness, line) => {
      const run = scenario[order];
      const topic = step.before === undefined && run ? startTopic(run) : this.game.topicOf(step.command);
      runs[order]?.push({ step, randomness, topic, line, right: true });
    }).map(toTranscript);
    return { trace: { runs, slips: [], ruledOut: [] }, transcripts };
  }
}
