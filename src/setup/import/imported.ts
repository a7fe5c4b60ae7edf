import { mapValues } from 'es-toolkit';
import { programFields } from '../../suite/case-schema.js';
import type { CaseFiles } from '../../suite/scenario.js';
import { storedBytes } from '../../suite/stored-answers.js';
import { LeftOut } from './left-out.js';

/** A case from another tool. Input, output and files hold one character for each byte. */
export interface ImportedCase {
  name: string;
  args?: readonly string[];
  stdin?: string;
  files?: CaseFiles;
  stdout?: string;
  matches?: string;
  matches_stderr?: 'true';
  exit?: string;
  writes?: CaseFiles;
  stderr?: string;
  ignore?: readonly string[];
  ignore_characters?: string;
  only_characters?: string;
  hidden?: 'true';
}

export interface Imported {
  cases: ImportedCase[];
  /** For the assignment file. */
  rules?: { file?: string; driver?: string; provided?: string[]; ignore?: string[] };
  limits?: Record<string, string>;
  /** The paths of the files that those rules name. */
  copies?: string[];
  /** What could not be carried over, each with its place. */
  left: string[];
  /** What else the teacher should know. */
  remarks?: string[];
  /** To the other tool, a test with no expected output must print nothing. */
  expectsSilence?: boolean;
}

/** One test that a case cannot hold would make the whole case file unreadable. */
export function checkArguments(args: readonly string[]): void {
  const [issue] = programFields.args.safeParse(args).error?.issues ?? [];
  if (issue !== undefined) throw new LeftOut(`its arguments do not fit in a case, where they ${issue.message}.`);
}

/** As a case file holds it. */
export function toFields({
  name,
  args = [],
  stdin,
  files = {},
  stdout,
  writes = {},
  stderr,
  ignore = [],
  ...rest
}: ImportedCase): object {
  const unlessEmpty = <Value extends object>(value: Value): Value | undefined =>
    Object.keys(value).length > 0 ? value : undefined;
  return {
    name,
    args: unlessEmpty(args),
    stdin: stdin ? storedBytes(stdin) : undefined,
    files: unlessEmpty(mapValues(files, storedBytes)),
    stdout: stdout && storedBytes(stdout),
    writes: unlessEmpty(mapValues(writes, storedBytes)),
    stderr: stderr && storedBytes(stderr),
    ignore: unlessEmpty(ignore),
    ...rest,
  };
}
