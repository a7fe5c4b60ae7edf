import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FORMATS, grade, render } from '../../src/index.js';
import { edited, file, folder, lineOf, marksOf, ROOT, read, run, runJson, verdicts } from '../helpers.js';
import { course, gradeIn, LARGEST, PYTHON } from './largest.js';

describe("a teacher's program in C", async () => {
  const home = course('solution.c', LARGEST);
  await run(['expect', '--write', join(home, 'cases.yaml')]);

  test('expect stores the output and the exit code', async () => {
    expect(read(home, 'cases.yaml')).toMatch(/Largest: 5000[\s\S]*exit: "?3/);
    expect((await run(['expect', '--check', join(home, 'cases.yaml')])).exitCode).toBe(0);
  });

  test.each([
    ['main.c', LARGEST],
    ['largest.py', PYTHON],
  ])('%s builds with no builds section, and gets full marks', async (name, source) => {
    expect((await gradeIn(home, name, source)).score).toBe(10);
  });

  test('a difference of case is named, with the line that printed it, in every format', async () => {
    const source = edited(LARGEST, 'Largest', 'largest');
    const result = await gradeIn(home, 'main.c', source);
    const [{ message, locations }] = result.findings;
    expect([result.score, message, locations[0].line]).toEqual([
      5,
      expect.stringMatching(/capital|case/),
      lineOf(source, 'largest'),
    ]);
    for (const format of FORMATS) expect(render(result, format)).not.toContain('-777');
  });

  test('a long failing input is shrunk', async () => {
    const { findings } = await gradeIn(home, 'main.c', edited(LARGEST, 'next > best', 'next > best && next < 1000'));
    expect(findings[0].example).toMatchObject({ isCutDown: true, input: expect.stringMatching(/^[\d\s]{1,15}$/) });
  });

  test('a wrong exit code and a memory fault cost their cases', async () => {
    expect(verdicts(await gradeIn(home, 'main.c', edited(LARGEST, 'return 3', 'return 0')))).toEqual([
      'passed',
      'passed',
      'failed',
      'passed',
    ]);
    const overflows = edited(
      edited(LARGEST, 'int best,', 'int all[100], n = 0, best,'),
      'if (next > best)',
      'if ((all[n++] = next) > best)',
    );
    expect(verdicts(await gradeIn(home, 'main.c', overflows))).toEqual(['passed', 'memory-error', 'passed', 'passed']);
  });

  test("the reference is out of a candidate's sight, and out of a student's folder", async () => {
    const peeks = `try: text = open("${home}/solution.c").read()\nexcept OSError: text = ""\nprint("seen" if "scanf" in text else "unseen")`;
    const peek = async (options) =>
      (await grade(file('peek.py', peeks), { assignment: home, ...options })).findings[0].example.difference.actual;
    // The control: the same program does see the reference when nothing hides it.
    expect(await peek({ sandbox: 'off' })).toMatch(/^seen/);
    expect(await peek({})).toMatch(/^unseen/);
    expect(await peek({ allowRead: [home] })).toMatch(/^unseen/);
    const cwd = folder({ 'main.c': LARGEST });
    await run(['init', '--assignment', home], { cwd });
    const given = readdirSync(join(cwd, '.grade/assignment'));
    expect(given.map((name) => read(cwd, '.grade/assignment', name)).join()).not.toMatch(/scanf|-777/);
    expect(await runJson(['main.c'], { cwd })).toMatchObject({ assignment: 'largest', score: 10 });
  });

  test('mark and ci work, and a command for games says that it has no meaning', async () => {
    const out = folder();
    await run(['mark', folder({ 'a/a.c': LARGEST, 'b/b.py': 'print(9)' }), '-a', home, '--out', out]);
    expect(
      Object.values(marksOf(out)).map(({ final }) => final),
      read(out, 'marks.csv'),
    ).toEqual(['10', '2.5']);
    const repository = folder({ 'main.c': LARGEST });
    expect((await run(['ci', 'github', '-a', home, '--out', repository])).exitCode).toBe(0);
    expect(readdirSync(repository, { recursive: true }).filter((name) => name.endsWith('solution.c'))).toEqual([]);
    for (const command of [['play'], ['reference']])
      expect((await run([...command, '-a', home])).stderr).toContain('only for a game');
  });
});

test.each([
  ['crashes', 'import os\nos.abort()', /reference[\s\S]*(SIGABRT|abort)/i],
  ['varies', 'import os\nprint(os.urandom(8).hex())', /reference[\s\S]*(differ|var)/i],
])("a reference that %s is the teacher's error", async (_, source, cause) => {
  const failed = await run([file('main.py', PYTHON), '-a', course('solution.py', source)]);
  expect(failed).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringMatching(cause) });
});

test('init starts from a solution and a folder of .in and .out files', async () => {
  const home = join(folder(), 'largest');
  const examples = folder({
    '1.in': '1 2\r\n',
    '1.out': 'Largest: 2\r\n',
    '2.in': '',
    '3.in': '7',
    '3.out': 'Largest: 8',
  });
  const { stderr } = await run([
    'init',
    '--teacher',
    home,
    '--reference',
    file('solution.c', LARGEST),
    '--cases',
    examples,
  ]);
  expect(stderr).toContain('disagrees with the expected output of 3.');
  expect(verdicts(await gradeIn(home, 'main.c', LARGEST))).toEqual(['passed', 'passed', 'failed']);
});

test('the worked example agrees with its solution', async () => {
  const home = join(ROOT, 'cases/connect-four');
  expect((await gradeIn('connect-four', 'mine.c', read(home, 'solution.c'))).score).toBe(20);
});
