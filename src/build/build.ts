import { basename, join } from 'node:path';
import { compact } from 'es-toolkit';
import { inSameLanguage, sourceLanguageOf } from '../languages/index.js';
import type { Host } from '../run/host.js';
import { SubmissionError } from '../shared/errors.js';
import { usesMake } from '../shared/recipe.js';
import { addRuntime, openToCalls } from './calls.js';
import { compile } from './compile.js';
import { type Built, describeFailure, succeeded } from './compiler.js';
import { driverFileOf, includedName } from './driver.js';
import { make } from './make.js';
import { helperFiles, type Source, stageSource, usedFiles } from './stage.js';
import { readSource } from './submission.js';

/** Changes the student's staged files before they are compiled. Returns more files to compile, ahead of theirs. */
export type Alter = (names: readonly string[]) => string[];

/** Builds in `target`. Source that does not compile is a result; a machine that cannot compile is an error. */
export async function build(source: Source, target: string, host: Host, alter?: Alter): Promise<Built> {
  if (usesMake(source.recipe)) return make(source, target, host, alter !== undefined);
  const { calls = [] } = source.recipe;
  const built = await buildCalling(calls, source, target, host, alter);
  if (built.failure === undefined || calls.length === 0 || alter !== undefined) return built;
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
  const language = sourceLanguageOf(entry);
  const caller = recipe.calls && language?.calls;
  const pathOf = (file: string): string => join(target, file);
  const openFunctionsOf = async (files: readonly string[]): Promise<void> =>
    caller && openToCalls(caller, files.map(pathOf), calls);
  addRuntime([...(language?.runtime ?? []), ...(caller?.runtime ?? [])], target);
  if (recipe.command.length === 0) {
    const used = usedFiles(target, staged, [entry]);
    // A driver imports a copy of the entry under another name.
    alter?.(
      staged.filter((name) => inSameLanguage(name, entry) && (used.includes(name) || names.get(name) === source.entry)),
    );
    await openFunctionsOf([entry]);
    return { names, entry, used };
  }

  const { helpers, withMain } = helperFiles(target, staged, entry, recipe);
  const defines = (file: string, functions: readonly string[]): boolean =>
    caller?.definesAny(readSource(pathOf(file)), functions) === true;
  const elsewhere = calls.filter((name) => !defines(entry, [name]));
  const called = helpers.filter((file) => defines(file, elsewhere));
  const added = alter?.([entry, ...helpers]) ?? [];
  await openFunctionsOf([entry, ...helpers]);
  const ours = compact([...added, caller?.launcher, driverFileOf(source), ...(recipe.provided ?? [])]);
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
    failure: succeeded(outcome) ? undefined : describeFailure(outcome, names, language, ourHeaders),
    names,
    entry,
    used: usedFiles(target, staged, [entry, ...files]),
    warnings,
  };
}
