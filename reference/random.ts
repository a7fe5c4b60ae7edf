import type { Random } from './game.js';

const LAG = 31;
const TAP = 3;
const WARM_UP = 310;
const MODULUS = 2147483647;

/** The stream of glibc's `rand` after `srand(seed)`. It is set up at the first draw, as many runs draw nothing. */
export function glibcRandom(seed: number): Random {
  let words: Uint32Array | undefined;
  let next = 0;
  const draw = (state: Uint32Array): number => {
    const tap = (next + TAP) % LAG;
    const sum = ((state[tap] ?? 0) + (state[next] ?? 0)) >>> 0;
    state[tap] = sum;
    next = (next + 1) % LAG;
    return sum >>> 1;
  };
  return () => {
    if (words === undefined) {
      words = seedWords(seed);
      for (let count = 0; count < WARM_UP; count++) draw(words);
    }
    return draw(words);
  };
}

/** C's `atoi` on a 64-bit system: `strtol`, which saturates, cut to 32 bits. */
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

function seedWords(seed: number): Uint32Array {
  const words = new Uint32Array(LAG);
  let word = seed === 0 ? 1 : seed;
  for (let index = 0; index < LAG; index++) {
    words[index] = word;
    word = (((word * 16807) % MODULUS) + MODULUS) % MODULUS;
  }
  return words;
}
