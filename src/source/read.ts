import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { grammarOf, languageOf } from '../languages/index.js';
import { decodeText, statOf } from '../shared/files.js';
import { MOST_PARSED_BYTES } from './parser.js';
import type { SourceText } from './syntax.js';

/** Of one submission. More than this is a library that came with it. */
const MOST_BYTES = 2 * MOST_PARSED_BYTES;

/** In work in another language, the scripts of generated pages are not the student's. */
export function sourceFilesAmong(files: readonly string[]): string[] {
  const sources = files.filter((file) => languageOf(file));
  const others = sources.filter((file) => !grammarOf(file)?.isInWebPages);
  return others.length > 0 && files.some((file) => /\.html$/i.test(file)) ? others : sources;
}

/** Those of a folder's files that are source in a language of ours, the smallest first until the limit is reached. */
export function readSources(folder: string, files: readonly string[]): SourceText[] {
  const sizes = new Map(
    sourceFilesAmong(files).map((file) => [file, statOf(join(folder, file))?.size ?? Number.POSITIVE_INFINITY]),
  );
  let total = 0;
  for (const [file, size] of [...sizes].sort(([, left], [, right]) => left - right)) {
    total += size;
    if (size > MOST_PARSED_BYTES || total > MOST_BYTES) sizes.delete(file);
  }
  return [...sizes.keys()].map((file) => ({ file, text: decodeText(readFileSync(join(folder, file))) }));
}
