import { expect, test } from 'vitest';
import { isEvidenceFile } from '../../src/classroom/intake/evidence-files.js';
import { signsIn } from '../../src/evidence/signs.js';

const ids = (evidence) => signsIn(evidence).map(({ id }) => id);
const history = (texts, days) => ({
  git: {
    commits: texts.length,
    merges: 0,
    branches: [],
    authors: [],
    days: Array(days),
    messages: texts.map((message) => ({ message })),
  },
});

test('what the machine could not check suggests nothing', () => {
  const nothing = (isUnchecked) => ({
    build: { ok: false, paths: [], isUnchecked },
    tests: { passed: 0, failed: 0, notRun: 0, isUnchecked },
    window: { isUnchecked },
    git: { commits: 0, isUnchecked },
  });
  expect(ids(nothing(false))).toEqual(['does-not-build', 'no-tests', 'no-window', 'no-history']);
  expect(ids(nothing(true))).toEqual([]);
});

test('a history is judged by its days and its messages', () => {
  const clear = Array.from({ length: 10 }, (_, n) => `Add level number ${n}`);
  expect(ids(history(clear, 5))).toEqual(['spread-commits', 'clear-messages']);
  expect(ids(history(clear, 4))).toEqual(['few-commits', 'clear-messages']);
  expect(ids(history(Array(10).fill('Update the game again'), 5))).toEqual(['spread-commits', 'vague-messages']);
});

test('branches that were merged by fast-forward count, and a second author is pointed out', () => {
  const { git } = history(['Add a level'], 1);
  const signs = signsIn({ git: { ...git, branches: ['main', 'menu', 'sound'], authors: [{}, {}] } });
  expect(signs).toMatchObject([{ message: expect.stringContaining('2 authors') }, { id: 'branches' }]);
});

test('of a .git folder, nothing is kept that can name a program', () => {
  const kept = [
    'HEAD',
    'packed-refs',
    'refs/heads/a/b',
    'objects/ab/cd12',
    'objects/pack/loose-12.idx',
    'reftable/tables.list',
  ];
  const others = ['config', 'hooks/pre-commit', 'commondir', 'refs/desktop.ini'];
  expect([...kept, ...others].filter((path) => isEvidenceFile(`ada/.git/${path}`))).toEqual(kept);
});
