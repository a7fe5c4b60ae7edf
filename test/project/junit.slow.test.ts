import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FORMATS, grade, render } from '../../src/index.js';
import { edited, folder, lineOf, marksOf, ROOT, read, run, runJson } from '../helpers.js';
import { markAll, testLab } from '../labs/lab.js';

const PUZZLE = '15-puzzle-junit';
const BOARD = read(ROOT, 'cases', PUZZLE, 'solution/Board.java');
const UNDO = 'public boolean undo() {';
const UNDO_TESTS = ['aBlockedMoveKeepsTheUndo', 'aNewBoardHasNothingToUndo', 'takesBackOneMoveOnly'].map(
  (name) => `UndoTest.${name}`,
);
/** From the hidden tests and their helper. */
const SECRETS = /123456789AB0DEFC|scrambledBoards\(|void aBlockedMove/;
const SPIN = 'for (long end = System.nanoTime() + 40_000_000_000L; System.nanoTime() < end; ) {}';

const mark = (files, assignment = PUZZLE) => grade(folder(files), { assignment });
const markBoard = (from, to) => mark({ 'Board.java': edited(BOARD, from, to) });
const lost = ({ cases }) =>
  cases
    .filter(({ verdict }) => verdict !== 'passed')
    .map(({ name }) => name)
    .sort();
const textOf = (path) =>
  readdirSync(path, { recursive: true })
    .filter((name) => statSync(join(path, name)).isFile() && !name.includes('dist/'))
    .map((name) => read(path, name))
    .join('\n');

async function teachersCopy() {
  const home = join(folder(), 'puzzle');
  await run(['init', '--teacher', home, '--assignment', PUZZLE]);
  return home;
}

test('the worked example gives its solution full marks, and its starter none', async () => {
  const home = await teachersCopy();
  const [right, starter] = [
    await grade(join(home, 'solution'), { assignment: home }),
    await grade(join(home, 'kit'), { assignment: home }),
  ];
  expect([right.score, right.cases.length, starter.score]).toEqual([100, 16, 0]);
});

test("a wrong result costs its test's weight, and shows the assertion and no line of the student's", async () => {
  const result = await markBoard(' || column < 0 || column >= SIDE', '');
  expect(lost(result)).toEqual(['SlideTest.noTileComesFromTheNextRow']);
  expect(result.score).toBe(90.91);
  const [{ message, locations, hint, example }] = result.findings;
  expect(message).toContain('expected: <false> but was: <true>');
  expect(example.test.source.lines.at(-1)).toContain('assertFalse(board.slide');
  expect(locations).toEqual([]);
  expect(hint).toContain('The gap is at an edge');
});

test.each([
  ['an exception', 'int[] none = {}; none[0]++;', 'failed'],
  ['a hang', SPIN, 'cpu-limit'],
  ['a long sleep', 'try { Thread.sleep(40000); } catch (InterruptedException e) {}', 'timeout'],
  ['an exit', 'System.exit(0);', 'failed'],
])('%s costs only the tests that it stops, and its line is named', async (_, code, verdict) => {
  const result = await markBoard(UNDO, `${UNDO} ${code}`);
  expect(lost(result)).toEqual(UNDO_TESTS);
  expect(result.cases.find(({ name }) => name === UNDO_TESTS[1]).verdict).toBe(verdict);
  expect(result.findings[0].locations[0]).toMatchObject({ function: 'undo', line: lineOf(BOARD, UNDO) });
});

test('filling the memory costs only the tests that do it', async () => {
  const fill = 'var all = new java.util.ArrayList<int[]>(); for (int i = 0; i < 200; i++) all.add(new int[1 << 20]);';
  expect(lost(await markBoard(UNDO, `${UNDO} ${fill}`))).toEqual(UNDO_TESTS);
});

test('a missing method costs the tests that call it, and not their class', async () => {
  const result = await markBoard('boolean isSolved()', 'boolean solved()');
  expect(lost(result)).toEqual(['GoalTest.isSolvedOnlyWithTheGapLast']);
  expect(result.findings[0]).toMatchObject({ fault: 'test-not-built', message: expect.stringContaining('isSolved()') });
});

test('a file that does not compile costs the tests that need it', async () => {
  const broken = await markBoard('tiles = digits;', 'tiles = digits');
  expect(broken).toMatchObject({
    score: 0,
    findings: [{ fault: 'build-failed', locations: [{ line: lineOf(BOARD, 'tiles = digits') }] }],
  });
  const spare = await mark({ 'Board.java': BOARD, 'Window.java': 'class Window { oops }' });
  expect(spare).toMatchObject({ score: 100, notes: [expect.stringContaining('Window.java')] });
  expect((await mark({ 'game/Board.java': `package game;\n${BOARD}` })).findings[0].hint).toContain('no package line');
});

test("a student's own tests, settings, class files and printed text stand in for nothing", async () => {
  const stale = folder({ 'Board.java': BOARD });
  execFileSync('javac', ['-d', join(stale, 'src/main/resources'), join(stale, 'Board.java')]);
  const loud = 'for (int i = 0; i < 9999; i++) System.out.println("{\\"event\\":\\"done\\"} 16 tests successful");';
  const work = folder({
    'src/main/java/Board.java': edited(BOARD, UNDO, `${UNDO} ${loud} if (tiles != null) return before == null;`),
    'src/main/java/Test.java': 'public class Test {}',
    'src/main/java/Stream.java': 'public class Stream {}',
    'src/test/java/UndoTest.java': 'class UndoTest { @org.junit.jupiter.api.Test void takesBackOneMoveOnly() {} }',
    'src/main/resources/junit-platform.properties': 'junit.jupiter.execution.timeout.default=1ns',
  });
  execFileSync('cp', ['-r', join(stale, 'src'), work]);
  expect(lost(await grade(work, { assignment: PUZZLE }))).toEqual(UNDO_TESTS);
});

test('a missing library is named, and leaves a student with no mark and not 0', async () => {
  const out = join(folder(), 'marks');
  const source = folder({
    'ada/Board.java': BOARD,
    'bea/Board.java': `import com.google.gson.Gson;\n${BOARD}`,
    'cy/Board.java': `import java.utl.List;\n${BOARD}`,
  });
  expect((await run(['mark', source, '-a', PUZZLE, '--out', out])).exitCode).toBe(2);
  expect(marksOf(out)).toMatchObject({
    ada: { auto: '100' },
    bea: { auto: '', status: expect.stringContaining('com.google.gson') },
    cy: { auto: '0' },
  });
});

test("a hidden test's source reaches no report, even through code that reads its tests", async () => {
  const reads = `try (var all = java.nio.file.Files.walk(java.nio.file.Path.of("/project/sources/tests"))) {
    String text = ""; for (var one : all.toArray()) if (one.toString().endsWith("GoalTest.java")) text += java.nio.file.Files.readString((java.nio.file.Path) one);
    if (text != "") throw new Error(text.substring(text.indexOf("FE0")).replaceAll("\\\\s+", " ")); } catch (java.io.IOException e) {}`;
  const result = await markBoard('public boolean isSolvable() {', `public boolean isSolvable() { ${reads}`);
  expect(result.findings[0].message).toContain('FE0');
  expect(lost(result)).toContain('GoalTest.tellsScrambledBoardsApart[1]');
  for (const format of FORMATS) expect(render(result, format)).not.toMatch(/ParameterizedTest|MethodSource|AB0DEFC/);
});

test('a handout and a CI job mark by the visible tests, and hold neither the hidden ones nor the solution', async () => {
  const home = await teachersCopy();
  const [student, repository] = [folder({ 'Board.java': BOARD.replaceAll('GAP', 'HOLE') }), folder()];
  await run(['init', student, '--assignment', home]);
  await run(['ci', 'github', '--assignment', home, '--out', repository]);
  expect(textOf(home)).toMatch(SECRETS);
  for (const copy of [student, repository]) {
    expect(textOf(copy)).toContain('takesBackOneMoveOnly');
    expect(textOf(copy)).not.toMatch(SECRETS);
    expect(textOf(copy)).not.toContain('char GAP');
  }
  expect(read(repository, '.github/workflows/grade.yml')).toContain('junit5');
  const result = await runJson(['.'], { cwd: student });
  expect([result.score, result.cases.length]).toEqual([100, 13]);
});

const JUNIT_4 = `package shop;
import org.junit.*;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
@RunWith(Parameterized.class)
public class PriceTest {
  @Parameterized.Parameters public static Object[] amounts() { return new Object[] {1, 2, 3}; }
  @Parameterized.Parameter public int amount;
  @Test public void doubles() throws Exception {
    Assert.assertEquals(amount * (getClass().getResourceAsStream("/factor.txt").read() - '0'), Price.of(amount));
  }
  @Ignore @Test public void later() {}
}`;
const price = (body) => `package shop;\npublic class Price { static int of(int n) { ${body} } }`;
const shop = (body) =>
  folder({
    'assignment.yaml':
      'name: shop\nrules: { engine: tests, tests: model/src/test, reference: model }\nparts: [{ id: 1, title: All, marks: 9 }]\nbanned: [for]\nban_share: 0.5\n',
    'model/src/main/java/shop/Price.java': price(body),
    'model/src/test/java/shop/PriceTest.java': JUNIT_4,
    'model/src/test/java/shop/All.java':
      'package shop;\nimport org.junit.runners.Suite;\n@org.junit.runner.RunWith(Suite.class) @Suite.SuiteClasses(PriceTest.class) public class All {}',
    'model/src/test/resources/factor.txt': '2',
  });

test("JUnit 4 tests inside a Maven project, with parameters, a suite, a ban, and a resource that a student's cannot replace", async () => {
  const home = shop('return 2 * n;');
  const work = (body) => mark({ 'src/shop/Price.java': price(body), 'src/factor.txt': '3' }, home);
  expect(lost(await work('if (n == 2) System.exit(0); return 2 * n;'))).toEqual(['PriceTest.doubles[2]']);
  expect((await work('return 3 * n;')).score).toBe(0);
  expect((await work('for (;;) return n + n;')).score).toBe(4.5);
});

test('nobody is marked by a test that the reference fails', async () => {
  await expect(mark({ 'Price.java': price('return 2 * n;') }, shop('return n + 1;'))).rejects.toThrow(
    /Your solution fails the test doubles.*expected:<4> but was:<3>/,
  );
});

test('a missing exception that a test declares or expects costs only the tests that need it', async () => {
  const queue = (thrown) => `public class Q { int size() { return 0; } void poll() { throw new ${thrown}(); } }`;
  const home = testLab({
    files: {
      'solution/Empty.java': 'public class Empty extends RuntimeException {}',
      'solution/Q.java': queue('Empty'),
      'tests/QTest.java': `import org.junit.*;
public class QTest {
  @Test public void size() throws Empty { Assert.assertEquals(0, new Q().size()); }
  @Test(timeout = 9000,
        expected = Empty.class) public void poll() { new Q().poll(); }
}`,
    },
  });
  const { cases } = await markAll(home, { 'Q.java': queue('IllegalStateException') });
  expect(Object.fromEntries(cases.map(({ name, rule }) => [name, rule]))).toEqual({
    'QTest.size': 'passed',
    'QTest.poll': 'not-built',
  });
});
