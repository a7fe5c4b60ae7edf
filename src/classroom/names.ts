import { createHash } from 'node:crypto';

/** Names match whatever their letter case, spacing or Unicode form. */
export function normalName(name: string): string {
  return name
    .normalize('NFKC')
    .replace(/[\u200b-\u200d\ufeff]/g, '')
    .replace(/[\u2018\u2019]/g, "'")
    .trim()
    .replace(/\s+/g, ' ')
    .toLowerCase();
}

/** A group's name as it survives in the name of a file. Moodle escapes it first, so `Red & Blue` is `Red amp; Blue`. */
export function groupKey(name: string): string {
  const unescaped = name.replace(/(amp|lt|gt|quot|#0?39);/g, '');
  return normalName(unescaped.replace(/[&<>"`|'\u2019:\\/]/g, '').replaceAll('_', ' '));
}

/** Without accents, spaces and punctuation, as in Canvas's file names. */
export function lettersOf(name: string): string {
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** Whether the name on a file could be this person's: in either order, or with more or fewer of its words. */
export function mayBeOneName(onFile: string, enrolled: string): boolean {
  const holdsAll = (whole: string, words: string): boolean =>
    words.split(/[\s,_-]+/).every((word) => lettersOf(whole).includes(lettersOf(word)));
  return holdsAll(onFile, enrolled) || holdsAll(enrolled, onFile);
}

/** A name that is safe in any file system and shell. A changed name gets a hash, so that two cannot meet. */
export function keyOf(name: string): string {
  const safe = name
    .normalize('NFC')
    .replace(/[^\p{L}\p{N}_.-]+/gu, '_')
    .replace(/^[.-]/, '_')
    .slice(0, 60);
  return safe === name ? safe : `${safe}-${createHash('sha256').update(name).digest('hex').slice(0, 8)}`;
}
