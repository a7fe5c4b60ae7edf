/** A text with some pieces left out. */
export interface Excerpt {
  text: string;
  /** Where a place in it stands in the whole text. */
  wholeAt(at: number): number;
}

export type Range = readonly [start: number, end: number];

/** The ranges are in order, and do not overlap. */
export function without(whole: string, ranges: readonly Range[]): Excerpt {
  const kept = ranges.map(([start], index) => whole.slice(ranges[index - 1]?.[1] ?? 0, start));
  return {
    text: kept.join('') + whole.slice(ranges.at(-1)?.[1] ?? 0),
    wholeAt: (at) => ranges.reduce((place, [start, end]) => (start <= place ? place + end - start : place), at),
  };
}
