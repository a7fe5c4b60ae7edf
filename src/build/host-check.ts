import { copyFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { sourceLanguageOf } from '../languages/index.js';
import type { Language } from '../languages/language.js';
import { cached, contentsOf } from '../run/cache.js';
import type { Host } from '../run/host.js';
import { compileOwnTool } from '../run/own-tools.js';
import { identityOfFile } from '../run/tool-identity.js';
import { createWorkspace, findCompiler } from '../run/tools.js';
import type { FixedLimits, RunMode, Transcript } from '../run/types.js';
import { GradeError, reasonOf, SubmissionError } from '../shared/errors.js';
import { MIB, statOf } from '../shared/files.js';
import { stemOf, usesMake } from '../shared/recipe.js';
import { showBytes } from '../shared/text.js';
import { findHeapLibrary, NATIVE_FOLDER, SANITIZE_FLAGS } from './checkers.js';
import type { BuildFailure } from './compiler.js';
import { openPrograms, type Programs } from './programs.js';
import { nativeCompilerOf, toolPathOf } from './recipe-tools.js';
import { type Recipe, writeOpenFile } from './submission.js';
import type { Listed } from './target.js';

const ALLOWANCE = { cpuMs: 20000, wallMs: 30000, outputBytes: 4096 };

const WRONG_OPTION =
  /unrecognized|unknown (argument|option)|invalid (flag|argument|value)|no (input|source) files|cannot find -l/;

class HostError extends GradeError {
  constructor(
    readonly what: string,
    readonly why: string,
  ) {
    super(`A right program ${what} on this machine (${firstLines(why)}), so no mark would be fair. Run: grade doctor`);
  }
}

export interface HostCheck {
  /** There was no compiler for the right program, or no checker to try on it. */
  isSkipped?: boolean;
  /** Set when the recipe could not build the right program. That alone is no error: it may want more than a `main`. */
  buildFailure?: BuildFailure;
  sanitized?: boolean;
}

const checks = new Map<string, Promise<HostCheck>>();

/**
 * Puts a small right program through a recipe's build, or with no recipe through what a ready-made executable meets, and
 * then through the sandbox and the checkers. Throws a GradeError that names the cause if it does not come out right.
 * A compiler's output is kept for later checks, as a submission that builds shows that the compiler still works.
 */
export function checkHost(
  recipe: Recipe | undefined,
  limits: FixedLimits,
  host: Host,
  buildsAnew = false,
): Promise<HostCheck> {
  const key = JSON.stringify([
    recipe,
    recipe?.definedAt === undefined,
    buildsAnew,
    limits,
    host.sandbox,
    host.uid,
    process.env.CC,
  ]);
  const check =
    checks.get(key) ?? (recipe ? checkRecipe(recipe, limits, host, buildsAnew) : checkExecutable(limits, host));
  checks.set(key, check);
  check.catch(() => checks.delete(key));
  return check;
}

/** A build that fails just as the right program's does has not failed through anything in the source. */
export function refuseBrokenBuild({ buildFailure }: HostCheck, own: BuildFailure | undefined): void {
  const opening = (failure: BuildFailure): string | undefined => failure.log.split('\n')[0];
  if (buildFailure && own && own.errors.length === 0 && opening(own) === opening(buildFailure))
    throw new HostError('cannot be built', buildFailure.log);
}

async function checkRecipe(full: Recipe, limits: FixedLimits, host: Host, buildsAnew: boolean): Promise<HostCheck> {
  const entry = full.source.replace('*', 'Main');
  const language = sourceLanguageOf(entry);
  if (language === undefined) return {};
  const plain = {
    source: full.source,
    entry: full.entry,
    always_add: [],
    add_if_missing: [],
    functions: [],
    defines: {},
    ...plainBuildOf(language, limits),
  };
  // The right program has no Makefile, and nothing for a driver or a case to call.
  const recipe: Recipe = usesMake(full)
    ? plain
    : {
        ...full,
        calls: undefined,
        driver: undefined,
        ownHeaders: undefined,
        provided: undefined,
        names: undefined,
        definedAt: undefined,
      };
  const workspace = createWorkspace();
  const listed = { folder: workspace.path, files: [entry], entry };
  const tryPlain = async (): Promise<HostCheck> => {
    const check = await tryProbe({ ...listed, recipe: plain }, limits, host);
    if (check.buildFailure !== undefined) throw new HostError('cannot be built', check.buildFailure.log);
    return check;
  };
  try {
    writeOpenFile(join(workspace.path, entry), Buffer.from(language.probe(stemOf(entry))));
    const check = await (buildsAnew ? tryProbe : tryKeptProbe)({ ...listed, recipe }, limits, host);
    const log = check.buildFailure?.log;
    if (log !== undefined && WRONG_OPTION.test(firstLines(log))) throw new HostError('cannot be built', log);
    return log === undefined || !nativeCompilerOf(recipe.command[0]) ? check : await tryPlain();
  } catch (error) {
    if (!(error instanceof HostError) || full.definedAt === undefined) throw error;
    await tryPlain();
    throw new GradeError(
      `${full.definedAt()}: with this build, a right program ${error.what} (${firstLines(error.why)}). Correct it, or remove builds to use the usual ones.`,
    );
  } finally {
    workspace.remove();
  }
}

/** The simplest build. It tells a fault of the machine from one of a recipe. */
function plainBuildOf({ compiler, recipe }: Language, { memoryBytes }: FixedLimits): Pick<Recipe, 'command' | 'run'> {
  const { command, run } = recipe(memoryBytes / MIB);
  return {
    command: compiler ? [compiler.placeholder, '-g', '{sanitize}', '-o', 'program', '{sources}'] : command,
    run,
  };
}

async function checkExecutable(limits: FixedLimits, host: Host): Promise<HostCheck> {
  if (findCompiler() === undefined || (await findHeapLibrary('glibc')).path === undefined) return { isSkipped: true };
  return tryProbe(asExecutable(await compileOwnTool('probe', NATIVE_FOLDER, ['probe.c'], ['-O0'])), limits, host);
}

function asExecutable(path: string): Listed {
  return { folder: dirname(path), files: [basename(path)], entry: basename(path) };
}

/** Where a recipe makes just one executable of the right program, that is built once for each compiler. */
async function tryKeptProbe(probe: Required<Listed>, limits: FixedLimits, host: Host): Promise<HostCheck> {
  const { recipe, folder, entry } = probe;
  const [tool = ''] = recipe.command;
  const compiler = nativeCompilerOf(tool) && recipe.run.length === 1 ? toolPathOf(tool) : undefined;
  if (compiler === undefined) return tryProbe(probe, limits, host);
  const sources = contentsOf([join(folder, entry), ...recipe.always_add, ...recipe.add_if_missing], basename);
  let fresh: HostCheck | undefined;
  const kept = await cached(
    'built-probe',
    [recipe, SANITIZE_FLAGS, identityOfFile(compiler), ...sources],
    async (path) => {
      fresh = await tryProbe(probe, limits, host, path);
    },
  );
  return fresh ?? tryProbe(statOf(kept) ? asExecutable(kept) : probe, limits, host);
}

async function tryProbe(probe: Listed, limits: FixedLimits, host: Host, keepAt?: string): Promise<HostCheck> {
  const programs = await openPrograms(probe, limits, { ...host, jobs: 1 });
  try {
    const { buildFailure, allocator } = programs.asWritten;
    // A recipe that starts a class of its own choosing would not start ours.
    const startsOurs = probe.recipe?.run.some(
      (word, at) => /\{(main|entry)\}/.test(word) || (at === 0 && word[0] === '{'),
    );
    if (buildFailure === undefined && startsOurs !== false) await runProbe(programs);
    const { executable } = programs.asWritten;
    if (keepAt !== undefined && executable !== undefined && buildFailure === undefined)
      copyFileSync(executable, keepAt);
    return { buildFailure, sanitized: allocator.kind === 'sanitizer' };
  } catch (error) {
    throw error instanceof SubmissionError ? new HostError('cannot be started', reasonOf(error)) : error;
  } finally {
    await programs.close();
  }
}

async function runProbe(programs: Programs): Promise<void> {
  const checksLeaks = programs.noLeakCheck === undefined;
  const run = async (slip: string, mode: RunMode = {}): Promise<Transcript | undefined> => {
    const script = (): Record<string, string> => ({ GRADE_LEDGER: 'all' });
    return (
      await programs.run(
        [{ args: [slip], input: '', allowance: ALLOWANCE, size: 1, steps: () => [], stepAt: () => '', script }],
        mode,
      )
    )[0];
  };
  const [right, leaking, overflowing] = await Promise.all([
    run('none', { checksLeaks }),
    checksLeaks && run('leak', { checksLeaks }),
    programs.asWritten.allocator.kind === 'sanitizer' && run('overflow'),
  ]);
  const { stdout, stderr = '', ending, memoryError, ledger } = right ?? {};
  if (stdout !== 'right\n' || ending?.kind !== 'exit' || ending.code !== 0 || memoryError !== undefined) {
    const how =
      ending?.kind === 'limit' ? `it passed the ${ending.limit} limit` : Object.values(ending ?? {}).join(' ');
    throw new HostError('does not run', `${how}: ${showBytes(`${stderr}${stdout}`.trim(), 300) || 'no message'}`);
  }
  if (leaking && (ledger === undefined || ledger.frame !== undefined || leaking.ledger?.frame === undefined))
    throw new HostError('is misjudged', 'the leak checker gives the wrong answer, or none');
  if (overflowing && overflowing.memoryError === undefined)
    throw new HostError('is misjudged', 'the sanitizer does not report an overflow that was put into it');
}

function firstLines(text: string): string {
  return text.split('\n').slice(0, 2).join(' ') || 'no message';
}
