// Reading the teacher's files. What is read holds one character for each byte.
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { GradeError } from '../../shared/errors.js';
import { decodeText, isClutter, MIB, statOf } from '../../shared/files.js';
import { byCodePoint, bytesOf } from '../../shared/text.js';
import { LeftOut } from './left-out.js';

const MOST_FILES = 20000;

export function readBytes(path: string): string {
  if ((statOf(path)?.size ?? 0) > MIB)
    throw new LeftOut(`${path} is larger than the limit of 1 MB for one input or output.`);
  return readFileSync(path, 'latin1');
}

/** Text is read as an editor saved it, and anything else stays as it is. */
export function readData(path: string): string {
  const bytes = Buffer.from(readBytes(path), 'latin1');
  const isUtf16 = /^(fffe|feff)/.test(bytes.toString('hex', 0, 2));
  const isBinary = !isUtf16 && bytes.some((byte) => byte < 7 || (byte > 13 && byte < 26));
  return isBinary ? bytes.toString('latin1') : bytesOf(decodeText(bytes));
}

/** As relative paths. Links are followed, as groups of tests often share files by them. */
export function filesBelow(folder: string, isSkipped: (name: string) => boolean = isClutter): string[] {
  const found: string[] = [];
  const walk = (below: string, above: readonly string[]): void => {
    const real = realpathSync(join(folder, below));
    if (above.includes(real)) return;
    for (const name of readdirSync(real).filter((one) => !isSkipped(one))) {
      const stats = statOf(join(real, name));
      if (stats?.isDirectory()) walk(join(below, name), [...above, real]);
      if (stats?.isFile()) found.push(join(below, name));
      if (found.length > MOST_FILES)
        throw new GradeError(`${folder} holds more than ${MOST_FILES} files. Put the tests in a folder of their own.`);
    }
  };
  walk('', []);
  return found.sort(byCodePoint);
}
