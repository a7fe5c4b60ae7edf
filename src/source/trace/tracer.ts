import type { Parse, SourceText } from '../syntax.js';
import type { Gap, Site } from './sites.js';

/** Rewrites a student's source so that a run can count its sites, and try one of their mutations. No line moves. */
export interface Tracer {
  /** The paths, in this package, of the files that are built with the program. The first is compiled. */
  runtime: readonly string[];
  /** The words of a build's command that the traced build does without. */
  droppedFlags: readonly string[];
  environment: Readonly<Record<string, string>>;
  instrument(work: WorkToTrace): Instrumented;
  /** Those of a text that is not built, such as a starter. */
  sitesIn(text: string, parse: Parse): Site[];
}

export interface WorkToTrace {
  /** Those to rewrite. */
  files: readonly string[];
  /** The names of all that lies in their folder. */
  beside: readonly string[];
  read(file: string): string;
  parse: Parse;
  /** Only counts statements. That builds whatever the types turn out to be. */
  isPlain: boolean;
}

export interface Instrumented {
  /** Without the files that could not be read. */
  texts: SourceText[];
  sites: Site[];
  gaps: Gap[];
}
