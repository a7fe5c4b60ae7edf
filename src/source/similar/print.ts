import type { SourceToken, Tokens } from './tokens.js';

/** How many tokens make a phrase. A loose one has only their kinds; the others also their values, and which names recur. */
export const PHRASE = { loose: 6, strict: 8, brief: 3 } as const;

/** A submission, as the hash of the phrase that starts at each token. 0 stands where a function ends too soon for one. */
export interface Print {
  /** Those that could be parsed. */
  files: string[];
  loose: Uint32Array;
  strict: Uint32Array;
  brief: Uint32Array;
  /** Each token's line, counted through the files one after another, and the function that it was written in. */
  lines: Uint32Array;
  homes: Int32Array;
  /** The hashes of the types that it declares. */
  types: Uint32Array;
}

export function printOf({ runs, types }: Tokens, files: string[]): Print {
  const length = runs.reduce((total, tokens) => total + tokens.length, 0);
  const print = {
    files,
    loose: new Uint32Array(length),
    strict: new Uint32Array(length),
    brief: new Uint32Array(length),
    lines: new Uint32Array(length),
    homes: new Int32Array(length),
    types: new Uint32Array([...types].map(hashOf)),
  };
  let at = 0;
  for (const tokens of runs) {
    const kinds = tokens.map(({ kind }) => hashOf(kind));
    const values = tokens.map(({ value }, index) => (value === undefined ? (kinds[index] ?? 0) : hashOf(value)));
    const recurrences = recurrencesIn(tokens);
    hashPhrases(kinds, [], PHRASE.loose, print.loose.subarray(at));
    hashPhrases(values, recurrences, PHRASE.strict, print.strict.subarray(at));
    hashPhrases(values, recurrences, PHRASE.brief, print.brief.subarray(at));
    for (const { line, home } of tokens) {
      print.lines[at] = line;
      print.homes[at++] = home;
    }
  }
  return print;
}

/** For each token, how long ago its name was last used, or 0. */
function recurrencesIn(tokens: readonly SourceToken[]): number[] {
  const lastUse = new Map<string, number>();
  return tokens.map(({ name }, at) => {
    if (name === undefined) return 0;
    const since = at - (lastUse.get(name) ?? at);
    lastUse.set(name, at);
    return since;
  });
}

function hashPhrases(
  tokens: readonly number[],
  recurrences: readonly number[],
  length: number,
  into: Uint32Array,
): void {
  for (let start = 0; start + length <= tokens.length; start++) {
    let hash = length;
    for (let step = 0; step < length; step++) {
      const since = recurrences.length > 0 ? (recurrences[start + step] ?? 0) : 0;
      hash = mix(hash, (tokens[start + step] ?? 0) + (since <= step ? since : 0));
    }
    into[start] = hash;
  }
}

function hashOf(text: string): number {
  let hash = 3;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}
