import { basename } from 'node:path';
import { RENAMED_MAIN } from '../../shared/recipe.js';
import { includedFiles, withoutCommentsAndLiterals, wordsIn } from '../../shared/source-text.js';
import type { FileRules } from '../language.js';

const MAIN = /(?<!static\s+)(\b(?:int|void)\s+|^)main(?=\s*\()/gm;

export const files: FileRules = {
  headers: ['.h', '.inc'],
  imports(_, text) {
    const included = includedFiles(text).map((name) => basename(name).toLowerCase());
    return (other) => included.includes(basename(other).toLowerCase());
  },
  // The source that goes with a header, or with a function of that name.
  linksWith: (text) =>
    wordsIn([withoutCommentsAndLiterals(text), ...includedFiles(text)].join(' ').toLowerCase(), /[^\w-]+/),
  // A student's own main must not clash with the driver's, or with another of their own.
  stagedAs: ({ text }, { driver }) =>
    Buffer.from(driver === undefined ? text : text.replace(MAIN, `__attribute__((weak)) $1${RENAMED_MAIN}`)),
};
