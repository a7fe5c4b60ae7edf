// Tells the teacher which visible tests students cannot see, and what to do about it.
import { join, relative } from 'node:path';
import { groupBy } from '../../shared/lists.js';
import { count, oneLine, someOf } from '../../shared/text.js';
import type { TestCase } from '../../suite/test-cases.js';
import { type ListedTests, liesIn } from './list.js';

const MOST_NAMED = 8;

/** Visible tests whose own file stays behind. */
export function noticesOfClosedFiles(listed: ListedTests): string[] {
  const { cases, closed, framework, tests } = listed;
  const closedFileOf = ({ test }: TestCase): string | undefined =>
    framework.filesOf(test, tests).find((file) => closed.has(file));
  return [
    ...groupBy(
      cases.filter(({ isClosed }) => isClosed),
      closedFileOf,
    ),
  ].flatMap(([file, own]) => {
    if (file === undefined) return [];
    const [why, remedy] =
      closed.get(file) === 'solution'
        ? ['a function of your solution', 'Move that out, or list the file under provided']
        : ['a hidden test', 'Move the hidden tests to a file of their own'];
    return oneLine(
      `${pathOf(file, listed)} holds ${why}, so it stays with you. Students get only the name and the verdict of its ${count(own.length, 'visible test')}, and cannot run ${own.length === 1 ? 'it' : 'them'}. ${remedy}.`,
    );
  });
}

/** Nothing unless a visible test, whose own file goes out, needs one that does not. */
export function whatToList(listed: ListedTests): string | undefined {
  const { cases, closed } = listed;
  const failing = cases.filter(({ isClosed, test }) => isClosed && !liesIn(closed, test, listed));
  if (failing.length === 0) return undefined;
  const having = (why: string): string[] =>
    [...closed].flatMap(([file, own]) => (own === why ? [pathOf(file, listed)] : []));
  const [unlisted, withSolution, withHidden] = [having('not listed'), having('solution'), having('hidden test')];
  return oneLine(
    [
      `With only the files that students may have, your solution fails ${someOf(
        failing.map(({ name }) => name),
        3,
      )}.`,
      unlisted.length > 0 &&
        `These stay behind: ${someOf(unlisted, MOST_NAMED)}. List those that the visible tests need under rules, as in: provided: [PATH]. Students can then read them.`,
      withSolution.length > 0 &&
        `These hold a function of your solution, and go out only if provided lists them: ${someOf(withSolution, MOST_NAMED)}.`,
      withHidden.length > 0 &&
        `No visible test may depend on those that hold hidden tests: ${someOf(withHidden, MOST_NAMED)}.`,
    ]
      .filter((sentence) => sentence)
      .join(' '),
  );
}

/** For a class, which is marked all the same. */
export function remarksOnClosedTests(listed: ListedTests): string[] {
  const unlisted = whatToList(listed);
  const cost = 'The marks are right, but the feedback gives only the verdict of such a test.';
  return [...noticesOfClosedFiles(listed), ...(unlisted === undefined ? [] : [`${unlisted} ${cost}`])];
}

function pathOf(file: string, { suite, folders }: ListedTests): string {
  return relative(suite.assignment.folder, join(folders.tests, file));
}
