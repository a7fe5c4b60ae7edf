import { findHost, type HostOptions } from '../../marking/host.js';
import { oracleOf } from '../../oracle/index.js';
import { type Assignment, asGame } from '../../suite/assignment.js';
import type { Case } from '../../suite/cases.js';
import type { Faults } from './faults.js';
import { gameFaults } from './game-faults.js';
import { mutantFaults } from './mutant-faults.js';

export interface FaultOptions extends HostOptions {
  /** Only the faults that belong to these parts. */
  parts?: readonly string[];
  onProgress?: (done: number, total: number) => void;
}

export async function withFaults<Value>(
  bare: Assignment,
  cases: readonly Case[],
  options: FaultOptions,
  use: (faults: Faults) => Promise<Value>,
): Promise<Value> {
  const assignment = await withGeneratedCalls(bare, options);
  const oracle = oracleOf(assignment);
  if (oracle.mutation === undefined) return use(gameFaults(asGame(assignment), options));
  const host = await findHost(assignment, options);
  await oracle.reference?.consult(cases, host);
  const mutants = await oracle.mutation.open(host);
  try {
    const value = await use(await mutantFaults(assignment, mutants, cases, options));
    // The first marking is then as quick as the rest.
    await oracle.unseen?.load(host);
    return value;
  } finally {
    await mutants.close();
  }
}

/** A generator may call functions that no case does yet. */
export async function withGeneratedCalls(assignment: Assignment, options: HostOptions): Promise<Assignment> {
  if (assignment.parts.length === 0) return asGame(assignment);
  const { mutation } = oracleOf(assignment);
  const called = mutation
    ? await mutation.calledFunctions(await findHost(assignment, { ...options, onNotice: undefined }))
    : [];
  return called.length === 0
    ? assignment
    : { ...assignment, calls: [...new Set([...(assignment.calls ?? []), ...called])] };
}
