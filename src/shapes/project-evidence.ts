// What `grade mark` finds out about a project for a tutor. All its text is safe to print.

export const EVIDENCE_KINDS = ['build', 'tests', 'window', 'git'] as const;
export type EvidenceKind = (typeof EVIDENCE_KINDS)[number];

/** What a rubric item can be suggested by. docs/evidence.md says when each is seen. */
export const SIGN_IDS = [
  'builds',
  'does-not-build',
  'hard-coded-path',
  'no-tests',
  'tests-pass',
  'tests-fail',
  'high-coverage',
  'low-coverage',
  'window',
  'no-window',
  'no-history',
  'spread-commits',
  'few-commits',
  'clear-messages',
  'vague-messages',
  'branches',
] as const;
export type SignId = (typeof SIGN_IDS)[number];

export interface ProjectEvidence {
  build?: BuildEvidence;
  tests?: TestsEvidence;
  window?: WindowEvidence;
  git?: GitEvidence;
  signs: Sign[];
}

export interface Sign {
  id: SignId;
  message: string;
}

interface Summarised {
  /** What was found, in a sentence or two. */
  summary: string;
  /** It could not all be seen, for want of a tool, a whole history or a build. So it suggests nothing against the student. */
  isUnchecked?: boolean;
}

export interface Place {
  file: string;
  line: number;
  message: string;
}

export interface BuildEvidence extends Summarised {
  ok: boolean;
  errors: Place[];
  missingLibraries: string[];
  /** Paths in the code that can work only on its author's computer. */
  paths: Place[];
}

export interface TestsEvidence extends Summarised {
  passed: number;
  failed: number;
  /** Those that are switched off, or that there was no time for. */
  notRun: number;
  failures: { name: string; message: string }[];
  /** Of the lines of the code, without those of the tests. */
  coverage?: { covered: number; lines: number; percent: number };
}

export interface WindowEvidence extends Summarised {
  /** The name of a PNG file beside result.json. Absent if no window opened. */
  picture?: string;
  /** The same after the four arrow keys. */
  pictureAfter?: string;
  /** The line that kept it from opening. */
  at?: Place;
  /** The start of what the program printed. */
  printed?: string;
}

export interface GitEvidence extends Summarised {
  commits: number;
  merges: number;
  branches: string[];
  authors: { name: string; commits: number }[];
  /** Each day that has a commit, in order and by the author's own clock. */
  days: { date: string; commits: number }[];
  /** The first line of each, the newest first. There are at most 300. */
  messages: { date: string; message: string }[];
}
