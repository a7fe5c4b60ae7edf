import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { escapeRegExp } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import { TOPICS } from '../reference/game.js';
import { LANGUAGES } from '../src/languages/index.js';
import { ROOT, read } from './helpers.js';

const files = ['src', 'reference'].flatMap((top) =>
  readdirSync(join(ROOT, top), { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => join(top, name)),
);
const importsOf = (file) =>
  [...read(ROOT, file).matchAll(/(?:from |import\()'(\.[^']*)\.js'/g)].map(
    (found) => `${join(dirname(file), found[1])}.ts`,
  );
/** A file at the top of src stands for itself. */
const folderOf = (file) => (file.startsWith('reference') ? 'reference' : file.split('/')[1]);

/** What is left once each that needs none of the rest has been taken away, from both ends. Only a circle would stay. */
function inCircles(uses) {
  for (let before = -1; before !== uses.size; ) {
    before = uses.size;
    const used = new Set([...uses].flatMap(([one, own]) => own.filter((other) => other !== one)));
    for (const [one, own] of uses)
      if (!used.has(one) || own.every((other) => other === one || !uses.has(other))) uses.delete(one);
  }
  return [...uses].map(
    ([one, own]) => `${one} imports ${[...new Set(own)].filter((other) => other !== one && uses.has(other))}`,
  );
}

test('there is no circle of imports among the files', () => {
  expect(inCircles(new Map(Object.entries({ a: ['b'], b: ['a', 'c'], c: [] })))).toEqual([
    'a imports b',
    'b imports a',
  ]);
  expect(importsOf('src/jobs/grade.ts')).toContain('src/marking/index.ts');
  expect(inCircles(new Map(files.map((file) => [file, importsOf(file)])))).toEqual([]);
});

test('no folder depends on one that depends on it, though the languages plug in to several', () => {
  const uses = new Map(files.map((file) => [folderOf(file), []]));
  for (const file of files) uses.get(folderOf(file)).push(...importsOf(file).map(folderOf));
  uses.delete('languages');
  expect(inCircles(uses)).toEqual([]);
});

describe('a language is known only in its own folder', () => {
  const outside = files.filter((file) => file.startsWith('src/') && !/^src\/languages\/(\w+\/|index\.ts)/.test(file));
  /** These name a language that is no student's. */
  const EXCEPTIONS = [
    // The installed programs and settings that a sandbox shows to any executable.
    /^src\/run\/(interpreters|bubblewrap)\.ts/,
    // The formats of autotest and check50 are made of Python's literals, and their commands name compilers and interpreters.
    /^src\/setup\/import\/(python-literal|command|compiler-words|check50\/|autotest\/(syntax|allowed))/,
    // Files that grade itself writes in Python: a teacher's first generator, and Classroom 50's script.
    /^src\/(suite\/templates|setup\/ci(-templates)?)\.ts/,
  ];
  // The grader itself is JavaScript and has helpers in C, so a whole file name with one of those endings is its own.
  const OWN_FILE = /[\w})-]+\\?\.([cm]?js|[ch])\b|\\\.c\?js/g;

  test.each(LANGUAGES)('$name', ({ name, endings, files: rules }) => {
    const hasEnding = new RegExp(
      `(?<!\\.)(${[...endings, ...(rules?.headers ?? [])].map(escapeRegExp).join('|')})(?![\\w(])`,
    );
    // A sentence may speak of the C compiler that the sandbox needs.
    const hasName =
      name.length === 1
        ? new RegExp(`(grammar|language)\\.name\\W+'${name}'`, 'i')
        : new RegExp(`\\b${escapeRegExp(name)}(?![a-z])`, 'i');
    const linesIn = (file) =>
      read(ROOT, file)
        .replace(OWN_FILE, '')
        .split('\n')
        .filter((line) => hasEnding.test(line) || hasName.test(line));
    expect(files.filter((file) => file.startsWith('src/languages/')).flatMap(linesIn)).not.toEqual([]);
    const found = outside
      .filter((file) => !EXCEPTIONS.some((one) => one.test(file)))
      .flatMap((file) => linesIn(file).map((line) => `${file}: ${line.trim()}`));
    expect(found).toEqual([]);
  });

  test('nothing else imports from that folder', () => {
    expect(outside.filter((file) => importsOf(file).some((used) => /^src\/languages\/\w+\//.test(used)))).toEqual([]);
  });
});

test('no two types have one name', () => {
  const names = files.flatMap((file) => read(ROOT, file).match(/(?<=^(export )?(interface|type) )\w+/gm) ?? []);
  expect(names).toContain('Result');
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

test('what builds, runs, judges and diagnoses knows a game only through the oracle', () => {
  const blind = files.filter((file) => /^src\/(build|run|judge|diagnose)\//.test(file));
  expect(blind.length).toBeGreaterThan(30);
  const knowsGame = (file) =>
    importsOf(file).some((used) => /^(src\/oracle\/game|reference\/(?!cells|random))/.test(used)) ||
    /\.(game|populate|setup)\b/.test(read(ROOT, file));
  expect(blind.filter(knowsGame)).toEqual([]);
});

test('the judge names no topic', () => {
  const topic = new RegExp(`['"\`](${TOPICS.join('|')})['"\`]`);
  const code = (file) => read(ROOT, file).replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, '');
  expect(topic.test(code('src/oracle/game/controls.ts'))).toBe(true);
  expect(files.filter((file) => file.startsWith('src/judge/') && topic.test(code(file)))).toEqual([]);
});

test('the C files that are built into every program know no board', () => {
  const native = readdirSync(join(ROOT, 'src/build/native'));
  expect(native).toContain('ledger.c');
  expect(native.filter((name) => /\b(board|tile)/i.test(read(ROOT, 'src/build/native', name)))).toEqual([]);
});

test('only the oracle and the suite ask what kind an assignment is', () => {
  const asks = (file) => /assignment\.(kind|program)\b|\bengine\s*[!=]==|=== '(game|by hand)'/.test(read(ROOT, file));
  const folders = new Set(files.filter((file) => file.startsWith('src') && asks(file)).map(folderOf));
  expect([...folders].sort()).toEqual(['oracle', 'suite']);
});
