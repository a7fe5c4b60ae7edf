// The worked example in stages, with one change at a time to its solution.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { memoize } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import { grade, render } from '../../src/index.js';
import { edited, file, folder, lineOf, lostParts, ROOT, read, run } from '../helpers.js';
import { allTextIn, handOut, lab, markClassOf, markIn } from './lab.js';

const HOME = join(ROOT, 'cases/car-park');
const SOLUTION = read(HOME, 'solution.c');
const changed = (...edits) => edits.reduce((text, [from, to]) => text.replaceAll(from, () => to), SOLUTION);
const mark = (source, options) => grade(file('car_park.c', source), { assignment: 'car-park', ...options });
const marksIn = ({ parts }) => parts.map(({ score }) => score);
const copyWith = memoize(async (settings) => {
  const home = join(folder(), 'lab');
  await run(['init', '--teacher', home, '--assignment', 'car-park']);
  writeFileSync(join(home, 'assignment.yaml'), edited(read(home, 'assignment.yaml'), 'stages: true', settings));
  return home;
});

const SMALL_LETTER = ['Enter a command', 'enter a command'];
const DEBUGGING = ['int bay = find(park, FREE);', 'int bay = find(park, FREE);\nprintf("DEBUG %d\\n", bay);'];
const FULL_STOP = ['goes to bay %d.', 'goes to bay %d'];
const OFF_BY_ONE = ['car, bay + 1)', 'car, bay)'];
const WORDINGS = [
  ['a small letter in a prompt', SMALL_LETTER],
  ['a debugging line', DEBUGGING],
  ['no line end before the last message', ['\\nThe gate', 'The gate']],
  ['a missing full stop', FULL_STOP],
];

describe.concurrent('one mistake in stage 1', () => {
  test.each([
    ...WORDINGS,
    ['a prompt in other words', ['Enter a command: ', '> ']],
    ['no greeting', ['printf("Welcome to the car park.\\n");', '']],
    ['another sign for a free bay', ['" ."', '" _"']],
    [
      'a bound that is off by one',
      [
        'bay = 0; bay < park->bays; bay++) {\n        if (park->car[bay] == FREE',
        'bay = 1; bay < park->bays; bay++) {\n        if (park->car[bay] == FREE',
      ],
    ],
    ['a value that is off by one', OFF_BY_ONE],
  ])('%s costs that stage alone, and the report says so', async (_, edit) => {
    const result = await mark(changed(edit));
    expect([lostParts(result), result.flags]).toEqual([['1'], undefined]);
    expect(result.notes.join()).toMatch(/[Pp]art 1\b.* parts? [2-4].* were marked/);
  });

  test('a stage gets the same mark when it is asked for alone', async () => {
    expect(marksIn(await mark(changed(SMALL_LETTER, OFF_BY_ONE), { parts: ['3'] }))).toEqual([
      (await mark(changed(SMALL_LETTER, OFF_BY_ONE))).parts[2].score,
    ]);
  });

  test('a case that is asked for alone is the only one that is marked with a repair', async () => {
    const name = 'input 1 / p 2 / l 2 / s';
    const { cases } = await mark(changed(OFF_BY_ONE), { caseNames: [name] });
    expect(cases).toMatchObject([{ name, verdict: 'passed' }]);
  });

  test("hides none of a later stage's own", async () => {
    const wrongFee = ['hours <= FREE_HOURS', 'hours <= FREE_HOURS + 1'];
    const [both, alone] = [await mark(changed(SMALL_LETTER, wrongFee)), await mark(changed(wrongFee))];
    expect([lostParts(alone), marksIn(both).slice(1)]).toEqual([['2'], marksIn(alone).slice(1)]);
    expect(both.findings[1].locations[0].line).toBe(lineOf(changed(wrongFee), 'FREE_HOURS + 1'));
  });

  test('does not excuse the same slip in another message', async () => {
    expect(lostParts(await mark(changed(FULL_STOP, ['is closed.', 'is closed'])))).toEqual(['1', '3']);
  });

  test('that nothing gets round is the one to fix first', async () => {
    const result = await mark(changed(SMALL_LETTER, ['car, bay + 1)', 'car, 2 * bay + 7)']));
    expect(lostParts(result)).toEqual(['1', '2', '3', '4']);
    expect([result.notes[0], result.flags]).toEqual([expect.stringMatching(/^Fix part 1 first/), [expect.any(String)]]);
  });
});

describe.concurrent('nothing is given for nothing', () => {
  test.each([
    ['an empty program', 'int main(void) { return 0; }\n'],
    ['the starter', read(HOME, 'kit/car_park.c')],
  ])('%s gets 0', async (_, source) => {
    expect((await mark(source)).score).toBe(0);
  });

  test('a stage that is not written gains no mark', async () => {
    const source = changed(SMALL_LETTER, ['toggle(&park, number);', ''], ['tidy(&park);', '']);
    expect(marksIn(await mark(source)).slice(2)).toEqual([0, 0]);
  });

  test("one of the solution's answers in place of another is no wording", async () => {
    const swapped = ['"Car %d is here already.', '"Car %d was not found.'];
    expect((await mark(changed(swapped))).notes.join()).not.toContain('wording');
  });

  test('--exact and exact: true switch it off', async () => {
    const home = await copyWith('stages: true # exact');
    writeFileSync(
      join(home, 'assignment.yaml'),
      edited(read(home, 'assignment.yaml'), 'rules:', 'rules:\n  exact: true'),
    );
    expect((await mark(changed(SMALL_LETTER), { exact: true })).score).toBe(0);
    expect((await mark(changed(SMALL_LETTER), { assignment: home })).score).toBe(0);
  });
});

describe.each(['stages: true', ''])('with form_share and "%s"', (stages) => {
  test.each(WORDINGS)('%s costs that share once', async (_, edit) => {
    const result = await mark(changed(edit), { assignment: await copyWith(`${stages}\nform_share: 0.2`) });
    expect([marksIn(result), result.findings.length]).toEqual([[28, 30, 20, 15], 1]);
  });

  test('one habit in the messages of every stage costs it once, and raises no flag', async () => {
    const result = await mark(changed(['.\\n"', '\\n"']), { assignment: await copyWith(`${stages}\nform_share: 0.2`) });
    expect([marksIn(result), result.flags]).toEqual([[28, 30, 20, 15], undefined]);
  });

  test('another word is more than form', async () => {
    const result = await mark(changed(['Welcome to', 'This is']), {
      assignment: await copyWith(`${stages}\nform_share: 0.2`),
    });
    expect(marksIn(result)).toEqual(stages ? [0, 30, 20, 15] : [0, 0, 0, 0]);
  });
});

test('without stages each case stands alone, and grade mark suggests them', async () => {
  const students = { 'a.c': changed(SMALL_LETTER), 'b.c': changed(['Welcome', 'welcome']), 'c.c': SOLUTION };
  const { marks, stdout } = await markClassOf(await copyWith(''), students);
  expect([marks.a.final, marks.c.final]).toEqual(['0', '100']);
  expect(stdout.replace(/\s+/g, ' ')).toMatch(/2 students fail every part at one difference.*"stages: true"/);
});

test('a handout marks in stages too, and holds no generator', async () => {
  const { student } = await handOut(await copyWith('stages: true'));
  expect(allTextIn(student)).not.toMatch(/print_session|another input/);
  expect(lostParts(await markIn(student, 'car_park.c', changed(SMALL_LETTER)))).toEqual(['1']);
});

test('wording that only a hidden case shows is not quoted', async () => {
  const home = folder({
    'assignment.yaml':
      'name: lab\nstages: true\nrules: { engine: program }\nparts: [{ id: 1, title: A, marks: 1 }, { id: 2, title: B, marks: 1 }]\n',
    'cases.yaml': `cases:
  - { name: a, part: 1, hidden: true, stdin: "", stdout: "Secret words\\n" }
  - { name: b, part: 2, hidden: true, stdin: "more", stdout: "Secret words\\nmore\\n" }\n`,
  });
  const result = await grade(file('a.py', 'import sys\nprint("secret words")\nprint(sys.stdin.read())\n'), {
    assignment: home,
  });
  expect([result.score, render(result, 'text', { verbose: true })]).toEqual([1, expect.not.stringMatching(/ecret/)]);
});

test('a function that calls a faulty one of an earlier part is marked with that repaired', async () => {
  const calls = (name, answer) =>
    [2, 3, 5].map((n) => `  - { call: "${name}(${n})", returns: "${answer(n)}" }\n`).join('');
  const home = folder({
    'assignment.yaml':
      'name: lab\nstages: true\nrules: { engine: program }\nparts: [{ id: 1, title: A, marks: 5 }, { id: 2, title: B, marks: 5 }]\n',
    'a.yaml': `part: 1\ncases:\n${calls('square', (n) => n * n)}`,
    'b.yaml': `part: 2\ncases:\n${calls('cube', (n) => n ** 3)}`,
  });
  const source = 'def square(n):\n    return n + n\n\n\n\ndef cube(n):\n    return n * square(n)\n';
  expect(lostParts(await grade(file('a.py', source), { assignment: home }))).toEqual(['1']);
});

describe('generate and audit', () => {
  const SMALL =
    'import sys\nfor word in sys.stdin.read().split():\n    if word == "a":\n        print("first")\n    if word == "b":\n        print("second")\n';
  const inputsOf = (letters) =>
    `import random, sys\nrandom.seed(int(sys.argv[1]))\nprint(*random.choices("${letters}", k=random.randint(1, 4)))\n`;
  const staged = (rules, ofParts, files) =>
    folder({
      'assignment.yaml': `name: lab\nstages: true\nrules: { engine: program, reference: a.py${rules} }\nparts:\n${[1, 2].map((id) => `  - { id: ${id}, title: T, marks: 5${ofParts(id)} }\n`).join('')}`,
      'a.py': SMALL,
      ...files,
    });
  const stdinsIn = (home, part) =>
    read(home, `part${part}-generated.yaml`)
      .match(/(?<=stdin: (\|\n\s+|"))[ab ]+/g)
      .join();

  test("a stage's generator writes that stage's cases, named for their input", async () => {
    const home = staged('', (id) => `, inputs: s${id}.py`, { 's1.py': inputsOf('a'), 's2.py': inputsOf('ab') });
    expect((await run(['generate', home, '--jobs', '2'])).exitCode).toBe(0);
    expect([stdinsIn(home, 1), stdinsIn(home, 2)]).toEqual([
      expect.not.stringContaining('b'),
      expect.stringContaining('b'),
    ]);
    expect(read(home, 'part1-generated.yaml')).toMatch(/name: "?input a"?\n/);
  });

  test('one generator serves all, once each stage has a case to show what it has', async () => {
    const files = { 'all.py': inputsOf('ab') };
    const asked = await run(['generate', staged(', inputs: all.py', () => '', files)]);
    expect([asked.exitCode, asked.stderr]).toEqual([2, expect.stringContaining('cannot tell which inputs belong')]);
    const home = staged(', inputs: all.py', () => '', {
      ...files,
      'own.yaml': 'cases: [{ name: a, part: 1, stdin: "a a a a a" }]\n',
    });
    await run(['generate', home]);
    expect([stdinsIn(home, 1), stdinsIn(home, 2)]).toEqual([
      expect.not.stringContaining('b'),
      expect.stringContaining('b'),
    ]);
  });

  test('a suite for the middle of three has each order of them', async () => {
    const home = lab({
      rules: 'reference: a.py, inputs: inputs.py',
      cases: ['{ name: own, stdin: "4 4 4" }'],
      files: {
        'a.py': 'print(sorted(map(int, input().split()))[1])\n',
        'inputs.py':
          'import random, sys\nrandom.seed(int(sys.argv[1]))\nprint(*(random.randint(0, int(sys.argv[2]) + 1) for _ in range(3)))\n',
      },
    });
    await run(['generate', home]);
    const triples = [...read(home, 'part1-generated.yaml').matchAll(/name: "?input (\d+) (\d+) (\d+)/g)];
    const orders = triples.map(([, a, b, c]) => [a - b, b - c, a - c].map(Math.sign).join());
    expect(new Set([...orders, '0,0,0']).size).toBe(13);
  });

  test('the audit of a weak suite is short, and grouped by function', async () => {
    const cases = file('few.yaml', 'part: 1\ncases: [{ name: one, stdin: "2\\ns\\n" }]\n');
    const { stdout, exitCode } = await run(['audit', '--assignment', 'car-park', '--cases', cases]);
    expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/In tidy: \d+\n.*--verbose lists them/s)]);
    expect(stdout.split('\n').length).toBeLessThan(100);
  });

  test('the worked example has no gap', async () => {
    expect((await run(['audit', '--assignment', 'car-park'])).exitCode).toBe(0);
  });
});
