// Control characters, direction overrides and the code points that XML forbids.
const UNSAFE = /[\p{Cc}\p{Cs}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu;

/** Text with everything that a terminal or parser could obey written as an escape. Line feeds stay. */
export function visible(text: string): string {
  return text.replace(UNSAFE, (character) => {
    if (character === '\n') return character;
    const code = character.charCodeAt(0);
    return code <= 0xff ? `\\x${hex(code, 2)}` : `\\u${hex(code, 4)}`;
  });
}

export function oneLine(text: string): string {
  return visible(text).replaceAll('\n', '\\n');
}

/** A program's output, held as one character for each byte, as safe text. Bytes that are not UTF-8 become escapes. */
export function showBytes(bytes: string, most: number): string {
  const text = bytes.slice(0, most).replace(/[\xc2-\xf4][\x80-\xbf]{1,3}|[\x80-\xff]/g, (sequence) => {
    const decoded = Buffer.from(sequence, 'latin1').toString();
    if (!decoded.includes('\ufffd')) return decoded;
    return [...sequence].map((byte) => `\\x${hex(byte.charCodeAt(0), 2)}`).join('');
  });
  return visible(text.replaceAll('\t', '  ').replaceAll('\r\n', '\n')) + (bytes.length > most ? '...' : '');
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** A list for a sentence, cut short if it is long. */
export function someOf(items: readonly string[], most = 20): string {
  const separator = items.some((item) => item.includes(',')) ? '; ' : ', ';
  return items.slice(0, most).join(separator) + (items.length > most ? ` and ${items.length - most} more` : '');
}

export function shellQuote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** Marks are kept to two decimal places. */
export function roundMark(mark: number): number {
  return Math.round(mark * 100 + 1e-7) / 100;
}

/** Puts lab2 before lab10, and 3.9 before 3.11. */
export function byNumbers(left: string, right: string): number {
  return left.localeCompare(right, 'en', { numeric: true });
}

/** An order that is the same in every locale. */
export function byCodePoint(left: string, right: string): number {
  return left < right ? -1 : left > right ? 1 : 0;
}

function hex(code: number, width: number): string {
  return code.toString(16).padStart(width, '0');
}

/** Text as a program prints it, with one character for each byte. */
export function bytesOf(text: string): string {
  return Buffer.from(text).toString('latin1');
}

export function textOf(bytes: string): string {
  return Buffer.from(bytes, 'latin1').toString();
}

/** As opposed to binary data. */
export function isText(bytes: string): boolean {
  return !bytes.includes('\0') && bytesOf(textOf(bytes)) === bytes;
}

/** How reports name a case. `--case` takes it too. */
export function caseLabel(part: string, name: string): string {
  return `Part ${part}, ${name}`;
}
