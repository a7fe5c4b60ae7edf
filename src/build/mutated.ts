import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Host } from '../run/host.js';
import { createWorkspace } from '../run/tools.js';
import type { FixedLimits, Request, Transcript } from '../run/types.js';
import { GradeError } from '../shared/errors.js';
import { PACKAGE_ROOT } from '../shared/package.js';
import { endingOf } from '../shared/recipe.js';
import { type Point, withMutants } from '../source/mutate/rewrite.js';
import { parseAll } from '../source/parse.js';
import { readSources } from '../source/read.js';
import { NATIVE_FOLDER } from './checkers.js';
import { ownSources } from './entries.js';
import { openPrograms } from './programs.js';
import { pythonInUtf8 } from './python-source.js';
import type { Source } from './stage.js';
import { writeOpenFile } from './submission.js';

/** As in the native files. */
const MOST_POINTS = 4000;
const MOST_BUILDS = 8;
const REACHED_LINE = /\ngrade-reached (\d+) ([01]*)\n/;
const NATIVE_FILES: Readonly<Record<string, readonly string[]>> = {
  '.c': ['grade-mutants.c', 'grade-mutants.h'],
  '.java': ['GradeMutants.java'],
  '.py': ['grade_mutants.py'],
};

/** What the source does as it was written. */
export interface Reach {
  points: ReadonlySet<number>;
  steps: number;
  transcript?: Transcript;
}

/** One build of a source that holds all its mutants. It has the same memory checks as any other. */
export interface Mutated {
  points: readonly Point[];
  reach(request: Request): Promise<Reach>;
  run(request: Request, mutant: number, mostSteps: number): Promise<Transcript | undefined>;
  close(): Promise<void>;
}

export function canMutate(entry: string): boolean {
  return Object.hasOwn(NATIVE_FILES, endingOf(entry));
}

export async function buildMutated(source: Source, limits: FixedLimits, host: Host): Promise<Mutated> {
  const { folder, files, entry, recipe } = source;
  const native = NATIVE_FILES[endingOf(entry)] ?? [];
  const always_add = [...recipe.always_add, ...native.map((name) => join(PACKAGE_ROOT, NATIVE_FOLDER, name))];
  const provided = [...(recipe.provided ?? []), ...native.slice(0, 1)];
  const parsed = await parseAll(readSources(folder, ownSources(files, recipe)));
  const workspace = createWorkspace();
  for (const file of files) writeOpenFile(join(workspace.path, file), readFileSync(join(folder, file)));

  const skippedLines = new Set<string>();
  for (let builds = 1; ; builds++) {
    const rewriting = {
      points: [],
      skippedLines,
      skipsMain: recipe.calls !== undefined || recipe.driver !== undefined,
    };
    for (const one of parsed) {
      const text = withMutants(one, rewriting);
      writeOpenFile(
        join(workspace.path, one.file),
        one.grammar.name === 'python' ? pythonInUtf8(text) : Buffer.from(text),
      );
    }
    if (rewriting.points.length >= MOST_POINTS)
      throw new GradeError(`${entry} is too large to try mistakes in. The limit is about 1000 lines.`);
    const programs = await openPrograms(
      { folder: workspace.path, files, entry, recipe: { ...recipe, always_add, provided } },
      limits,
      host,
    );
    const run: Mutated['run'] = async (request, mutant, mostSteps) =>
      (await programs.run([{ ...request, env: { GRADE_MUTANT: `${mutant} ${mostSteps}` } }]))[0];
    const close = (): Promise<void> => programs.close().then(workspace.remove);
    const { buildFailure } = programs.asWritten;
    if (buildFailure === undefined)
      return { points: rewriting.points, run, close, reach: async (request) => reachIn(await run(request, 0, 0)) };

    await programs.close();
    const before = skippedLines.size;
    for (const { file, line } of buildFailure.errors) skippedLines.add(`${file}:${line}`);
    if (skippedLines.size === before || builds === MOST_BUILDS)
      throw new GradeError(
        `grade cannot put mistakes into ${entry}. Write this part of it in a simpler way:\n${buildFailure.errors.map(({ file, line, message }) => `${file}:${line}: ${message}`).join('\n') || buildFailure.log}`,
      );
  }
}

function reachIn(transcript: Transcript | undefined): Reach {
  const [, steps = '0', marks = ''] = REACHED_LINE.exec(transcript?.stderr ?? '') ?? [];
  const own = transcript && { ...transcript, stderr: transcript.stderr.replace(REACHED_LINE, '') };
  return {
    transcript: own,
    steps: Number(steps),
    points: new Set([...marks.matchAll(/1/g)].map(({ index }) => index)),
  };
}
