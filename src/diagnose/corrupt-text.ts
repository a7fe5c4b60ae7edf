import type { Description } from '../oracle/explainer.js';
import type { Scenario, Slip } from '../oracle/oracle.js';
import type { BudgetedExperiments } from './experiments.js';

/** The text that one of the parts' functions left in place of a value. */
export interface CorruptText {
  text: string;
  description: Description;
}

/** A value that is spelt wrongly may print as no value at all, which would be a false account of it. */
export async function findCorruptText(
  experiments: BudgetedExperiments,
  scenario: Scenario,
  { run }: Slip,
): Promise<CorruptText | undefined> {
  const { describeCorruptText } = experiments.context.oracle.explainer;
  if (describeCorruptText === undefined || !(await experiments.context.candidate.code?.())?.isCompiled)
    return undefined;
  const { inside, corruptText } = (await experiments.trace(scenario, {}, true)).transcripts[run] ?? {};
  if (inside === undefined || corruptText === undefined) return undefined;
  const text = Buffer.from(corruptText.slice(1), 'hex').toString('latin1');
  return { text, description: describeCorruptText(inside, text) };
}
