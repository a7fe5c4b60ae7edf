import { basename } from 'node:path';
import type { Warning } from '../result.js';
import type { Host } from '../run/host.js';
import { findTool } from '../run/interpreters.js';
import { findCompiler } from '../run/tools.js';
import type { Outcome } from '../run/types.js';
import { GradeError } from '../shared/errors.js';
import { RECOVER_FLAG, SANITIZE_FLAGS, takesSanitizeFlags, UNSET_LOCALS_FLAG } from './checkers.js';
import { type BuildFailure, describeFailure, runCompiler, succeeded } from './compiler.js';
import { withDialect } from './dialect.js';
import { withObjects } from './objects.js';
import { helperFiles, type Source, stageSource } from './stage.js';
import { fitsRecipe } from './submission.js';
import { findWarnings } from './warnings.js';

export interface Built {
  failure?: BuildFailure;
  /** The student's own files, relative to the build folder, and the name that each was handed in under. */
  names: ReadonlyMap<string, string>;
  entry: string;
  /** Runs the compiler again, for C only. */
  warnings?: () => Promise<Warning[]>;
}

/** Changes the student's staged files before they are compiled. Returns more files to compile, ahead of theirs. */
export type Alter = (names: readonly string[]) => string[];

/** Builds in `target`. Source that does not compile is a result; a machine that cannot compile is an error. */
export async function build(source: Source, target: string, host: Host, alter?: Alter): Promise<Built> {
  const { recipe } = source;
  const names = stageSource(source, target);
  const entry = [...names].find(([, original]) => original === source.entry)?.[0] ?? source.entry;
  const [program, ...template] = withDialect(recipe.command);
  if (program === undefined) return { names, entry };

  const compiler = await findTool(program === '{cc}' ? (findCompiler() ?? process.env.CC ?? 'cc') : program);
  if (compiler === undefined) {
    const name = program === '{cc}' ? `a C compiler${process.env.CC ? ` (CC is ${process.env.CC})` : ''}` : program;
    throw new GradeError(`Building ${source.entry} needs ${name}, which is not installed. Run: grade doctor`);
  }
  const helpers = helperFiles(target, [...names.keys()], entry, recipe);
  const added = alter?.([entry, ...helpers]) ?? [];
  const ours = [...added, ...recipe.always_add.map((path) => basename(path))];
  let fillsLocals = program === '{cc}' ? [UNSET_LOCALS_FLAG] : [];
  const compile = async (files: readonly string[], flags: readonly string[]): Promise<Outcome> => {
    const values: Record<string, readonly string[]> = {
      '{sanitize}': flags,
      // With ./ in front, no file name can be taken for an option.
      '{sources}': [...added, ...files].map((file) => `./${file}`),
    };
    const args = [...fillsLocals, ...template.flatMap((word) => values[word] ?? word)];
    return runCompiler(compiler, await withObjects(compiler, args, ours, target, host), target, host);
  };

  let flags = alter === undefined ? SANITIZE_FLAGS : [...SANITIZE_FLAGS, RECOVER_FLAG];
  let outcome = await compile([entry], flags);
  const failedOn = (sign: RegExp): boolean => !succeeded(outcome) && sign.test(outcome.stderr + outcome.stdout);
  if (failedOn(/(unrecognized|unknown) .*-ftrivial-auto-var-init=pattern/)) {
    fillsLocals = [];
    outcome = await compile([entry], flags);
  }
  if (
    template.includes('{sanitize}') &&
    failedOn(/asan|ubsan|saniti|bounds/i) &&
    !(await takesSanitizeFlags(compiler.path))
  ) {
    flags = [];
    outcome = await compile([entry], flags);
  }
  // Other files join in only when they are needed, so that a leftover experiment cannot break a build.
  const needsHelpers = helpers.length > 0 && failedOn(/undefined|cannot find symbol|does not exist/i);
  const files = needsHelpers ? [entry, ...helpers] : [entry];
  if (needsHelpers) outcome = await compile(files, flags);
  const ourHeaders = recipe.add_if_missing.map((path) => basename(path)).filter((name) => !names.has(name));
  const warnings = (): Promise<Warning[]> => findWarnings(compiler, template, files, { folder: target, names, host });
  return {
    failure: succeeded(outcome) ? undefined : describeFailure(outcome, names, ourHeaders),
    names,
    entry,
    warnings:
      fitsRecipe('any.c', recipe) && template.includes('{sources}') && outcome.ending.kind !== 'limit'
        ? warnings
        : undefined,
  };
}
