import { basename, extname } from 'node:path';
import { COMMENTS_AND_LITERALS, withoutCommentsAndLiterals } from '../../shared/source-text.js';

const TYPE = /\b(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)/u;

/** The name that Java needs a file to have, whatever a browser or an LMS has renamed it to. */
export function javaFileName(file: string, text: string): string {
  const types = topLevelTypes(text);
  const stem = basename(file, extname(file));
  const chosen = types.find(({ isPublic }) => isPublic) ?? types.find(({ hasMain }) => hasMain);
  return `${chosen?.name ?? stem}.java`;
}

/** Comments and strings stay as they are, and no line moves. */
export function withNameChanged(text: string, name: string, newName: string): string {
  const pattern = new RegExp(`${COMMENTS_AND_LITERALS.source}|[\\w$\\u0080-\\uffff]+`, 'g');
  return text.replace(pattern, (found) => (found === name ? newName : found));
}

export function stringLiteralsIn(text: string): { value: string; line: number }[] {
  return [...text.matchAll(COMMENTS_AND_LITERALS)]
    .filter(([found]) => found.startsWith('"'))
    .map(({ 0: found, index }) => ({
      value: found.slice(1, -1).replaceAll('\\\\', '\\'),
      line: text.slice(0, index).split('\n').length,
    }));
}

export function topLevelTypes(text: string): { name: string; isPublic: boolean; hasMain: boolean }[] {
  const types: ReturnType<typeof topLevelTypes> = [];
  let depth = 0;
  for (const piece of withoutCommentsAndLiterals(text).split(/([{}])/)) {
    depth += Number(piece === '{') - Number(piece === '}');
    const name = depth === 0 ? TYPE.exec(piece)?.[1] : undefined;
    if (name !== undefined) types.push({ name, isPublic: /\bpublic\b/.test(piece), hasMain: false });
    const last = types.at(-1);
    if (last !== undefined && depth === 1 && /\bvoid\s+main\s*\(/.test(piece)) last.hasMain = true;
  }
  return types;
}
