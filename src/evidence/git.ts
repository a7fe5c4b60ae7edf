// Git reads only the objects and the names of a history. A student's settings and hooks, which can name programs, never reach it.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { makeOpenFolder, stage } from '../build/submission.js';
import { GIT, requiredTool } from '../project/installed.js';
import { withSpace } from '../project/space.js';
import { filesBelow, foldersOf, type Submitted } from '../project/submitted.js';
import type { Host } from '../run/host.js';
import type { GitEvidence } from '../shapes/project-evidence.js';
import { MIB, statOf } from '../shared/files.js';
import { groupBy } from '../shared/lists.js';
import { byCodePoint, count, oneLine } from '../shared/text.js';

const LIMITS = { memoryBytes: 512 * MIB, fileBytes: MIB, processes: 8, cpuMs: 10000, wallMs: 20000 };
const MOST_COMMITS = 20000;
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

export async function readHistory(work: Submitted, host: Host): Promise<GitEvidence> {
  const repository = findRepository(work);
  if (repository === undefined)
    return {
      ...NO_HISTORY,
      summary: 'No .git folder was handed in. A zip that is downloaded from GitHub or GitLab has none.',
    };
  const tool = await requiredTool('git', GIT);
  return withSpace(host, async (space) => {
    const names = readdirSync(repository, { recursive: true, encoding: 'utf8' });
    stage(
      repository,
      names.filter((name) => statOf(join(repository, name))?.isFile()),
      space.path('git'),
    );
    for (const folder of ['git/refs', 'git/objects']) makeOpenFolder(space.path(folder));
    const git = (...args: string[]): ReturnType<typeof space.run> =>
      space.run({
        tool,
        args: ['--git-dir', space.inside('git'), '--no-replace-objects', ...args],
        env: { GIT_CONFIG_NOSYSTEM: '1' },
        limits: LIMITS,
      });
    const tips = ['--ignore-missing', '--branches', '--remotes', '--tags', 'HEAD', '--'];
    const log = await git('log', `-${MOST_COMMITS}`, '-z', '--date=short', '--format=%ad%n%P%n%an%n%s', ...tips);
    const refs = await git('for-each-ref', '--format=%(refname)', 'refs/heads', 'refs/remotes');
    const isWhole = log.ending.kind === 'exit' && log.ending.code === 0;
    return toEvidence(
      log.stdout,
      refs.stdout,
      isWhole ? undefined : log.stderr.trim().split('\n').at(-1) || 'it is too large',
    );
  });
}

/** The one that holds the most of the work. */
function findRepository(work: Submitted): string | undefined {
  return foldersOf(work.files)
    .filter((folder) => statOf(join(work.folder, folder, '.git/HEAD'))?.isFile())
    .sort((left, right) => filesBelow(work, right).length - filesBelow(work, left).length)
    .map((folder) => join(work.folder, folder, '.git'))[0];
}

function toEvidence(log: string, refs: string, trouble: string | undefined): GitEvidence {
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
  const authors = [...groupBy(commits, ({ author }) => author)]
    .map(([name, own]) => ({ name, commits: own.length }))
    .sort((left, right) => right.commits - left.commits);
  const merges = commits.filter(({ isMerge, message }) => isMerge && !PULL.test(message)).length;
  const pulls = commits.filter(({ isMerge }) => isMerge).length - merges;
  const when =
    days.length === 1 ? days[0]?.date : `${count(days.length, 'day')}, from ${days[0]?.date} to ${days.at(-1)?.date}`;
  const found =
    commits.length === 0
      ? 'Its .git folder holds no commit that can be read.'
      : `${count(commits.length, 'commit')} on ${when}. It has ${branches.length} ${branches.length === 1 ? 'branch' : 'branches'} and ${count(merges, 'merge commit')}${pulls > 0 ? `, beside ${pulls} that git pull made` : ''}.`;
  return {
    summary: trouble === undefined ? found : `${found} Git could not read all of it: ${shown(trouble)}`,
    isUnchecked: trouble === undefined ? undefined : true,
    commits: commits.length,
    merges,
    branches: branches.slice(0, MOST_LISTED),
    authors: authors.slice(0, MOST_LISTED),
    days,
    messages: commits.slice(0, MOST_LISTED).map(({ date, message }) => ({ date, message })),
  };
}
