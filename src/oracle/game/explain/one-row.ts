import { chunk, uniq, uniqBy } from 'es-toolkit';
import type { Game, GameScenario } from '../../../../reference/game.js';
import { splitFrame } from '../../../../reference/protocol/frames.js';
import type { FaultModel, NamedFault } from '../../explainer.js';
import { follow } from '../follow.js';
import type { GameEvidence } from '../types.js';

/** Fewer boards could have like rows by chance. */
const LEAST_BOARDS = 5;

/** Rows that share their memory spoil every board, which no variation on the rules can follow. */
export function findOneRow(
  game: Game,
  model: FaultModel<GameScenario>,
  runs: readonly GameEvidence[],
): NamedFault<GameScenario> | undefined {
  const areAlike = (rows: readonly string[]): boolean => rows.length > 1 && uniq(rows).length === 1;
  if (!runs.every((evidence) => rowsOfBoards(game, evidence).every(areAlike))) return undefined;
  if (
    uniqBy(
      runs.flatMap((evidence) => rowsOfBoards(game, evidence)),
      String,
    ).length < LEAST_BOARDS
  )
    return undefined;
  return {
    fault: 'one-row',
    message: 'In every board that the program prints, all the rows are the same: a change to one row changes them all.',
    hint: 'Each row of the board needs memory of its own.',
    model: { ...model, slipsIn: () => [], name: undefined },
  };
}

function rowsOfBoards(game: Game, { scenario, transcripts }: GameEvidence): string[][] {
  return follow(game, scenario, transcripts)
    .runs.flat()
    .flatMap(({ line, step }) =>
      line === undefined ? [] : [chunk([...splitFrame(line)[0]], step.after.shape.columns).map((row) => row.join(''))],
    );
}
