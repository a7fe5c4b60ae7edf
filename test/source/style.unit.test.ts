import { expect, test } from 'vitest';
import { loadAssignment, style } from '../../src/index.js';
import { RULE_IDS } from '../../src/source/style/settings.js';
import { edited, file, folder, lineOf, ROOT, read } from '../helpers.js';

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

test.each(RULE_IDS)('in C++ too, %s is remarked on at its line, and nothing else is', async (rule) => {
  const [source, text] = BREAKS[rule];
  expect(await placesIn('main.cpp', source, STRICT)).toEqual([[rule, lineOf(source, text)]]);
});

const CPP = read(ROOT, 'test/source/programs/library.cpp');
const SCRIPT = read(ROOT, 'test/source/programs/library.js.txt');

test('tidy programs in C++ and JavaScript get no remark', async () => {
  expect([await placesIn('a.cpp', CPP), await placesIn('a.mjs', SCRIPT)]).toEqual([[], []]);
});

test.each([
  ['a.cpp', 'function-comment', '    // What all the late books cost.\n', '', 'Library::fines'],
  ['a.cpp', 'function-comment', '// Keeps the larger of two values in the first.\n', '', 'void raiseTo'],
  ['a.cpp', 'global-variable', 'const double DAILY', 'double DAILY', 'double DAILY'],
  ['a.cpp', 'unused', 'string command;', 'string command, spare;', 'spare'],
  ['a.cpp', 'commented-out-code', 'return all;', 'return all; // cout << all.size() << endl;', 'return all'],
  ['a.cpp', 'magic-number', '> LOAN_DAYS', "> 1'400", "1'400"],
  ['a.cpp', 'indentation', '    return left.year', 'return left.year', 'left.year'],
  [
    'a.cpp',
    'braces',
    '{\n        all.push_back(entry.second);\n    }',
    'all.push_back(entry.second);',
    'all.push_back',
  ],
  ['a.js', 'header-comment', '// Keeps the books of a small library, and answers commands about them.\n', '', '#!'],
  ['a.js', 'function-comment', '// One line of the catalogue.\n', '', 'const describe'],
  ['a.js', 'function-comment', '    // Moves the calendar on.\n', '', 'age(days)'],
  ['a.js', 'global-variable', 'complain();', 'complain(commands--);', 'let commands'],
  ['a.js', 'unused', 'let total = 0;', 'let total = 0, spare;', 'spare'],
  ['a.js', 'commented-out-code', 'commands++;', 'commands++; // console.log(line)', 'commands++'],
  ['a.js', 'magic-number', '> LOAN_DAYS', '> 14', '> 14'],
  [
    'a.js',
    'mixed-naming',
    'left, right) => left.year - right.',
    'the_left, theRight) => the_left.year - theRight.',
    'the_left',
  ],
  ['a.js', 'indentation', '    commands++', 'commands++', 'commands++'],
  ['a.js', 'braces', '{\n            book.daysOut += days;\n        }', 'book.daysOut += days;', '+= days'],
  ['a.js', 'long-function', '    commands++;\n', '    commands++;\n'.repeat(50), "input.on('line'"],
])('in %s, %s is remarked on when %j is changed', async (name, rule, from, to, text) => {
  const source = edited(name === 'a.cpp' ? CPP : SCRIPT, from, to);
  expect(await placesIn(name, source)).toEqual([[rule, lineOf(source, text)]]);
});

test("the scripts of a project's generated pages are not the student's", async () => {
  const work = { 'main.c': inMain(), 'html/menu.js': 'if (a) b();' };
  const rulesIn = async (files) => (await style([folder(files)])).map(({ rule }) => rule);
  expect(await rulesIn(work)).toContain('braces');
  expect(await rulesIn({ ...work, 'html/index.html': '' })).toEqual([]);
});

test('a header is read in the language of the sources beside it', async () => {
  const header = '// A test.\nnamespace shop {\nint total;\n}\n';
  const remarks = await style([folder({ 'shop.h': header, 'main.cpp': inMain() })]);
  expect(remarks.map(({ rule, line }) => [rule, line])).toEqual([['global-variable', 3]]);
});
