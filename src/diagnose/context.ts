import type { JudgeContext } from '../judge/attempt.js';
import type { ReportContext } from '../oracle/explainer.js';
import type { Warning } from '../shapes/result.js';
import type { Gap, Site } from '../source/trace/sites.js';

/** What it takes to experiment on a candidate and to tell its author of the outcome. */
export interface Context extends JudgeContext, ReportContext {
  /** How long a run takes to start, where an executable's takes 1. */
  costOfRun: number;
  warnings(): Promise<readonly Warning[]>;
  /** The student's code, for source that has a traced build. Asking costs that build. */
  code(): Promise<Code | undefined>;
}

export interface Code {
  sites: readonly Site[];
  gaps: readonly Gap[];
  /** The sites that came with the starter. */
  given: ReadonlySet<Site>;
}
