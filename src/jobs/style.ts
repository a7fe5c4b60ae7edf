import { join } from 'node:path';
import { listFiles } from '../build/submission.js';
import { grammarOf, languageOf, languagesWith } from '../languages/index.js';
import type { Remark } from '../shapes/result.js';
import { GradeError } from '../shared/errors.js';
import { readTextFile, statOf } from '../shared/files.js';
import { MOST_PARSED_BYTES } from '../source/parser.js';
import { readSources } from '../source/read.js';
import { remarksOn } from '../source/style/style.js';
import type { SourceText } from '../source/syntax.js';
import { type Assignment, loadAssignment } from '../suite/assignment.js';
import { startersOf } from '../suite/kit.js';

/** Remarks on the style of source files, or of all that lie in a folder. It runs nothing. */
export async function style(paths: readonly string[], assignment: Assignment = loadAssignment()): Promise<Remark[]> {
  return remarksOn(paths.flatMap(sourcesAt), startersOf(assignment), assignment.style);
}

export function sourcesAt(path: string): SourceText[] {
  const stats = statOf(path);
  const readable = languagesWith(({ grammar }) => grammar);
  if (stats?.isDirectory()) {
    const files = listFiles(path);
    const sources = readSources(path, files).filter(({ file }) => grammarOf(file, files));
    if (sources.length === 0) throw new GradeError(`${path} holds no ${readable} source. Check the folder.`);
    return sources.map(({ file, text }) => ({ file: join(path, file), text }));
  }
  if (stats !== undefined && grammarOf(path) === undefined) {
    const language = languageOf(path);
    const kind = language ? `${language.name}, and not` : 'not';
    throw new GradeError(`${path} is ${kind} ${readable} source. Name a file in one of those.`);
  }
  if ((stats?.size ?? 0) > MOST_PARSED_BYTES)
    throw new GradeError(`${path} is larger than the limit of ${MOST_PARSED_BYTES / 1000} KB. Split it.`);
  return [{ file: path, text: readTextFile(path, MOST_PARSED_BYTES).text }];
}
