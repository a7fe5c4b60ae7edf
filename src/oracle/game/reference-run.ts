import type { Game, Scenario } from '../../../reference/game.js';
import { type Playthrough, playScenario } from '../../../reference/play.js';
import type { Transcript } from '../../run/types.js';
import type { Trace } from './follow.js';
import { type Frame, startTopic } from './steps.js';

/** What the reference, or a fault model, does with a scenario, as if it were a program. */
export function simulate(game: Game, scenario: Scenario): Transcript[] {
  return playScenario(game, scenario).map(toTranscript);
}

function toTranscript({ lines, exit, halt }: Playthrough): Transcript {
  return {
    stdout: `${lines.join('\n')}\n`,
    stderr: '',
    ending:
      halt === undefined
        ? { kind: 'exit', code: exit }
        : halt === 'hang'
          ? { kind: 'limit', limit: 'cpu' }
          : { kind: 'signal', signal: 'SIGSEGV' },
    ledger: {},
  };
}

/** The reference's own runs, worked out once for each scenario. */
export class References {
  readonly #known = new WeakMap<Scenario, { trace: Trace; transcripts: Transcript[] }>();

  constructor(readonly game: Game) {}

  transcripts(scenario: Scenario): Transcript[] {
    return this.#play(scenario).transcripts;
  }

  trace(scenario: Scenario): Trace {
    return this.#play(scenario).trace;
  }

  #play(scenario: Scenario): { trace: Trace; transcripts: Transcript[] } {
    const known = this.#known.get(scenario);
    if (known !== undefined) return known;
    const runs: Frame[][] = scenario.map(() => []);
    const transcripts = playScenario(this.game, scenario, (order, step, randomness, line) => {
      const run = scenario[order];
      const topic = step.before === undefined && run ? startTopic(run) : this.game.topicOf(step.command);
      runs[order]?.push({ step, randomness, topic, line, right: true });
    }).map(toTranscript);
    const played = { trace: { runs, slips: [], ruledOut: [] }, transcripts };
    this.#known.set(scenario, played);
    return played;
  }
}
