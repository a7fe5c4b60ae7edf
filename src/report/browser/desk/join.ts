import { diff3Merge } from 'node-diff3';

/** A text with the changes of both who began from `base`. Where they changed the same words, theirs come first. */
export function joined(base: string, theirs: string, mine: string): string {
  const regions = diff3Merge(wordsOf(theirs), wordsOf(base), wordsOf(mine), { excludeFalseConflicts: true });
  return regions
    .map(({ ok, conflict }) => {
      if (conflict === undefined) return ok?.join('');
      const [first, second] = [conflict.a.join(''), conflict.b.join('')];
      return first === '' || /^\s|^$/.test(second) ? first + second : `${first}\n${second}`;
    })
    .join('');
}

/** Each word or sign, with the space before it. */
function wordsOf(text: string): string[] {
  return text.match(/\s*(?:[\p{L}\p{M}\p{N}]+|\S)/gu) ?? [];
}
