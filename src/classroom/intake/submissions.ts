import { basename, extname } from 'node:path';
import { endingOf, sourceLanguageOf } from '../../languages/index.js';
import { groupBy } from '../../shared/lists.js';
import { ARCHIVE_NAME, type ArchiveEntry } from './archives.js';
import { readBlackboardNames } from './blackboard.js';
import { readBrightspaceName } from './brightspace.js';
import { type Claim, type Submission, toSubmissions } from './claims.js';
import { GRADESCOPE_METADATA, readGradescopeNames } from './gradescope-export.js';
import { type LmsName, readCanvasName, readMoodleName } from './uploads.js';

export interface Layout {
  /** The endings of source files, in lower case. */
  endings: readonly string[];
  /** Whether a roster or the gradebook knows a name or an id. */
  isStudent(name: string): boolean;
  /** In a course: whether a name is that of a lab, and so of a piece of one student's work. */
  isLab?(name: string): boolean;
  /** Hears of each file among the students that is nobody's work. */
  onIgnored(name: string): void;
}

/** What build tools put at the top of one project. A folder that holds one of these is not a class. */
const PART_OF_PROJECT = /^(src|main|include|pom\.xml|build\.gradle(\.kts)?|pyproject\.toml|CMakeLists\.txt)$/i;

export interface DownloadItem {
  name: string;
  entry?: ArchiveEntry;
  /** For a folder: what it holds, relative to it. */
  inside: ArchiveEntry[];
}

interface Reading extends Layout {
  /** For the systems whose names cannot be mistaken. */
  lmsNameOf(name: string): LmsName | undefined;
}

export async function findSubmissions(entries: readonly ArchiveEntry[], layout: Layout): Promise<Submission[]> {
  const ofGradescope = await readGradescopeNames(entries);
  const known = new Map([...ofGradescope, ...(await readBlackboardNames(entries))]);
  const reading: Reading = {
    ...layout,
    lmsNameOf: (name) => known.get(name) ?? readMoodleName(name) ?? readBrightspaceName(name),
    onIgnored: (name) => (name === GRADESCOPE_METADATA && ofGradescope.length > 0 ? undefined : layout.onIgnored(name)),
  };
  const claims = studentItems(itemsOf(entries), reading).flatMap((item) => claimOf(item, reading) ?? []);
  return toSubmissions(claims, layout.endings);
}

export function itemsOf(entries: readonly ArchiveEntry[]): DownloadItem[] {
  // A dot file that evidence would read is nobody's work where it lies beside the students.
  const named = entries.filter(({ path }) => path !== '' && !/^[/.]/.test(path));
  return [...groupBy(named, ({ path }) => path.split('/')[0] ?? '')].map(([name, own]) => ({
    name,
    entry: own.find(({ path, kind }) => path === name && kind !== 'folder'),
    inside: own
      .filter(({ path }) => path !== name)
      .map((entry) => ({ ...entry, path: entry.path.slice(name.length + 1) })),
  }));
}

/** Looks inside a folder that only wraps the class, or that holds students known by the roster or by their file names. */
function studentItems(items: readonly DownloadItem[], layout: Reading): DownloadItem[] {
  const isKnown = ({ name }: DownloadItem): boolean =>
    layout.lmsNameOf(name) !== undefined || layout.isStudent(stem(name));
  const isFromCanvas = (children: readonly DownloadItem[]): boolean =>
    children.filter(({ name, entry }) => entry && readCanvasName(name, layout.isStudent)).length > children.length / 2;
  const holdsKnown = (item: DownloadItem): boolean => {
    const children = isKnown(item) ? [] : itemsOf(item.inside);
    return isFromCanvas(children) || children.some((child) => isKnown(child) || holdsKnown(child));
  };
  const holdsWork = (item: DownloadItem): boolean =>
    item.entry ? claimOf(item, layout) !== undefined : itemsOf(item.inside).some(holdsWork);
  const wraps = (item: DownloadItem): boolean => {
    const children = itemsOf(item.inside).filter((child) => claimOf(child, layout));
    const [only, second] = children;
    const isOwnWork = ({ name }: DownloadItem): boolean => PART_OF_PROJECT.test(name) || layout.isLab?.(name) === true;
    if (isKnown(item) || itemsOf(item.inside).some(isOwnWork)) return false;
    // Loose work makes it one student's folder, unless several others have work of their own beside it.
    const packed = children.filter(({ name, entry }) => entry === undefined || ARCHIVE_NAME.test(name));
    if (packed.length < children.length) return packed.filter(holdsWork).length > 1;
    return second !== undefined || (only !== undefined && wraps(only));
  };
  const claimed = items.filter((item) => claimOf(item, layout));
  for (const item of items) if (!claimOf(item, layout)) layout.onIgnored(item.name);
  return claimed.flatMap((item) =>
    holdsKnown(item) || (claimed.length === 1 && wraps(item)) ? studentItems(itemsOf(item.inside), layout) : [item],
  );
}

function claimOf({ name, entry, inside }: DownloadItem, layout: Reading): Claim | undefined {
  const as = (path: string): ArchiveEntry[] => (entry === undefined ? inside : [{ ...entry, path }]);
  const named = layout.lmsNameOf(name) ?? (entry && readCanvasName(name, layout.isStudent));
  if (named !== undefined) return { ...named, origin: name, entries: named.file === undefined ? [] : as(named.file) };
  if (entry === undefined) return { student: name, origin: name, entries: inside };
  const isWork =
    ARCHIVE_NAME.test(name) ||
    [...layout.endings, '.exe', '.out'].includes(endingOf(name)) ||
    (extname(name) === '' && !/^(readme|makefile|licen[cs]e)$/i.test(name));
  return isWork || layout.isStudent(stem(name)) ? { student: stem(name), origin: name, entries: as(name) } : undefined;
}

function stem(name: string): string {
  if (ARCHIVE_NAME.test(name)) return name.replace(ARCHIVE_NAME, '');
  return sourceLanguageOf(name) || /\.(exe|out)$/i.test(name) ? basename(name, extname(name)) : name;
}
