import { join } from 'node:path';
import { expect, test } from 'vitest';
import { printsOfShare } from '../../src/source/similar/prints.js';
import { edited, file, folder, KIT, PROGRAMS, ROOT, read, sourceOf } from '../helpers.js';
import { asClass, compare, HONEST } from './classes.js';

test.each([
  ['Main.java', read(PROGRAMS, '2048/Game2048.java'), /^( +)(return .*;)$/gm, '$1int spare = 1; spare++; $2'],
  ['main.py', sourceOf('standalone.py'), /^( +)(return .*)$/gm, '$1spare = 1\n$1pass\n$1$2'],
])('renaming and dead statements hide nothing in %s', async (name, source, statement, padded) => {
  const copy = source.replace(statement, padded).replace(/\b(board|line|cells)\b/g, 'my_$1');
  expect(copy).toMatch(/spare[\s\S]*my_/);
  expect((await compare(asClass({ one: source, two: copy }, name))).pairs[0].score).toBeGreaterThan(0.95);
});

test('only the starter counts for nothing; a passage that many share is told once, and can be given as one', async () => {
  const lecture = `\nint lecture(void) {${sourceOf('standalone.c').split(/int main\(.*\{/)[1]}`;
  const { cat, ...others } = HONEST;
  const calling = (text) => edited(text, 'int main(', 'int lecture(void); int (*used)(void) = lecture; int main(');
  const starter = read(KIT, '0x800.c');
  const files = {
    ...asClass(Object.fromEntries(Object.entries(others).map(([name, text]) => [name, `${calling(text)}${lecture}`]))),
    ...asClass({ idle: starter, idler: starter }),
    'none/notes.txt': 'sorry',
  };
  const [plain, found] = [await compare(asClass(others)), await compare(files)];
  expect(found.apart.map(({ name }) => name)).toEqual(['idle', 'idler', 'none']);
  expect([plain.widespread, found.widespread.students]).toEqual([undefined, 4]);
  expect(lecture).toContain(found.widespread.lines[3].trim());
  const given = await compare(files, { starter: [file('lecture.txt', lecture)] });
  expect(given.widespread).toBeUndefined();
  expect(given.pairs[0].score).toBeCloseTo(plain.pairs[0].score, 1);
  expect(found.pairs[0].score).toBeGreaterThan(given.pairs[0].score);
});

test('four identical files in a class of seven all score 1', async () => {
  const { ann, bob, cat, dan } = HONEST;
  const { groups, pairs } = await compare(asClass({ a: ann, b: ann, c: ann, d: ann, bob, cat, dan }));
  expect([groups, pairs[5].score]).toEqual([[['a', 'b', 'c', 'd']], 1]);
});

test('a folder with one solution in three files is one source from elsewhere', async () => {
  const [helpers, main] = HONEST.cat.split(/(?=int main\()/);
  const repository = join(
    folder({ 'repo/game.c': helpers, 'repo/main.c': main, 'repo/more/extra.c': 'int extra;', 'repo/README.md': '' }),
    'repo',
  );
  const { against, pairs } = await compare(asClass(HONEST), { against: [repository] });
  expect([against, pairs[0]]).toEqual([1, { a: 'cat', b: 'elsewhere/repo', score: expect.closeTo(1, 1) }]);
  await expect(compare(asClass(HONEST), { against: [file('answer.pdf', '%PDF-1.4')] })).rejects.toThrow('is not text');
});

test('a file that cannot be parsed is named as that, and moves no passage', async () => {
  const noise = '\x01\x02\x03\n'.repeat(50);
  const { apart, sources, evidence } = await compare({
    ...asClass({ one: HONEST.cat, two: HONEST.cat, odd: noise }),
    'one/0.c': noise,
  });
  const [[firstA, , firstB]] = evidence[0].passages;
  expect(apart).toEqual([{ name: 'odd', reason: expect.stringContaining('not text') }]);
  expect(sources[0].files.flatMap(({ lines }) => lines)[firstA - 1]).toBe(sources[1].files[0].lines[firstB - 1]);
});

const CPP = read(ROOT, 'test/source/programs/library.cpp');
const SCRIPT = read(ROOT, 'test/source/programs/library.js.txt');
const printOf = async (file, text) => {
  const [{ loose, strict }] = await printsOfShare({ submissions: [[{ file, text }]], starters: [] });
  return [[...loose].sort(), [...strict].sort()];
};

test.each([
  ['renamed', /\b(book|total|days|age|fines|Chain|size)\b/g, 'my_$1'],
  ['with std:: for using namespace', /\b(?<!<|::)(cout|cin|endl|string|vector|sort|map)\b/g, 'std::$1'],
  ['with this->', /\bbooks(?=[.[])/g, 'this->books'],
  ['with a newline for endl', /endl/g, '"\\n"'],
  ['with types for auto', /const auto &book/g, 'shelf::Book book'],
  ['with classes for structs', /struct (\w+) \{/g, 'class $1 { public:'],
  ['with words for signs', /&& !/, 'and not '],
  ['with a branch turned round', /if \(best < other\)/, 'if (!(other <= best))'],
  [
    'with dead code',
    /^( +)(return .*;)$/gm,
    '$1int spare = 1 << 3; vector<int> idle; for (int k : idle) spare += k; $2',
  ],
  ['with a function that is never called', 'int main', 'int idle(int n) { cout << n; return n; }\nint main'],
  ['with a function for a lambda', /(int main[\s\S]*)auto isLast =\s+\[&\]([\s\S]*?\});/, 'bool isLast$2\n$1'],
  ['with a method moved into its class', /void age\(int days\);([\s\S]*)void Library::(age[\s\S]*?\n\})/, 'void $2$1'],
])('C++ that is copied %s has the same phrases', async (_, from, to) => {
  const copy = CPP.replace(from, to);
  expect(copy).not.toBe(CPP);
  expect(await printOf('a.cpp', copy)).toEqual(await printOf('a.cpp', CPP));
});

test.each([
  ['renamed', /\b(?<!['\s]after )(book|total|days|fines|describe|daysOut|obey)\b/g, 'my_$1'],
  ['with var', /\b(let|const)\b/g, 'var'],
  ['with no semicolons', /;$/gm, ''],
  ['with other quotes', /'(add|wait)'/g, '`$1`'],
  ['with == for ===', /([=!])==/g, '$1='],
  ['with import for require', /const readline = require\(.*/, "import readline from 'readline';"],
  ['with a function for an arrow', /const describe = \(book\) =>/, 'function describe(book)'],
  ['with an arrow for a function', /function obey(\(.*\))/, 'const obey = $1 =>'],
  ['with a block for an expression', /\(left, right\) => (.*)\);/, 'function (left, right) { return $1; });'],
  ['with a sum for a template', /`Fines.*`/, "'Fines: ' + library.fines() + ' after ' + commands + ' commands'"],
  ['with forEach for a loop', /for \(const book of (library.*)\) (\{\n.*\n.*\})/, '$1.forEach((book) => $2);'],
  ['with dead code', /^( +)(return .*;)$/gm, '$1let spare = 1; spare += 2; if (false) { f(); } $2'],
  [
    'with a helper cut out',
    /(book.daysOut \+= days;)([\s\S]*)/,
    'wait(book, days);$2\nconst wait = (book, days) => { $1 };',
  ],
])('JavaScript that is copied %s has the same phrases', async (_, from, to) => {
  const copy = SCRIPT.replace(from, to);
  expect(copy).not.toBe(SCRIPT);
  expect(await printOf('a.js', copy)).toEqual(await printOf('a.js', SCRIPT));
});

test.each(['cout << n;', 'cin >> n;', 'out = n;', 'for (int &one : all) one++;', 'delete p;'])(
  'in C++, %s is not taken for dead code',
  async (statement) => {
    const within = (code) => printOf('a.cpp', `void f(int n, int &out) { ${code} g(1, 2, 3); }`);
    expect(await within(statement)).not.toEqual(await within(''));
  },
);
