import { dirname } from 'node:path';
import type { Language } from '../languages/language.js';
import { createRunner, environment, type Host, runJob } from '../run/host.js';
import type { Tool } from '../run/interpreters.js';
import type { Outcome, SourceLine } from '../run/types.js';
import type { Warning } from '../shapes/result.js';
import { GradeError } from '../shared/errors.js';
import { MIB } from '../shared/files.js';
import { showBytes } from '../shared/text.js';

import { hintForBuild } from './build-hints.js';

const BUILD_LIMITS = { memoryBytes: 768 * MIB, fileBytes: 64 * MIB, processes: 32 };
const BUILD_ALLOWANCE = { cpuMs: 20000, wallMs: 30000, outputBytes: 64 * 1024 };
const ERRORS_SHOWN = 3;

export interface CompilerError extends SourceLine {
  message: string;
}

export interface BuildFailure {
  log: string;
  errors: CompilerError[];
  hint: string;
}

export interface Built {
  failure?: BuildFailure;
  /** The student's own files, relative to the build folder, and the name that each was handed in under. */
  names: ReadonlyMap<string, string>;
  entry: string;
  /** Those of the student's files that are part of the program. */
  used: readonly string[];
  /** Runs the compiler again, if it is gcc or clang. */
  warnings?: () => Promise<Warning[]>;
}

export async function runCompiler(
  compiler: Tool,
  args: readonly string[],
  workFolder: string,
  host: Host,
  toolFolders: readonly string[] = [],
): Promise<Outcome> {
  const runner = createRunner({ ...host, jobs: 1 }, { mounts: compiler.mounts, workFolder }, BUILD_LIMITS);
  const env = { ...environment(host, [...toolFolders, dirname(compiler.path)]), LANG: 'C' };
  try {
    const [outcome] = await runJob(runner, () => [
      { argv: [compiler.path, ...args], env, input: '', ...BUILD_ALLOWANCE },
    ]);
    // A full disk or a broken compiler must never become a student's 0.
    const broken =
      /No space left on device|fork.*Resource temporarily unavailable|error while loading shared libraries|Disk quota exceeded|cannot execute '|cannot find (-lc|\S*crt\w+\.o)|: stdio\.h: No such file/;
    const trouble =
      outcome?.startError ??
      outcome?.stderr.split('\n').find((line) => broken.test(line) && !/^\s*\d* *\||#error/.test(line));
    if (outcome === undefined || trouble !== undefined) {
      throw new GradeError(
        `The compiler ${compiler.path} cannot work here (${showBytes(trouble ?? '', 200)}). Run: grade doctor`,
      );
    }
    return outcome;
  } finally {
    await runner.close();
  }
}

export function succeeded({ ending }: Outcome): boolean {
  return ending.kind === 'exit' && ending.code === 0;
}

/** `ourHeaders` are those that the student may edit, and did not hand in. */
export function describeFailure(
  { stdout, stderr, ending }: Outcome,
  names: ReadonlyMap<string, string>,
  language: Language | undefined,
  ourHeaders: readonly string[],
): BuildFailure {
  const lines = linesOf(`${stderr}\n${stdout}`);
  const starts = [...lines.keys()].filter((index) =>
    /\berror(\[\w+\])?:|undefined reference|multiple definition/.test(lines[index] ?? ''),
  );
  // The recipe's flags for newer compilers are no business of the student's.
  const shown = lines
    .slice(starts[0] ?? 0, starts[ERRORS_SHOWN])
    .filter((line) => !/^cc1: .*'-Wno-|^At top level/.test(line))
    .slice(0, 14);
  const upToLast = lines.slice(0, starts[ERRORS_SHOWN]).filter((line) => !/: warning: /.test(line));
  const stopped = ending.kind === 'limit' ? [`The compiler was stopped at its ${ending.limit} limit.`] : [];
  // A linker names its temporary files, which differ from run to run.
  const log = [...stopped, ...shown.map((line) => showBytes(line.replace(/\S*\bcc\w{6}\.o\b/g, 'program'), 200))];
  return {
    log: log.join('\n').trim(),
    errors: diagnosticsOf(upToLast.join('\n'), names),
    hint: showBytes(hintForBuild(lines.join('\n'), language, ourHeaders), 600),
  };
}

/** The errors and warnings that are about the student's own files. */
export function diagnosticsOf(printed: string, names: ReadonlyMap<string, string>): CompilerError[] {
  let inFunction: string | undefined;
  return linesOf(printed).flatMap((line) => {
    const heading =
      /: (?:in (?:member )?function [`'](?:[^(]*[ :])?(\w+)(?:\(.*)?'|At top level|At global scope):$/i.exec(line);
    if (heading) inFunction = heading[1];
    const [, file = '', number, message = ''] =
      /^(?:\S*ld: )?(.+?):(\d+):(?:\d+:|\(\S+\):)? (?:(?:fatal error|error|warning): |(?=undefined))(.*)/.exec(line) ??
      [];
    const original = names.get(Buffer.from(file, 'latin1').toString());
    if (original === undefined) return [];
    return [{ file: original, line: Number(number), inFunction, message: showBytes(message, 300) }];
  });
}

function linesOf(printed: string): string[] {
  return printed.replace(/(^|\s)(\.|\/scratch(\/\.)?)\//g, '$1').split('\n');
}
