import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupsOf } from '../../src/shapes/similarity.js';
import { likenessIn, PhraseIndex } from '../../src/source/similar/overlap.js';
import { MOST_PAIRS, rank } from '../../src/source/similar/ranking.js';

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
