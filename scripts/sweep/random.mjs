import { createHash } from 'node:crypto';

/** A number from 0 up to 1 that depends only on the words, so that no draw depends on what was drawn before it. */
export function draw(...words) {
  return createHash('sha256').update(words.join('\0')).digest().readUInt32BE() / 2 ** 32;
}
