import { realpathSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Mount } from '../run/bubblewrap.js';
import type { Host } from '../run/host.js';
import { findTool, shebangOf } from '../run/interpreters.js';
import type { Warning } from '../shapes/result.js';
import { SubmissionError } from '../shared/errors.js';
import { isInside } from '../shared/files.js';
import { type Allocator, allocatorOf } from './checkers.js';
import type { BuildFailure } from './compiler.js';
import type { Source } from './stage.js';

/** The student's files, by the names that they are built and run under. Unknown for a ready-made executable. */
export type StagedNames = ReadonlyMap<string, string> | undefined;

/** One build of a submission, ready to run. */
export interface Program {
  argv: string[];
  /** What makes a call of one function, if that is not `argv`. */
  callArgv?: string[];
  mounts: Mount[];
  /** Folders to put on its PATH. */
  toolFolders: string[];
  allocator: Allocator;
  names?: StagedNames;
  /** Those of them that are part of the program. */
  used?: readonly string[];
  source?: Source;
  /** The file that was built here, when that is what runs. */
  executable?: string;
  buildFailure?: BuildFailure;
  warnings?: () => Promise<Warning[]>;
  /** The recipe asks for sanitizers, and the compiler has none. */
  lacksSanitizers?: boolean;
}

export const NOT_NATIVE: Allocator = {
  kind: 'unknown',
  reason: 'no leak check applies to a program that is not a native executable',
};
export const PROGRAM_FOLDER = '/submission';

/** `path` is the file here, and `runPath` is the same file as the program sees it. */
export async function prepareFile(path: string, runPath: string, host: Host): Promise<Program> {
  const [interpreter, ...options] = shebangOf(path) ?? [];
  if (interpreter === undefined) {
    return { argv: [runPath], mounts: [], toolFolders: [], allocator: allocatorOf(path) };
  }
  const tool = await findTool(interpreter);
  // A first line must not be a way to run, or to mount, a classmate's work.
  if (tool === undefined || host.hidden.some((hidden) => isInside(realpathSync(tool.path), hidden))) {
    throw new SubmissionError(
      `${basename(path)} asks for the interpreter ${interpreter}, which is not installed. Install it, or correct the #! line.`,
    );
  }
  const toolFolders = [dirname(tool.path)];
  return { argv: [tool.path, ...options, runPath], mounts: tool.mounts, toolFolders, allocator: NOT_NATIVE };
}
