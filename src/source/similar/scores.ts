import { sum } from 'es-toolkit';
import { type Likeness, likenessIn, PhraseIndex } from './overlap.js';
import type { Print } from './print.js';

/** What the rarest phrase weighs. */
const UNIT = 100;
/** In a shorter exercise, one edit breaks most of the long phrases, so brief ones are compared. In tokens. */
const SHORT = 130;
/** Between these, two go from being two voices to being one. Brief phrases are more often alike by chance. */
const ONE_VOICE = { long: [0.4, 0.7], short: [0.7, 0.9] } as const;
/** This many of each submission's phrases are enough to find its near copies. */
const SAMPLED = 200;

export interface Scores {
  /** The starter's phrases, which alone count for nothing. */
  given: Set<number>;
  /** How many tokens each submission has beyond the starter, and how many the usual student has. */
  sizes: number[];
  usualSize: number;
  isShort: boolean;
  /** How much each student counts towards what is usual. */
  voices: Float64Array;
  /** The phrases that many of the class hold. */
  widespread: Set<number>;
  of: Likeness;
}

/** The first `classSize` prints are the class. Only they set the weights, so the others can lower no score. */
export function scoreAll(prints: readonly Print[], classSize: number, starters: readonly Print[]): Scores {
  const given = new Set([
    0,
    ...starters.flatMap(({ loose, strict, brief, types }) => [...loose, ...strict, ...brief, ...types]),
  ]);
  const sizes = prints.map(({ strict, brief }) =>
    brief.reduce((total, phrase, at) => total + Number(!given.has(strict[at] || phrase)), 0),
  );
  const begun = sizes
    .slice(0, classSize)
    .filter((size) => size > 0)
    .sort((low, high) => low - high);
  const usualSize = begun[begun.length >> 1] ?? 0;
  const isShort = usualSize < SHORT;
  const phrases = prints.map(({ loose, strict, brief, types }) => joined(isShort ? [brief, types] : [loose, strict]));

  const stride = Math.ceil(usualSize / SAMPLED) || 1;
  const sampled = phrases.slice(0, classSize).map((all) => all.filter((phrase) => phrase % stride === 0));
  const plainly = likenessIn(new PhraseIndex(sampled), classSize, (phrase) => (given.has(phrase) ? 0 : UNIT));
  const voices = voicesOf(plainly, classSize, isShort ? ONE_VOICE.short : ONE_VOICE.long);
  const allVoices = sum([...voices]);
  const rarity = (held: number): number => Math.log(1 + allVoices / Math.max(held, 2 * UNIT));
  const rarest = rarity(0) || 1;
  const widespread = new Set<number>();
  const many = manyOf(classSize);
  const of = likenessIn(new PhraseIndex(phrases), classSize, (phrase, holders) => {
    if (given.has(phrase)) return 0;
    if ((holders[many - 1] ?? classSize) < classSize) widespread.add(phrase);
    if (holders.length <= 2) return UNIT;
    const held = holders.reduce((total, holder) => total + (voices[holder] ?? 0), 0);
    return Math.round((UNIT * rarity(held)) / rarest);
  });
  return { given, sizes, usualSize, isShort, voices, widespread, of };
}

export function manyOf(classSize: number): number {
  return Math.max(4, Math.ceil(classSize / 5));
}

/** A phrase is common when many wrote it by themselves. So a ring shares one voice, of `UNIT`, however large it is. */
function voicesOf(likeness: Likeness, classSize: number, [apart, one]: readonly [number, number]): Float64Array {
  const copies = new Float64Array(classSize).fill(UNIT);
  for (let first = 0; first < classSize; first++)
    for (let second = first + 1; second < classSize; second++) {
      const share = (likeness(first, second) - apart) / (one - apart);
      if (share <= 0) continue;
      for (const either of [first, second])
        copies[either] = (copies[either] ?? 0) + Math.round(UNIT * Math.min(1, share));
    }
  // In 1024ths, which add up exactly in any order.
  return copies.map((amount) => Math.round((1024 * UNIT * UNIT) / amount) / 1024);
}

function joined(lists: readonly Uint32Array[]): Uint32Array {
  const all = new Uint32Array(sum(lists.map(({ length }) => length)));
  let at = 0;
  for (const list of lists) {
    all.set(list, at);
    at += list.length;
  }
  return all;
}
