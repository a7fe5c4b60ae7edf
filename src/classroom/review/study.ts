import { basename, dirname } from 'node:path';
import { uniq } from 'es-toolkit';
import type { DeskStudent } from '../../shapes/review.js';
import { compareRanks } from '../../shared/lists.js';
import { byCodePoint, someOf } from '../../shared/text.js';
import { parseAll } from '../../source/parse.js';
import { canParse, isBinary, parserNotices } from '../../source/parser.js';
import { readSources } from '../../source/read.js';
import { starterLines } from '../../source/starter.js';
import { remarksOnParsed } from '../../source/style/style.js';
import type { Policy } from '../marks/policy.js';
import type { Work } from '../work.js';
import { listingOf } from './listing.js';

const MOST_REMARKS = 1000;
const MOST_CREDITED = 20;
const AUTHOR_TAG = /(?<=@author:? {1,4})\p{Lu}\p{L}+(?: \p{Lu}\p{L}+){1,4}/gu;

/** The part of a student's page that takes time, and changes only with the work and the assignment. */
export type StudiedWork = Pick<DeskStudent, 'files' | 'firstFile' | 'first' | 'credited' | 'remarks' | 'notices'>;

export interface Study extends Pick<Policy, 'starters' | 'style'> {
  work: Work;
  /** Asks for this file's listing alone. */
  file?: string;
}

export async function study({ work, file, starters = [], style }: Study, isPlain: boolean): Promise<StudiedWork> {
  const sources = readSources(
    work.folder,
    work.files.filter((one) => file === undefined || one === file),
  ).filter(({ text }) => !isBinary(text));
  const parsed = isPlain || !(await canParse()) ? [] : await parseAll(sources, work.files);
  const unparsed = sources.filter((source) => !parsed.some((one) => one.file === source.file)).map((one) => one.file);
  const ownLines = new Map(
    sources.map((source) => [source.file, source.text.split('\n').length - starterLines(source, starters).size]),
  );
  const rank = (name: string): number[] => [
    -(ownLines.get(name) ?? 0),
    /^readme/i.test(basename(name)) ? 0 : 1,
    name.split('/').length,
  ];
  const files = [...work.files, ...Object.keys(work.leftOut)];
  const [firstFile = ''] = files.toSorted((left, right) => compareRanks(rank(left), rank(right)));
  const ofStyle = file === undefined ? await remarksOnParsed(parsed, starters, style) : [];
  const tooSlow = `No colours or style remarks, as it would take too long: ${someOf(unparsed)}.`;
  const tooMany = `Only the first ${MOST_REMARKS} of ${ofStyle.length} style remarks are shown.`;
  return {
    files: byFolder(files, new Set(sources.map((source) => dirname(source.file)))),
    firstFile,
    first: listingOf(work, file ?? firstFile, starters, parsed),
    credited: uniq(sources.flatMap(({ text }) => text.match(AUTHOR_TAG) ?? [])).slice(0, MOST_CREDITED),
    remarks: ofStyle.slice(0, MOST_REMARKS).map((remark) => ({ kind: 'style', ...remark })),
    notices: [
      ...(parserNotices().length > 0 || unparsed.length === 0 ? parserNotices() : [tooSlow]),
      ...(ofStyle.length > MOST_REMARKS ? [tooMany] : []),
    ],
  };
}

/** The top folder comes first, and then those that hold source. */
function byFolder(files: readonly string[], withSource: ReadonlySet<string>): string[] {
  const top = Math.min(...files.map((file) => file.split('/').length));
  const rank = (file: string): number => (file.split('/').length === top ? 0 : withSource.has(dirname(file)) ? 1 : 2);
  return files.toSorted(
    (left, right) => rank(left) - rank(right) || byCodePoint(dirname(left), dirname(right)) || byCodePoint(left, right),
  );
}
