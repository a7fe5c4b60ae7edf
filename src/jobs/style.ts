import { join } from 'node:path';
import { listFiles } from '../build/submission.js';
import { languageOf } from '../languages/index.js';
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
  if (stats?.isDirectory()) {
    const sources = readSources(path, listFiles(path)).map(({ file, text }) => ({ file: join(path, file), text }));
    if (sources.length === 0) throw new GradeError(`${path} holds no C, Java or Python source. Check the folder.`);
    return sources;
  }
  if (stats !== undefined && languageOf(path) === undefined)
    throw new GradeError(`${path} is not C, Java or Python source. Name a .c, .h, .java or .py file.`);
  if ((stats?.size ?? 0) > MOST_PARSED_BYTES)
    throw new GradeError(`${path} is larger than the limit of ${MOST_PARSED_BYTES / 1000} KB. Split it.`);
  return [{ file: path, text: readTextFile(path, MOST_PARSED_BYTES).text }];
}
