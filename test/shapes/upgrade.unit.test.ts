import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readReview } from '../../src/classroom/review/files.js';
import { earlierSettings } from '../../src/classroom/shards.js';
import { loadClass } from '../../src/classroom/stored-class.js';
import { upgradeAnswer, upgradeClassFile } from '../../src/shapes/upgrade.js';
import { loadSuite } from '../../src/suite/cases.js';
import { ROOT } from '../helpers.js';

const RELEASE = join(ROOT, 'test/releases/1');
const upgraded = ({ policy = {}, ...others }) =>
  upgradeClassFile({ paperwork: { policy: { manual: [], ...policy }, ...others } }).paperwork;

test('one roster becomes a list of them', () => {
  const [first, second] = [{ path: 'a.csv' }, { path: 'b.csv' }];
  expect(upgraded({ roster: first })).toEqual({ policy: { manual: [] }, rosters: [first] });
  expect(upgraded({ rosters: [first, second] }).rosters).toEqual([first, second]);
  expect(upgraded({}).rosters).toEqual([]);
});

test.each([
  [{}, 'full'],
  [{ rubric: [{ marks: -2 }] }, 'full'],
  [{ rubric: [{ marks: -2 }, { marks: 1 }] }, 'zero'],
  [{ rubric: [{ marks: 1 }], start: 'full' }, 'full'],
])('the component %j starts at %s', (component, start) => {
  expect(upgraded({ policy: { manual: [component] } }).policy.manual).toEqual([{ ...component, start }]);
});

test.each([
  [{ dueFrom: '--due' }, true],
  [{ dueFrom: '--due', isZoneTyped: false }, false],
  [{ dueFrom: 'the assignment file' }, undefined],
])('whether the zone of %j was typed: %s', (policy, isZoneTyped) => {
  expect(upgraded({ policy }).policy.isZoneTyped).toBe(isZoneTyped);
});

test("stored output has the program's name in place of its path in the sandbox", () => {
  expect(upgradeAnswer({ stdout: 'Usage: /submission/top.py N\n', exit: 1 })).toEqual({
    stdout: 'Usage: ./program N\n',
    exit: 1,
  });
});

test("the first release's marks folder, reviews and shard open whole", () => {
  const { tally, stored } = loadClass(join(RELEASE, 'marks'));
  expect(tally.students.map(({ marking }) => marking.key)).toEqual(['s1', 's2', 's3']);
  expect(stored.paperwork.policy.manual.map(({ start }) => start)).toEqual(['full', 'zero']);
  expect(readReview(join(RELEASE, 'marks'), 's1').review.components.design.items).toEqual(['parts', 'clutter']);
  expect(earlierSettings(join(RELEASE, 'shard'), { index: 1, count: 1 })).toMatchObject({
    policy: { due: 1808474400000, manual: [{ name: 'style', start: 'full' }] },
    rosters: [{ text: 'student,submitted,style\ns1,2027-04-23 22:00,20\n' }],
  });
});

test.each(readdirSync(join(RELEASE, 'labs/course')))('the stored lab %s opens, with its handout and marks', (lab) => {
  const [own, handout] = ['course', 'handouts'].map((kind) =>
    loadSuite({ assignment: join(RELEASE, 'labs', kind, lab) }),
  );
  const { tally, stored } = loadClass(join(RELEASE, 'labs/marks', lab));
  expect([handout.assignment.name, stored.paperwork.policy.assignment]).toEqual(Array(2).fill(own.assignment.name));
  expect(tally.students.map(({ score }) => score === 10)).toEqual([true, false]);
});
