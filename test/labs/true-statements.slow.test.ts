import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { folder, runJson } from '../helpers.js';
import { cMain, lab, mark, markAll, testLab } from './lab.js';

const GRADE_COMMAND = /^grade --case one /;
const ONE = '{ name: one, stdin: "-1\\n", stdout: "right\\n" }';
const plainLab = (settings) => lab({ cases: [ONE], ...settings });
const javaMain = (name, body) => `public class ${name} { public static void main(String[] args) { ${body} } }`;
const wordsOf = ({ message, hint = '' }) => `${message} ${hint}`;

test('a function that returns too much is not said to print', async () => {
  const home = lab({ cases: ['{ call: "f()", returns: "[1]" }'] });
  const [finding] = (await mark(home, 'a.py', 'def f():\n    return [1] * 300000\n')).findings;
  expect(finding.message).toMatch(/^The value that the function returns.* too long/);
  expect(wordsOf(finding)).not.toMatch(/print|loop/);
});

describe('a misuse of memory is given no cause that was not seen', () => {
  test.each([
    [
      'an index of -1',
      cMain(
        '{ char pad[100]; sprintf(pad, "x"); }\nint map[6][36] = {0}, row;\nscanf("%d", &row);\nprintf("%d", at(map, row));',
        'int at(int map[6][36], int row) { return map[row][0]; }',
      ),
      /belongs to no variable/,
    ],
    ['a size that was never set', cMain('int n;\nint v[n];\nscanf("%d", &v[0]);'), /./],
  ])('%s', async (_, source, message) => {
    const [found] = (await mark(plainLab(), 'a.c', source)).cases;
    expect(found).toMatchObject({ verdict: 'memory-error', message: expect.stringMatching(message) });
    expect(found.message).not.toMatch(/pointer|has ended|malloc|itself/);
    expect(found.example.command).toMatch(GRADE_COMMAND);
  });

  test('a copy of the wrong size is not put down to an index', async () => {
    const source = cMain('char *copy = malloc(8), text[20] = "";\nmemcpy(copy, text, sizeof text + argc - 1);');
    const [finding] = (await mark(plainLab(), 'a.c', source)).findings;
    expect([finding.fault, wordsOf(finding)]).toEqual(['buffer-overflow', expect.not.stringContaining('index')]);
  });
});

describe('with a driver that frees nothing', () => {
  const home = () =>
    lab({
      rules: 'driver: drive.c',
      more: 'limits: { cpu_seconds: 0.3 }',
      cases: [ONE],
      files: { 'drive.c': cMain('work(malloc(8)); puts("right");', 'void work(int *);') },
    });

  test('slow is not called endless', async () => {
    const slow = '#include <time.h>\nvoid work(int *a) { while (clock() < 3 * CLOCKS_PER_SEC) a[0]++; }\n';
    const [finding] = (await mark(home(), 'a.c', slow)).findings;
    expect(finding.message).toContain('ran for too long');
    expect(wordsOf(finding)).not.toMatch(/loop|never/);
  });

  test("the leak is not the student's", async () => {
    expect(await mark(home(), 'a.c', 'void work(int *a) { a[0] = 1; }\n')).toMatchObject({ score: 10, notes: [] });
  });
});

describe('the command', () => {
  test.each([
    ['a.c', cMain('int n; scanf("%d", &n); printf("%d\\n", next(n));', 'inline int next(int n) { return n + 1; }')],
    ['a.cpp', '#include <iostream>\nint main() { std::cout << (__cplusplus > 201703L) << "\\n"; }\n'],
    ['A.java', javaMain('A', 'System.out.println("é".length());')],
    ['a.py', 'print(hash(input()))\n'],
  ])('for %s prints what was marked', async (name, source) => {
    const cwd = folder({ [name]: source });
    const { example } = (await runJson([name, '--assignment', plainLab()], { cwd })).cases[0];
    const { stdout } = await execa('sh', ['-c', example.command], { cwd });
    expect(`${stdout}\u21b5`).toBe(example.difference.actual);
  });

  const WRONG = 'print("wrong")\n';
  test.each([
    ['builds', { more: 'builds: [{ source: a.py, run: [python3, -O, "{entry}"] }]' }, 'a.py', WRONG],
    ['a provided file', { rules: 'provided: [given.py]', files: { 'given.py': '' } }, 'a.py', `import given\n${WRONG}`],
    ['typed input', { rules: 'ignore: [prompts]' }, 'a.py', WRONG],
    ['a limit', {}, 'a.py', 'print("x" * 100000)\n'],
    ['a file that is not there', {}, 'a.py', 'open("mine.txt")\n'],
    ['another encoding', {}, 'a.py', Buffer.from(`\ufeff${WRONG}`, 'utf16le')],
    ['a renamed file', {}, 'A (1).java', javaMain('A', '')],
    [
      'a leak',
      { cases: [ONE.replace(' }', ', check: leaks }')] },
      'a.c',
      cMain('char *kept = strdup("right"); puts(kept);'),
    ],
  ])("is grade's own for %s", async (_, settings, name, source) => {
    expect((await mark(plainLab(settings), name, source)).cases[0].example.command).toMatch(GRADE_COMMAND);
  });
});

describe('unit tests', () => {
  test('pytest: no advice on options, and tests are counted by how they fail', async () => {
    const calls = ['f(0)', 'f(1)', 'f(2)', 'f(3)', 'f(4)'];
    const home = testLab({
      files: {
        'solution/a.py': 'def f(n):\n    return 1\n',
        'tests/test_a.py': `from a import f\n${calls.map((call, at) => `def test_${at}():\n    assert ${call} == 1\n`).join('')}`,
      },
    });
    const source = 'def f(n):\n    if n == 0:\n        input()\n    return 5 // (n - 1) * [1, 1, 9, 9][n]\n';
    const { findings } = await mark(home, 'a.py', source);
    expect(findings.map(({ explains, locations }) => [explains, locations.map(({ line }) => line)])).toEqual([
      [2, []],
      [1, [3]],
      [1, [4]],
      [1, [4]],
    ]);
    expect(wordsOf(findings[1])).toMatch(/captured!"\. The code asks for input/);
  });

  test('JUnit: a timeout, too many threads and a checked exception get no hint for another mistake', async () => {
    const home = testLab({
      files: {
        'solution/A.java': 'public class A { static void slow() {} static void many() {} static void checked() {} }',
        'tests/BTest.java': 'class BTest { @org.junit.jupiter.api.Test void many() { A.many(); } }',
        'tests/ATest.java': `import org.junit.Test;
public class ATest {
  @Test(timeout = 500) public void slow() { A.slow(); }
  @Test public void checked() { A.checked(); }
}`,
      },
    });
    const { findings } = await markAll(home, {
      'A.java': `public class A {
  static void nap() { try { Thread.sleep(2000); } catch (InterruptedException e) {} }
  static void slow() { nap(); }
  static void many() { for (int i = 0; i < 3000; i++) new Thread(A::nap).start(); }
  static void checked() throws Exception {}
}`,
    });
    expect(findings.map(({ message, hint }) => [message, hint]).sort()).toEqual(
      [/unreported exception/, /timed out/, /too many processes or threads/].map((words) => [
        expect.stringMatching(words),
        undefined,
      ]),
    );
  });
});
