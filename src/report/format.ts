import type { Result } from '../shapes/result.js';
import type { Colours } from './plain.js';

/** A way to write a result. `formats.ts` lists them all. */
export interface ReportFormat {
  render(result: Result, options: TerminalOptions): string;
  /** Text that it always has. It tells an earlier report, which may be replaced, from someone's work. */
  recognisedBy: RegExp;
  /** An `--output` file with this ending gets it, unless a format is named. */
  ending?: string;
  /** For a platform that shows nothing but this report, when there is no mark to give. */
  renderError?(message: string): string;
}

/** For a format that a person reads in a terminal. */
export interface TerminalOptions {
  colours?: Colours;
  /** Shows every failed case in full. */
  verbose?: boolean;
}
