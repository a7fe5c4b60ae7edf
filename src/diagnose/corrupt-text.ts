import type { Description } from '../oracle/explainer.js';
import type { Scenario, Slip } from '../oracle/oracle.js';
import type { Lab } from './lab.js';

/** The text that one of the parts' functions left in place of a value. */
interface CorruptText {
  text: string;
  description: Description;
}

/** A value that is spelt wrongly may print as no value at all, which would be a false account of it. */
export async function findCorruptText(lab: Lab, scenario: Scenario, { run }: Slip): Promise<CorruptText | undefined> {
  const { describeCorruptText } = lab.context.oracle.explainer;
  if (describeCorruptText === undefined || (await lab.context.code()) === undefined) return undefined;
  const { inside, spoiltText } = (await lab.trace(scenario, {}, true)).transcripts[run] ?? {};
  if (inside === undefined || spoiltText === undefined) return undefined;
  const text = Buffer.from(spoiltText.slice(1), 'hex').toString('latin1');
  return { text, description: describeCorruptText(inside, text) };
}
