import type { Random } from './game.js';

const LAG = 31;
const TAP = 3;
const WARM_UP = 310;
const MODULUS = 2147483647;
/** Seed 0 acts as 1. Most cases use it. */
const UNSEEDED = warmedUp(1);

/** The stream of glibc's `rand` after `srand(seed)`. It is set up at the first draw, as many runs draw nothing. */
export function glibcRandom(seed: number): Random {
  let words: Uint32Array | undefined;
  let drawn = WARM_UP;
  return () => {
    words ??= seed === 0 ? UNSEEDED.slice() : warmedUp(seed);
    return draw(words, drawn++);
  };
}

/** glibc's `atoi` on a 64-bit system: `strtol`, which saturates, cut to 32 bits. */
export function atoi(text: string): number {
  const digits = /^[ \t\n\v\f\r]*([+-]?\d+)/.exec(text)?.[1];
  if (digits === undefined) return 0;
  const value = BigInt(digits);
  if (BigInt.asIntN(64, value) !== value) return value > 0n ? -1 : 0;
  return Number(BigInt.asIntN(32, value));
}

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  const item = items[random() % items.length];
  if (item === undefined) throw new RangeError('There is nothing to pick from.');
  return item;
}

export function shuffled<Item>(random: Random, items: readonly Item[]): Item[] {
  const rest = [...items];
  return items.flatMap(() => rest.splice(random() % rest.length, 1));
}

function draw(words: Uint32Array, position: number): number {
  const tap = (position + TAP) % LAG;
  const sum = ((words[tap] ?? 0) + (words[position % LAG] ?? 0)) >>> 0;
  words[tap] = sum;
  return sum >>> 1;
}

function warmedUp(seed: number): Uint32Array {
  const words = new Uint32Array(LAG);
  let word = seed;
  for (let index = 0; index < LAG; index++) {
    words[index] = word;
    word = (((word * 16807) % MODULUS) + MODULUS) % MODULUS;
  }
  for (let position = 0; position < WARM_UP; position++) draw(words, position);
  return words;
}
