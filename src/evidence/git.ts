// Git is given a copy of the objects and the names of a history, with settings of ours.
import { readFileSync } from 'node:fs';
import { compact } from 'es-toolkit';
import { makeOpenFolder, stage } from '../build/submission.js';
import { GIT, requiredTool } from '../project/installed.js';
import { type Ended, type Space, withSpace } from '../project/space.js';
import type { Submitted } from '../project/submitted.js';
import type { Host } from '../run/host.js';
import type { GitEvidence } from '../shapes/project-evidence.js';
import { MIB } from '../shared/files.js';
import { describeHistory, MOST_COMMITS, NO_HISTORY } from './history.js';
import { findRepository, type Repository } from './repository.js';

const LIMITS = { memoryBytes: 512 * MIB, fileBytes: 256 * MIB, processes: 16, cpuMs: 10000, wallMs: 20000 };
const HASHES = ['sha1', 'sha256'];
const TIPS = ['--ignore-missing', '--branches', '--remotes', '--tags', 'HEAD', '--'];

const NONE = 'No .git folder was handed in. A zip that is downloaded from GitHub or GitLab has none.';
const ELSEWHERE =
  'Its history is elsewhere, and was not handed in: .git is only a link to another folder, as in a worktree or a submodule.';
const BORROWED = 'Some or all of its history is elsewhere: it is a clone that borrows from another folder.';
const SHALLOW = 'It is a shallow clone, so its earlier commits were not handed in.';
const REFTABLE =
  "Its branches are in the reftable format, which needs git 2.45 or later, and this machine's git could not read it.";

type Git = (args: readonly string[], writesTo?: string) => Promise<Ended>;

export async function readHistory(work: Submitted, host: Host): Promise<GitEvidence> {
  const repository = findRepository(work);
  if (repository === undefined) return { ...NO_HISTORY, summary: NONE };
  if (repository.kind === 'elsewhere') return { ...NO_HISTORY, summary: ELSEWHERE, isUnchecked: true };
  const tool = await requiredTool('git', GIT);
  return withSpace(host, (space) => {
    const git: Git = (args, writesTo) =>
      space.run({ tool, args, writesTo, env: { GIT_CONFIG_NOSYSTEM: '1' }, limits: LIMITS });
    return repository.kind === 'bundle' ? readBundle(space, git, repository.path) : readFolder(space, git, repository);
  });
}

async function readFolder(space: Space, git: Git, repository: Repository & { kind: 'folder' }): Promise<GitEvidence> {
  const { path, files, borrowsObjects } = repository;
  stage(path, files, space.path('git'));
  for (const folder of ['git/refs', 'git/objects']) makeOpenFolder(space.path(folder));
  if (!files.includes('HEAD')) space.write('git/HEAD', 'ref: refs/heads/main\n');
  const isReftable = files.includes('reftable/tables.list');
  // Only the student's settings say which hash it uses, so each is tried.
  const readings: GitOutput[] = [];
  for (const hash of HASHES) {
    const extensions = `objectformat = ${hash}\n${isReftable ? 'refstorage = reftable\n' : ''}`;
    space.write('git/config', `[core]\nrepositoryformatversion = 1\n[extensions]\n${extensions}`);
    readings.push(await read(space, git));
    if (readings.at(-1)?.log !== '') break;
  }
  const { log = '', refs = '', trouble } = readings.find((one) => one.log !== '') ?? readings[0] ?? {};
  const hasCommits = files.some((file) => /^(packed-refs|refs\/)/.test(file));
  const lacks = [
    files.includes('shallow') && SHALLOW,
    borrowsObjects && BORROWED,
    isReftable && trouble !== undefined ? REFTABLE : !borrowsObjects && trouble,
    log === '' && hasCommits && trouble === undefined && !borrowsObjects && 'It names commits that were not handed in.',
  ];
  return describeHistory(log, refs, compact(lacks));
}

async function readBundle(space: Space, git: Git, path: string): Promise<GitEvidence> {
  space.write('history.bundle', readFileSync(path));
  const cloned = await git(['clone', '--quiet', '--mirror', '--template=', space.inside('history.bundle'), '.'], 'git');
  const { log, refs, trouble } = await read(space, git);
  const lack = troubleOf(cloned) ?? trouble;
  return describeHistory(log, refs, compact([lack]));
}

interface GitOutput {
  log: string;
  refs: string;
  trouble?: string;
}

async function read(space: Space, git: Git): Promise<GitOutput> {
  const inCopy = ['--git-dir', space.inside('git'), '--no-replace-objects'];
  const log = await git([
    ...inCopy,
    'log',
    `-${MOST_COMMITS}`,
    '-z',
    '--date=short',
    '--format=%ad%n%P%n%an%n%s',
    ...TIPS,
  ]);
  const refs = await git([...inCopy, 'for-each-ref', '--format=%(refname)', 'refs/heads', 'refs/remotes']);
  return { log: log.stdout, refs: refs.stdout, trouble: troubleOf(log) };
}

function troubleOf({ ending, stderr }: Ended): string | undefined {
  if (ending.kind === 'exit' && ending.code === 0) return undefined;
  return `Git could not read all of it: ${stderr.trim().split('\n').at(-1)?.slice(0, 200) || 'it is too large'}`;
}
