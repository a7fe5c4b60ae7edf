/** The first number that differs decides. */
export function compareRanks(left: readonly number[], right: readonly number[]): number {
  return left.map((value, index) => value - (right[index] ?? 0)).find((gap) => gap !== 0) ?? 0;
}

/** Each item with the one at the same place in the other list, as far as both go. */
export function pairs<Left, Right>(left: readonly Left[], right: readonly Right[]): [Left, Right][] {
  return left.slice(0, right.length).map((item, index) => [item, right[index] as Right]);
}

/** `Map.groupBy`, which Node 20 lacks. es-toolkit's gives an object, which would reorder keys such as student numbers. */
export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group === undefined) groups.set(key, [item]);
    else group.push(item);
  }
  return groups;
}

/** At most this many, taken evenly from first to last. */
export function spread<Item>(items: readonly Item[], most: number): Item[] {
  const share = most / items.length;
  return items.filter((_, at) => Math.floor((at + 1) * share + 1e-9) > Math.floor(at * share + 1e-9));
}
