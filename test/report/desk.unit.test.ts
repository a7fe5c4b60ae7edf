import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withEdits } from '../../src/report/browser/desk/edits.js';
import { joined } from '../../src/report/browser/desk/join.js';
import { namesInHistory } from '../../src/report/browser/desk/known-names.js';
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

describe('edits, on a file that someone else has changed', () => {
  const note = (text, item) => ({ file: 'a.c', line: 2, code: '', text, component: item && 'style', item });
  const add = (next) => ({ kind: 'comment', next });
  const outcome = (...edits) => {
    const { comments, components } = withEdits(blank(), edits);
    return [comments.map(({ text }) => text), components.style?.items ?? []];
  };

  test('two new comments on one line are both kept, with their deductions', () =>
    expect(outcome(add(note('Theirs', 'x')), add(note('Mine', 'y')))).toEqual([
      ['Theirs', 'Mine'],
      ['x', 'y'],
    ]));

  test("deleting my comment leaves the deduction that another's stands for", () =>
    expect(
      outcome(add(note('Mine', 'x')), add(note('Theirs', 'x')), { kind: 'comment', old: note('Mine', 'x') }),
    ).toEqual([['Theirs'], ['x']]));

  test('new words neither drop an item that was chosen meanwhile, nor tick one that was cleared', () => {
    const reword = (item) => ({ kind: 'comment', old: note('Why?', item), next: note('Why so?', item) });
    const clear = { kind: 'tick', component: 'style', item: 'x', isOn: false };
    expect(outcome(add(note('Why?', 'x')), reword(undefined))).toEqual([['Why so?'], ['x']]);
    expect(outcome(add(note('Why?', 'x')), clear, reword('x'))).toEqual([['Why so?'], []]);
  });

  test('a comment and the clearing of its item, sent again, leave one comment', () => {
    const edits = [add(note('Why?', 'x')), { kind: 'tick', component: 'style', item: 'x', isOn: false }];
    expect(outcome(...edits, ...edits)).toEqual([['Why?'], []]);
  });

  test('two new wordings of one comment are both kept', () => {
    const reword = (text) => ({ kind: 'comment', old: note('Why?'), next: note(text) });
    expect(outcome(add(note('Why?')), reword('Theirs'), reword('Mine'))[0]).toEqual(['Theirs', 'Mine']);
  });

  test('an edit that is sent again, as its answer was lost, changes nothing more', () => {
    const comment = fc
      .tuple(fc.constantFrom('A', 'B', 'C'), fc.constantFrom(undefined, 'x', 'y'))
      .map(([text, item]) => note(text, item));
    const edit = fc.oneof(
      comment.map(add),
      fc.record({
        kind: fc.constant('tick'),
        component: fc.constant('style'),
        item: fc.constantFrom('x', 'y'),
        isOn: fc.boolean(),
      }),
    );
    fc.assert(
      fc.property(fc.array(edit, { maxLength: 5 }), edit, (earlier, last) => {
        expect(outcome(...earlier, last, last)).toEqual(outcome(...earlier, last));
      }),
      { seed: 1 },
    );
  });
});

test.each([
  ['Good work.', 'Good work. Name things.', 'Good work. Add tests.', 'Good work. Name things. Add tests.'],
  ['It runs well.', 'Neat! It runs well.', 'It runs well. Add tests.', 'Neat! It runs well. Add tests.'],
  ['Good work', 'Good work and tidy', 'Good work but slow', 'Good work and tidy but slow'],
  ['', 'Ask her.', 'Check the year.', 'Ask her.\nCheck the year.'],
])('keeping both changes to "%s" has the shared part once', (base, theirs, mine, both) => {
  expect(joined(base, theirs, mine)).toBe(both);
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

test.each([
  ["Merge branch 'main' of https://git.example.edu/zq77/game", "Merge branch 'main' of ███"],
  ['Merge pull request #2 from zq77/zq77-patch-1', 'Merge pull request #2 from ███/███-patch-1'],
  ['Thanks to Quill, Zoe', 'Thanks to ███, ███'],
  ['https://someone.github.io/2048', 'https://███'],
  ['https://git.example.edu/someone/2048', 'https://███'],
  ['Copyright (c) 2027 Some One', 'Copyright (c) 2027 ███'],
  ['@author\tSome One', '@author\t███'],
  ['josé.garcía@example.edu', '███'],
  ['20297487_SM.iml', '███_SM.iml'],
  ['AdaGame.java', '███Game.java'],
  ['git clone git@github.com:other/game.git', 'git clone git@███'],
  ['C:\\Users\\Zo Q\\tile.png', 'C:\\Users\\███\\tile.png'],
  ['AdaLovelace2.c', '██████2.c'],
  ['Adapt the quilt', undefined],
])('hiding names in a history or a path: %s', (text, masked = text) => {
  const git = { authors: [{ name: 'Zoe Quill' }], messages: [{ message: 'Merge pull request #1 from zq77/menu' }] };
  expect(maskOf(['Ada Lovelace'], namesInHistory(git))(text)).toBe(masked);
});

test("hiding names blanks a repository's name where it is a folder", () => {
  const git = {
    authors: [],
    messages: [{ message: "Merge branch 'main' of https://example.invalid/zq77/CW_Zoe_Quill" }],
  };
  expect(maskOf([], namesInHistory(git))('zq77-cw_zoe_quill/src')).toBe('███-███/src');
});

test('in code, hiding names blanks a package that is named for its author, and no variable', () => {
  expect(maskOf(['Max Lovelace', 'z5123456'])('com.maxlovelace.z5123456 max maxValue', { isCode: true })).toBe(
    'com.███.███ max maxValue',
  );
});

test('no name or text makes hiding names go on without end', () => {
  const git = { authors: [{ name: `${'я '.repeat(60)}z` }], messages: [] };
  const text = `${'я'.repeat(200)}${' '.repeat(200000)}`;
  expect(maskOf([], namesInHistory(git))(text)).toBe(text);
});
