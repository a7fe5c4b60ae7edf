import type { JudgeContext } from '../judge/attempt.js';
import type { ReportContext } from '../oracle/explainer.js';
import type { Warning } from '../shapes/result.js';

/** What it takes to experiment on a candidate and to tell its author of the outcome. */
export interface Context extends JudgeContext, ReportContext {
  /** How long a run takes to start, where an executable's takes 1. */
  costOfRun: number;
  warnings(): Promise<readonly Warning[]>;
}
