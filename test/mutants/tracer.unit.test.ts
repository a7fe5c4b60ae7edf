import { expect, test } from 'vitest';
import { languageOf } from '../../src/languages/index.js';
import { givenSites } from '../../src/source/trace/given.js';
import { parserOf } from './text.js';

const { tracer } = languageOf('a.c').mutants;
const parse = parserOf('a.c');

function trace(text, isSkipped = false) {
  const { texts, ...found } = tracer.instrument({
    files: ['a.c'],
    beside: [],
    read: () => text,
    parse,
    isSkipped: () => isSkipped,
  });
  return { ...found, text: texts[0].bytes.toString() };
}
const inFunction = (body) => trace(`void f(int row, int column, double size, char *name) { ${body} }`);
/** The code that the mutations of one kind put in an expression's place. */
function repairsOf(body, change) {
  const { text, sites } = inFunction(body);
  const ids = sites.flatMap(({ mutations }) => mutations.filter((one) => one.change === change).map(({ id }) => id));
  return ids.map((id) => new RegExp(`gradeChosen\\[${id}\\]\\?\\((.*?)\\):`).exec(text)[1]);
}

test.each([
  ['g(row < size);', 'other-operator', ['row <= size', 'row > size', 'row >= size']],
  ['g(row / column);', 'other-operator', ['row % column', 'row * column']],
  ['g(row / size);', 'other-operator', []],
  ['g(row + name);', 'other-operator', []],
  ['g(name + row);', 'other-operator', ['name - row']],
  ['if (name = 0) ;', 'other-operator', ['name == 0']],
  ['row++;', 'other-variable', ['column ++']],
  ['g(row, column);', 'swapped-names', ['g ( column , row )']],
  ['g(row / 4, row % 4);', 'swapped-names', ['4/ row', '4% row', 'g(row % 4,row / 4)']],
  ['g(name == "x");', 'compared-as-text', ['gradeSameText(name,"x")==1']],
  ['g(malloc(4));', 'zeroed-block', ['calloc(1,4)']],
  ['for (int i = 0; i < 9; i++) ;', 'reversed-loop', ['(9)-1']],
])('in %s, the repairs of the kind %s are %j', (body, change, repairs) => {
  expect(repairsOf(body, change)).toEqual(repairs);
});

const PROGRAM = 'int f(int n) {\n  int total;\n  while (n > 0)\n    total += n--;\n  return total;\n}\n';

test('each function, statement and test is a site, and no line moves', () => {
  const { sites, text } = trace(PROGRAM);
  expect(sites.map(({ kind, line, parent }) => [kind, line, parent])).toEqual([
    ['entry', 1, undefined],
    ['statement', 2, undefined],
    ['loop', 3, undefined],
    ['test', 3, 2],
    ['statement', 4, 2],
    ['statement', 5, undefined],
  ]);
  expect(sites[1].mutations).toEqual([{ id: 1, change: 'initialised', name: 'total' }]);
  expect(text.split('#line 1\n')[1].split('\n')[4]).toContain('gradeCount(5)');
});

test('a line whose changes did not compile is only counted', () => {
  expect(trace(PROGRAM, true).text.split('#line 1\n')[1].split('\n')).toEqual([
    'int f(int n) {gradeCount(0);',
    '  gradeCount(1);int total;',
    '  {gradeCount(2);while (n > 0)',
    '    {gradeCount(3);total += n--;}}',
    '  {gradeCount(4);return total;}',
    '}',
    '',
  ]);
});

test("the starter's sites are known, however they are laid out", () => {
  const given = givenSites(trace(PROGRAM).sites, 'int f(int n) { int   total; return total; }', tracer, parse);
  expect([...given].map(({ line }) => line)).toEqual([1, 2, 5]);
});

test('a function that only returns is not written yet', () => {
  expect(trace(`${PROGRAM}int g(void) { return 0; }`).gaps).toEqual([{ file: 'a.c', line: 7, inFunction: 'g' }]);
});

test("a statement after which the starter had more is not taken for the starter's", () => {
  const starter = 'int f(int n) { n++; g(n); return n; }';
  const given = givenSites(trace('int f(int n) {\nn++;\nreturn n;\n}').sites, starter, tracer, parse);
  expect([...given].map(({ line }) => line)).toEqual([1, 3]);
});

test('a condition may have lost a test of an index or of an element', () => {
  const { text } = inFunction('int all[4]; if (all[row - 1] == column) g();');
  const guards = [...text.matchAll(/\(!gradeChosen\[\d+\]\|\|(.*?)\)&&/g)].map(([, guard]) => guard);
  expect(guards).toEqual(expect.arrayContaining(['row>0', 'row<column', '!gradeIsEmpty(all [ row - 1 ])']));
});

test('only the function that holds a line which did not compile loses its changes', () => {
  const read = () => `${PROGRAM}int g(int n) {\n  return n + 1;\n}\n`;
  const { sites } = tracer.instrument({ files: ['a.c'], beside: [], read, parse, isSkipped: (_, line) => line === 8 });
  const changed = sites.filter(({ mutations }) => mutations.length > 0).map(({ inFunction }) => inFunction);
  expect(new Set(changed)).toEqual(new Set(['f']));
});
