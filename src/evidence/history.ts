import type { GitEvidence } from '../shapes/project-evidence.js';
import { groupBy } from '../shared/lists.js';
import { byCodePoint, count, oneLine } from '../shared/text.js';

export const MOST_COMMITS = 20000;
const MOST_LISTED = 300;
const LONGEST_TEXT = 200;
/** What `git pull` writes. It joins no piece of work to another. */
const PULL = /^Merge (branch '.*' of |remote-tracking branch )/;

export const NO_HISTORY: Omit<GitEvidence, 'summary'> = {
  commits: 0,
  merges: 0,
  branches: [],
  authors: [],
  days: [],
  messages: [],
};

/** From what git printed. `lacks` are sentences on why that may not be all. */
export function describeHistory(log: string, refs: string, lacks: readonly string[]): GitEvidence {
  const shown = (text: string): string => oneLine(text.slice(0, LONGEST_TEXT));
  const commits = log
    .split('\0')
    .filter((record) => record !== '')
    .map((record) => {
      const [date = '', parents = '', author = '', message = ''] = record.split('\n');
      return { date: shown(date), isMerge: parents.includes(' '), author: shown(author), message: shown(message) };
    });
  const names = refs.split('\n').map((ref) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, ''));
  const branches = [...new Set(names)].filter((name) => name !== '' && name !== 'HEAD').map(shown);
  const days = [...groupBy(commits, ({ date }) => date)]
    .map(([date, own]) => ({ date, commits: own.length }))
    .sort((left, right) => byCodePoint(left.date, right.date));
  const authors = [...groupBy(commits, ({ author }) => author.normalize().toLowerCase()).values()]
    .map((own) => ({ name: own[0]?.author ?? '', commits: own.length }))
    .sort((left, right) => right.commits - left.commits);
  const merges = commits.filter(({ isMerge, message }) => isMerge && !PULL.test(message)).length;
  const pulls = commits.filter(({ isMerge }) => isMerge).length - merges;
  const when =
    days.length === 1 ? days[0]?.date : `${count(days.length, 'day')}, from ${days[0]?.date} to ${days.at(-1)?.date}`;
  const found = `${count(commits.length, 'commit')} on ${when}. It has ${branches.length} ${branches.length === 1 ? 'branch' : 'branches'} and ${count(merges, 'merge commit')}${pulls > 0 ? `, beside ${pulls} that git pull made` : ''}.`;
  const said = [
    commits.length > 0 ? found : lacks.length === 0 && 'Its .git folder holds no commit.',
    commits.length === MOST_COMMITS && 'Only that many are read.',
    Math.max(branches.length, authors.length) > MOST_LISTED &&
      `At most ${MOST_LISTED} branches and authors are listed.`,
    ...lacks,
  ];
  return {
    summary: oneLine(said.filter((words) => words).join(' ')),
    isUnchecked: lacks.length > 0 || undefined,
    commits: commits.length,
    merges,
    branches: branches.slice(0, MOST_LISTED),
    authors: authors.slice(0, MOST_LISTED),
    days,
    messages: commits.slice(0, MOST_LISTED).map(({ date, message }) => ({ date, message })),
  };
}
