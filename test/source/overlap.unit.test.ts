import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupsOf } from '../../src/shapes/similarity.js';
import { likenessIn, PhraseIndex } from '../../src/source/similar/overlap.js';
import { highestFirst, MOST_PAIRS, rank } from '../../src/source/similar/ranking.js';
import { listedPairs, unbrokenMatches } from '../../src/source/similar/shown.js';

test('the index gives what a plain count gives, also for phrases that most hold', () => {
  const submissions = fc.array(fc.array(fc.integer({ min: 1, max: 9 })), { minLength: 2, maxLength: 8 });
  const weight = (phrases) => [...new Set(phrases)].reduce((total, phrase) => total + phrase, 0);
  const agrees = (all, outside) => {
    const classSize = Math.max(1, all.length - outside);
    const of = likenessIn(new PhraseIndex(all.map((one) => Uint32Array.from(one))), classSize, (phrase) => phrase);
    for (let a = 0; a < classSize; a++)
      for (let b = a + 1; b < all.length; b++) {
        const both = weight(all[a].filter((phrase) => all[b].includes(phrase)));
        expect(of(a, b)).toBeCloseTo(both / (Math.sqrt(weight(all[a]) * weight(all[b])) + 5));
      }
  };
  fc.assert(fc.property(submissions, fc.nat(3), agrees), { seed: 1 });
});

test('a ring with more pairs than there is room for is one group, and crowds out no other', () => {
  const scoreOf = (a, b) => (b < 700 ? 1 : a === 700 && b === 701 ? 0.9 : 0.1);
  const { pairs } = rank([...new Array(703).keys()], 703, scoreOf, 0.5);
  expect(pairs.length).toBeLessThanOrEqual(MOST_PAIRS);
  expect(groupsOf(pairs.filter(({ score }) => score > 0.5)).map(({ members }) => members.length)).toEqual([700, 2]);
});

test("where a ring is too large to list, no student's matches skip a closer pair, and all that stand out are counted", () => {
  const scoreOf = (a, b) => 0.6 + (((a + 1) * (b + 7)) % 3989) / 10000;
  const ranking = rank([...new Array(300).keys()], 300, scoreOf, 0.5);
  const listed = listedPairs(ranking, 0.5).sort(highestFirst);
  const matches = unbrokenMatches(ranking, listed);
  expect(listed.length).toBeLessThan(ranking.pairs.length);
  for (const one of [0, 150, 299]) {
    const own = (pairs) => pairs.filter(({ a, b }) => a === one || b === one).slice(0, matches[one]);
    expect([own(listed), matches[one] >= 3, ranking.standingOut[one]]).toEqual([own(ranking.pairs), true, 299]);
  }
});
