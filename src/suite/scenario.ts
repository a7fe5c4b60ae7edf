import type { Scenario as GameScenario } from '../../reference/game.js';

export type { GameScenario };

/** What a reference did in one run. Its output holds one character for each byte. */
export interface Answer {
  stdout: string;
  exit: number;
}

/** All that a teacher's own exercise is given. `stdin` holds one character for each byte. */
export interface ProgramInput {
  args: readonly string[];
  stdin: string;
  files: Readonly<Record<string, string>>;
  /** The right answer, where the case holds it. */
  stored?: Answer;
}

export type ProgramScenario = readonly [ProgramInput];

/** The runs of one case. Only the oracle and the case form of its own kind look inside. */
export type Scenario = GameScenario | ProgramScenario;

/** For a scenario that has been through code which knows no kind, and is known to be a game's. */
export function asGameScenario(scenario: Scenario): GameScenario {
  return scenario.map((run) => {
    if ('stdin' in run) throw new RangeError("A program's input was taken for a game's run.");
    return run;
  });
}
