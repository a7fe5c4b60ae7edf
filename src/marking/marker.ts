import type { Target } from '../build/prepare.js';
import type { CaseMark } from '../judge/score.js';
import type { Language } from '../languages/language.js';
import type { CaseResult, Doubt, Finding, Remark, Result, Warning } from '../shapes/result.js';
import type { Assignment, Part } from '../suite/assignment.js';
import type { Suite } from '../suite/cases.js';
import type { OwnCode } from './bans.js';
import type { HostOptions } from './host.js';
import type { ShownCode } from './sources.js';

export const HIDDEN_MESSAGE = 'This case is hidden, so its details are not shown.';
/** Past this many failures, more examples teach nothing and only make reports large. */
export const MOST_EXAMPLES = 200;

export interface MarkOptions extends HostOptions {
  /** Demands the reference's very bytes. */
  exact?: boolean;
  onProgress?: (done: number, total: number) => void;
  /** Hears, once the cases start, how to ask for the time that the runs in hand will take. */
  onForecast?: (secondsLeft: () => number) => void;
  /** The ids of the parts to run. The default is all of them. */
  parts?: readonly string[];
  /** The names of the cases to run. The default is all of them. */
  caseNames?: readonly string[];
  /** Includes the details of hidden cases. */
  showHidden?: boolean;
}

/** One way to mark: by a program's output, by unit tests, or by hand. */
export interface Marker {
  /** Opens the project and marks its cases. It stays open, so that it can be explained, until `use` has finished. */
  mark(target: Target, suite: Suite, options: MarkOptions, use: (marks: Marks) => Promise<Result>): Promise<Result>;
  /** The same suite, with the cases that only a run can find. */
  withCases(suite: Suite, options: HostOptions & { isFresh?: boolean }): Promise<Suite>;
  /** Throws unless the teacher's solution gets full marks. Returns what the teacher should know. */
  markSolutionFirst(suite: Suite, options: HostOptions): Promise<string[]>;
  /** A title for each `fault` that its findings can have. */
  faultTitles(assignment: Assignment): Readonly<Record<string, string>>;
  /** The Debian packages that it needs. */
  packages(assignment: Assignment): string[];
  /** The one that the course is taught in, where students may also use others. */
  mainLanguage(assignment: Assignment): Language | undefined;
}

/** All that a score rests on. */
export interface Marks {
  cases: readonly CaseMark[];
  /** The parts that pay for a mistake in the form of the output. */
  forForm?: readonly Part[];
  /** What is checked for bans. */
  ownCode?: OwnCode;
  language?: Language;
  /** No score depends on this, but a doubt can withhold one. */
  explain(hasLostMarks: boolean): Promise<Explanation>;
}

export type CaseDetails = Pick<CaseResult, 'standIns' | 'gotRound' | 'message' | 'hint' | 'example' | 'diff'>;

export interface Explanation
  extends Pick<Result, 'sandboxed'>,
    Partial<
      Pick<
        Result,
        | 'entry'
        | 'memoryUnchecked'
        | 'notes'
        | 'methodNotes'
        | 'flags'
        | 'unseen'
        | 'failsEveryPartAlike'
        | 'lacks'
        | 'display'
      >
    > {
  /** By the case, or by the part for a mistake of form. */
  details?: ReadonlyMap<CaseMark | Part, CaseDetails>;
  findings?: readonly Finding[];
  warnings?: readonly Warning[];
  remarks?: readonly Remark[];
  /** The files that those may name. */
  code?: ShownCode;
  doubts?: readonly Doubt[];
}
