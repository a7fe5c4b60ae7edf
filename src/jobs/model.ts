import type { Fault, FaultAt, GameScenario } from '../../reference/game.js';
import type { Context } from '../diagnose/context.js';
import { simulate } from '../oracle/game/reference-run.js';
import { oracleOf } from '../oracle/index.js';
import type { GameAssignment } from '../suite/assignment.js';
import type { Case } from '../suite/cases.js';

/** Fault models, played as if they were a program. With `asSource`, a part's functions can be replaced, faults and all. */
export function modelContext(assignment: GameAssignment, faults: readonly FaultAt[], asSource = false): Context {
  const { game, parts, builds } = assignment;
  const hasStandIns = asSource && builds.some(({ stand_ins }) => stand_ins !== undefined);
  const functions = hasStandIns ? parts.flatMap((part) => part.functions ?? []).filter((name) => name !== 'main') : [];
  const isReplaced = ({ fault }: FaultAt, standIns: readonly string[]): boolean =>
    parts.some(
      (part) =>
        part.judges.some((topic) => topic === fault.topics[0]) &&
        part.functions?.some((name) => standIns.includes(name)),
    );
  const model = game.withFaults(faults);
  return {
    assignment,
    oracle: oracleOf(assignment),
    exact: false,
    rerun: { grade: [], byHand: { program: [] } },
    costOfRun: 1,
    warnings: async () => [],
    candidate: {
      async play(scenario: GameScenario, { aids } = {}) {
        const standIns = aids?.standIns ?? [];
        return simulate(
          standIns.length === 0 ? model : game.withFaults(faults.filter((one) => !isReplaced(one, standIns))),
          scenario,
        );
      },
      seams: async () => ({ functions, hasGlobals: false }),
      canBeLenient: async () => false,
      reportsMemoryErrors: true,
    },
  };
}

/** Sampling is most of a suite's work, so it is left to the faults of chance, and to each other fault's widest form. */
export function casesFor(faults: readonly Fault[], cases: readonly Case[]): readonly Case[] {
  return faults.some(({ topics }) => topics[0] === 'chance')
    ? cases
    : cases.filter(({ check }) => check !== 'randomness');
}
