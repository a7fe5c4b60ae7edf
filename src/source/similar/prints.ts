import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { PACKAGE_ROOT } from '../../shared/package.js';
import type { Parsed } from '../grammar.js';
import { parseAll } from '../parse.js';
import { namedFunctions } from '../shapes.js';
import type { SourceText, Syntax } from '../syntax.js';
import { deadCode } from './dead-code.js';
import { helpersOf } from './helpers.js';
import { type Print, printOf } from './print.js';
import { tokensOf } from './tokens.js';

/** A thread costs about as much to start as this many submissions do to read, and holds a parser of its own. */
const LEAST_FOR_A_THREAD = 40;
const MOST_THREADS = 4;

export interface Share {
  submissions: readonly (readonly SourceText[])[];
  starters: readonly SourceText[];
}

/** Parsing is most of a comparison's time, so a large class is shared among the processors. */
export async function printsOf({ submissions, starters }: Share): Promise<Print[]> {
  const threads = Math.min(MOST_THREADS, availableParallelism(), Math.floor(submissions.length / LEAST_FOR_A_THREAD));
  const size = Math.ceil(submissions.length / Math.max(1, threads));
  const others: Promise<Print[]>[] = [];
  for (let start = size; start < submissions.length; start += size) {
    const workerData: Share = { submissions: submissions.slice(start, start + size), starters };
    const worker = new Worker(join(PACKAGE_ROOT, 'dist', 'print-worker.mjs'), { workerData, execArgv: [] });
    others.push(once(worker, 'message').then(([prints]) => prints));
  }
  return (await Promise.all([printsOfShare({ submissions: submissions.slice(0, size), starters }), ...others])).flat();
}

export async function printsOfShare({ submissions, starters }: Share): Promise<Print[]> {
  const givenFunctions = functionsIn(await parseSimplified(starters));
  const prints: Print[] = [];
  for (const sources of submissions) {
    const files = await parseSimplified(sources);
    prints.push(printWithout(files, deadCode(files, givenFunctions), givenFunctions));
  }
  return prints;
}

/** What is dead in the starter may come alive in a student's work. */
export async function printsOfStarter(starters: readonly SourceText[]): Promise<Print[]> {
  const given = await parseSimplified(starters);
  const functions = functionsIn(given);
  return [new Set<Syntax>(), deadCode(given, functions)].map((dead) => printWithout(given, dead, functions));
}

function printWithout(files: readonly Parsed[], dead: ReadonlySet<Syntax>, givenFunctions: ReadonlySet<string>): Print {
  const tokens = tokensOf(files, dead, helpersOf(files, dead, givenFunctions));
  return printOf(
    tokens,
    files.map(({ file }) => file),
  );
}

function functionsIn(files: readonly Parsed[]): Set<string> {
  return new Set(files.flatMap((file) => [...namedFunctions(file).values()]));
}

async function parseSimplified(sources: readonly SourceText[]): Promise<Parsed[]> {
  return (await parseAll(sources)).map((file) => {
    const { simplify } = file.grammar.similarity;
    if (simplify === undefined) return file;
    const simplified = (node: Syntax): Syntax => ({
      ...simplify({ ...node, children: node.children.map(simplified) }),
      field: node.field,
    });
    return { ...file, root: simplified(file.root) };
  });
}
