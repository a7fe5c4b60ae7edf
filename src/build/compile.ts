import { basename } from 'node:path';
import { sourceLanguageOf } from '../languages/index.js';
import type { Host } from '../run/host.js';
import type { Outcome } from '../run/types.js';
import type { Warning } from '../shapes/result.js';
import { RECOVER_FLAG, SANITIZE_FLAGS, takesSanitizeFlags, UNSET_LOCALS_FLAG } from './checkers.js';
import { runCompiler, succeeded } from './compiler.js';
import { withObjects } from './objects.js';
import { findRecipeTool, NATIVE_COMPILERS, nativeCompilerOf } from './recipe-tools.js';
import type { Source } from './stage.js';
import { findWarnings } from './warnings.js';

const FLAG_SETS: Readonly<Record<string, readonly string[]>> = Object.assign(
  {},
  ...NATIVE_COMPILERS.map(({ flagSets }) => flagSets),
);
const LACKS_DEFINITION = /undefined|cannot find symbol|does not exist/i;

/** Source that is staged in a folder. */
interface StagedSource {
  source: Source;
  folder: string;
  names: ReadonlyMap<string, string>;
  host: Host;
  /** The program can be told to go on past a misuse of memory. */
  recovers: boolean;
}

interface Sources {
  ours: readonly string[];
  needed: readonly string[];
  /** These join in only when the others are not enough, so that a leftover experiment cannot break a build. */
  spare: readonly string[];
  /** These join in only if the build then succeeds. */
  lastResort: readonly string[];
}

interface Compiled {
  outcome: Outcome;
  /** The student's files that were compiled. */
  files: readonly string[];
  warnings?: () => Promise<Warning[]>;
}

/** Runs a recipe's command, without those of our flags that the compiler turns out not to have. */
export async function compile(job: StagedSource, { ours, needed, spare, lastResort }: Sources): Promise<Compiled> {
  const { source, folder, host } = job;
  const [program = '', ...template] = source.recipe.command.flatMap((word) => FLAG_SETS[word] ?? word);
  const native = nativeCompilerOf(program);
  const compiler = await findRecipeTool(program, source);
  const cached = [...ours, ...source.recipe.always_add.map((path) => basename(path))];
  let fillsLocals = native ? [UNSET_LOCALS_FLAG] : [];
  let flags = [...SANITIZE_FLAGS, ...(native?.sanitizeFlags ?? []), ...(job.recovers ? [RECOVER_FLAG] : [])];
  let files = needed;
  const attempt = async (): Promise<Outcome> => {
    const values: Record<string, readonly string[]> = {
      '{sanitize}': flags,
      // With ./ in front, no file name can be taken for an option.
      '{sources}': [...ours, ...files].map((file) => `./${file}`),
    };
    const args = [...fillsLocals, ...template.flatMap((word) => values[word] ?? word)];
    return runCompiler(compiler, await withObjects(compiler, args, cached, folder, host), folder, host);
  };

  let outcome = await attempt();
  const failedOn = (sign: RegExp): boolean => !succeeded(outcome) && sign.test(outcome.stderr + outcome.stdout);
  if (failedOn(/(unrecognized|unknown) .*-ftrivial-auto-var-init=pattern/)) {
    fillsLocals = [];
    outcome = await attempt();
  }
  if (
    template.includes('{sanitize}') &&
    failedOn(/asan|ubsan|saniti|bounds/i) &&
    !(await takesSanitizeFlags(compiler.path))
  ) {
    flags = [];
    outcome = await attempt();
  }
  if (spare.length > 0 && failedOn(LACKS_DEFINITION)) {
    files = [...needed, ...spare];
    outcome = await attempt();
  }
  if (lastResort.length > 0 && failedOn(LACKS_DEFINITION)) {
    const without = files;
    files = [...without, ...lastResort];
    const last = await attempt();
    if (succeeded(last)) outcome = last;
    else files = without;
  }
  const canWarn =
    sourceLanguageOf(source.entry)?.compiler !== undefined &&
    template.includes('{sources}') &&
    outcome.ending.kind !== 'limit';
  return { outcome, files, warnings: canWarn ? () => findWarnings(compiler, template, files, job) : undefined };
}
