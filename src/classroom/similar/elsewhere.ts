import { basename, extname } from 'node:path';
import { grammarOf, LANGUAGES, languageOf } from '../../languages/index.js';
import { GradeError } from '../../shared/errors.js';
import { readTextFile, statOf } from '../../shared/files.js';
import { groupBy } from '../../shared/lists.js';
import { isBinary, MOST_PARSED_BYTES } from '../../source/parser.js';
import type { Author } from '../../source/similar/compare.js';
import type { SourceText } from '../../source/syntax.js';
import { ARCHIVE_NAME, readEntryText } from '../intake/archives.js';
import { openDownload } from '../intake/download.js';
import { readAuthors, sourcesIn } from './authors.js';

export interface Elsewhere {
  /** What to call it. */
  label: string;
  /** A paste has no ending of its own, and is read in the class's language. */
  ending: string;
  skip: readonly string[];
  onNotice?: (notice: string) => void;
}

/** What `--against` names: one solution, as a file, a paste or a folder; or else a class. */
export async function readElsewhere(path: string, { label, ending, skip, onNotice }: Elsewhere): Promise<Author[]> {
  if (statOf(path)?.isFile() && !ARCHIVE_NAME.test(path))
    return [{ name: `elsewhere/${label}`, sources: [readPaste(path, ending)] }];
  const { entries, close } = await openDownload(path, skip);
  try {
    const hasCode = entries.some((entry) => languageOf(entry.path) || ARCHIVE_NAME.test(entry.path));
    const pastes = entries.filter((entry) => /\.txt$/i.test(entry.path) && entry.size <= MOST_PARSED_BYTES);
    const authors: Author[] = [];
    for (const paste of hasCode ? [] : pastes)
      authors.push({
        name: paste.path,
        sources: [{ file: basename(paste.path) + ending, text: await readEntryText(paste) }],
      });
    const notices: string[] = [];
    if (authors.length === 0)
      authors.push(...(await readAuthors(path, entries, { onNotice: (one) => notices.push(one) })));
    if (hasCode && isOneSolution(authors)) return [{ name: `elsewhere/${label}`, sources: await sourcesIn(entries) }];
    for (const notice of notices) onNotice?.(notice);
    return authors.map((author) => ({ ...author, name: `${label}/${author.name}` }));
  } finally {
    close();
  }
}

export function readPaste(path: string, ending: string): SourceText {
  const { text } = readTextFile(path, MOST_PARSED_BYTES);
  if (isBinary(text) || text.startsWith('%PDF'))
    throw new GradeError(`${path} is not text. Paste its code into a .txt file, and give that.`);
  return { file: basename(path) + (languageOf(path) ? '' : ending), text };
}

export function usualEnding(students: readonly Author[]): string {
  const endings = students.flatMap(({ sources }) => sources.map(({ file }) => extname(file).toLowerCase()));
  const [[ending] = LANGUAGES[0]?.endings ?? ['']] = [...groupBy(endings, (one) => one)].sort(
    ([, left], [, right]) => right.length - left.length,
  );
  return ending;
}

/** In a class, each starts a program of their own. In one solution, one file does, or the files use each other. */
function isOneSolution(authors: readonly Author[]): boolean {
  const written = authors.filter(({ sources }) => sources.length > 0);
  const starting = written.filter(({ sources }) =>
    sources.some(({ file, text }) => grammarOf(file)?.similarity.programStart?.test(text)),
  ).length;
  const imported = new Set(
    written.flatMap(({ sources }) =>
      sources.flatMap(({ file, text }) => text.match(grammarOf(file)?.similarity.importedFiles ?? /(?!)/) ?? []),
    ),
  );
  if (written.length < 2) return false;
  return starting <= written.length / 2 && (starting === 1 || written.some(({ name }) => imported.has(name)));
}
