import { basename, join } from 'node:path';
import type { Host } from '../run/host.js';
import type { Warning } from '../shapes/result.js';
import { SubmissionError } from '../shared/errors.js';
import { endingOf, usesMake } from '../shared/recipe.js';
import { loadParser } from '../source/parser.js';
import { addCallers, addCalls, C_CALLER } from './calls.js';
import { compile } from './compile.js';
import { type BuildFailure, describeFailure, succeeded } from './compiler.js';
import { driverFileOf, includedName } from './driver.js';
import { definesAny } from './entries.js';
import { make } from './make.js';
import { helperFiles, type Source, stageSource, usedFiles } from './stage.js';
import { readSource } from './submission.js';

export interface Built {
  failure?: BuildFailure;
  /** The student's own files, relative to the build folder, and the name that each was handed in under. */
  names: ReadonlyMap<string, string>;
  entry: string;
  /** Those of the student's files that are part of the program. */
  used: readonly string[];
  /** Runs the compiler again, for C and C++ only. */
  warnings?: () => Promise<Warning[]>;
}

/** Changes the student's staged files before they are compiled. Returns more files to compile, ahead of theirs. */
export type Alter = (names: readonly string[]) => string[];

/** Builds in `target`. Source that does not compile is a result; a machine that cannot compile is an error. */
export async function build(source: Source, target: string, host: Host, alter?: Alter): Promise<Built> {
  if (usesMake(source.recipe)) return make(source, target, host, alter !== undefined);
  const { calls = [] } = source.recipe;
  const callsInC = endingOf(source.entry) === '.c' ? calls : [];
  const built = await buildCalling(callsInC, source, target, host, alter);
  if (built.failure === undefined || callsInC.length === 0 || alter !== undefined) return built;
  // The student must see the errors of their own code, and none from ours.
  const asWritten = await buildCalling([], source, target, host);
  if (asWritten.failure !== undefined) return asWritten;
  throw new SubmissionError(
    `${source.entry} compiles, but grade cannot call its functions. Declare them just as the task does.`,
  );
}

async function buildCalling(
  calls: readonly string[],
  source: Source,
  target: string,
  host: Host,
  alter?: Alter,
): Promise<Built> {
  const { recipe } = source;
  const names = stageSource(source, target);
  const staged = [...names.keys()];
  const entry = staged.find((name) => names.get(name) === source.entry) ?? source.entry;
  if (recipe.calls !== undefined) addCallers(target);
  if (recipe.command.length === 0) return { names, entry, used: usedFiles(target, staged, [entry]) };

  const { helpers, withMain } = helperFiles(target, staged, entry, recipe);
  const textOf = (file: string): string => readSource(join(target, file));
  const elsewhere = calls.filter((name) => !definesAny(textOf(entry), [name]));
  const called = helpers.filter((file) => definesAny(textOf(file), elsewhere));
  const added = alter?.([entry, ...helpers]) ?? [];
  for (const file of calls.length > 0 ? [entry, ...helpers] : [])
    addCalls(join(target, file), calls, await loadParser({ name: 'c' }));
  const ours = [
    ...added,
    ...(recipe.calls ? [C_CALLER] : []),
    ...[driverFileOf(source) ?? []].flat(),
    ...(recipe.provided ?? []),
  ];
  const needed = includedName(recipe) === undefined ? [entry, ...called] : [];
  const job = { source, folder: target, names, host, recovers: alter !== undefined };
  const { outcome, files, warnings } = await compile(job, {
    ours,
    needed,
    spare: helpers.filter((file) => !called.includes(file)),
    // Where the teacher's code starts the program, a student's own main may lie among their helpers.
    lastResort: (recipe.driver ?? recipe.calls) ? withMain : [],
  });
  const ourHeaders = recipe.add_if_missing.map((path) => basename(path)).filter((name) => !names.has(name));
  return {
    failure: succeeded(outcome) ? undefined : describeFailure(outcome, names, ourHeaders),
    names,
    entry,
    used: usedFiles(target, staged, [entry, ...files]),
    warnings,
  };
}
