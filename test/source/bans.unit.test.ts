import { expect, test } from 'vitest';
import { grammarOf } from '../../src/languages/index.js';
import { findUses } from '../../src/source/bans/uses.js';
import { loadParser } from '../../src/source/parser.js';

/** The lines of the uses in the first file. One that is unsure is given as `3?`. */
async function usesIn(files, banned, skipsMain = false) {
  const names = Object.keys(files);
  const units = [];
  for (const [file, text] of Object.entries(files)) {
    const grammar = grammarOf(file, names);
    const parse = await loadParser(grammar);
    units.push({ file, text, grammar, root: parse(text), parse });
  }
  return findUses(units, [banned], skipsMain)
    .filter(({ file }) => file === names[0])
    .sort((left, right) => left.line - right.line)
    .map(({ line, isUnsure }) => (isUnsure ? `${line}?` : line));
}

test.each([
  ['c', 'qsort', 'void f(void) { /* qsort */ puts("qsort"); // qsort()\n}', []],
  ['c', 'qsort', '#define SORT qsort\nvoid f(void) {\nvoid *p = qsort;\nqsort(0, 0, 0, 0); }', [1, 3, 4]],
  ['c', 'qsort', '#if 0\nvoid f(void) { qsort(); }\n#endif\nvoid my_qsort(void) {}', []],
  ['c', 'strlen', 'int strlen(char *s) { return 0; }\nint f(void) { return strlen(""); }', []],
  ['c', 'pow', 'int f(int n) { int pow = 1; return pow * n; }', []],
  ['cpp', 'sort', 'void f() {\nstd::sort(v.begin(), v.end()); }', [2]],
  ['cpp', 'vector', '#include <vector>\nint main() {\nstd::vector<int> v; }', [1, 3]],
  ['c', 'goto', 'void f(void) { int gotos;\nend: goto end; }', [2]],
  ['c', 'string.h', '#include <stdio.h>\n#include <string.h>\n// #include <string.h>', [2]],
  ['c', 'arrays', 'int main(int argc, char *argv[]) {\nputs(argv[1]);\nint a[3]; }', [3]],
  ['c', 'pointers', 'int main(int argc, char **argv) {\nint a = 2 * argc;\nint *p; }', [3]],
  ['c', 'loops', 'void f(void) {\nfor (;;);\nwhile (1); }', [2, 3]],
  ['c', 'globals', 'const int N = 1;\nint f(void);\nint total;\nvoid g(void) { int own; }', [3]],
  ['c', 'recursion', 'int a(void) { return b(); }\nint b(void) { return a(); }\nint c(void) { return a(); }', [1, 2]],
  ['py', 'sum', 'sum = 0\nsum += 1\nprint("sum(", sum)  # sum()', []],
  ['py', 'sum', 'def f(a):\n    return f"{sum(a)}"', [2]],
  ['py', 'recursion', 'class A:\n    def sum(self):\n        return sum(self.x)', []],
  ['py', 'recursion', 'class A:\n    def sum(self):\n        return self.sum()', [3]],
  ['py', 'sort', 'def sort(a):\n    a.sort()\nsort([])', [2]],
  ['py', 'math', 'import os, math as m\nfrom math import pi\nimport mathematics', [1, 2]],
  ['py', 'arrays', 'a = "text"[0]\nb = [1]', [2]],
  ['java', 'Arrays.sort', 'class A { void sort(int[] a) {\nsort(a);\nArrays.sort(a); } }', [3]],
  ['java', 'sort', 'class A { static void sort() {}\nvoid f() { A.sort();\nArrays.sort(a); } }', [3]],
  [
    'cpp',
    'sort',
    'class M { public: void sort(); };\nvoid M::sort() {}\nint main() { M m; m.sort();\nstd::sort(a, b); }',
    [4],
  ],
  ['cpp', 'sorted', 'class M {\npublic:\nM() : sorted(true) {}\nbool sorted;\n};', []],
  ['py', 'a', 'import a\na.bubble()', []],
  ['py', 'max', 'max = lambda a, b: a\nmax(1, 2)', []],
  ['java', 'arrays', 'class A { static void main(String[] args) {\nf(args[0]);\nint[] a; } }', [3]],
])('in a.%s, %s is used in %j at lines %j', async (ending, banned, text, lines) => {
  expect(await usesIn({ [`a.${ending}`]: text }, banned)).toEqual(lines);
});

const TREE = 'struct Tree { Tree *left; list<int> items; void sort();\n';

test.each([
  [
    'sort',
    'void f() { sort(a, b);\nranges::sort(v);\nstd::ranges::sort(v);\n::sort(a, b); }\nusing std::sort;',
    [1, 2, 3, 4, 5],
  ],
  ['sort', 'void sort(vector<int> &v) {\nsort(v.begin(), v.end()); }\nint main() { sort(v); }', [2]],
  ['sort', 'void sort(int *a, int n = 0);\nvoid sort(int *a, int n) {}\nint main() { sort(a); }', []],
  ['sort', 'struct M { void sort(int, int) {} void f() { sort(1, 2); } };\nint main() { sort(a, b); }', [2]],
  ['sort', 'namespace my { template <class T> void sort(T &v) {} }\nint main() { my::sort(v); my::sort<int>(v); }', []],
  ['sort', 'int main() { auto sort = [](auto &v) {};\nsort(v); }\nvoid g() { sort(a, b); }', [3]],
  ['sort', `${TREE}void f() { left->sort(); this->sort(); (*left).sort();\nitems.sort(); } };`, [3]],
  [
    'sort',
    `${TREE}};\nvoid f(vector<Tree> &all, unique_ptr<Tree> p) { all[0].sort(); p->sort();\nfor (auto &t : all) t.sort(); auto u = Tree(); u.sort(); }`,
    [],
  ],
  ['sort', `${TREE}};\ntemplate <class T> void f(T &any) { any.sort(); }`, ['3?']],
  ['sort', 'void sort(list<int> &l) {\nl.sort(); }', [2]],
  ['sort', 'void Given::sort() {}\nint main() { Given g; g.sort(); }', []],
  ['sort', '#define ORDER(v) std::sort(all(v))\n#define SAME(sort) sort\nauto s = R"(sort(a))";', [1]],
  ['std::sort', 'void f() { sort(a, b);\nl.sort();\nstd::ranges::sort(v); }', [1, 3]],
  ['string::find', 'void f(string s, set<int> t) { s.find("a");\nt.find(1);\nfind(a, b, 1); }', [1]],
  ['max', 'int f(int max) { return max; }\nint g() { return max(1, 2) +\nmax<int>(1, 2); }', [2, 3]],
  ['max', 'int f() { int max = numeric_limits<int>::max(); for (auto [min, max] : v) g(max); return s.max; }', []],
  ['max', 'int max(int a, int b, int c) {\nreturn max(max(a, b), c); }', [2]],
  ['count', 'struct A { int count; A(int count) : count(count) {} int f() { return count; } };', []],
  ['count', 'enum { count };\nint f(int n) { vector<int> all(count); return count; }', []],
  ['count', 'int f(int n) { vector<int> count(n); count[0]++; }\nint g(int count) { vector<int> all(count); }', []],
  ['count', 'int Given::size() { return count; }', ['1?']],
  [
    'count',
    'class A : public Given { int f() { return count(); } };\nstruct B {};\nclass C : B { int f() { count(a, b, 1); } };',
    ['1?', 3],
  ],
  ['swap', 'template <class T> void swap(T &a, T &b) {}\nint main() { swap(a, b);\nstd::swap(a, b); }', [3]],
  ['abs', 'int abs(int);\nint f() { return abs(1); }', [2]],
  ['link', 'typedef struct node {} node, *link;\nlink first;', []],
  [
    'sort',
    'namespace my { void sort() {} }\nnamespace m = my;\nnamespace r = std::ranges;\nvoid f() { m::sort();\nr::sort(v); }',
    [5],
  ],
  ['delete', 'struct A { A(A &) = delete;\n~A() { delete p; } };', [2]],
  ['toupper', 'void f() { transform(a, b, a, ::toupper); }', [1]],
  ['stack', 'template <class T> class stack {};\nstack<int> s;', []],
  ['stack', 'int main() { int stack[9]; stack[0] = 1; }', []],
  ['stack', 'int main() {\nstack<int> stack;\nstack.push(1); }', [2]],
  ['list', 'using list = Node *;\nlist f(list l);\nstd::list<int> m;', [3]],
  ['string', '#include <cstring>\n#include <string.h>\n#include <string>\nstring s;', [3, 4]],
  ['string.h', '#include <cstring>\n#include <string.h>\n#include <string>', [1, 2]],
  ['cmath', '#include <cmath>\n#include <math.h>', [1, 2]],
  ['arrays', 'int main(int n, char *argv[]) { v[0] = s[1]; auto [a, b] = p; [&] {};\nint a[3];\nnew int[n]; }', [2, 3]],
  ['pointers', 'void f(int &r, string &&s) { int a = r * r; }\nclass A { A *next; };', [2]],
  ['loops', 'void f() { for_each(a, b, g);\nfor (int x : v) {} }', [2]],
  ['lambda', 'int lambda;\nauto f = [] {};', [2]],
  [
    'globals',
    'using namespace std;\nconstexpr int N = 1;\nnamespace a { int total; }\nvector<int> v(3);\nint A::n = 0;\nstruct B { int m; };\nauto f = [] { int k; };\nint g();',
    [3, 4],
  ],
  ['recursion', 'struct T { int h() { return h(root); }\nint h(N *n) { return h(n->left); } };', [2]],
  ['recursion', 'struct T { T *left; int h(); };\nint T::h() { return left->h(); }', [2]],
  ['recursion', 'struct S { vector<int> v; int size() { return v.size(); } void f() { Base::f(); } };', []],
  ['recursion', 'struct A { void f() {} };\nstruct B { A a; void f() { a.f(); } };\nvoid f() { B().f(); }', []],
  [
    'recursion',
    'int max(int a, int b, int c) { return max(max(a, b), c); }\nint min(int a, int b) { return std::min(a, b); }',
    [],
  ],
  ['recursion', 'string to_string(Point p) { return to_string(p.x); }', ['1?']],
  ['recursion', 'template <int N> int f(int n) {\nreturn f<N>(n - 1); }', [2]],
  ['recursion', 'int main() { function<void(int)> go = [&](int n) {\ngo(n); };\ngo(1); }', [2]],
])('in C++, %s is used in %j at lines %j', async (banned, text, lines) => {
  expect(await usesIn({ 'a.cpp': text }, banned)).toEqual(lines);
});

const STACK = 'class Stack { constructor() { this.items = []; }\npush(x) {';

test.each([
  ['sort', `// a.sort()\nf('a.sort()', \`a.sort()\`, /sort/);\nf(\`\${a.sort()}\`);\na?.sort();`, [3, 4]],
  ['sort', 'function sort(a) {\nreturn a.sort(); }\nsort([]);\nmodule.exports = { sort };', [2]],
  ['sort', 'const sort = (a) => a;\nexports.sort = sort;\nsort(options.sort, { sort: 1 });', []],
  ['sort', 'Array.prototype.sort.call(a);\n[].sort.call(a);', [1, 2]],
  ['sort', 'const tools = { sort(a) {} };\ntools.sort(a);\nclass A { static sort() {} }\nA.sort();', []],
  ['Array.prototype.sort', 'a.sort();', [1]],
  ['Array.sort', 'a.sort();', [1]],
  ['String.indexOf', "'a'.indexOf(b);\n[1].indexOf(b);\nc.indexOf(b);", [1, '3?']],
  ['push', `${STACK}\nthis.items.push(x); }\nadd(x) { this.push(x); } }\nconst s = new Stack(); s.push(1);`, [3]],
  ['push', `${STACK} } }\nfunction fill(any) { any.push(1); }\nline.split(' ').push(1);`, ['3?', 4]],
  ['push', `${STACK} } }\n${'a.next = b.next; '.repeat(30)}\na.next.push(1);`, ['4?']],
  ['insert', 'class Tree { insert(x) { this.left.insert(x); } }\nconst f = (tree) => tree.insert(1);', []],
  ['length', 'let length = 0;\nf(text.length);', [2]],
  ['length', 'class List { constructor() { this.length = 0; } add() { this.length++; } }', []],
  [
    'Math.max',
    'let max = stats.max;\nMath.max(1);\nconst { max: most } = Math;\nf(Math.max);\nother.max(1);',
    [2, 3, 4],
  ],
  ['max', 'const { max } = Math;\nconst f = ({ max }) => max;\nconst { max: m } = stats;', [1]],
  ['Math', 'Math.floor(1);\nconst o = { Math: 1 };', [1]],
  ['parseInt', 'function f(parseInt) { parseInt(1); }\nparseInt(a);\nNumber.parseInt(a);', [2, 3]],
  ['Set', 'class Set {}\nnew Set();', []],
  ['Set', 'new Set();', [1]],
  ['reverse', 'reverse(a);', []],
  [
    'fs',
    "import fs from 'node:fs';\nrequire('fs/promises');\nawait import(`fs`);\nrequire('./fs');\nrequire('fs-extra');\nexport * from 'fs';",
    [1, 2, 3, 6],
  ],
  ['node:fs', "const files = require('fs');", [1]],
  ['readFileSync', "import { readFileSync as read } from 'fs';\nrequire('fs').readFileSync(0);", [1, 2]],
  ['fs.readFileSync', "const files = require('node:fs');\nfiles.readFileSync(0);", [2]],
  ['console.log', 'console.log(1);\nconsole.error(1);\nlogger.log(1);', [1]],
  ['process.stdout.write', 'process.stdout.write(a);\nprocess.stderr.write(a);', [1]],
  ['from', "import a from 'a';\nArray.from(a);", [2]],
  ['var', 'let a;\nvar b;', [2]],
  ['loops', "Symbol.for('a'); a.forEach(f);\nfor (const x of a);", [2]],
  ['arrays', "const [a, b] = f('text'[0], o['key']);\nconst c = [];", [2]],
  ['ternary', 'a?.b ?? c;\na ? b : c;', [2]],
  [
    'globals',
    "var fs = require('fs'); let text = '', n = 0;\nlet total = 0;\nfunction add(n) { n++; total += n; }\nstdin.on('data', (d) => { text += d; });",
    [2],
  ],
  ['recursion', 'const f = (n) =>\nf(n - 1);\nfunction a() { b(); }\nfunction b() { a(); }', [2, 3, 4]],
  [
    'recursion',
    'class A extends B { f() { super.f(); f(); }\ng() { this.g(); }\npush(x) { this.items.push(x); } }',
    [2],
  ],
  ['recursion', 'class T { add() { this.left = new T(); }\nheight() { return this.left.height(); } }', [2]],
  ['recursion', 'class A { close() { this.file.close(); } }', ['1?']],
  ['recursion', 'function f(g) { g(); }\nfunction g() { f(h); }', []],
])('in JavaScript, %s is used in %j at lines %j', async (banned, text, lines) => {
  expect(await usesIn({ 'a.js': text }, banned)).toEqual(lines);
});

test("what a student's other file defines is their own", async () => {
  const main = '#include "list.h"\nint main() { List l; l.sort(); sort(l);\nsort(a, b); }';
  const header = 'class List { public: void sort() {} };\ninline void sort(List &l) {}';
  expect(await usesIn({ 'main.cpp': main, 'list.h': header }, 'sort')).toEqual([3]);
  const script = "import { sort } from './own.mjs';\nimport * as own from './own.mjs';\nsort(own.sort(a));\na.sort();";
  expect(await usesIn({ 'main.mjs': script, 'own.mjs': 'export const sort = (a) => a;' }, 'sort')).toEqual([4]);
  const user = "const { Stack } = require('./stack');\nconst s = new Stack();\ns.push(1);";
  expect(await usesIn({ 'main.js': user, 'stack.js': 'class Stack { push(x) {} }' }, 'push')).toEqual([]);
});

test("in a lab of functions, a script's own test may use anything", async () => {
  const text = 'const f = () => [1];\nconst main = () => f([2]);\nif (require.main === module) f([3]);';
  expect([await usesIn({ 'a.js': text }, 'arrays', true), await usesIn({ 'a.js': text }, 'arrays')]).toEqual([
    [1],
    [1, 2, 3],
  ]);
});
