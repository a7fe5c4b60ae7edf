import type { Oracle, Scenario } from '../oracle/oracle.js';
import type { RunMode, Seams, Transcript } from '../run/types.js';
import type { Gap, Site } from '../source/trace/sites.js';

/** Anything that can be marked: a student's program, or a fault model. */
export interface Candidate {
  play(scenario: Scenario, mode?: RunMode): Promise<readonly Transcript[]>;
  /** Asking may cost a build, so only a candidate with a slip is asked. */
  seams(): Promise<Seams>;
  /** For source that has a traced build. Asking costs that build. */
  code?(): Promise<Code | undefined>;
  /** Whether it can be run with a lenient allocator. */
  canBeLenient(): Promise<boolean>;
  /** Whether a memory error is reported when it happens. Otherwise it may show as any kind of slip. */
  reportsMemoryErrors: boolean;
  /** Seeds its twins. A fault model has learnt no case, and needs none. */
  fingerprint?(): string;
}

/** A student's code, as its traced build has it. */
export interface Code {
  sites: readonly Site[];
  gaps: readonly Gap[];
  /** The sites that came with the starter. */
  given: ReadonlySet<Site>;
  /** How long a run takes to start, where an executable's takes 1. */
  costOfRun: number;
  /** The build has no sanitizer where the marked one may, so it is much quicker. It can also be watched. */
  isCompiled: boolean;
}

const MOST_REMEMBERED = 400;

/** Does not run a recent scenario again in the same mode. */
export function remembering({ play }: Candidate, oracle: Oracle): Candidate['play'] {
  const played = new Map<string, Promise<readonly Transcript[]>>();
  return (scenario, mode) => {
    const key = JSON.stringify(mode) + oracle.describe(scenario).key;
    const transcripts = played.get(key) ?? play(scenario, mode);
    played.set(key, transcripts);
    const [oldest] = played.keys();
    if (played.size > MOST_REMEMBERED && oldest !== undefined) played.delete(oldest);
    return transcripts;
  };
}
