import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { grade } from '../../src/index.js';
import { file, folder, read, run } from '../helpers.js';
import { allTextIn, finals, handOut, lab, markClassOf, testLab } from '../labs/lab.js';

const ADD = 'def add(a, b):\n    return a + b\n';
const VISIBLE = 'from calc import add\n\ndef test_add():\n    assert add(1, 2) == 3\n';
const HIDDEN = 'from calc import add\n\ndef test_secret():\n    assert add("SECRET", "") == "SECRET"\n';
const CHECK = 'import sys\nsys.exit(open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split())\n';
const withHidden = (files, rules) =>
  testLab({ rules, hidden: '*secret*', files: { 'solution/calc.py': ADD, 'tests/test_secret.py': HIDDEN, ...files } });

describe('a checker', () => {
  const withChecker = (files, rules = '') =>
    lab({ rules: `reference: route.py, checker: check.py${rules}`, cases: ['{ name: a, stdin: "b a\\n" }'], files });

  test('goes out, and no file that a word in it or in the solution happens to name', async () => {
    const home = withChecker({
      'route.py': '# no need to check the order\nprint(input())\n',
      'check.py': `# Any valid solution passes, on hidden inputs too.\n${CHECK}`,
      ...Object.fromEntries(['solution.py', 'hidden.py', 'inputs.py'].map((name) => [name, '# SECRET'])),
    });
    const { stdout, student } = await handOut(home);
    expect(stdout.match(/\w+\.py(?=: a file of yours)/g)).toEqual(['check.py']);
    expect(allTextIn(student)).not.toContain('SECRET');
    expect(
      (await grade(file('route.py', 'print(input())'), { assignment: join(student, '.grade/assignment') })).score,
    ).toBe(10);
  });

  test('that imports a helper stops the handout until the helper is listed', async () => {
    const files = { 'route.py': 'print(input())\n', 'check.py': `import words\n${CHECK}`, 'words.py': '' };
    const refused = await handOut(withChecker(files));
    expect([refused.exitCode, allTextIn(refused.student)]).toEqual([2, '']);
    expect(refused.stderr).toContain('provided: [words.py]');
    expect((await handOut(withChecker(files, ', provided: [words.py]'))).exitCode).toBe(0);
  });

  test("that fails on a hidden case tells Gradescope's student nothing of it", async () => {
    const files = { 'route.py': 'input(); print(1)\n', 'check.py': 'import sys\nint(open(sys.argv[3]).read())\n' };
    const home = lab({
      rules: 'reference: route.py, checker: check.py',
      cases: ['{ name: a, stdin: SECRET, hidden: true }'],
      files,
    });
    const root = folder({
      'submission/route.py': 'print(input())',
      'submission_metadata.json': '{ "created_at": "2027-01-01T00:00:00Z", "assignment": {} }',
    });
    expect((await run(['gradescope', root, '--assignment', home])).stderr).toContain('SECRET');
    expect(read(root, 'results/results.json')).toMatch(/^(?![\s\S]*SECRET)[\s\S]*grader's fault/);
  });
});

describe('a header that a driver includes', () => {
  const HEADER =
    'class Counter {\n public:\n  void add();\n  int get() const { return n; } // SECRET\n  int n = 0;\n};\n';
  const SOURCE = '#include "counter.h"\nvoid Counter::add() { n++; }\n';
  const DRIVER =
    '#include <cstdio>\n#include "counter.h"\nint main() { Counter c; c.add(); std::printf("%d\\n", c.get()); }\n';
  const counter = (rules = '') =>
    lab({
      rules: `reference: counter.cpp, driver: try.cpp${rules}`,
      cases: ['name: a'],
      files: { 'counter.h': HEADER, 'counter.cpp': SOURCE, 'try.cpp': DRIVER },
    });
  const renamed = (text) => text.replace(/\bn\b/g, 'total');
  const wrongGet = { 'wrong/counter.h': HEADER.replace('return n', 'return -1'), 'wrong/counter.cpp': SOURCE };

  test("stays behind if it holds code, and the student's own is marked", async () => {
    const home = counter();
    const own = { 'own/counter.h': renamed(HEADER), 'own/counter.cpp': renamed(SOURCE) };
    const marked = await markClassOf(home, { ...own, ...wrongGet, 'none/counter.cpp': SOURCE });
    expect(finals(marked)).toEqual({ own: '10', wrong: '0', none: '' });
    expect(marked.marks.none.status).toContain('list it under provided');
    const { student, stderr } = await handOut(home);
    expect([allTextIn(student).includes('SECRET'), stderr]).toEqual([
      false,
      expect.stringContaining('counter.h holds code'),
    ]);
  });

  test("replaces the student's once it is listed", async () => {
    expect(finals(await markClassOf(counter(', provided: [counter.h]'), wrongGet))).toEqual({ wrong: '10' });
  });
});

describe('with hidden unit tests', () => {
  test('a file that holds one stays behind whole, and its visible tests show only their verdicts', async () => {
    const home = withHidden({
      'tests/test_calc.py': `${VISIBLE}\nMORE = []\nMORE.append("SECRET")\ndef test_secret_more(): pass\n`,
    });
    const { student, stderr } = await handOut(home);
    expect(stderr).toContain('tests/test_calc.py holds a hidden test');
    const printsTests = 'import sys\ndef add(a, b): raise ValueError(open(sys._getframe(1).f_code.co_filename).read())';
    const { out } = await markClassOf(home, { 'ann/calc.py': printsTests });
    expect(allTextIn(student) + allTextIn(join(out, 'students'))).not.toContain('SECRET');
  });

  test('data that a visible test needs must be listed, and marks are right before it is', async () => {
    const files = {
      'tests/test_calc.py':
        'import glob\nfrom calc import add\n\ndef test_add():\n    open("one.txt")\n    for path in glob.glob("*.txt"):\n        assert add(1, 2) == 3\n',
      'tests/one.txt': '',
    };
    expect(await handOut(withHidden(files))).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/tests\/one\.txt.*provided/),
    });
    expect((await handOut(withHidden(files, 'provided: [tests/one.txt]'))).exitCode).toBe(0);
    const marked = await markClassOf(withHidden(files), {
      'ann/calc.py': ADD,
      'bob/calc.py': 'def add(a, b): return a',
    });
    expect([finals(marked), marked.stdout]).toEqual([
      { ann: '10', bob: '5' },
      expect.stringContaining('tests/one.txt'),
    ]);
  });

  test("a hidden input is not repeated as a missing module's name", async () => {
    const { out } = await markClassOf(withHidden({}), { 'ann/calc.py': 'def add(a, b): __import__(a)' });
    expect(allTextIn(join(out, 'students'))).toMatch(/^(?![\s\S]*SECRET)[\s\S]*fails 1 hidden test/);
  });
});

test('a model answer among the tests stays behind until it is listed, though a visible test imports it', async () => {
  const files = {
    'solution/calc.py': ADD,
    'tests/test_calc.py': `from model import model_add\n${VISIBLE}`,
    'tests/model.py': 'def model_add(x, y):\n    """Renamed."""\n    return x + y\n',
  };
  expect(await handOut(testLab({ files }))).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('tests/model.py'),
  });
  expect((await handOut(testLab({ rules: 'provided: [tests/model.py]', files }))).stdout).toContain('tests/model.py');
});

describe("the teacher's Java", () => {
  const SWITCH =
    'class Day { public static void main(String[] a) { System.out.println(switch (1) { default -> 1; }); } }';
  const home = lab({ rules: 'reference: Day.java', cases: ['name: a'], files: { 'Day.java': SWITCH } });
  const here = async () => /javac (\d+)/.exec((await execa('javac', ['-version'])).stdout)[1];

  test('is what each set-up installs', async () => {
    const out = folder();
    for (const platform of ['github', 'gitlab', 'classroom50']) await run(['ci', platform, '-a', home, '--out', out]);
    const { steps } = parse(read(out, '.github/workflows/grade.yml')).jobs['run-autograding-tests'];
    expect(steps.find(({ uses }) => uses?.includes('setup-java')).with['java-version']).toBe(await here());
    expect(parse(read(out, '.gitlab-ci.yml')).grade.script.join('\n')).toContain(
      `openjdk-${await here()}-jdk-headless`,
    );
    expect(read(out, 'autograder.py')).toContain(`openjdk-${await here()}-jdk-headless`);
  });

  test("stops Gradescope's set-up where it cannot be installed, and an older one gives no mark", async () => {
    const root = folder({
      'submission/Day.java': 'class Day { oops }',
      'submission_metadata.json': '{ "created_at": "2027-01-01T00:00:00Z", "assignment": {} }',
    });
    await run(['ci', 'gradescope', '-a', home, '--out', root]);
    await execa('unzip', ['-q', 'autograder.zip', '-d', 'source'], { cwd: root });
    const image = folder({
      'apt-get': '#!/bin/sh\ncase "$*" in *openjdk*|*python3.*) exit 100;; esac\n',
      javac: '#!/bin/sh\necho javac 11.0.2\n',
    });
    const setUp = await execa('bash', ['source/setup.sh'], {
      cwd: root,
      env: { PATH: `${image}:${process.env.PATH}` },
      reject: false,
      all: true,
    });
    expect([setUp.exitCode, setUp.all]).toEqual([
      1,
      expect.stringMatching(/Could not install Java[\s\S]*has only Java 11/),
    ]);

    const copy = join(root, 'source/grade/cases/course/assignment');
    writeFileSync(join(copy, 'versions.json'), '{ "Java": "99" }');
    await run(['gradescope', root, '--assignment', copy]);
    expect(read(root, 'results/results.json')).toMatch(/The course uses Java 99.*grader's fault/);
  });
});
