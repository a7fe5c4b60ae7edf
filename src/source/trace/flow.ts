/** How many of the numbers that a site reads are recorded. A tracer's runtime has room for these and one more. */
export const MOST_RECORDED = 3;

export interface RecordedVariable {
  name: string;
  /** As it was declared. */
  type: string;
}

/** What an expression takes its value from. */
export interface ValueSources {
  variables: readonly string[];
  calls: readonly string[];
}

/** How values pass through a site. */
export interface Flow extends ValueSources {
  /** The variables that it declares, and those that it gives a value. */
  declares: readonly string[];
  writes: readonly string[];
  /** The numbers whose values a run records: before the site runs, and after. */
  before: readonly RecordedVariable[];
  after?: RecordedVariable;
  /** For a call of printf: its format as it is written, and where each value comes from. */
  printf?: { format: string; values: readonly ValueSources[] };
}
