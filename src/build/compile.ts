import { basename } from 'node:path';
import type { Host } from '../run/host.js';
import { findTool, type Tool } from '../run/interpreters.js';
import { identityOfTool } from '../run/tool-identity.js';
import { findCompiler, findCppCompiler } from '../run/tools.js';
import type { Outcome } from '../run/types.js';
import type { Warning } from '../shapes/result.js';
import { GradeError } from '../shared/errors.js';
import { endingOf, type Recipe, usesMake } from '../shared/recipe.js';
import { CPP_SANITIZE_FLAG, RECOVER_FLAG, SANITIZE_FLAGS, takesSanitizeFlags, UNSET_LOCALS_FLAG } from './checkers.js';
import { runCompiler, succeeded } from './compiler.js';
import { withDialect } from './dialect.js';
import { withObjects } from './objects.js';
import type { Source } from './stage.js';
import { findWarnings } from './warnings.js';

const NATIVE_COMPILERS: Readonly<Record<string, { name: string; variable: string; find(): string | undefined }>> = {
  '{cc}': { name: 'a C compiler', variable: 'CC', find: findCompiler },
  '{cxx}': { name: 'a C++ compiler', variable: 'CXX', find: findCppCompiler },
};

const LACKS_DEFINITION = /undefined|cannot find symbol|does not exist/i;

/** Source that is staged in a folder. */
interface Job {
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
export async function compile(job: Job, { ours, needed, spare, lastResort }: Sources): Promise<Compiled> {
  const { source, folder, host } = job;
  const [program = '', ...template] = withDialect(source.recipe.command);
  const compiler = await findRecipeTool(program, source);
  const cached = [...ours, ...source.recipe.always_add.map((path) => basename(path))];
  let fillsLocals = program in NATIVE_COMPILERS ? [UNSET_LOCALS_FLAG] : [];
  let flags = [
    ...SANITIZE_FLAGS,
    ...(program === '{cxx}' ? [CPP_SANITIZE_FLAG] : []),
    ...(job.recovers ? [RECOVER_FLAG] : []),
  ];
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
    ['.c', '.cpp'].includes(endingOf(source.recipe.source)) &&
    template.includes('{sources}') &&
    outcome.ending.kind !== 'limit';
  return { outcome, files, warnings: canWarn ? () => findWarnings(compiler, template, files, job) : undefined };
}

/** Where a word of a recipe's command leads, if anywhere. */
export function toolPathOf(program: string): string | undefined {
  return NATIVE_COMPILERS[program]?.find() ?? (program in NATIVE_COMPILERS ? undefined : program);
}

/** The programs that build and run a recipe's source. A Makefile may use any compiler. */
export function toolsOfRecipe(recipe: Recipe): string[] {
  const compilers = usesMake(recipe) ? [endingOf(recipe.source) === '.cpp' ? '{cxx}' : '{cc}'] : [];
  const started = recipe.run.slice(0, 1).filter((word) => !word.startsWith('{'));
  return [...recipe.command.slice(0, 1), ...compilers, ...started];
}

export function identityOfTools(tools: readonly string[]): Promise<unknown[]> {
  return Promise.all([...new Set(tools)].map((tool) => identityOfTool(toolPathOf(tool) ?? tool)));
}

export function isNativeCompiler(program: string | undefined): boolean {
  return program !== undefined && program in NATIVE_COMPILERS;
}

/** What to add to a complaint about a tool that the teacher may have misspelt. */
export function orCorrect({ definedAt }: Recipe): string {
  return definedAt === undefined ? '' : ` If the name is wrong, correct it at ${definedAt}.`;
}

async function findRecipeTool(program: string, { entry, recipe }: Source): Promise<Tool> {
  const path = toolPathOf(program);
  const tool = path === undefined ? undefined : await findTool(path);
  if (tool !== undefined) return tool;
  const native = NATIVE_COMPILERS[program];
  const asked = native && process.env[native.variable];
  const name = native === undefined ? program : `${native.name}${asked ? ` (${native.variable} is ${asked})` : ''}`;
  throw new GradeError(
    `Building ${entry} needs ${name}, which is not installed.${native ? '' : orCorrect(recipe)} Run: grade doctor`,
  );
}
