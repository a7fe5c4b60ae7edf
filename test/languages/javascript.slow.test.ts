import { describe, expect, test } from 'vitest';
import { lab, mark, markAll, scoreOf, storeIn } from '../labs/lab.js';

const ADD = ['{ name: adds, stdin: "2\\n3\\n", stdout: "5\\n" }'];
const ASKS = `const a = await rl.question('A? '); const b = await rl.question('B? '); console.log(+a + +b); rl.close();`;
const OPENS = 'const rl = createInterface({ input: process.stdin, output: process.stdout });';

describe('a whole program', () => {
  const home = lab({ rules: 'ignore: [prompts]', cases: ADD });
  const SUM = `console.log(text.trim().split('\\n').reduce((sum, line) => sum + Number(line), 0));`;

  test.each([
    ['reads it all', 'a.js', `const text = require('fs').readFileSync(0, 'utf8'); ${SUM}`],
    ['reads /dev/stdin', 'a.cjs', `const text = require('fs').readFileSync('/dev/stdin', 'utf8'); ${SUM}`],
    [
      'collects chunks',
      'a.js',
      `let text = ''; process.stdin.on('data', (more) => text += more).on('end', () => { ${SUM} });`,
    ],
    ['loops over chunks', 'a.mjs', `let text = ''; for await (const more of process.stdin) text += more; ${SUM}`],
    ['awaits each answer', 'a.mjs', `import { createInterface } from 'node:readline/promises'; ${OPENS} ${ASKS}`],
    ['is a module that ends in .js', 'a.js', `import { createInterface } from 'readline/promises'; ${OPENS} ${ASKS}`],
    [
      'nests its questions',
      'a.js',
      `const { createInterface } = require('readline'); ${OPENS} rl.question('A? ', (a) => rl.question('B? ', (b) => { console.log(+a + +b); rl.close(); }));`,
    ],
    [
      'opens readline for each question',
      'a.mjs',
      `import { createInterface } from 'readline/promises';\nasync function ask(what) { ${OPENS} const said = await rl.question(what); rl.close(); return +said; }\nconsole.log(await ask('A? ') + await ask('B? '));`,
    ],
    [
      'loops over the lines',
      'a.mjs',
      `import readline from 'readline'; let sum = 0; for await (const line of readline.createInterface(process.stdin)) sum += +line; console.log(sum);`,
    ],
    [
      'pauses between questions',
      'a.mjs',
      `import { createInterface } from 'readline/promises'; ${OPENS} ${ASKS.replace('const b', 'await new Promise((go) => setTimeout(go, 50)); const b')}`,
    ],
    [
      'promisifies its questions',
      'a.mjs',
      `import { createInterface } from 'readline'; import { promisify } from 'util'; ${OPENS} const ask = promisify(rl.question).bind(rl); ${ASKS.replaceAll('rl.question', 'ask')}`,
    ],
    [
      'answers when its input ends',
      'a.js',
      `const { createInterface } = require('readline'); ${OPENS} rl.question('A? ', (a) => rl.question('B? ', (b) => rl.on('close', () => console.log(+a + +b))));`,
    ],
  ])('that %s is right', async (_, name, source) => {
    expect((await mark(home, name, source)).score).toBe(10);
  });

  test('is tried again through grade, as node alone would drop piped lines', async () => {
    expect((await mark(home, 'a.js', '')).cases[0].example.command).toMatch(/^grade --case adds /);
  });

  test('keeps its folders and its data, and its own tests are no rival', async () => {
    const result = await markAll(home, {
      'src/start.js': `const { add } = require('../lib/sums'); console.log(add(require('./two.json'), 3));`,
      'src/two.json': '2',
      'lib/sums.js': 'exports.add = (a, b) => a + b;',
      'eslint.config.js': 'module.exports = [];',
      'sums.test.js': `require('./lib/sums');`,
    });
    expect([result.score, result.entry]).toEqual([10, 'src/start.js']);
  });

  test.each([
    [
      'a.js',
      'function f(x) {\n  return x.y.z;\n}\nf({});',
      /stops with an error at a\.js:2 in f\. .*TypeError: Cannot read/,
    ],
    ['my é (1).mjs', '\n\nmissing();', /at my é \(1\)\.mjs:3\. .*ReferenceError: missing is not defined/],
    ['a.js', 'let x = 1;\nlet y = (;', /at a\.js:2\. The error is "SyntaxError/],
    ['a.mjs', 'let x = 1;\nif (x) {', /at a\.mjs:2\. The error is "SyntaxError/],
    ['a.js', '\nJSON.parse("{");', /stops with an error at a\.js:2/],
    ['a.js', '\nthrow "too small";', /at a\.js:2\. The error is "too small"/],
    [
      'a.js',
      'async function f() {\n  throw new RangeError("no");\n}\nf();',
      /at a\.js:2 in f\. The error is "RangeError: no"/,
    ],
  ])('in %s, %j has its error at its line', async (name, source, message) => {
    expect((await mark(home, name, source)).cases[0].message).toMatch(message);
  });

  test.each([
    ['a.js', `const prompt = require('prompt-sync')();`],
    ['a.mjs', `import prompt from 'prompt-sync';`],
  ])('in %s, a package that is not installed withholds the mark', async (name, source) => {
    expect(await mark(home, name, source)).toMatchObject({
      lacks: ['prompt-sync'],
      withheld: [{ cause: 'missing-import' }],
    });
  });
});

describe('a function', () => {
  const home = lab({ cases: ['{ name: adds, call: "add(2, 3)", returns: "5" }'] });

  test.each([
    [
      'is not exported',
      'a.js',
      `#!/usr/bin/env node\n'use strict'\nfunction add(a, b) { return this === undefined ? a + b : 0 }`,
    ],
    ['is exported', 'a.cjs', 'module.exports = { add(a, b) { return a + b; } };'],
    ['is in a module', 'a.mjs', 'export const add = async (a, b) => a + b;'],
    ['is the default', 'a.js', 'export default function add(a, b) { return a + b; }'],
    [
      'follows trials that print, fail and exit',
      'a.js',
      `console.log(1)\nconst [x] = JSON.parse(require('fs').readFileSync(0, 'utf8'))\nnope()\nprocess.exit(1)\nconst add = (a, b) => a + b`,
    ],
    [
      'comes with a main that waits',
      'a.mjs',
      `import { createInterface } from 'readline/promises';\nconst add = (a, b) => a + b;\n${OPENS} ${ASKS}`,
    ],
  ])('that %s is called', async (_, name, source) => {
    expect((await mark(home, name, source)).score).toBe(10);
  });

  test.each([
    ['function plus() {}', /no function (called )?add/],
    ['function add(a, b) { a + b; }', /returned undefined/],
    ['function add(a, b) { return String(a + b); }', /"5"/],
    ['function add(a, b) {\n  return c;\n}', /a\.js:2 in add.*in the call add\(2, 3\)/],
    ['function add(a, b) {\n  return (;\n}', /at a\.js:2\. The error is "SyntaxError/],
  ])('%j is wrong, and is told why', async (source, message) => {
    expect((await mark(home, 'a.js', source)).cases[0].message).toMatch(message);
  });

  test("of the language itself is not taken for the student's", async () => {
    const parses = lab({ cases: [`{ name: parses, call: 'parseInt("5")', returns: "5" }`] });
    expect((await mark(parses, 'a.js', '')).score).toBe(0);
  });

  test("may come through a file of the lab's name", async () => {
    const two = lab({ cases: ['{ call: one(), returns: 1 }', '{ call: two(), returns: 2 }'] });
    const files = { 'a.js': 'export const one = () => 1;', 'b.js': 'export const two = () => 2;' };
    expect((await markAll(two, { ...files, 'lab.js': `export * from './a.js';\nexport * from './b.js';` })).score).toBe(
      10,
    );
  });

  test('cannot return a Map for an object', async () => {
    const counts = lab({ cases: [`{ call: f(), returns: '{"a": 1}' }`] });
    const scoreWith = (value) => scoreOf(counts, 'a.js', `const f = () => ${value};`);
    expect([await scoreWith('({ a: 1 })'), await scoreWith('new Map([["a", 1]])')]).toEqual([10, 0]);
  });

  test.each(['undefined', 'null'])('must return no value where the solution returns %s', async (nothing) => {
    const half = (otherwise) => `const half = (n) => n % 2 ? ${otherwise} : n / 2;`;
    const halves = lab({
      rules: 'reference: half.js',
      cases: ['{ name: even, call: half(4) }', '{ name: odd, call: half(3) }'],
      files: { 'half.js': half(nothing) },
    });
    await storeIn(halves);
    expect([await scoreOf(halves, 'a.js', half(nothing)), await scoreOf(halves, 'a.js', half(-1))]).toEqual([10, 5]);
  });

  test("gets, changes and returns values as a Python solution's does", async () => {
    const call = `grow([1.5, -2, None, True], {"a": "é\\n\\""}, {1: 2}, {3}, 12345678901234567890)`;
    const grown = lab({
      rules: 'reference: grow.py, changes: true',
      cases: [`{ name: grows, call: '${call}' }`],
      files: { 'grow.py': 'def grow(items, *rest):\n    items.append(4)\n    return list(rest)\n' },
    });
    await storeIn(grown);
    const scoreWith = async (line) =>
      (await mark(grown, 'a.js', `function grow(items, ...rest) { ${line} return rest; }`)).score;
    expect([await scoreWith('items.push(4);'), await scoreWith('')]).toEqual([10, 0]);
  });
});

test("a teacher's driver imports the student's file, whatever that is called", async () => {
  const home = lab({
    rules: 'driver: driver.js, file: sums.js',
    cases: ADD,
    files: { 'driver.js': `console.log(require('./sums.js').add(2, 3));` },
  });
  expect((await mark(home, 'sums (1).js', 'exports.add = (a, b) => a + b;')).score).toBe(10);
});
