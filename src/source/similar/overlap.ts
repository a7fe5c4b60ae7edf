/** A phrase and the submission that holds it share one number, so that a plain sort makes the index. */
const SLOTS = 2 ** 20;

/** Which submissions hold each phrase. */
export class PhraseIndex {
  readonly size: number;
  readonly #entries: Float64Array;

  constructor(submissions: readonly Uint32Array[]) {
    this.size = submissions.length;
    this.#entries = new Float64Array(submissions.reduce((total, { length }) => total + length, 0));
    let filled = 0;
    for (const [holder, phrases] of submissions.entries())
      for (const phrase of phrases) this.#entries[filled++] = phrase * SLOTS + holder;
    this.#entries.sort();
  }

  /** `holders` rises, and is good only during the call. */
  forEachPhrase(visit: (phrase: number, holders: Uint32Array) => void): void {
    const entries = this.#entries;
    const holders = new Uint32Array(this.size);
    for (let at = 0; at < entries.length; ) {
      const phrase = Math.floor((entries[at] ?? 0) / SLOTS);
      let count = 0;
      for (; at < entries.length && (entries[at] ?? 0) < (phrase + 1) * SLOTS; at++)
        if (at === 0 || entries[at] !== entries[at - 1]) holders[count++] = (entries[at] ?? 0) - phrase * SLOTS;
      visit(phrase, holders.subarray(0, count));
    }
  }
}

/** From 0 to 1, for `first < second`. */
export type Likeness = (first: number, second: number) => number;

/**
 * The weight that two share, against the weight that the two have. Weights are whole numbers, so that no sum depends on
 * the order of the submissions. Only pairs with one of the first `classSize` in them are worked out.
 */
export function likenessIn(
  index: PhraseIndex,
  classSize: number,
  weightOf: (phrase: number, holders: Uint32Array) => number,
): Likeness {
  const { size } = index;
  const rowOf = (first: number): number => first * size - ((first + 1) * (first + 2)) / 2;
  const shared = new Uint32Array(rowOf(classSize) + classSize + 1);
  const totals = new Float64Array(size);
  const addToPairs = (some: Uint32Array, weight: number): void => {
    for (let at = 0; at < some.length && (some[at] ?? 0) < classSize; at++) {
      const row = rowOf(some[at] ?? 0);
      for (let later = at + 1; later < some.length; later++) {
        const cell = row + (some[later] ?? 0);
        shared[cell] = (shared[cell] ?? 0) + weight;
      }
    }
  };
  // For a phrase that most hold, it is quicker to give it to every pair, and count those who lack it.
  let ofMost = 0;
  const lacking = new Float64Array(size);
  index.forEachPhrase((phrase, holders) => {
    const weight = weightOf(phrase, holders);
    if (weight === 0) return;
    for (const holder of holders) totals[holder] = (totals[holder] ?? 0) + weight;
    if (holders.length <= size / 2) return addToPairs(holders, weight);
    const others = othersThan(holders, size);
    ofMost += weight;
    for (const other of others) lacking[other] = (lacking[other] ?? 0) + weight;
    addToPairs(others, weight);
  });
  return (first, second) => {
    const both = (shared[rowOf(first) + second] ?? 0) + ofMost - (lacking[first] ?? 0) - (lacking[second] ?? 0);
    // Short programs are alike by chance. A little more weight ranks them below long ones that are as alike.
    return both / (Math.sqrt((totals[first] ?? 0) * (totals[second] ?? 0)) + 5);
  };
}

function othersThan(holders: Uint32Array, size: number): Uint32Array {
  const others = new Uint32Array(size - holders.length);
  for (let one = 0, held = 0; one < size; one++) {
    if (holders[held] === one) held++;
    else others[one - held] = one;
  }
  return others;
}
