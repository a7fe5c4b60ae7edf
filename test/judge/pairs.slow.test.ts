import { describe, expect, test } from 'vitest';
import { beginner, handIn } from '../helpers.js';
import { FULL_MARKS, marksOf } from './marks.js';

/** For each solution, its single mistakes, part by part. */
const MISTAKES = {
  'a.c': [
    ['new-cells-uninitialised', 'free-rows-forgotten', 'free-loop-le'],
    [
      'strlen-no-plus-one',
      'populate-hex-typo',
      'populate-missing-B',
      'populate-assign-in-if',
      'populate-message-no-exit',
      'multi-letter-and-down.0',
    ],
    [
      'down-loop-gt-zero',
      'right-strings-eq',
      'up-row-col-swapped',
      'left-limit-not-reset',
      'up-merge-not-moved',
      'double-missing-case',
      'double-decimal-typo',
      'right-infinite-loop',
      'switch-missing-break',
      'multi-left-right-copy-paste',
    ],
    ['restart-shadowed-board'],
    ['undo-shallow-copy', 'undo-pop-by-value'],
  ],
  'd.c': [
    ['rows-sizeof-char', 'norows-short-onetile.0'],
    ['argc-ne-2', 'norows-short-onetile.1', 'returnfalse-leftbound-swap.0'],
    ['down-misses-row0', 'right-flag-wrong-index', 'two-move-slips', 'debug-stdout', 'returnfalse-leftbound-swap.1'],
    ['restart-falls-into-undo', 'norows-short-onetile.2'],
    ['undo-gt-1', 'returnfalse-leftbound-swap.2'],
  ],
  'e.c': [
    ['free-skips-col0', 'shallow-copy-and-malloc.0'],
    ['strtol-base10', 'malloc-sizeof-literal', 'rotate-and-exit0.1'],
    ['uninit-flag', 'sprintf-decimal', 'rotate-and-exit0.0', 'anyanswer-and-tail.1'],
    ['anyanswer-and-tail.0'],
    ['copy-no-nul', 'one-step-undo', 'half-undo-crashes', 'shallow-copy-and-malloc.1'],
  ],
};

const known = new Map();
const alone = (name) => known.get(name) ?? known.set(name, marksOf(handIn(beginner(name)))).get(name);

describe.each(Object.entries(MISTAKES))('%s', (_, byPart) => {
  const singles = byPart.flatMap((names, part) => names.map((name) => ({ name, part })));
  const pairs = singles.flatMap((one) =>
    singles.filter(({ part }) => part > one.part).map(({ name }) => [one.name, name]),
  );

  test.each(singles)('$name loses in part $part alone, and --part gives that mark too', async ({ name, part }) => {
    const marks = await alone(name);
    expect(marks.flatMap((mark, at) => (mark < FULL_MARKS[at] ? [at] : []))).toEqual([part]);
    const source = handIn(beginner(name));
    for (const at of new Set([part, (part + 1) % 5])) expect(await marksOf(source, String(at))).toEqual([marks[at]]);
  });

  test.each(pairs)('with %s and %s, each part is within a twentieth of what it gets alone', async (one, other) => {
    const [together, first, second] = [
      await marksOf(handIn(beginner(one, other))),
      await alone(one),
      await alone(other),
    ];
    const gaps = together.map((mark, at) => Math.abs(mark - Math.min(first[at], second[at])) / FULL_MARKS[at]);
    expect(Math.max(...gaps), `${together} against ${first} and ${second}`).toBeLessThanOrEqual(0.05);
  });
});
