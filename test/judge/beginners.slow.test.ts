// Beginners' slips, alone and in pairs. They share a file so that each program is marked once.
import { memoize, sumBy } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import { grade } from '../../src/index.js';
import { roundMark } from '../../src/shared/text.js';
import { beginner, beginnerRows, compileWithKit, handIn, lostParts } from '../helpers.js';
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

const resultOf = memoize((name) => grade(handIn(beginner(name))));
const marksIn = ({ parts }) => parts.map(({ score }) => score);
const alone = memoize((name) =>
  beginnerRows.some((row) => row.name === name) ? resultOf(name).then(marksIn) : marksOf(handIn(beginner(name))),
);

function expectCasesAddUp(parts, cases) {
  for (const part of parts) {
    const earned = cases.filter((one) => one.part === part.id).reduce((sum, one) => sum + one.score, 0);
    expect(Math.abs(earned - part.score)).toBeLessThan(0.5);
  }
}

/** Rows that need a seam or a sanitizer, which a plain executable has not. */
const NEED_SOURCE = /^(new-cells-uninitialised|strlen-no-plus-one|undo-shallow-copy|multi-letter-and-down)$/;
/** One build of a hang is enough, as each takes seconds. */
const HANGS = /infinite|hangs/;

describe.concurrent("a beginner's slip costs marks where a tutor would take them, from source and from its plain build alike", () => {
  test.each(beginnerRows.map((row) => [row.name, row]))('%s', async (name, row) => {
    const result = await resultOf(name);
    expect(row.loses).toContain(lostParts(result).join(''));
    expect(result.score).toBeCloseTo(sumBy(result.parts, ({ score }) => score));
    if (row.score !== undefined) expect(roundMark(result.score)).toBe(row.score);
    if (row.tutor !== undefined) expect(Math.abs(result.score - row.tutor)).toBeLessThanOrEqual(8);
    expect(result.flags).toBeUndefined();
    expect(result.findings.length > 0).toBe(result.score < 75);
    expectCasesAddUp(result.parts, result.cases);
    if (row.function !== undefined) {
      // One finding for one slip, and no repair outside the function that holds it.
      expect(result.findings).toHaveLength(1);
      const repairs = (result.findings[0].locations ?? []).filter(({ basis }) => basis === 'repair');
      expect(repairs.filter((one) => one.function !== row.function)).toEqual([]);
    }
    if (row.base !== 'a.c' || row.needsSource || NEED_SOURCE.test(name) || HANGS.test(name)) return;
    expect(await marksOf(compileWithKit(beginner(name)))).toEqual(marksIn(result));
  });
});

describe.concurrent.each(Object.entries(MISTAKES))('%s', (_, byPart) => {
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
