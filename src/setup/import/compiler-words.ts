import { basename, extname } from 'node:path';
import { endingOf, isHeader, languageOf } from '../../languages/index.js';
import { plainRecipes } from '../../suite/recipes.js';

/** What the words of a compiler's command line ask for. */
export interface Compilation {
  sources: string[];
  output?: string;
  /** Any of these could change a verdict. */
  unknown: string[];
}

/** As other tools' tests call them. */
const COMPILERS = ['cc', 'gcc', 'clang', 'dcc', 'c++', 'g++', 'clang++', 'javac'];
/** What builds with these also builds here, and does the same. */
const HARMLESS_FLAGS = [
  /^-(g\d?|O[0-3gs]?|lm|w|W(?!error)[\w-]+|pedantic)$/,
  /^-std=(c|gnu)(89|90|99|11|17|18|\+\+(98|03|11|14|17|20))$/,
];

export function readCompilation(words: readonly string[]): Compilation {
  const compilation: Compilation = { sources: [], unknown: [] };
  for (const [index, word] of words.entries()) {
    if (words[index - 1] === '-o') compilation.output = basename(word);
    else if (!word.startsWith('-') && (isCompiled(word) || isHeader(word)))
      compilation.sources.push(withoutDotSlash(word));
    else if (word !== '-o' && !isCompiler(word) && !HARMLESS_FLAGS.some((flag) => flag.test(word)))
      compilation.unknown.push(word);
  }
  return compilation;
}

export function isCompiler(word: string): boolean {
  return COMPILERS.includes(word);
}

/** What is run is not the source itself. */
export function isCompiled(file: string): boolean {
  const recipe = plainRecipes().find(({ source }) => endingOf(source) === endingOf(file));
  return recipe?.run.every((word) => !word.includes('{entry}')) ?? false;
}

/** In a language that grade builds. */
export function isSource(file: string): boolean {
  return languageOf(file) !== undefined;
}

export function stemOf(file: string): string {
  return basename(file, extname(file));
}

export function withoutDotSlash(path: string): string {
  return path.replace(/^(\.\/)+/, '');
}
