import { uniqWith } from 'es-toolkit';
import type { Description } from '../../oracle/explainer.js';
import type { SourceLine } from '../../run/types.js';
import type { Location, Warning } from '../../shapes/result.js';
import { isNear } from '../../source/lines.js';

const MOST_LEADS = 4;

/** A line to look at, and why. */
export interface Lead extends SourceLine, Required<Pick<Location, 'basis' | 'message'>> {
  /** How it was found, for --verbose. */
  evidence?: string;
  warning?: Warning;
  /** What to tell the student, where the lead confirms a fault. */
  cause?: Partial<Description>;
}

/** `fact` is what a tool saw there, with no claim about the cause. */
export function seenAt({ file, line, inFunction }: SourceLine, fact: string): Lead {
  return { file, line, inFunction, basis: 'seen', message: fact };
}

/** Without those that a reader would see anyway, beside an earlier one. */
export function toLocations(leads: readonly Lead[]): Location[] | undefined {
  const apart = uniqWith(leads, isNear).slice(0, MOST_LEADS);
  const locations = apart.map(({ file, line, inFunction = '', basis, message, evidence }) => ({
    file,
    line,
    function: inFunction,
    basis,
    message,
    evidence,
  }));
  return locations.length > 0 ? locations : undefined;
}
