import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { compact } from 'es-toolkit';
import { languageOf, sourceLanguageOf } from '../languages/index.js';
import type { Mount } from '../run/bubblewrap.js';
import type { Host } from '../run/host.js';
import type { Outcome, RunMode, SourceLine, Tracing, Transcript } from '../run/types.js';
import { PACKAGE_ROOT } from '../shared/package.js';
import { canParse, loadParser } from '../source/parser.js';
import { sharedTracer } from '../source/trace/shared-tracer.js';
import type { Gap, Site } from '../source/trace/sites.js';
import type { Instrumented, Tracer, WorkToTrace } from '../source/trace/tracer.js';
import type { Alter } from './build.js';
import { readCoverage } from './coverage.js';
import { prepareSource } from './prepare.js';
import type { Program } from './program.js';
import { buildSeamed, hasSeams } from './seams.js';
import type { Source } from './stage.js';
import { readSourceText, writeOpenFile } from './submission.js';

/** A build for experiments: it tells which sites it reaches, and takes mutations. */
export interface Traced {
  program: Program;
  sites: readonly Site[];
  gaps: readonly Gap[];
  tracer: Tracer;
  /** A build in `place` with the memory checks of the one that is marked, and the mutations of these functions. */
  withChecks(place: Mount, functions: readonly string[]): Promise<Program | undefined>;
}

/** A build that fails is made again without the mutations of the lines that it names, and at last with none. */
const BUILDS = 4;

/** It is quick, as it has no sanitizer. Nothing when the language has no mutants, or the source does not build this way. */
export async function buildTraced(source: Source, host: Host, place: Mount): Promise<Traced | undefined> {
  const { grammar, mutants } = languageOf(source.entry) ?? {};
  if (!grammar || !mutants || !canBeAltered(source) || !(await canParse())) return undefined;
  const tracer = mutants.tracer ?? sharedTracer(mutants, grammar);
  const parse = await loadParser(grammar);
  const command = source.recipe.command.filter((word) => !tracer.droppedFlags.includes(word));
  const failedAt: SourceLine[] = [];
  for (let builds = 1; builds <= BUILDS; builds++) {
    const isSkipped = (file: string, line: number): boolean =>
      builds === BUILDS || failedAt.some((one) => one.line === line && basename(one.file) === basename(file));
    const build = (one: Source, at: Mount, onlyIn?: readonly string[]): Promise<InstrumentedBuild> =>
      buildInstrumented(one, host, at, tracer, { parse, isSkipped, onlyIn });
    const { program, instrumented } = await build({ ...source, recipe: { ...source.recipe, command } }, place);
    if (instrumented === undefined) return undefined;
    if (program.buildFailure !== undefined) {
      failedAt.push(...program.buildFailure.errors);
      continue;
    }
    const named = <Place extends { file: string }>(one: Place): Place => ({
      ...one,
      file: program.names?.get(one.file) ?? one.file,
    });
    const quick = tracer.keepsLines ? program : { ...program, names: new Map() };
    return {
      program: quick,
      sites: instrumented.sites.map(named),
      gaps: instrumented.gaps.map(named),
      tracer,
      async withChecks(at, functions) {
        const checked = tracer.droppedFlags.length === 0 ? quick : (await build(source, at, functions)).program;
        return checked.buildFailure ? undefined : checked;
      },
    };
  }
  return undefined;
}

function canBeAltered(source: Source): boolean {
  const { command } = source.recipe;
  if (sourceLanguageOf(source.entry)?.addSeams !== undefined) return hasSeams(source);
  return command.length === 0 || command.includes('{sources}');
}

interface InstrumentedBuild {
  program: Program;
  instrumented?: Instrumented;
}

async function buildInstrumented(
  source: Source,
  host: Host,
  place: Mount,
  tracer: Tracer,
  work: Pick<WorkToTrace, 'parse' | 'isSkipped' | 'onlyIn'>,
): Promise<InstrumentedBuild> {
  const folder = place.source;
  let instrumented: Instrumented | undefined;
  const instrument: Alter = (files) => {
    const read = (file: string): string => readSourceText(join(folder, file));
    instrumented = tracer.instrument({ ...work, files, beside: readdirSync(folder), read });
    for (const { file, bytes } of instrumented?.texts ?? []) writeOpenFile(join(folder, file), bytes);
    for (const path of tracer.runtime)
      writeOpenFile(join(folder, basename(path)), readFileSync(join(PACKAGE_ROOT, path)));
    return tracer.runtime.slice(0, 1).map((path) => basename(path));
  };
  const program = hasSeams(source)
    ? (await buildSeamed(source, host, place, instrument)).program
    : await prepareSource(source, host, place, instrument);
  return { program, instrumented };
}

/** The repairs among the aids, and the run's own mutation. */
export function mutationsOf({ aids, tracing }: RunMode): number[] {
  return compact([...(aids?.repairs ?? []), tracing?.mutation]);
}

export function traceSettings(mode: RunMode): Record<string, string> {
  const { tracing } = mode;
  const chosen = [...mutationsOf(mode), ...(tracing?.reports ? [0] : [])];
  return { GRADE_MUTANT: [tracing?.mostSteps ?? 0, ...chosen].join(' ') };
}

/** Takes the report out of standard error. A run that took too many steps has run out of time. */
export function readTrace(outcome: Outcome, { mostSteps }: Tracing): Outcome & Pick<Transcript, 'coverage'> {
  const { ending } = outcome;
  const { stderr, coverage } = readCoverage(outcome.stderr);
  const isOutOfSteps = (ending.kind === 'signal' && ending.signal === 'SIGXCPU') || (coverage?.steps ?? 0) > mostSteps;
  return { ...outcome, stderr, coverage, ending: isOutOfSteps ? { kind: 'limit', limit: 'cpu' } : ending };
}
