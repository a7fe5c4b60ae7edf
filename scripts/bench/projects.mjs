import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { grade, medians, ratio, row, scratch, timed } from './tools.mjs';

const JUNIT = ['jupiter-api', 'jupiter-engine', 'platform-console', 'platform-reporting', 'platform-launcher']
  .map((name) => `/usr/share/java/junit-${name}.jar`)
  .concat('/usr/share/java/picocli.jar')
  .join(':');
const ASSIGNMENT =
  'name: sums\nrules: { engine: tests, tests: tests, reference: solution }\nparts: [{ id: 1, title: All, marks: 10 }]\n';
const fifty = (line) => Array.from({ length: 50 }, (_, n) => line(n)).join('\n');

const SUMS = 'public class Sums {\n    static int twice(int n) {\n        return 2 * n;\n    }\n}\n';
const SUMS_TEST = `import static org.junit.jupiter.api.Assertions.*;
class SumsTest {
${fifty((n) => `@org.junit.jupiter.api.Test void of${n}() { assertEquals(${2 * n}, Sums.twice(${n})); }`)}
}`;
const WINDOW = `public class Main extends javafx.application.Application {
    public void start(javafx.stage.Stage stage) {
        stage.setScene(new javafx.scene.Scene(new javafx.scene.control.Button("Start"), 600, 600));
        stage.show();
    }
}`;

function written(name, files) {
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, name, file)), { recursive: true });
    writeFileSync(join(scratch, name, file), text);
  }
  return join(scratch, name);
}

export function unitTests() {
  const java = written('junit', {
    'assignment.yaml': ASSIGNMENT,
    'solution/Sums.java': SUMS,
    'tests/SumsTest.java': SUMS_TEST,
  });
  const python = written('pytest', {
    'assignment.yaml': ASSIGNMENT,
    'solution/sums.py': 'def twice(n):\n    return 2 * n\n',
    'tests/test_sums.py': `from sums import twice\n${fifty((n) => `def test_of_${n}():\n    assert twice(${n}) == ${2 * n}`)}\n`,
  });
  const direct = [
    [
      'JUnit',
      java,
      `javac -cp ${JUNIT} -d classes solution/*.java tests/*.java && java -cp ${JUNIT}:classes org.junit.platform.console.ConsoleLauncher --scan-classpath classes`,
    ],
    ['pytest', python, 'PYTHONPATH=solution /usr/bin/python3 -B -m pytest -q -p no:cacheprovider tests'],
  ];
  for (const [name, home, command] of direct) {
    const [own, marked] = medians(7, [
      () => timed('sh', ['-c', `cd "$0" && ${command}`, home]),
      () => grade([join(home, 'solution'), '-a', home]),
    ]);
    row(`50 tests, ${name} itself`, own);
    row('50 tests, grade', marked, ratio(marked, own, name));
  }
}

export function evidence() {
  const classes = Array.from({ length: 40 }, (_, n) => [
    `ada/src/Level${n}.java`,
    `class Level${n} {\n${fifty((at) => `int at${at}(int n) { return n + ${at}; }`)}\n}`,
  ]);
  const work = written('coursework', {
    ...Object.fromEntries(classes),
    'ada/src/Main.java': WINDOW,
    'ada/src/Sums.java': SUMS,
    'ada/test/SumsTest.java': SUMS_TEST,
  });
  const commits =
    'git init -q && git add . && for n in $(seq 100); do git -c user.name=A -c user.email=a@example.invalid commit -q --allow-empty -m "Step $n"; done';
  timed('sh', ['-c', `cd "$0" && ${commits}`, join(work, 'ada')]);
  const plain = written('plain', { 'assignment.yaml': 'name: plain\nmanual: [{ name: all, marks: 10 }]\n' });
  let turn = 0;
  const markBy = (assignment) => () =>
    grade(['mark', work, '-a', assignment, '--out', join(scratch, `marks-${turn++}`)]);
  const [without, gathered] = medians(3, [markBy(plain), markBy('2048-coursework')]);
  row('one JavaFX project, with no evidence', without);
  row('with build, tests, window and git', gathered, ratio(gathered, without, 'none'));
}
