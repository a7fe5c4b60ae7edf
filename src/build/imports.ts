// Which other files a source file brings in. A word in a comment or a string brings in none.

import { readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { inSameLanguage, isHeader, languageOf, sourceLanguageOf } from '../languages/index.js';
import { isClutter, statOf } from '../shared/files.js';
import { stemOf } from '../shared/recipe.js';
import { wordsIn } from '../shared/source-text.js';
import { type Relation, reachable } from './reachable.js';
import { isElf } from './submission.js';

const SCRIPT_IMPORT = /^.*\b(import|require|require_relative|include|source|use|mod)\b.*$/gm;

/** The files among `files` that these bring in, at any remove, and themselves. Paths are relative to `folder`. */
export function withImported(folder: string, starts: readonly string[], files: readonly string[]): string[] {
  return reachable(folder, starts, files, importsOf);
}

/** A file, and those beside it that it could need. Its other neighbours may be other students' work. */
export function withNeighbours(path: string, hidden: readonly string[], alsoNeeded: readonly string[] = []): string[] {
  const [folder, name] = [dirname(path), basename(path)];
  if (extname(name) === '' || isElf(path)) return [name];
  const neighbours = readdirSync(folder).filter(
    (other) =>
      !isClutter(other) && statOf(join(folder, other))?.isFile() && !hidden.includes(realpathSync(join(folder, other))),
  );
  const starts = neighbours.filter((other) => isOwnHeader(other, name) || alsoNeeded.includes(other));
  return reachable(folder, [name, ...starts], neighbours, needsOf);
}

/** A header with the same name as a source file. A second download adds (1) to both. */
export function isOwnHeader(header: string, source: string): boolean {
  return isHeader(header) && stemOf(header).toLowerCase() === stemOf(source).toLowerCase();
}

const importsOf: Relation = (file, text) => (languageOf(file)?.files?.imports ?? namedByImportLines)(file, text);

const namedByImportLines: Relation = (file, text) => {
  const names = wordsIn(text.match(SCRIPT_IMPORT)?.join('\n') ?? '', /[^\w-]+/);
  return (other) => inSameLanguage(file, other) && names.has(stemOf(other));
};

const needsOf: Relation = (file, text) => {
  const isImported = importsOf(file, text);
  const linked = languageOf(file)?.files?.linksWith?.(text);
  return (other) =>
    isImported(other) ||
    (sourceLanguageOf(other)?.compiler !== undefined && linked?.has(stemOf(other).toLowerCase()) === true);
};
