import type { Transcript } from '../run/types.js';
import type { Scenario } from '../suite/scenario.js';
import type { Slip } from './slips.js';

/** A scenario that was run, and what came of it. */
export interface Evidence<Own extends Scenario = Scenario> {
  scenario: Own;
  transcripts: readonly Transcript[];
}

export function transcriptOf({ transcripts }: Evidence, { run }: Slip): Transcript {
  const transcript = transcripts[run];
  if (transcript === undefined) throw new RangeError('A slip lies in a run that did not happen.');
  return transcript;
}
