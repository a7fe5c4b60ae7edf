/** What a row can be found by. */
export interface Searchable {
  /** Any part of these is found. */
  name: string;
  /** Only the start of these is, or "late" would find "populate". */
  words: readonly string[];
}

export function searchable(name: string, ...others: string[]): Searchable {
  return { name: wordsIn(name).join(' '), words: [name, ...others].flatMap(wordsIn) };
}

/** Those that have every word, in any order. A number that someone has is not looked for in longer ones: T1 is not T10. */
export function found<One extends Searchable>(all: readonly One[], typed: string): One[] {
  const tests = wordsIn(typed).map((wanted) => {
    const isWhole = /\d$/.test(wanted) && all.some(({ words }) => words.includes(wanted));
    return ({ name, words }: Searchable): boolean =>
      isWhole ? words.includes(wanted) : name.includes(wanted) || words.some((word) => word.startsWith(wanted));
  });
  return all.filter((one) => tests.every((test) => test(one)));
}

/** In lower case, and without accents or apostrophes, so that "obrien, jose" finds "José O’Brien". */
function wordsIn(text: string): string[] {
  const plain = text
    .replace(/['`\u00b4\u2018\u2019\u02bc]/g, '')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase();
  return plain.match(/(?:[\p{L}\p{N}]|(?<=\d)\.(?=\d))+/gu) ?? [];
}
