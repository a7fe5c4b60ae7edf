import { createHash } from 'node:crypto';
import { sum } from 'es-toolkit';
import { MIB } from '../../shared/files.js';
import { memoised } from '../../shared/memo.js';
import { isText } from '../../shared/text.js';
import type { ProgramInput, ProgramScenario } from '../../suite/scenario.js';

/** A shorter input is easy to read as it is, and a teacher's own is sure to keep the handout's promises. */
const LONG = { lines: 8, words: 20 };
const MOST_PROPOSALS = 48;

const origins = new WeakMap<ProgramScenario, ProgramScenario>();

/** The case that a scenario was cut down from, or else itself. */
export function originOf(scenario: ProgramScenario): ProgramScenario {
  return origins.get(scenario) ?? scenario;
}

export function sizeOf([{ stdin, files, call }]: ProgramScenario): number {
  return sum([stdin, call?.text ?? '', ...Object.values(files)].map(({ length }) => length));
}

const keyOfInput = memoised(({ args, stdin, files, call, matches, forgiven }: ProgramInput): string => {
  const key = JSON.stringify([args, stdin, files, call?.text, matches, forgiven]);
  return key.length > MIB ? createHash('sha256').update(key).digest('hex') : key;
});

export function keyOf([input]: ProgramScenario): string {
  return keyOfInput(input);
}

/** Generated inputs that are of the same kind as this one. They take its name, by which a report can run it again. */
export function likeInputs(
  [{ caseName, call, part, cpuSeconds }]: ProgramScenario,
  generated: readonly ProgramScenario[],
): ProgramScenario[] {
  return generated.flatMap(([input]): ProgramScenario[] =>
    input.call?.name === call?.name ? [[{ ...input, caseName, part, cpuSeconds }]] : [],
  );
}

/** A long input with some of its lines, or some words of a line, left out. */
export function smallerInputs(scenario: ProgramScenario): ProgramScenario[] {
  const [run] = scenario;
  const [whole] = originOf(scenario);
  if (whole.matches !== undefined || sizeOf(scenario) > MIB) return [];
  const changed = (change: Partial<ProgramInput>): ProgramScenario => {
    const smaller: ProgramScenario = [{ ...run, ...change, stored: { stderr: run.stored.stderr && '' } }];
    origins.set(smaller, originOf(scenario));
    return smaller;
  };
  const cut = (text: string, original = ''): string[] =>
    isText(original) && (linesOf(original).length > LONG.lines || wordsOf(original).length > LONG.words)
      ? cuts(text, original)
      : [];
  return [
    ...cut(run.stdin, whole.stdin).map((stdin) => changed({ stdin })),
    ...Object.entries(run.files).flatMap(([name, text]) =>
      cut(text, whole.files[name]).map((left) => changed({ files: { ...run.files, [name]: left } })),
    ),
  ];
}

/**
 * Only a list of like items can lose some and stay valid. Its first and last pieces stay, as they may be a header and an end
 * mark, and a count of the items is kept true.
 */
function cuts(text: string, original: string): string[] {
  const countsWords = Number(wordsOf(original)[0]) === wordsOf(original).length - 1;
  const split = countsWords || linesOf(original).length === 1 ? wordsOf : linesOf;
  const [[head = '', ...rest], [firstHead = '', ...items]] = [split(text), split(original)];
  const shapes = new Set(items.slice(0, -1).map(shapeOf));
  if (shapes.size > 1) return [];
  const numbers: readonly string[] = firstHead.match(/\d+/g) ?? [];
  const countAt = numbers.indexOf(String(items.length));
  if (countAt < 0) {
    // A number in a header may say how many items there are in a way that we cannot follow.
    const mayCount =
      numbers.length > 0 && (!shapes.has(shapeOf(firstHead)) || numbers.includes(String(items.length - 1)));
    return mayCount ? [] : removals(rest.slice(0, -1), 0).map((left) => head + left.join('') + rest.at(-1));
  }
  if (numbers.lastIndexOf(String(items.length)) !== countAt || !shapes.has(shapeOf(items.at(-1) ?? ''))) return [];
  return removals(rest).map((left) => {
    let seen = 0;
    const recounted = head.replace(/\d+/g, (number) => (seen++ === countAt ? String(left.length) : number));
    return (recounted + left.join('')).trimEnd() + text.slice(text.trimEnd().length);
  });
}

/** `bob,12` and `al smith,7` are alike, and `3 4` is not like `3 4 5`. */
function shapeOf(piece: string): string {
  return piece
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/-?\d+(\.\d+)?/g, '0')
    .replace(/[A-Za-z\x80-\xff][A-Za-z\x80-\xff '.!-]*/g, 'a');
}

/** Halves first, and single pieces last. */
function removals(pieces: readonly string[], least = 1): string[][] {
  const found: string[][] = [];
  for (let size = Math.ceil(pieces.length / 2); size >= 1 && found.length < MOST_PROPOSALS; size = Math.floor(size / 2))
    for (let at = 0; at < pieces.length && found.length < MOST_PROPOSALS; at += size)
      found.push(pieces.toSpliced(at, size));
  return found.filter(({ length }) => length >= least);
}

export function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function wordsOf(text: string): string[] {
  return text.match(/[^ \t\r\n]+[ \t\r\n]*/g) ?? [];
}
