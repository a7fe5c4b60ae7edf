import { uniq } from 'es-toolkit';
import type { Location, Result, Warning } from '../shapes/result.js';
import { shellQuote } from '../shared/text.js';

export const WHERE_TO_LOOK = 'Where to look';

export function placeOf({ file, line, function: name }: Location): string {
  return `${file}:${line}${name ? ` in ${name}` : ''}`;
}

export function codeAt(sources: Result['sources'], { file, line }: Warning): string | undefined {
  return sources?.find((source) => source.file === file)?.lines[line - 1]?.trim();
}

/** The warnings that no finding shows already. */
export function otherWarnings({ warnings = [], findings }: Result): Warning[] {
  const shown = new Set(findings.flatMap((finding) => finding.warnings ?? []).map((one) => JSON.stringify(one)));
  return warnings.filter((one) => !shown.has(JSON.stringify(one)));
}

/** The command that lists every remark on style. */
export function styleCommand({ style = [] }: Result): string {
  const files = uniq(style.map(({ file }) => (file.startsWith('-') ? `./${file}` : file)));
  return ['grade', 'style', ...files.map(shellQuote)].join(' ');
}

/** For a finding with no line. */
export function aboutFunctions(functions: readonly string[]): string {
  return `grade cannot tell which line is wrong. The example runs your ${functions.join(' and ')}, so start there.`;
}
