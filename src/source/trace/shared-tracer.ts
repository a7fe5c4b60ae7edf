import type { Grammar } from '../grammar.js';
import type { MutantPlacer } from '../mutate/placer.js';
import { MOST_POINTS } from '../mutate/placer.js';
import type { Point } from '../mutate/rewrite.js';
import { withMutants } from '../mutate/rewrite.js';
import type { Site } from './sites.js';
import type { Tracer } from './tracer.js';
import { parseFiles } from './tracer.js';

/** For a language with no tracer of its own: the shared mutators, placed as its mutants are. */
export function sharedTracer(placer: MutantPlacer, grammar: Grammar): Tracer {
  return {
    runtime: placer.runtime,
    droppedFlags: [],
    environment: {},
    keepsLines: false,
    instrument(work) {
      const points: Point[] = [];
      const rewriting = { points, purpose: 'repair', skipsMain: false, isSkipped: work.isSkipped } as const;
      const texts = parseFiles(work)
        .filter(({ root }) => !root.isBroken)
        .map((source) => ({ file: source.file, bytes: withMutants({ ...source, grammar }, placer, rewriting) }));
      return points.length < MOST_POINTS ? { texts, sites: points.map(toSite), gaps: [] } : undefined;
    },
  };
}

/** The ids of points start from 1, and sites from 0. */
function toSite(point: Point): Site {
  const { id, file, line, inFunction, code, holder } = point;
  const isStatement = point.kind === 'statement';
  return {
    kind: isStatement ? (point.isLoop ? 'loop' : 'statement') : 'expression',
    index: id - 1,
    points: [id],
    file,
    line,
    lastLine: line,
    inFunction,
    code: code.replace(/\s+/g, ''),
    calls: [],
    declares: [],
    parent: holder && holder - 1,
    mutations: point.kind === 'mutant' ? [{ id, change: point.change }] : [],
  };
}
