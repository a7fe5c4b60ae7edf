import { basename, extname } from 'node:path';

/** What a student's own main is called where the teacher's driver starts the program. */
export const RENAMED_MAIN = 'gradeOwnMain';

/** How an assignment builds one kind of source. File paths are absolute. */
export interface Recipe {
  source: string;
  entry: string;
  always_add: readonly string[];
  add_if_missing: readonly string[];
  stand_ins?: string;
  /** The student's functions that `stand_ins` can replace. */
  functions: readonly string[];
  defines: Readonly<Record<string, string>>;
  /** The macros by which our own files follow the rules. */
  facts?: Readonly<Record<string, string>>;
  command: readonly string[];
  run: readonly string[];
  /** What the work may be called, the likeliest first, as `plainName` writes them. */
  names?: readonly string[];
  /** The functions that the cases call. */
  calls?: readonly string[];
  /** The one of `always_add` that starts the program, and the name by which it knows the student's file. */
  driver?: { file: string; imports: string };
  /** Those of `always_add` that are compiled with the student's source. */
  provided?: readonly string[];
  /** Headers that the driver includes, and that are the student's to write. */
  ownHeaders?: readonly string[];
  /** A script is taken as source even if it could run as it is. */
  needsSource?: boolean;
  /** Its place in the assignment file, if the teacher wrote it. */
  definedAt?(): string;
}

export function stemOf(file: string): string {
  return basename(file, extname(file));
}

export function usesMake({ command }: Pick<Recipe, 'command'>): boolean {
  return command[0] === 'make';
}

/** `Lab_1 (2).c`, `lab-1` and `Lab 1` are all `lab1`. */
export function plainName(name: string): string {
  return name
    .replace(/( ?\(\d+\))?(\.[a-z+]\w{0,4})?$/i, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}
