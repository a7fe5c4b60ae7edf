import type { Parse, SourceText, Syntax } from '../syntax.js';
import type { Gap, Site } from './sites.js';

/**
 * Rewrites a student's source so that a run can tell which sites it reached, and can try their mutations. Its runtime
 * is driven as source/mutate/placer.ts describes.
 */
export interface Tracer {
  /** The paths, in this package, of the files that are built with the program. The first is compiled. */
  runtime: readonly string[];
  /** The words of a build's command that the quick build does without. */
  droppedFlags: readonly string[];
  /** For a run of the quick build. */
  environment: Readonly<Record<string, string>>;
  /** Without this, the line of an error in its builds is not the student's. */
  keepsLines: boolean;
  /** Nothing for source that is too large. */
  instrument(work: WorkToTrace): Instrumented | undefined;
}

export interface WorkToTrace {
  /** Those to rewrite. */
  files: readonly string[];
  /** The names of all that lies in their folder. */
  beside: readonly string[];
  read(file: string): string;
  parse: Parse;
  /** Whether mutations were found not to compile at this line. */
  isSkipped(file: string, line: number): boolean;
  /** The other functions may be left as they are, which is quicker to build. Sites and mutations keep their numbers. */
  onlyIn?: readonly string[];
}

export interface Instrumented {
  /** Without the files that could not be read. */
  texts: { file: string; bytes: Buffer }[];
  sites: Site[];
  gaps: Gap[];
}

const MOST_TRACED_BYTES = 200000;

export function parseFiles({ files, read, parse }: WorkToTrace): (SourceText & { root: Syntax })[] {
  return files.flatMap((file) => {
    const text = read(file);
    const root = text.length <= MOST_TRACED_BYTES ? parse(text) : undefined;
    return root ? [{ file, text, root }] : [];
  });
}
