import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { PACKAGE_ROOT } from '../../shared/package.js';
import type { Parsed } from '../grammar.js';
import { parseAll } from '../parse.js';
import { FUNCTION, nameOfFunction } from '../shapes.js';
import { descendants, type SourceText, type Syntax } from '../syntax.js';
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
  const givenFunctions = functionsIn(await parseAll(starters));
  const prints: Print[] = [];
  for (const sources of submissions) {
    const files = await parseAll(sources);
    prints.push(printWithout(files, deadCode(files, givenFunctions), givenFunctions));
  }
  return prints;
}

/** What is dead in the starter may come alive in a student's work. */
export async function printsOfStarter(starters: readonly SourceText[]): Promise<Print[]> {
  const given = await parseAll(starters);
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
  const nodes = files.flatMap(({ root }) => descendants(root));
  return new Set(nodes.filter(({ type }) => FUNCTION.test(type)).map(nameOfFunction));
}
