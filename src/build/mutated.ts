import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Host } from '../run/host.js';
import { createWorkspace } from '../run/tools.js';
import type { FixedLimits, Request, Transcript } from '../run/types.js';
import { GradeError } from '../shared/errors.js';
import { PACKAGE_ROOT } from '../shared/package.js';
import type { MutantPlacer } from '../source/mutate/placer.js';
import { MOST_POINTS } from '../source/mutate/placer.js';
import { type Point, withMutants } from '../source/mutate/rewrite.js';
import { parseAll } from '../source/parse.js';
import { readSources } from '../source/read.js';
import { readCoverage } from './coverage.js';
import { ownSources } from './entries.js';
import { openPrograms, type Programs } from './programs.js';
import type { Source } from './stage.js';
import { writeOpenFile } from './submission.js';

const MOST_BUILDS = 8;

/** What the source does as it was written. */
export interface UnmutatedRun {
  points: ReadonlySet<number>;
  steps: number;
  transcript?: Transcript;
}

/** One build of a source that holds all its mutants. It has the same memory checks as any other. */
export interface Mutated {
  points: readonly Point[];
  reach(request: Request): Promise<UnmutatedRun>;
  run(request: Request, mutant: number, mostSteps: number): Promise<Transcript | undefined>;
  close(): Promise<void>;
}

export async function buildMutated(
  source: Source,
  placer: MutantPlacer,
  limits: FixedLimits,
  host: Host,
): Promise<Mutated> {
  const { folder, files, entry, recipe } = source;
  const parsed = await parseAll(readSources(folder, ownSources(files, recipe)));
  const workspace = createWorkspace();
  for (const file of files) writeOpenFile(join(workspace.path, file), readFileSync(join(folder, file)));
  const copy = withRuntime({ ...source, folder: workspace.path }, placer);
  const skipsMain = recipe.calls !== undefined || recipe.driver !== undefined;

  const skippedLines = new Set<string>();
  const isSkipped = (file: string, line: number): boolean => skippedLines.has(`${file}:${line}`);
  for (let builds = 1; ; builds++) {
    const points: Point[] = [];
    for (const one of parsed)
      writeOpenFile(
        join(workspace.path, one.file),
        withMutants(one, placer, { points, purpose: 'mistake', isSkipped, skipsMain }),
      );
    if (points.length >= MOST_POINTS)
      throw new GradeError(`${entry} is too large to try mistakes in. The limit is about 1000 lines.`);
    const programs = await openPrograms(copy, limits, host);
    const { buildFailure } = programs.asWritten;
    if (buildFailure === undefined)
      return { points, ...runsOf(programs), close: () => programs.close().then(workspace.remove) };

    await programs.close();
    const { errors, log } = buildFailure;
    const before = skippedLines.size;
    for (const { file, line } of errors) skippedLines.add(`${file}:${line}`);
    if (skippedLines.size > before && builds < MOST_BUILDS) continue;
    const places = errors.map(({ file, line, message }) => `${file}:${line}: ${message}`).join('\n');
    throw new GradeError(
      `grade cannot put mistakes into ${entry}. Write this part of it in a simpler way:\n${places || log}`,
    );
  }
}

function withRuntime({ recipe, ...source }: Source, { runtime }: MutantPlacer): Source {
  const always_add = [...recipe.always_add, ...runtime.map((path) => join(PACKAGE_ROOT, path))];
  const provided = [...(recipe.provided ?? []), ...runtime.slice(0, 1).map((path) => basename(path))];
  return { ...source, recipe: { ...recipe, always_add, provided } };
}

function runsOf(programs: Programs): Pick<Mutated, 'run' | 'reach'> {
  const run: Mutated['run'] = async (request, mutant, mostSteps) =>
    (await programs.run([{ ...request, env: { GRADE_MUTANT: `${mostSteps} ${mutant}` } }]))[0];
  return { run, reach: async (request) => readReached(await run(request, 0, 0)) };
}

function readReached(transcript: Transcript | undefined): UnmutatedRun {
  const { stderr, coverage } = readCoverage(transcript?.stderr ?? '');
  return {
    transcript: transcript && { ...transcript, stderr },
    steps: coverage?.steps ?? 0,
    points: new Set([...(coverage?.marks ?? '').matchAll(/[^0]/g)].map(({ index }) => index)),
  };
}
