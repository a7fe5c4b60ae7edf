import type { Parsed } from '../grammar.js';

/** What a rule has to say about one place. */
export interface Found {
  line: number;
  /** Its last line, when it is about a stretch. It then stands on the first line there that is the student's. */
  until?: number;
  reason: string;
}

export interface Subject extends Parsed {
  lines: readonly string[];
  /** The submission's files and the starter's, this one among them. */
  all: readonly Parsed[];
  /** The rule's own limit, if it has one. */
  limit: number;
}

export interface Rule {
  /** Most rules are for C alone. */
  isGeneral?: boolean;
  advice: string;
  check(subject: Subject): Found[];
}
