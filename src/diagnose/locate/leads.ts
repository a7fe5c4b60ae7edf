import type { Description } from '../../oracle/explainer.js';
import type { SourceLine } from '../../run/types.js';
import type { Location, Warning } from '../../shapes/result.js';

const MOST_LEADS = 3;
/** A reader takes in this many lines on each side of a lead. */
const NEAR = 2;

/** A line to look at, and why. */
export interface Lead extends SourceLine {
  message: string;
  /** How it was found, for --verbose. */
  evidence?: string;
  warning?: Warning;
  /** What to tell the student in place of a guess from the symptom, when the lead is sure of its cause. */
  cause?: Partial<Description>;
}

export function toLocations(leads: readonly Lead[]): Location[] | undefined {
  const distinct = leads.filter((lead, order) => leads.findIndex((other) => isAt(other, lead)) === order);
  const locations = distinct.slice(0, MOST_LEADS).map(({ file, line, inFunction = '', message, evidence }) => ({
    file,
    line,
    function: inFunction,
    message,
    evidence,
  }));
  return locations.length > 0 ? locations : undefined;
}

export function leadAt({ file, line, inFunction }: SourceLine, message: string, evidence?: string): Lead {
  return { file, line, inFunction, message, evidence };
}

export function isAt(one: SourceLine, other: SourceLine): boolean {
  return one.line === other.line && one.file === other.file;
}

export function isNear(one: SourceLine, other: SourceLine): boolean {
  return one.file === other.file && Math.abs(one.line - other.line) <= NEAR;
}

/** Without those that a reader would see anyway, beside an earlier one. */
export function apart(leads: readonly Lead[]): Lead[] {
  return leads.filter((lead, order) => !leads.slice(0, order).some((earlier) => isNear(earlier, lead)));
}
