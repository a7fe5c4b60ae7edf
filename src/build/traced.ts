import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { languageOf } from '../languages/index.js';
import type { Mount } from '../run/bubblewrap.js';
import type { Host } from '../run/host.js';
import type { Coverage, History, Outcome, Tracing, Transcript } from '../run/types.js';
import { PACKAGE_ROOT } from '../shared/package.js';
import { canParse, loadParser } from '../source/parser.js';
import type { Gap, Site } from '../source/trace/sites.js';
import type { Instrumented, Tracer, WorkToTrace } from '../source/trace/tracer.js';
import type { Program } from './program.js';
import { buildSeamed, hasSeams } from './seams.js';
import type { Source } from './stage.js';
import { writeOpenFile } from './submission.js';

/** The counts must fit in the end of standard error. */
const MOST_SITES = 6000;
const COUNTS_LINE = /\ngrade-trace (\d+) (-?\d+) (\S*)\n$/;
const HISTORY_LINE = /\ngrade-history (\d+)(.*)\n$/;

/** A build for experiments: it counts its sites, takes mutations, and is quick, as it has no sanitizer. */
export interface Traced {
  program: Program;
  sites: readonly Site[];
  gaps: readonly Gap[];
  environment: Tracer['environment'];
}

/** Nothing when its language has no tracer, or the source is too large, or does not build this way. */
export async function buildTraced(source: Source, host: Host, place: Mount): Promise<Traced | undefined> {
  const { grammar, mutants } = languageOf(source.entry) ?? {};
  const tracer = mutants?.tracer;
  if (!grammar || !tracer || !hasSeams(source) || !(await canParse())) return undefined;
  const parse = await loadParser(grammar);
  const command = source.recipe.command.filter((word) => !tracer.droppedFlags.includes(word));
  for (const isPlain of [false, true]) {
    let found: Pick<Instrumented, 'sites' | 'gaps'> = { sites: [], gaps: [] };
    const seamed = await buildSeamed({ ...source, recipe: { ...source.recipe, command } }, host, place, (files) => {
      found = instrumentFolder(place.source, tracer, { files, parse, isPlain });
      return tracer.runtime.slice(0, 1).map((path) => basename(path));
    });
    if (seamed === undefined || found.sites.length > MOST_SITES) continue;
    const { program } = seamed;
    const named = <Place extends { file: string }>(one: Place): Place => ({
      ...one,
      file: program.names?.get(one.file) ?? one.file,
    });
    return { program, sites: found.sites.map(named), gaps: found.gaps.map(named), environment: tracer.environment };
  }
  return undefined;
}

function instrumentFolder(folder: string, tracer: Tracer, work: Omit<WorkToTrace, 'beside' | 'read'>): Instrumented {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8');
  const instrumented = tracer.instrument({ ...work, beside: readdirSync(folder), read });
  for (const { file, text } of instrumented.texts) writeOpenFile(join(folder, file), Buffer.from(text));
  for (const path of tracer.runtime)
    writeOpenFile(join(folder, basename(path)), readFileSync(join(PACKAGE_ROOT, path)));
  return instrumented;
}

export function traceSettings({ sites, environment }: Traced, tracing: Tracing): Record<string, string> {
  const { mutation = 0, mostSteps, counts, stopAt = -1 } = tracing;
  return {
    GRADE_TRACE: `${mutation} ${mostSteps} ${counts || stopAt >= 0 ? sites.length : 0} ${stopAt}`,
    ...environment,
  };
}

/** Takes the counts or the history out of standard error. A run that took too many steps has run out of time. */
export function readTrace(outcome: Outcome): Outcome & Pick<Transcript, 'coverage' | 'history'> {
  const { stderr, ending } = outcome;
  const isOutOfSteps = ending.kind === 'signal' && ending.signal === 'SIGXCPU';
  return {
    ...outcome,
    stderr: stderr.replace(COUNTS_LINE, '').replace(HISTORY_LINE, ''),
    ending: isOutOfSteps ? { kind: 'limit', limit: 'cpu' } : ending,
    coverage: coverageIn(stderr),
    history: historyIn(stderr),
  };
}

function coverageIn(stderr: string): Coverage | undefined {
  const [, last, heldBytes, text] = COUNTS_LINE.exec(stderr) ?? [];
  if (text === undefined) return undefined;
  return { last: Number(last), heldBytes: Number(heldBytes), counts: Buffer.from(text).map((code) => code - 33) };
}

function historyIn(stderr: string): History | undefined {
  const [, printedBytes, text] = HISTORY_LINE.exec(stderr) ?? [];
  if (text === undefined) return undefined;
  const visits = (text.match(/\S+/g) ?? []).map((visit) => {
    const [site = 0, ...values] = visit.split(',').map(Number);
    return { site, values };
  });
  return { printedBytes: Number(printedBytes), visits };
}
