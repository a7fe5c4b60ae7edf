import { sum } from '../../shared/text.js';
import type { ProgramInput, ProgramScenario } from '../../suite/scenario.js';

/** A shorter input is easy to read as it is, and a teacher's own is sure to keep the handout's promises. */
const LONG = { lines: 8, words: 20 };
const MOST_PROPOSALS = 48;

const origins = new WeakMap<ProgramScenario, ProgramScenario>();

/** The case that a scenario was cut down from, or else itself. */
export function originOf(scenario: ProgramScenario): ProgramScenario {
  return origins.get(scenario) ?? scenario;
}

export function sizeOf([{ stdin, files }]: ProgramScenario): number {
  return sum([stdin, ...Object.values(files)].map(({ length }) => length));
}

/** A long input with some of its lines, or some words of a line, left out. */
export function smallerInputs(scenario: ProgramScenario): ProgramScenario[] {
  const [run] = scenario;
  const [whole] = originOf(scenario);
  const changed = (change: Partial<ProgramInput>): ProgramScenario => {
    const smaller: ProgramScenario = [{ ...run, ...change, stored: undefined }];
    origins.set(smaller, originOf(scenario));
    return smaller;
  };
  const cut = (text: string, original = ''): string[] =>
    linesOf(original).length > LONG.lines || wordsOf(original).length > LONG.words ? cuts(text, original) : [];
  return [
    ...cut(run.stdin, whole.stdin).map((stdin) => changed({ stdin })),
    ...Object.entries(run.files).flatMap(([name, text]) =>
      cut(text, whole.files[name]).map((left) => changed({ files: { ...run.files, [name]: left } })),
    ),
  ];
}

/** An input that starts with a count of its lines or its words keeps that count true, and one that ends in a sentinel keeps it. */
function cuts(text: string, original: string): string[] {
  const count = Number(wordsOf(original)[0]);
  const lines = linesOf(text);
  const recounted = (head: string, left: readonly string[]): string =>
    head.replace(/\d+/, String(left.length)) + left.join('');
  if (count === wordsOf(original).length - 1) {
    const [head = '', ...words] = wordsOf(text);
    return removals(words).map((left) => recounted(head, left).replace(/\s*$/, /\s*$/.exec(text)?.[0] ?? ''));
  }
  if (count > 1 && count === linesOf(original).length - 1)
    return removals(lines.slice(1)).map((left) => recounted(lines[0] ?? '', left));
  const withEnds = (pieces: readonly string[]): string[] =>
    removals(pieces.slice(0, -1), 0).map((left) => left.join('') + pieces.at(-1));
  // The lines of a table must all keep their fields.
  return withEnds(linesOf(original).length === 1 ? wordsOf(text) : lines);
}

/** Halves first, and single pieces last. */
function removals(pieces: readonly string[], least = 1): string[][] {
  const found: string[][] = [];
  for (let size = Math.ceil(pieces.length / 2); size >= 1 && found.length < MOST_PROPOSALS; size = Math.floor(size / 2))
    for (let at = 0; at < pieces.length && found.length < MOST_PROPOSALS; at += size)
      found.push(pieces.toSpliced(at, size));
  return found.filter(({ length }) => length >= least);
}

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function wordsOf(text: string): string[] {
  return text.match(/[^ \t\r\n]+[ \t\r\n]*/g) ?? [];
}
