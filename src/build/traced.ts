import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Mount } from '../run/bubblewrap.js';
import type { Host } from '../run/host.js';
import type { Coverage, History, Outcome, Tracing, Transcript } from '../run/types.js';
import { PACKAGE_ROOT } from '../shared/package.js';
import { macrosIn } from '../source/c-names.js';
import { canParse, loadParser } from '../source/parser.js';
import { instrument } from '../source/trace/instrument.js';
import { type Site, Sites } from '../source/trace/sites.js';
import { type Gap, gapsIn } from '../source/trace/unwritten.js';
import { NATIVE_FOLDER } from './checkers.js';
import type { Program } from './program.js';
import { buildSeamed, hasSeams } from './seams.js';
import type { Source } from './stage.js';
import { writeOpenFile } from './submission.js';

/** The counts must fit in the end of standard error. */
const MOST_SITES = 6000;
const MOST_TRACED_BYTES = 200000;
const COUNTS_LINE = /\ngrade-trace (\d+) (-?\d+) (\S*)\n$/;
const HISTORY_LINE = /\ngrade-history (\d+)(.*)\n$/;

/** A build of C source for experiments: it counts its sites, takes mutations, and is quick, as it has no sanitizer. */
export interface Traced {
  program: Program;
  sites: readonly Site[];
  gaps: readonly Gap[];
}

/** Nothing when the source is not C, is too large, or does not build this way. */
export async function buildTraced(source: Source, host: Host, place: Mount): Promise<Traced | undefined> {
  if (!hasSeams(source) || !(await canParse())) return undefined;
  const parse = await loadParser({ name: 'c' });
  const command = source.recipe.command.filter((word) => word !== '{sanitize}' && word !== '-g');
  const read = (file: string): string => readFileSync(join(place.source, file), 'utf8');
  const gaps = new Map<string, Gap[]>();
  for (const isPlain of [false, true]) {
    let sites = new Sites();
    const seamed = await buildSeamed({ ...source, recipe: { ...source.recipe, command } }, host, place, (files) => {
      sites = new Sites();
      const headers = readdirSync(place.source).filter((name) => name.endsWith('.h'));
      const macros = macrosIn([...headers, ...files].map(read).join('\n'));
      for (const file of files.filter((name) => read(name).length <= MOST_TRACED_BYTES)) {
        const root = parse(read(file));
        if (root === undefined) continue;
        gaps.set(file, gapsIn(root, file));
        const text = instrument(root, { sites, macros, file, isPlain });
        writeOpenFile(join(place.source, file), Buffer.from(`#include "grade-trace.h"\n#line 1\n${text}`));
      }
      for (const name of ['trace.h', 'trace.c'])
        writeOpenFile(join(place.source, `grade-${name}`), readFileSync(join(PACKAGE_ROOT, NATIVE_FOLDER, name)));
      return ['grade-trace.c'];
    });
    if (seamed === undefined || sites.all.length > MOST_SITES) continue;
    const { program } = seamed;
    const placed = <Place extends { file: string }>(place: Place): Place => ({
      ...place,
      file: program.names?.get(place.file) ?? place.file,
    });
    return { program, sites: sites.all.map(placed), gaps: [...gaps.values()].flat().map(placed) };
  }
  return undefined;
}

/** native/trace.c reads the first. With the second, memory that is unset or freed holds a pattern, as under a sanitizer. */
export function traceSettings({ sites }: Traced, tracing: Tracing): Record<string, string> {
  const { mutation = 0, mostSteps, counts, stopAt = -1 } = tracing;
  return {
    GRADE_TRACE: `${mutation} ${mostSteps} ${counts || stopAt >= 0 ? sites.length : 0} ${stopAt}`,
    GLIBC_TUNABLES: 'glibc.malloc.perturb=65:glibc.malloc.tcache_count=0',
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
