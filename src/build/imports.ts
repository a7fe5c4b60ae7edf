// Which other files a source file brings in. A word in a comment or a string brings in none.
import { readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { isClutter, statOf } from '../shared/files.js';
import { endingOf } from '../shared/recipe.js';
import { withoutCommentsAndLiterals } from './java-names.js';
import { isElf, isHeader, isOwnHeader, readSourceText } from './submission.js';

const PYTHON_COMMENTS_AND_STRINGS = /#.*|("""|''')(?:\\[\s\S]|[^\\])*?\1|(["'])(?:\\[\s\S]|[^\\\n])*?\2/g;
const PYTHON_IMPORT =
  /(?:^|[;:])[ \t]*(?:from[ \t]+[\p{L}\p{N}_.]+[ \t]*)?\bimport\b(?:[ \t]*\([^)]*\)|(?:\\\n|[^\n;])*)/gmu;
const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)/gm;
const SCRIPT_IMPORT = /^.*\b(import|require|require_relative|include|source|use)\b.*$/gm;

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

/** The modules, and the names from them, in the import statements of Python source. */
export function pythonImports(text: string): Set<string> {
  const statements = text.replace(PYTHON_COMMENTS_AND_STRINGS, '""').match(PYTHON_IMPORT) ?? [];
  return wordsIn(statements.join('\n').replace(/\bas\s+\S+?\b/g, ''));
}

/** As the source writes them. */
export function includedFiles(text: string): string[] {
  const withoutBlockComments = text.replace(/\/\/.*|"[^"\n]*"|(\/\*[\s\S]*?\*\/)/g, (found, block) =>
    block ? ' ' : found,
  );
  return [...withoutBlockComments.matchAll(INCLUDE)].map(([, name = '']) => name);
}

type Relation = (file: string, text: string) => (other: string) => boolean;

function reachable(folder: string, starts: readonly string[], files: readonly string[], relation: Relation): string[] {
  const found = new Set(starts);
  for (const file of found)
    for (const other of files.filter(relation(file, readSourceText(join(folder, file))))) found.add(other);
  return [...found];
}

const importsOf: Relation = (file, text) => {
  if (isC(file)) {
    const included = includedFiles(text).map((name) => basename(name).toLowerCase());
    return (other) => included.includes(basename(other).toLowerCase());
  }
  const ending = endingOf(file);
  const names = namesUsedIn(ending, text);
  return (other) => endingOf(other) === ending && names.has(ending === '.py' ? moduleOf(other) : stemOf(other));
};

/** In C, the linker also needs the source that goes with a header, or with a function of that name. */
const needsOf: Relation = (file, text) => {
  const isImported = importsOf(file, text);
  if (!isC(file)) return isImported;
  const names = wordsIn([withoutCommentsAndLiterals(text), ...includedFiles(text)].join(' ').toLowerCase(), /[^\w-]+/);
  return (other) => isImported(other) || (isC(other) && !isHeader(other) && names.has(stemOf(other).toLowerCase()));
};

function namesUsedIn(ending: string, text: string): Set<string> {
  if (ending === '.py') return pythonImports(text);
  if (ending === '.java') return wordsIn(withoutCommentsAndLiterals(text));
  return wordsIn(text.match(SCRIPT_IMPORT)?.join('\n') ?? '', /[^\w-]+/);
}

function wordsIn(text: string, separator = /[^\p{L}\p{N}_$]+/u): Set<string> {
  return new Set(text.split(separator));
}

function isC(file: string): boolean {
  return isHeader(file) || ['.c', '.cpp'].includes(endingOf(file));
}

function moduleOf(file: string): string {
  return basename(file) === '__init__.py' ? basename(dirname(file)) : stemOf(file);
}

function stemOf(file: string): string {
  return basename(file, extname(file));
}
