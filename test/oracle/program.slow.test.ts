import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grade } from '../../src/index.js';
import { file, folder, read, run } from '../helpers.js';
import { course, gradeIn, LARGEST, PYTHON } from './largest.js';

const JAVA = `public class Largest { public static void main(String[] args) {
  int[] all = new java.util.Scanner(System.in).tokens().mapToInt(Integer::parseInt).sorted().toArray();
  if (all.length == 0) System.exit(3);
  System.out.println((args.length > 0 ? "" : "Largest: ") + all[all.length - 1]); } }`;

test('Largest.java builds with no builds section, and gets full marks', async () => {
  const home = course('solution.c', LARGEST);
  await run(['expect', '--write', join(home, 'cases.yaml')]);
  expect((await gradeIn(home, 'Largest.java', JAVA)).score).toBe(10);
});

test.each([
  ['', 'Mean: 1.50  \r\nDone', 10],
  ['', 'mean: 1.50\nDone\n', 0],
  [', ignore: [case]', 'MEAN: 1.50\ndone\n', 10],
  [', ignore: [case]', 'Mean: 1.50\n\nDone\n', 0],
  [', ignore: [blank_lines]', '\nMean: 1.50\n\nDone\n', 10],
  [', ignore: [white_space]', 'Mean:\t1.50 Done', 10],
  ['', "Mean: 1.50\nDone\n'; exit '7", 0],
  [', ignore: [exit_code]', "Mean: 1.50\nDone\n'; exit '7", 10],
  [', tolerance: 0.01', 'Mean: 1.504\nDone\n', 10],
  [', tolerance: 0.01', 'Mean: 1.53\nDone\n', 0],
  [', exact: true', 'Mean: 1.50 \nDone\n', 0],
])('with rules "%s", %j scores %i', async (rules, printed, score) => {
  const cases = 'part: 1\ncases: [{ name: file, files: { in.txt: "Mean: 1.50\\nDone\\n" } }]\n';
  const home = course('solution', '#!/bin/sh\ncat in.txt\n', { rules, cases });
  expect((await gradeIn(home, 'answer', `#!/bin/sh\nprintf '${printed}'\n`)).score).toBe(score);
});

test('the coursework is out of 100 with no automatic part, and a Maven layout builds without its tests', async () => {
  const [roster, out] = [
    file('roster.csv', 'student,git,refactoring,additions,documentation,video\nada,10,30,30,15,15\n'),
    folder(),
  ];
  const maven = {
    'src/main/java/Largest.java': JAVA,
    'src/test/java/LargestTest.java': 'import org.junit.Test; class LargestTest {}',
  };
  await run([
    'mark',
    folder({ 'ada/Game.java': JAVA, 'bea/Game.java': JAVA }),
    '-a',
    '2048-coursework',
    '--roster',
    roster,
    '--out',
    out,
  ]);
  expect(read(out, 'students/ada/feedback.txt')).toContain('100/100');
  const home = course('solution.py', PYTHON, { cases: 'part: 1\ncases: [{ name: one, stdin: "1" }]\n' });
  expect((await grade(folder(maven), { assignment: home })).score).toBe(10);
});
