import { realpathSync } from 'node:fs';
import { GradeError } from './errors.js';
import { encodingOf, MIB, type TextFile, writeAtomically } from './files.js';

/** Replaces a stretch of a file's text. Each end must touch a printing ASCII character, a line end or the end of the file. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** These are the same, one for one, in a file's bytes and in its text, whatever the encoding. */
const LANDMARK = /\r*\n|\r|[!-~]/g;

/** Whether new text that is not ASCII can go into the file. */
export function takesAnyText({ bytes }: TextFile): boolean {
  return encodingOf(bytes) !== 'windows-1252';
}

/** Changes only the bytes that the edits cover, so that a file keeps its encoding, its line ends and even its stray bytes. */
export function editFile(
  path: string,
  { bytes, text }: TextFile,
  edits: readonly Edit[],
  maxBytes = Number.POSITIVE_INFINITY,
): void {
  const encoding = encodingOf(bytes);
  const isWide = bytes.length % 2 === 0 && encoding.startsWith('utf-16');
  const ordered = (some: Buffer): Buffer => (isWide && encoding === 'utf-16be' ? Buffer.from(some).swap16() : some);
  const units = ordered(bytes).toString(isWide ? 'utf16le' : 'latin1');
  const lineEnd = units.includes('\r\n') ? '\r\n' : '\n';
  const [ours = [], theirs = []] = [text, units].map((whole) => [...whole.matchAll(LANDMARK)]);
  let passed = 0;
  const inUnits = (offset: number): number => {
    while ((ours[passed]?.index ?? text.length) < offset) passed++;
    const last = theirs[passed - 1];
    const followsOne = last !== undefined && ours[passed - 1]?.index === offset - 1;
    return followsOne ? last.index + last[0].length : (theirs[passed]?.index ?? units.length);
  };
  let edited = '';
  let copied = 0;
  for (const edit of edits.toSorted((left, right) => left.start - right.start)) {
    const added = edit.text.replaceAll('\n', lineEnd);
    edited += units.slice(copied, inUnits(edit.start)) + (isWide ? added : Buffer.from(added).toString('latin1'));
    copied = inUnits(edit.end);
  }
  const whole = Buffer.from(edited + units.slice(copied), isWide ? 'utf16le' : 'latin1');
  if (whole.length > maxBytes)
    throw new GradeError(`${path} would pass the limit of ${maxBytes / MIB} MB, so it is left as it was. Split it.`);
  writeAtomically(realpathSync(path), ordered(whole));
}
