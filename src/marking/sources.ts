import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Target } from '../build/prepare.js';
import type { Program } from '../build/program.js';
import type { Finding, Remark, Result, Warning } from '../shapes/result.js';
import { decodeText } from '../shared/files.js';
import { oneLine } from '../shared/text.js';

const MOST_LINES = 5000;
const LONGEST_LINE = 300;
const MOST_REMARKS = 200;

interface PlacedWords {
  findings: readonly Finding[];
  warnings: readonly Warning[];
  remarks?: readonly Remark[];
}

export interface ShownCode {
  folder: string;
  files: readonly string[];
}

export function shownCodeOf({ source, names }: Program): ShownCode {
  return { folder: source?.folder ?? '', files: [...new Set(names?.values())] };
}

/** Gives each place the path that the user knows its file by, and adds the text of those files. */
export function withSources(
  { folder, files }: ShownCode,
  target: Target,
  { findings, warnings, remarks }: PlacedWords,
): Pick<Result, 'findings' | 'warnings' | 'style' | 'sources'> {
  // A student's feedback must not show where the teacher keeps things.
  const shownFolder = typeof target === 'string' ? folder : '';
  const placed = <Place extends { file: string }>(place: Place): Place => ({
    ...place,
    file: oneLine(join(shownFolder, place.file)),
  });
  const named = [...findings.flatMap(({ locations = [] }) => locations), ...warnings, ...(remarks ?? [])].map(
    ({ file }) => file,
  );
  const sources = files
    .filter((file) => named.includes(file))
    .map((file) => placed({ file, lines: linesOf(join(folder, file)) }));
  return {
    findings: findings.map((finding) => ({
      ...finding,
      locations: finding.locations?.map(placed),
      warnings: finding.warnings?.map(placed),
    })),
    warnings: warnings.map(placed),
    style: remarks?.length ? remarks.slice(0, MOST_REMARKS).map(placed) : undefined,
    sources: sources.length > 0 ? sources : undefined,
  };
}

export function linesOf(path: string): string[] {
  const lines = decodeText(readFileSync(path)).trimEnd().split('\n', MOST_LINES);
  return lines.map((line) => oneLine(line.replaceAll('\t', '    ').trimEnd().slice(0, LONGEST_LINE)));
}
