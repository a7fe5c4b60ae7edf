import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { applyPatch } from 'diff';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { grade, render } from '../../src/index.js';
import {
  CLI,
  compile,
  compileWithKit,
  declared,
  edited,
  faults,
  file,
  folder,
  handIn,
  KIT,
  lostParts,
  PROGRAMS,
  ROOT,
  read,
  replacing,
  runJson,
  sourceOf,
} from '../helpers.js';

const fullMarks = { score: 75, max: 75, sandboxed: true, findings: [] };

describe('right programs get 75 and no finding', () => {
  test.each([
    'right.c',
    'real/uses-pow.c',
    'real/restart-sets-up-again.c',
    'real/string-literals.c',
    'real/old-style.c',
  ])('%s', async (name) => {
    expect(await grade(handIn(sourceOf(name)))).toMatchObject(fullMarks);
  });

  test('a folder with an edited header and TEXT_ONLY left at 0', async () => {
    expect(await grade(join(PROGRAMS, '0x800/real/edited-header'))).toMatchObject(fullMarks);
  });

  test('C with its own random numbers, sleeping 50 ms a spawn', async () => {
    expect(await grade(compile(sourceOf('standalone.c'), '-DSPAWN_SLEEP_MS=50'))).toMatchObject(fullMarks);
  });

  test('Python, whose leak cases count neither way', async () => {
    const result = await grade(join(PROGRAMS, '0x800/standalone.py'));
    expect(result).toMatchObject(fullMarks);
    expect(result.notes.join()).toContain('Leaks were not checked');
  });

  test("our support library draws the reference's very spawns", async () => {
    expect(await grade(handIn(sourceOf('right.c')), { exact: true })).toMatchObject(fullMarks);
  });

  test('the reference itself, as a command', async () => {
    expect(await runJson(['--exact', '--part', '3', '--', process.execPath, CLI, 'reference'])).toMatchObject({
      score: 5,
      sandboxed: true,
    });
  });

  test('a seed-first program, once the assignment changes the order', async () => {
    const copy = join(folder(), 'course');
    await execa('cp', ['-r', join(ROOT, 'cases/0x800'), copy]);
    await execa('sed', ['-i', 's/\\[populate, seed\\]/[seed, populate]/', join(copy, 'assignment.yaml')]);
    expect(await grade(handIn(sourceOf('real/seed-first.c')), { assignment: copy })).toMatchObject(fullMarks);
  });
});

describe('a faulty program is named, and loses only where it should', () => {
  const names = [
    ...readdirSync(join(PROGRAMS, '0x800/faulty')).map((name) => `faulty/${name}`),
    'real/two-faults.c',
    'real/frees-first-row.c',
  ];
  test.each(names)('%s', async (name) => {
    const source = sourceOf(name);
    const result = await grade(compileWithKit(source));
    expect({ faults: faults(result), loses: lostParts(result) }).toEqual(declared(source));
    if (!name.includes('fixed-depth')) expect(result.findings[0].example.keys.length).toBeLessThanOrEqual(5);
  });

  test.each([
    ['nothing-moves', '2'],
    ['restart-missing', '3'],
    ['undo-missing', '4'],
  ])('%s earns nothing in part %s', async (name, part) => {
    expect((await grade(compileWithKit(sourceOf(`faulty/${name}.c`)), { parts: [part] })).score).toBe(0);
  });

  test('the starter, and a program that does nothing, score 0 with one finding', async () => {
    const starter = await grade(join(KIT, '0x800.c'));
    expect([starter.score, faults(starter)]).toEqual([0, ['no-board']]);
    expect(render(starter, 'text').split('\n').length).toBeLessThan(20);
    const silent = await grade(compile('int main(void) { return 0; }'));
    expect([silent.score, silent.findings.length]).toEqual([0, 1]);
  });

  test('colour codes and no frames', async () => {
    const result = await grade(compile(sourceOf('right.c'), '-I', KIT, join(KIT, 'support.c')));
    expect(result.findings[0].hint).toContain('Set TEXT_ONLY to 1');
  });

  test('a move that crashes in one direction costs marks in part 2 alone', async () => {
    const source = edited(sourceOf('right.c'), 'int moveUp(Board board) {', 'int moveUp(Board board) { abort();');
    expect(lostParts(await grade(compileWithKit(source)))).toEqual(['2']);
  });

  test.each([
    [
      'only left is written',
      ['Up', 'Down', 'Right'].map((way) => [
        `int move${way}(Board board) {`,
        `int move${way}(Board board) { return FALSE;`,
      ]),
      '2',
    ],
    [
      'a full row crashes a slide',
      [
        [
          'int direction) {\n    int moved =',
          'int direction) { if (line[0] && line[1] && line[2] && line[3]) abort();\n    int moved =',
        ],
      ],
      '2',
    ],
    [
      'a populated board gets two new tiles',
      [['!populateBoard(board, argc, argv)', 'populateBoard(board, argc, argv) || TRUE']],
      '1',
    ],
  ])('%s: it loses in one part', async (_, edits, part) => {
    const source = edits.reduce((text, [from, to]) => edited(text, from, to), sourceOf('right.c'));
    expect(lostParts(await grade(compileWithKit(source)))).toEqual([part]);
  });

  test('a double free in freeBoard costs marks in part 0 alone', async () => {
    const result = await grade(
      handIn(replacing(['FREE_BOARD'], 'void freeBoard(Board board) { free(board); free(board); }')),
    );
    expect([lostParts(result), faults(result)]).toEqual([['0'], ['double-free']]);
  });
});

describe.each([
  ['2048', 'Game2048.java'],
  ['2048-nxm', 'game.c'],
  ['15-puzzle', 'puzzle.c'],
])('%s', (assignment, name) => {
  const right = read(PROGRAMS, assignment, name);
  // A JVM takes long to start, so its programs run only the parts that matter; the audit checks the rest.
  const build = (source) => (name.endsWith('.c') ? compile(source) : file(name, source));

  test(`${name}, built from source, gets full marks`, async () => {
    const result = await grade(file(name, right), { assignment });
    expect([result.score, result.findings]).toEqual([result.max, []]);
    expect(result.max).toBeGreaterThanOrEqual(50);
  });

  test.each(readdirSync(join(PROGRAMS, assignment, 'faulty')))('%s is named', async (patchName) => {
    const patch = read(PROGRAMS, assignment, 'faulty', patchName);
    const { faults: expected, loses } = declared(patch);
    const result = await grade(build(applyPatch(right, patch)), {
      assignment,
      parts: name.endsWith('.c') ? [] : loses,
    });
    expect([faults(result), lostParts(result)]).toEqual([expected, loses]);
  });
});
