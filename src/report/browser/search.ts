import { deburr } from 'es-toolkit';

/** What a row can be found by. */
export interface Searchable {
  /** Any part of these is found. */
  name: string;
  /** Only the start of these is, or "late" would find "populate". */
  words: readonly string[];
  /** The name and each other text as a whole. */
  wholes: readonly string[];
}

export function searchable(name: string, ...others: string[]): Searchable {
  const texts = [name, ...others].map(wordsIn);
  const own = wordsIn(name);
  return { name: `${own.join(' ')} ${own.join('')}`, words: texts.flat(), wholes: texts.map(inAnyOrder) };
}

/** Those that have every word, in any order. What someone has exactly is not looked for in parts: T1 is not T10, nor "Team 13" a mark of 13. */
export function found<One extends Searchable>(all: readonly One[], typed: string): One[] {
  const asked = wordsIn(typed);
  const whole = inAnyOrder(asked);
  const exact = asked.length > 1 ? all.filter(({ wholes }) => wholes.includes(whole)) : [];
  const tests = asked.map((wanted) => {
    const isWhole = /\d$/.test(wanted) && all.some(({ words }) => words.includes(wanted));
    return ({ name, words }: Searchable): boolean =>
      isWhole ? words.includes(wanted) : name.includes(wanted) || words.some((word) => word.startsWith(wanted));
  });
  return exact.length > 0 ? exact : all.filter((one) => tests.every((test) => test(one)));
}

function inAnyOrder(words: readonly string[]): string {
  return words.toSorted().join(' ');
}

/** In lower case, and without accents or apostrophes, so that "obrien, soren" finds "Søren O’Brien". */
function wordsIn(text: string): string[] {
  const plain = deburr(
    text
      .replace(/['`\u00b4\u2018\u2019\u02bc]/g, '')
      .normalize('NFKD')
      .replace(/\p{M}/gu, ''),
  );
  return plain.toLowerCase().match(/(?:[\p{L}\p{N}]|(?<=\d)\.(?=\d))+/gu) ?? [];
}
