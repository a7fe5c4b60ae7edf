import { readFileSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { languageOf } from '../../languages/index.js';
import { type Comment, type Listing, type Span, VIDEO } from '../../shapes/review.js';
import { decodeText } from '../../shared/files.js';
import { visible } from '../../shared/text.js';
import type { Parsed } from '../../source/grammar.js';
import { highlight } from '../../source/highlight.js';
import { isBinary, MOST_PARSED_BYTES } from '../../source/parser.js';
import { starterLines } from '../../source/starter.js';
import type { SourceText } from '../../source/syntax.js';
import { isEmptyFile, isPdf } from '../file-kinds.js';
import type { Work } from '../work.js';

/** Only formats that cannot hold a script are shown in the page. */
export const IMAGE_TYPES: Readonly<Record<string, string>> = {
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.gif': 'image/gif',
  '.webp': 'image/webp',
};
const NOT_TEXT = /\.(pdf|docx?|xlsx?|pptx?|od[tsp]|jar|class|o|exe|zip|t?gz|tar|rar|7z|mp3|wav|ogg|ttf|ico|bmp)$/i;
const RENDERED = /\.(md|markdown|html?)$/i;
const LONGEST_LINE = 2000;
const MOST_LINES = 20000;

/** Nothing for a name that is not one of the work's files. `parsed` holds those that can be coloured. */
export function listingOf(
  work: Work,
  file: string,
  starters: readonly SourceText[],
  parsed: readonly Parsed[],
): Listing | undefined {
  if (Object.hasOwn(work.leftOut, file)) return { kind: 'left out', bytes: work.leftOut[file] ?? 0 };
  if (!work.files.includes(file)) return undefined;
  const path = join(work.folder, file);
  const bytes = statSync(path).size;
  if (isEmptyFile(path)) return { kind: 'empty', bytes };
  if (/\.pdf$/i.test(file) && isPdf(path)) return { kind: 'pdf', bytes };
  if (VIDEO.test(file)) return { kind: 'video', bytes };
  if (extname(file).toLowerCase() in IMAGE_TYPES) return { kind: 'image', bytes };
  if (NOT_TEXT.test(file) || bytes > MOST_PARSED_BYTES) return { kind: 'download', bytes };
  const source = { file, text: textOf(work, file) };
  if (isBinary(source.text) || source.text.split('\n').length > MOST_LINES) return { kind: 'download', bytes };
  const lines = highlight(parsed.find((one) => one.file === file) ?? source).map(shownLine);
  const given = languageOf(file) ? starterLines(source, starters) : new Set<number>();
  // A lone brace among a student's own lines matches the starter's only by chance.
  const isLone = (line: number): boolean =>
    !given.has(line - 1) && !given.has(line + 1) && !lines[line - 1]?.some(([text]) => /\w/.test(text));
  return {
    kind: 'text',
    lines,
    starter: [...given].filter((line) => !isLone(line)),
    document: RENDERED.test(file) ? source.text : undefined,
  };
}

function shownLine(spans: readonly Span[]): Span[] {
  const whole = spans.map(([text]) => text).join('');
  const kept: readonly Span[] =
    whole.length <= LONGEST_LINE
      ? spans
      : [[whole.slice(0, LONGEST_LINE)], [` \u2026 and ${whole.length - LONGEST_LINE} more characters`, 'comment']];
  // A direction override could make code look like a comment.
  return kept.map(([text, ...kind]) => [text.split('\t').map(visible).join('\t'), ...kind]);
}

/** Moves each comment to the nearest line that holds its code, in work that has been replaced. */
export function followCode(comments: readonly Comment[], work: Work | undefined): Comment[] {
  return comments.map((comment) => {
    if (comment.line === 0 && comment.code === '') return comment;
    const lines = work?.files.includes(comment.file) ? textOf(work, comment.file).split('\n') : [];
    const [line = 0] = lines
      .flatMap((text, index) => (text.trim() === comment.code ? [index + 1] : []))
      .sort((left, right) => Math.abs(left - comment.line) - Math.abs(right - comment.line));
    return { ...comment, line };
  });
}

function textOf({ folder }: Work, file: string): string {
  return decodeText(readFileSync(join(folder, file)));
}
