// Makes up suites of tests and faulty code, and compares each verdict with the one that the framework gives when run directly.
import { join } from 'node:path';
import { execa } from 'execa';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { folder, runJson } from '../helpers.js';
import { testLab } from '../labs/lab.js';
import { TOOL_SETS } from './frameworks.js';

const SEEDED = { seed: 1, endOnFailure: true };
const FUNCTIONS = [0, 1, 2, 3];

/** Each is given a name for its test, and the function that it calls. A right function returns its argument. */
const PYTEST_SHAPES = [
  (name, f) => `def ${name}():\n    assert ${f}(2) == 2`,
  (name, f) => `@pytest.mark.parametrize("n", [1, 2, 3])\ndef ${name}(n):\n    assert ${f}(n) == n`,
  (name, f) => `@pytest.mark.parametrize("n", [value(1), value(2)])\ndef ${name}(n):\n    assert ${f}(n) == n`,
  (name, f) =>
    `@pytest.fixture\ndef of_${name}():\n    yield ${f}(1)\n    assert ${f}(2) == 2\ndef ${name}(of_${name}):\n    assert of_${name} == 1`,
  (name, f) => `@pytest.mark.xfail(strict=True)\ndef ${name}():\n    assert ${f}(2) != 2`,
  (name, f) => `def ${name}():\n    with pytest.raises(ZeroDivisionError):\n        1 / (${f}(3) - 3)`,
  (name, f) =>
    `def ${name}(tmp_path, capsys):\n    print(${f}(1))\n    (tmp_path / "a").write_text("")\n    assert capsys.readouterr().out == "1\\n"`,
  (name, f) =>
    `class Test_${name}(unittest.TestCase):\n    @classmethod\n    def setUpClass(cls):\n        cls.n = ${f}(1)\n    def ${name}(self):\n        for n in (2, 3):\n            with self.subTest(n=n):\n                self.assertEqual(${f}(n), n * self.n)`,
];
const JUNIT_SHAPES = [
  (name, f) => `@Test void ${name}() { assertEquals(2, Code.${f}(2)); }`,
  (name, f) =>
    `@RepeatedTest(3) void ${name}(RepetitionInfo run) { assertEquals(run.getCurrentRepetition(), Code.${f}(run.getCurrentRepetition())); }`,
  (name, f) =>
    `@Test void ${name}() { assertThrows(ArithmeticException.class, () -> { int n = 1 / (Code.${f}(3) - 3); }); }`,
  (name, f) =>
    `@Nested class In_${name} { int n; @BeforeEach void before() { n = Code.${f}(1); } @AfterEach void after() { assertEquals(2, Code.${f}(2)); } @Test void ${name}() { assertEquals(1, n); } }`,
  (name, f) =>
    `@TestFactory java.util.stream.Stream<DynamicTest> ${name}() { return java.util.stream.Stream.of(1, 2).map(n -> DynamicTest.dynamicTest("of " + n, () -> assertEquals(n, Code.${f}(n)))); }`,
  (name, f) =>
    `@Test void ${name}() { assertAll(() -> assertEquals(1, Code.${f}(1)), () -> assertEquals(3, Code.${f}(3))); }`,
];

/** Two files, which between them have each shape, in some order and for some functions. */
const suitesOf = (shapes) =>
  fc
    .tuple(fc.shuffledSubarray(shapes, { minLength: shapes.length }), fc.infiniteStream(fc.constantFrom(...FUNCTIONS)))
    .map(([order, functions]) => order.map((shape, index) => shape(`test_n${index}`, `f${functions.next().value}`)))
    .map((tests) => [tests.slice(0, 3), tests.slice(3)]);

/** For each function: the argument that it goes wrong on, and whether it then throws. */
const faults = fc.array(fc.record({ at: fc.integer({ min: 1, max: 3 }), throws: fc.boolean() }), {
  minLength: 4,
  maxLength: 4,
});
const NO_FAULTS = FUNCTIONS.map(() => ({ at: 9 }));

const inPython = (all, value) =>
  `def value(n): return ${value}\n${all.map(({ at, throws }, f) => `def f${f}(n):\n    return n if n != ${at} else ${throws ? '[][0]' : '0'}\n`).join('')}`;
const inJava = (all) =>
  `public class Code { ${all.map(({ at, throws }, f) => `static int f${f}(int n) { return n != ${at} ? n : ${throws ? '(new int[0])[0]' : '0'}; }`).join(' ')} }`;

const PYTEST_PLUGIN = `import collections
outcomes = collections.OrderedDict()
def pytest_runtest_logreport(report):
    outcomes[report.nodeid] = outcomes.get(report.nodeid, True) and not report.failed
def pytest_unconfigure():
    for name, passed in outcomes.items(): print("\\nVERDICT", name.split("::")[-1].split("[")[0], passed)
`;
const JUNIT_LAUNCHER = `import org.junit.platform.engine.*;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;
public class Direct implements TestExecutionListener {
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (test.isTest()) System.out.println("VERDICT " + test.getUniqueId().replaceAll(".*:(test_n\\\\d+).*", "$1") + (result.getThrowable().isEmpty() ? " True" : " False"));
  }
  public static void main(String[] classes) {
    var request = LauncherDiscoveryRequestBuilder.request();
    for (String name : classes) request.selectors(DiscoverySelectors.selectClass(name));
    LauncherFactory.create().execute(request.build(), new Direct());
  }
}`;

/** Sorted by test, with the runs of each in their order. */
const byName = (verdicts) => verdicts.toSorted(([left], [right]) => left.localeCompare(right));
const printedVerdicts = (stdout) =>
  byName([...stdout.matchAll(/^VERDICT (\w+) (\w+)/gm)].map(([, name, passed]) => [name, passed === 'True']));
const ourVerdicts = ({ cases }) =>
  byName(cases.map(({ name, verdict }) => [/\.(test_n\d+)/.exec(name)[1], verdict === 'passed']));

describe.each(TOOL_SETS)('$name', ({ env, jars, libraries, hasOwnJunit }) => {
  async function agree(arbitrary, numRuns, both) {
    const seen = new Set();
    const property = fc.asyncProperty(arbitrary, faults, async (suite, wrong) => {
      const { ours, direct } = await both(suite, wrong);
      expect([ourVerdicts(ours), ours.withheld]).toEqual([printedVerdicts(direct), undefined]);
      for (const [, passed] of ourVerdicts(ours)) seen.add(passed);
    });
    await fc.assert(property, { ...SEEDED, numRuns });
    expect(seen.size).toBe(2);
  }

  test("each verdict is pytest's", () =>
    agree(suitesOf(PYTEST_SHAPES), 6, async (suite, wrong) => {
      const tests = suite.map((some, index) => [
        `tests/test_${index}.py`,
        `import pytest, unittest\nfrom task import *\n${some.join('\n')}\n`,
      ]);
      const work = { 'task.py': inPython(wrong, 'n + 1') };
      const home = testLab({ files: { ...Object.fromEntries(tests), 'solution/task.py': inPython(NO_FAULTS, 'n') } });
      const cwd = folder({ ...Object.fromEntries(tests), ...work, 'verdicts.py': PYTEST_PLUGIN });
      const { stdout } = await execa('python3', ['-m', 'pytest', '-p', 'verdicts', 'tests'], {
        cwd,
        env,
        reject: false,
      });
      return { direct: stdout, ours: await runJson([folder(work), '--assignment', home], { env }) };
    }));

  if (hasOwnJunit)
    test("each verdict is JUnit's", () =>
      agree(suitesOf(JUNIT_SHAPES), 3, async (suite, wrong) => {
        const head = 'import org.junit.jupiter.api.*;\nimport static org.junit.jupiter.api.Assertions.*;\n';
        const tests = suite.map((some, index) => [
          `tests/Part${index}Test.java`,
          `${head}class Part${index}Test {\n${some.join('\n')}\n}`,
        ]);
        const work = { 'Code.java': inJava(wrong) };
        const more = Object.keys(libraries()).length > 0 ? 'libraries: [lib]' : '';
        const home = testLab({
          more,
          files: { ...Object.fromEntries(tests), ...libraries(), 'solution/Code.java': inJava(NO_FAULTS) },
        });
        const cwd = folder({ ...Object.fromEntries(tests), ...work, 'Direct.java': JUNIT_LAUNCHER });
        const classPath = ['-cp', [...jars, join(cwd, 'classes')].join(':')];
        await execa(
          'javac',
          [...classPath, '-d', 'classes', 'Direct.java', 'Code.java', ...tests.map(([path]) => path)],
          { cwd, env },
        );
        const { stdout } = await execa('java', [...classPath, 'Direct', 'Part0Test', 'Part1Test'], { cwd, env });
        return { direct: stdout, ours: await runJson([folder(work), '--assignment', home], { env }) };
      }));
});
