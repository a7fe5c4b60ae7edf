// The dot files that only evidence reads: a git history, and what an editor says of the project. No review rests on them.
import { isHistoryFile } from '../../evidence/repository.js';
import { LANGUAGES } from '../../languages/index.js';
import { isSystemClutter } from '../../shared/files.js';

const GIT_FOLDER = '.git';
const SETTINGS: readonly string[] = LANGUAGES.flatMap(({ evidence }) => evidence?.settingsFiles ?? []);
const FIRST_NAMES = [GIT_FOLDER, ...SETTINGS.map((path) => path.split('/')[0])];

/** `.git` is itself a file where the history lies elsewhere. */
export function isEvidenceFile(path: string): boolean {
  const [first, ...below] = fromFirstDotName(path);
  if (below.some(isSystemClutter)) return false;
  return first === GIT_FOLDER
    ? below.length === 0 || isHistoryFile(below.join('/'))
    : SETTINGS.includes([first, ...below].join('/'));
}

/** Whether a path is, or lies in, a place where such a file can be. */
export function isAmongEvidenceFiles(path: string): boolean {
  return FIRST_NAMES.includes(fromFirstDotName(path)[0] ?? '');
}

function fromFirstDotName(path: string): string[] {
  const names = path.split('/');
  const at = names.findIndex(isSystemClutter);
  return at < 0 ? [] : names.slice(at);
}
