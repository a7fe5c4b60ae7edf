import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadAssignment, style } from '../../src/index.js';
import { RULE_IDS } from '../../src/source/style/settings.js';
import { edited, file, folder, lineOf, ROOT, read, run } from '../helpers.js';

const course = (settings) =>
  folder({ 'assignment.yaml': `version: 1\nname: essay\nmanual: [{ name: style, marks: 5 }]\nstyle: ${settings}\n` });
const STRICT = loadAssignment(
  course('{ switch: on, do-while: on, ternary: on, break: on, continue: on, long-function: 20 }'),
);
const HEAD = '// A test.\n#include <stdio.h>\n';
const indented = (lines) => lines.map((line) => `    ${line}\n`).join('');
const inMain = (...lines) => `${HEAD}int main(int n, char **words) {\n${indented([...lines, 'return n;'])}}\n`;
const nested = (depth) =>
  depth === 0
    ? ['n++;']
    : [`if (n > ${depth > 1 ? 0 : '1'}) {`, ...nested(depth - 1).map((line) => `    ${line}`), '}'];
const BLOCK = [
  'n = n * n + n * n - 1;',
  'printf("%d %s", n, words[n]);',
  'n = (n + 1) / (n - 1) + n;',
  'puts(words[n + 1 - n]);',
  'n += words[n][n] - n;',
  'putchar(words[1][n + n]);',
];

/** For each rule: a source that breaks that alone, and some text on the line of the remark. */
const BREAKS = {
  'header-comment': [inMain().replace('// A test.\n', ''), '#include'],
  'function-comment': [`${HEAD}int twice(int n) {\n    return 2 * n;\n}\n${inMain('twice(n);')}`, 'int twice'],
  todo: [inMain('// TODO: finish'), 'TODO'],
  'commented-out-code': [inMain('// printf("%d", n);'), 'printf'],
  unused: [inMain('int spare;'), 'spare'],
  tabs: [inMain().replace('    return', '\treturn'), 'return'],
  'indent-width': [inMain().replace('    return', '  return'), 'return'],
  indentation: [inMain('n++;', '  n--;', 'n++;'), 'n--'],
  braces: [inMain('if (n) n++;'), 'if'],
  'long-line': [inMain(`puts("${'x'.repeat(80)}");`), 'puts'],
  'magic-number': [inMain('n *= 37;'), '37'],
  'ascii-code': [inMain('n = words[1][0] == 97;'), '97'],
  'constant-name': [`${HEAD}#define size 9\n${inMain('n = size;')}`, 'size'],
  'short-name': [inMain('int q = n;', ...Array(16).fill(''), 'n = q;'), 'int q'],
  'mixed-naming': [
    inMain('int top_row = n, low_row = n;', 'int lastColumn = top_row + low_row;', 'n = lastColumn;'),
    'lastColumn',
  ],
  'long-function': [inMain(...Array(20).fill('n++;')), 'main'],
  nesting: [inMain(...nested(5)), 'n > 1'],
  repetition: [inMain(...BLOCK, 'n--;', `${BLOCK[0]} // again`, ...BLOCK.slice(1)), 'again'],
  'unrolled-loop': [inMain('words[0][0] = 0;', 'words[0][1] = 0;', 'words[1][0] = 0;', 'words[1][1] = 0;'), '[0][0]'],
  'global-variable': [`${HEAD}int total;\n${inMain('n = total;')}`, 'int total'],
  'static-local': [inMain('static int calls;', 'n = calls;'), 'static'],
  goto: [inMain('if (n) {', '    goto end;', '}', 'end: n++;'), 'goto'],
  switch: [inMain('switch (n) {', '    case 1: n++; break;', '}'), 'switch'],
  'do-while': [inMain('do {', '    n--;', '} while (n);'), 'do {'],
  ternary: [inMain('n = n ? 1 : 0;'), '?'],
  break: [inMain('while (n) {', '    break;', '}'), 'break'],
  continue: [inMain('while (n--) {', '    continue;', '}'), 'continue'],
};
const placesIn = async (name, source, assignment) =>
  (await style([file(name, source)], assignment)).map(({ rule, line }) => [rule, line]);

test('a digit that a character is compared with is not called a tab', async () => {
  const source = inMain('n = words[1][0] <= 9;');
  expect(await placesIn('main.c', source, STRICT)).toEqual([['magic-number', lineOf(source, '<= 9')]]);
});

test.each(RULE_IDS)('%s is remarked on at its line, and nothing else is', async (rule) => {
  const [source, text] = BREAKS[rule];
  expect(await placesIn('main.c', source, STRICT)).toEqual([[rule, lineOf(source, text)]]);
});

test("the starter and the sample get no remark, and only a student's own lines get one", async () => {
  const kit = folder();
  await run(['init', kit]);
  expect(await style([join(kit, '0x800.c'), join(kit, '0x800.h'), join(ROOT, 'scripts/sample/0x800.c')])).toEqual([]);
  const source = `${read(kit, '0x800.c')}int lives;\n`;
  expect(await placesIn('0x800.c', source)).toEqual([['global-variable', lineOf(source, 'int lives')]]);
});

test('an assignment tunes a rule or switches it off, and a misspelt one is refused', async () => {
  const source = inMain('if (n) n *= 37;');
  expect(
    await placesIn('main.c', source, loadAssignment(course('{ braces: off, magic-number: off, long-line: 30 }'))),
  ).toEqual([['long-line', 3]]);
  expect(await placesIn('main.c', source, loadAssignment(course('off')))).toEqual([]);
  expect(() => loadAssignment(course('{ brace: off }'))).toThrow(
    /assignment\.yaml:4:\d+: "brace" is not a known field/,
  );
});

test('Java, Python and a file that does not parse get the remarks that can be made', async () => {
  const java = `class A {\n    void run(int n) {\n${nested(5)
    .map((line) => `        ${line}\n`)
    .join('')}    }\n}\n`;
  const python = `def fill(row):\n${indented([0, 1, 2, 3].map((n) => `row[${n}] = 0`))}`;
  expect(await placesIn('A.java', java, STRICT)).toEqual([['nesting', 7]]);
  expect(await placesIn('a.py', python, STRICT)).toEqual([['unrolled-loop', 2]]);
  expect(await placesIn('main.c', edited(inMain('n *= 37;', 'n = (;'), '}\n', ''), STRICT)).toEqual([
    ['magic-number', 4],
  ]);
});

test('the command groups like remarks, gives JSON, and reads a file however it was saved', async () => {
  const source = inMain(...[31, 32, 33, 34, 35].flatMap((n) => [`n *= ${n};`, 'n++;']));
  const { stdout, exitCode } = await run(['style', file('main.c', source)]);
  expect([exitCode, stdout]).toEqual([
    0,
    expect.stringMatching(/^magic-number: Give it[\s\S]*and 2 more, on lines 10, 12\n\n5 remarks/),
  ]);
  const path = file('main.c', Buffer.from(`\ufeff${source.replaceAll('\n', '\r\n')}`, 'utf16le'));
  const { remarks } = JSON.parse((await run(['style', path, '--format', 'json'])).stdout);
  expect([remarks.length, remarks[0]]).toEqual([
    5,
    { rule: 'magic-number', file: path, line: 4, message: expect.stringContaining('31') },
  ]);
  expect(await run(['style', file('notes.txt', '')])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('is not C, Java or Python'),
  });
});
