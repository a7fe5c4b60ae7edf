import { answerOf } from '../oracle/endings.js';
import { oracleOf, referenceOf } from '../oracle/index.js';
import type { Assignment } from '../suite/assignment.js';
import { caseFormOf, type Expectation } from '../suite/case-form.js';
import type { CaseFile } from '../suite/case-schema.js';
import { type Suite, toCase, writtenIn } from '../suite/cases.js';
import type { YamlFile } from '../suite/yaml.js';
import { findHost, type HostOptions } from './open.js';

/** Runs the reference on each case of a file. */
export async function expectationsIn(
  file: YamlFile<CaseFile>,
  assignment: Assignment,
  options: HostOptions,
): Promise<Expectation[]> {
  const notices: string[] = [];
  const written = writtenIn(file, assignment);
  const cases = written.map((one) => toCase(assignment, one, notices));
  for (const notice of notices) options.onNotice?.(notice);
  const oracle = oracleOf(assignment);
  const played = oracle.reference
    ? await oracle.reference.replay(cases, await findHost(assignment, options))
    : cases.map(({ scenario }) => oracle.expected(scenario));
  return written.flatMap((one, index) => caseFormOf(assignment).expectations(one, played[index]?.map(answerOf) ?? []));
}

export function isStale({ stored, fresh }: Expectation): boolean {
  return stored !== undefined && stored !== fresh;
}

/** After this, the oracle knows what is right for every case. Throws if the reference is at fault. */
export async function consultOn({ assignment, cases }: Suite, options: HostOptions): Promise<void> {
  await referenceOf(assignment)?.consult(cases, await findHost(assignment, options));
}
