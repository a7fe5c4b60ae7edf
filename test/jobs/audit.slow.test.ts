import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grade, loadSuite } from '../../src/index.js';
import { auditPairs } from '../../src/jobs/audit-pairs.js';
import { compileFaulty, file, folder, run } from '../helpers.js';

test.each(['0x800', '2048', '15-puzzle', '2048-nxm'])(
  '%s: its visible cases catch every fault, and charge each fairly',
  async (assignment) => {
    const { exitCode, stdout } = await run(['audit', '--visible-only', '--assignment', assignment]);
    expect(stdout).toMatch(/undo-missing +[\d.]+\/\d+ +\d |merges-twice +[\d.]+\/\d+ +2 /);
    expect(stdout).toMatch(/ and \d{2,} pairs/);
    expect(exitCode, stdout).toBe(0);
  },
);

test('15-puzzle: its hidden cases charge each fault, and each pair, as fairly as its visible ones', async () => {
  const { exitCode, stdout } = await run(['audit', '--assignment', '15-puzzle']);
  expect(stdout).toContain(
    `pairs, against ${loadSuite({ assignment: '15-puzzle' }).cases.length} cases: each is caught`,
  );
  expect(exitCode, stdout).toBe(0);
});

test('a weak suite fails, and the proposed cases catch what they were proposed for', async () => {
  const weak = 'part: 2\ncases:\n  - { name: one, populate: "1100000000000000", keys: a }\n';
  const first = await run(['audit', '--cases', file('weak.yaml', weak)]);
  expect([first.exitCode, first.stdout]).toEqual([1, expect.stringContaining('ESCAPES: A tile merges twice')]);
  const cases = file('proposed.yaml', first.stdout.slice(first.stdout.indexOf('assignment:')));
  expect(loadSuite({ cases }).cases.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['catches merges-twice', 'catches undo-fixed-depth']),
  );
  expect((await grade(compileFaulty('undo-one-level'), { cases, parts: ['4'] })).score).toBeLessThan(10);
});

test('a pair that is not charged as its faults are alone is unfair, and one that hides a fault is masked', async () => {
  const { assignment, cases } = loadSuite({ assignment: '2048' });
  const find = (id) => assignment.game.faults.find((fault) => fault.id === id);
  // With no stand-in and no populated board, a restart that forgets that board cannot be seen.
  const restarts = cases.filter(({ part }) => ['1', '5'].includes(part.id));
  expect(await auditPairs(assignment, restarts, ['populate-ignored', 'restart-random-board'].map(find))).toMatchObject({
    pairs: 1,
    unfairPairs: [],
    maskedPairs: [{ part: '5', together: 5 }],
  });
  // A model that misstates its topic is not replaced by the stand-in, and so changes what the moves get.
  const withStandIns = loadSuite();
  const pair = ['populate-ignored', 'merges-twice'].map((id) =>
    withStandIns.assignment.game.faults.find((fault) => fault.id === id),
  );
  expect(await auditPairs(withStandIns.assignment, withStandIns.cases, pair)).toMatchObject({
    pairs: 1,
    unfairPairs: [],
  });
  pair[0].topics = ['start', 'populate'];
  expect(await auditPairs(withStandIns.assignment, withStandIns.cases, pair)).toMatchObject({
    unfairPairs: [{ part: '2' }],
  });
});

test('a case that charges a fault to another part fails it', async () => {
  const unfair = file(
    'unfair.yaml',
    'cases:\n  - { name: undo, part: 4, populate: "0100000000000000", keys: au }\n  - { name: mixed, part: 2, populate: "0100000000000000", keys: au }\n',
  );
  expect((await run(['audit', '--cases', unfair, '--part', '4'])).stdout).toMatch(
    /undo-missing.*\n +UNFAIR: it costs marks in part 2/,
  );
});

test("audit's proposed cases can be pasted as they are", async () => {
  const cases = join(
    folder({ 'cases.yaml': 'part: 4\ncases:\n  - { name: undoes, populate: "0100000000000000", keys: au }\n' }),
    'cases.yaml',
  );
  const flags = ['audit', '--cases', cases, '--part', '4'];
  const { stdout, exitCode } = await run(flags);
  appendFileSync(cases, stdout.match(/^( {2}- name:.*\n( {4}.*\n)+)+/m)[0]);
  expect([exitCode, (await run(flags)).exitCode]).toEqual([1, 0]);
});
