import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { differences, fieldsOf, withChanges } from '../../src/report/browser/desk/changes.js';
import { maskOf } from '../../src/report/browser/desk/mask.js';
import { replaceComment, tick } from '../../src/report/browser/desk/ticks.js';
import { markOf, usualStart } from '../../src/shapes/review.js';

const blank = () => ({
  version: 1,
  student: 's',
  submission: 'h',
  tutor: '',
  done: false,
  components: {},
  comments: [],
  summary: '',
  notes: '',
});
const changesFrom = (before, after) => [...differences(before, after)].map(([name, to]) => [name, { to }]);

describe('merging', () => {
  const comment = fc.record({
    file: fc.constantFrom('a.c', 'b.c'),
    line: fc.nat(2),
    code: fc.constant(''),
    text: fc.string({ minLength: 1 }),
  });
  const choice = fc.record({ items: fc.subarray(['x', 'y']), mark: fc.option(fc.nat(9), { nil: undefined }) });
  const review = fc
    .record({
      summary: fc.string(),
      notes: fc.string(),
      done: fc.boolean(),
      comments: fc.array(comment, { maxLength: 4 }),
      components: fc.record({ style: choice }),
    })
    .map((fields) => ({ ...blank(), ...fields }));

  test("a review's changes, put on what it was, give that review", () =>
    fc.assert(
      fc.property(review, review, (before, after) => {
        expect(fieldsOf(withChanges(before, changesFrom(before, after)))).toEqual(fieldsOf(after));
      }),
      { seed: 1 },
    ));

  test("one tutor's changes leave the other's fields alone", () => {
    const theirs = {
      ...blank(),
      comments: [{ file: 'a.c', line: 2, code: '', text: 'Why?' }],
      components: { style: { items: ['x'] } },
    };
    const mine = { ...blank(), summary: 'Good.', components: { style: { items: ['y'] } } };
    expect(withChanges(theirs, changesFrom(blank(), mine))).toMatchObject({
      summary: 'Good.',
      comments: [{ text: 'Why?' }],
      components: { style: { items: ['x', 'y'] } },
    });
  });
});

describe("a comment's item", () => {
  const on = (line, item) => ({ file: 'a.c', line, code: '', text: 'Why?', component: 'style', item });

  test('goes with the last comment that stands for it', () => {
    const review = blank();
    for (const line of [1, 2]) replaceComment(review, undefined, on(line, 'x'));
    replaceComment(review, review.comments[0], undefined);
    expect(review.components.style.items).toEqual(['x']);
    replaceComment(review, review.comments[0], on(2, 'y'));
    expect(review.components.style.items).toEqual(['y']);
  });

  test('stays if the tutor had ticked it first, however the comment is edited', () => {
    const review = blank();
    tick(review, 'style', 'x', true);
    replaceComment(review, undefined, on(1, 'x'));
    replaceComment(review, review.comments[0], { ...on(1, 'x'), text: 'Why not?' });
    replaceComment(review, review.comments[0], undefined);
    expect(review.components.style.items).toEqual(['x']);
  });

  test('is not ticked again by editing a comment, once the tutor has cleared it', () => {
    const review = blank();
    replaceComment(review, undefined, on(1, 'x'));
    tick(review, 'style', 'x', false);
    replaceComment(review, review.comments[0], { ...review.comments[0], text: 'Why not?' });
    expect(review.components.style.items).toEqual([]);
  });
});

test.each([
  [[-5, -2], 25],
  [[-5, -2, 1], 25],
  [[-5, 24], 25],
  [[-5, 10, 15], 0],
  [[5, 5], 0],
])('a rubric of %j out of 25 starts from %i', (worths, start) => {
  const component = { name: 'style', marks: 25, rubric: worths.map((marks, id) => ({ id: String(id), marks })) };
  expect(markOf({ ...component, start: usualStart(component) }, { items: [] })).toBe(start);
});

test.each([
  ['// By Zoe Quill (z5123456)', false, '// By ███ (███)'],
  [' * by zoe quill', true, ' * by ███'],
  ['// Written by Zoe Quill, 2027', false, '// Written by ███'],
  ['// Author: 李雷', false, '// Author: ███'],
  ['// By: zoe', false, '// By: ███'],
  ['// mail zoe@example.edu', false, '// mail ███'],
  ['// thanks, Ada', false, '// thanks, ███'],
  ['// created by addRandom', true, undefined],
  ['// made by Board, which owns it', true, undefined],
  ['// created by spawn()', true, undefined],
  ['// By default it is empty', true, undefined],
  ['// made by merging two tiles', false, undefined],
  ['// Divide by Two', false, undefined],
  ['"Name: %s"', false, undefined],
])('hiding names: %s', (text, isHeader, masked = text) => {
  expect(maskOf(['Ada L'])(text, { isHeader, identifiers: new Set(['Board']) })).toBe(masked);
});
