import type { GameScenario } from '../../reference/game.js';
import type { Literal } from '../shared/literals.js';
import type { DataFile } from './case-schema.js';
import type { Forgiven } from './leniency-schema.js';

export type { GameScenario };

/** Their contents, by name. */
export type CaseFiles = Readonly<Record<string, string>>;

/** What a reference did in one run. Output and files hold one character for each byte. */
export interface Answer {
  stdout: string;
  exit: number;
  /** Only for a case that asks about it. */
  stderr?: string;
  writes?: CaseFiles;
  /** These two hold literals. */
  returns?: string;
  /** By the argument's place, from 1. */
  changes?: Readonly<Record<string, string>>;
}

/** One call of a function, in place of the whole program. */
export interface Call {
  /** As the teacher typed it. */
  text: string;
  name: string;
  args: readonly Literal[];
}

/** All that a teacher's own exercise is given. `stdin` and `files` hold one character for each byte. */
export interface ProgramInput {
  /** Empty for an input that is no case's. */
  caseName: string;
  args: readonly string[];
  stdin: string;
  files: CaseFiles;
  call?: Call;
  /** What the output must hold, in place of the answer's. */
  matches?: string;
  /** The match may stand in standard error too. */
  matchesStderr?: boolean;
  forgiven: Forgiven;
  /** The id of the part that it was written or generated for. */
  part?: string;
  /** Its own limit, or its part's. */
  cpuSeconds?: number;
  data?: readonly DataFile[];
  /** As much of the right answer as the case holds. */
  stored: Partial<Answer>;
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

/** The files that these cases take their data from. */
export function dataPathsOf(cases: readonly { scenario: Scenario }[]): string[] {
  const runs = cases.flatMap<Scenario[number]>(({ scenario }) => scenario);
  return runs.flatMap((run) => ('data' in run && run.data?.map(({ path }) => path)) || []);
}
