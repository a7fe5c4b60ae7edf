import { readFileSync } from 'node:fs';
import { GradeError } from '../../shared/errors.js';
import { decodeText, MIB, statOf } from '../../shared/files.js';
import { bytesOf, mapValues } from '../../shared/text.js';
import { storedBytes } from '../../suite/stored-answers.js';

type Files = Readonly<Record<string, string>>;

/** A case from another tool. Input, output and files hold one character for each byte. */
export interface ImportedCase {
  name: string;
  args?: readonly string[];
  stdin?: string;
  files?: Files;
  stdout?: string;
  matches?: string;
  exit?: string;
  writes?: Files;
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
  limits?: { cpu_seconds: string };
  /** The paths of the files that those rules name. */
  copies?: string[];
  /** What could not be carried over, each with its place. */
  left: string[];
}

/** Text is read as an editor saved it, and anything else stays as it is. */
export function readData(path: string): string {
  if ((statOf(path)?.size ?? 0) > MIB)
    throw new GradeError(`${path} is larger than the limit of 1 MB for one input or output.`);
  const bytes = readFileSync(path);
  const isUtf16 = /^(fffe|feff)/.test(bytes.toString('hex', 0, 2));
  const isData = !isUtf16 && bytes.some((byte) => byte < 7 || (byte > 13 && byte < 26));
  return isData ? bytes.toString('latin1') : bytesOf(decodeText(bytes));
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
