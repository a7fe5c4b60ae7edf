import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import type { Host } from '../run/host.js';
import { compileOwnTool } from '../run/own-tools.js';
import { cacheFolder, createWorkspace, findCompiler, keepInCache } from '../run/tools.js';
import type { FixedLimits, RunMode, Transcript } from '../run/types.js';
import { GradeError, reasonOf, SubmissionError } from '../shared/errors.js';
import { statOf } from '../shared/files.js';
import { PACKAGE_ROOT } from '../shared/package.js';
import { showBytes } from '../shared/text.js';
import { findHeapLibrary, NATIVE_FOLDER, SANITIZE_FLAGS } from './checkers.js';
import type { BuildFailure } from './compiler.js';
import { openPrograms, type Programs } from './programs.js';
import { type Recipe, writeOpenFile } from './submission.js';
import type { Listed } from './target.js';

const ALLOWANCE = { cpuMs: 20000, wallMs: 30000, outputBytes: 4096 };

/** A right program in each language, given the name of its file. */
const PROBES: Readonly<Record<string, (name: string) => string>> = {
  '.c': () => readFileSync(join(PACKAGE_ROOT, NATIVE_FOLDER, 'probe.c'), 'utf8'),
  '.java': (name) => `class ${name} { public static void main(String[] args) { System.out.println("right"); } }\n`,
  '.py': () => 'if __name__ == "__main__":\n    print("right")\n',
};

const PLAIN_C: Omit<Recipe, 'source' | 'entry'> = {
  always_add: [],
  add_if_missing: [],
  functions: [],
  defines: {},
  command: ['{cc}', '-g', '{sanitize}', '-o', 'program', '{sources}'],
  run: ['{folder}/program'],
};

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
  const key = JSON.stringify([recipe, buildsAnew, limits, host.sandbox, host.uid, process.env.CC]);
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
    throw hostError('cannot be built', buildFailure.log);
}

async function checkRecipe(recipe: Recipe, limits: FixedLimits, host: Host, buildsAnew: boolean): Promise<HostCheck> {
  const entry = recipe.source.replace('*', 'Main');
  const probe = PROBES[extname(entry).toLowerCase()];
  if (probe === undefined) return {};
  const kept = keptProbe(recipe, probe(entry));
  if (kept !== undefined && !buildsAnew && statOf(kept) !== undefined)
    return tryProbe(asExecutable(kept), limits, host);
  const workspace = createWorkspace();
  try {
    writeOpenFile(join(workspace.path, entry), Buffer.from(probe(basename(entry, extname(entry)))));
    const listed = { folder: workspace.path, files: [entry], entry };
    const check = await tryProbe({ ...listed, recipe }, limits, host, kept);
    if (check.buildFailure === undefined || recipe.command[0] !== '{cc}') return check;
    const plain = await tryProbe({ ...listed, recipe: { ...recipe, ...PLAIN_C } }, limits, host);
    if (plain.buildFailure !== undefined) throw hostError('cannot be built', plain.buildFailure.log);
    return { sanitized: plain.sanitized };
  } finally {
    workspace.remove();
  }
}

async function checkExecutable(limits: FixedLimits, host: Host): Promise<HostCheck> {
  if (findCompiler() === undefined || (await findHeapLibrary('glibc')).path === undefined) return { isSkipped: true };
  return tryProbe(asExecutable(await compileOwnTool('probe', NATIVE_FOLDER, ['probe.c'], ['-O0'])), limits, host);
}

function asExecutable(path: string): Listed {
  return { folder: dirname(path), files: [basename(path)], entry: basename(path) };
}

/** Where the executable that this compiler makes of the right program is kept, if the recipe makes just one. */
function keptProbe(recipe: Recipe, probe: string): string | undefined {
  const compiler = recipe.command[0] === '{cc}' && recipe.run.length === 1 ? findCompiler() : undefined;
  if (compiler === undefined) return undefined;
  const versions = [compiler, ...recipe.always_add, ...recipe.add_if_missing].map((path) => [
    path,
    statOf(path)?.size,
    statOf(path)?.ctimeMs,
  ]);
  const hash = createHash('sha256').update(JSON.stringify([recipe, probe, SANITIZE_FLAGS, versions]));
  return join(cacheFolder(), `built-probe-${hash.digest('hex').slice(0, 16)}`);
}

async function tryProbe(probe: Listed, limits: FixedLimits, host: Host, keepAt?: string): Promise<HostCheck> {
  const programs = await openPrograms(probe, limits, { ...host, jobs: 1 });
  try {
    const { buildFailure, allocator } = programs.first;
    // A recipe that starts a class of its own choosing would not start ours.
    const startsOurs = probe.recipe?.run.some(
      (word, at) => /\{(main|entry)\}/.test(word) || (at === 0 && word[0] === '{'),
    );
    if (buildFailure === undefined && startsOurs !== false) await runProbe(programs);
    const { executable } = programs.first;
    if (keepAt !== undefined && executable !== undefined && buildFailure === undefined) keepInCache(executable, keepAt);
    return { buildFailure, sanitized: allocator.kind === 'sanitizer' };
  } catch (error) {
    throw error instanceof SubmissionError ? hostError('cannot be started', reasonOf(error)) : error;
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
    programs.first.allocator.kind === 'sanitizer' && run('overflow'),
  ]);
  const { stdout, stderr = '', ending, memoryError, ledger } = right ?? {};
  if (stdout !== 'right\n' || ending?.kind !== 'exit' || ending.code !== 0 || memoryError !== undefined) {
    const how =
      ending?.kind === 'limit' ? `it passed the ${ending.limit} limit` : Object.values(ending ?? {}).join(' ');
    throw hostError('does not run', `${how}: ${showBytes(`${stderr}${stdout}`.trim(), 300) || 'no message'}`);
  }
  if (leaking && (ledger === undefined || ledger.frame !== undefined || leaking.ledger?.frame === undefined))
    throw hostError('is misjudged', 'the leak checker gives the wrong answer, or none');
  if (overflowing && overflowing.memoryError === undefined)
    throw hostError('is misjudged', 'the sanitizer does not report an overflow that was put into it');
}

function hostError(what: string, cause: string): GradeError {
  const line = cause.split('\n').slice(0, 2).join(' ') || 'no message';
  return new GradeError(
    `A right program ${what} on this machine (${line}), so no mark would be fair. Run: grade doctor`,
  );
}
