import type {
  BuildEvidence,
  GitEvidence,
  ProjectEvidence,
  Sign,
  SignId,
  TestsEvidence,
  WindowEvidence,
} from '../shapes/project-evidence.js';
import { count } from '../shared/text.js';

const HIGH_COVERAGE = 80;
const LOW_COVERAGE = 50;
const SPREAD = { commits: 10, days: 5 };
/** Shares of the messages that are vague. */
const CLEAR_AT_MOST = 0.2;
const VAGUE_AT_LEAST = 0.5;
const SHORTEST_CLEAR = 3;
/** A fast-forward leaves no merge commit. Two may be only main and master. */
const MANY_BRANCHES = 3;

type Seen = readonly [id: SignId, isSeen: boolean, message: string];

/** Nothing is held against a student where this machine could not check it. */
export function signsIn({ build, tests, window, git }: Omit<ProjectEvidence, 'signs'>): Sign[] {
  const all = [build && ofBuild(build), tests && ofTests(tests), window && ofWindow(window), git && ofGit(git)];
  return all.flatMap((seen = []) => seen.flatMap(([id, isSeen, message]) => (isSeen ? [{ id, message }] : [])));
}

function ofBuild({ ok, isUnchecked, paths }: BuildEvidence): Seen[] {
  return [
    ['builds', ok, 'it builds'],
    ['does-not-build', !ok && !isUnchecked, 'it does not build'],
    ['hard-coded-path', paths.length > 0, 'it has a hard-coded path'],
  ];
}

function ofTests({ passed, failed, notRun, coverage, isUnchecked }: TestsEvidence): Seen[] {
  const percent = coverage?.percent ?? Number.NaN;
  return [
    ['no-tests', passed + failed + notRun === 0 && !isUnchecked, 'no test of its own runs'],
    ['tests-pass', passed > 0 && failed === 0, `${count(passed, 'test')} passed`],
    ['tests-fail', failed > 0 && !isUnchecked, `${count(failed, 'test')} failed`],
    ['high-coverage', percent >= HIGH_COVERAGE, `its tests run ${percent}% of the lines`],
    ['low-coverage', percent < LOW_COVERAGE && !isUnchecked, `its tests run ${percent}% of the lines`],
  ];
}

function ofWindow({ picture, isUnchecked }: WindowEvidence): Seen[] {
  return [
    ['window', picture !== undefined, 'its window opens'],
    ['no-window', picture === undefined && !isUnchecked, 'no window opens'],
  ];
}

function ofGit({ commits, days, merges, branches, authors, messages, isUnchecked }: GitEvidence): Seen[] {
  if (commits === 0) return [['no-history', !isUnchecked, 'it has no git history']];
  const isSpread = commits >= SPREAD.commits && days.length >= SPREAD.days;
  const whose = authors.length > 1 ? ` (${authors.length} authors: see whose they are)` : '';
  const spread = `${count(commits, 'commit')} on ${count(days.length, 'day')}${whose}`;
  const written = messages.map(({ message }) => message.toLowerCase()).filter((text) => !text.startsWith('merge '));
  const vague = written.filter(
    (text, index) =>
      text.trim().split(/\s+/).length < SHORTEST_CLEAR ||
      text === 'add files via upload' ||
      written.indexOf(text) < index,
  );
  const share = vague.length / written.length;
  const wording = `${vague.length} of ${count(written.length, 'message')} are very short or repeated`;
  return [
    ['spread-commits', isSpread, spread],
    ['few-commits', !isSpread && !isUnchecked, spread],
    [
      'clear-messages',
      share <= CLEAR_AT_MOST && written.length >= SPREAD.commits,
      `${written.length - vague.length} of ${count(written.length, 'message')} are neither very short nor repeated${whose}`,
    ],
    ['vague-messages', share >= VAGUE_AT_LEAST && !isUnchecked, wording],
    [
      'branches',
      merges > 0 || branches.length >= MANY_BRANCHES,
      `${count(merges, 'merge commit')}, and ${branches.length} ${branches.length === 1 ? 'branch' : 'branches'}`,
    ],
  ];
}
