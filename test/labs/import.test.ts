import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { importTests } from '../../src/setup/import/import.js';
import { edited, file, folder, read, run, verdicts } from '../helpers.js';
import { cMain, mark, markAll } from './lab.js';

async function imported(files, tests, ...flags) {
  const home = join(folder(), 'lab');
  const { stderr, exitCode } = await run(['init', '--teacher', home, '--cases', join(folder(files), tests), ...flags]);
  return {
    home,
    stderr,
    exitCode,
    cases: exitCode === 0 ? parse(read(home, 'cases.yaml'), { schema: 'failsafe' }).cases : [],
  };
}

const DOUBLE = cMain(`int n = argc > 1 ? atoi(argv[1]) : 0;
if (argc == 1 && scanf("%d", &n) != 1) return fputs("no number\\n", stderr), 1;
fprintf(fopen("last.txt", "w"), "%d", n);
printf("Twice %d is %d.\\n", n, 2 * n);`);

test("autotest's tests.txt carries over with no reference, and what does not is listed by its line", async () => {
  const ran = join(folder(), 'ran');
  const tests = `files=double.c   # the student's
max_cpu_seconds=3
_word=Twice
argument arguments=4 expected_stdout=f"{_word} 4 is 8.\\n"
input stdin="5"
input expected_stdout="""Twice 5 is 10.
"""
from_files stdin=['6.in'] expected_stdout=['6.out']
piped command="echo 7 | ./double" expected_stdout='Twice 7 is 14.\\n'
loose arguments=8 ignore_case=1 ignore_whitespace=True ignore_characters="." expected_stdout="twice8is16\\n"
digits arguments=9 compare_only_characters="0123456789" expected_stdout="9 -> 18\\n" expected_files={"last.txt": b"\\x39"}
error expected_stderr="no number\\n" max_open_files=5
shell command="./double 1; touch ${ran}" expected_stdout=""
code arguments=f"{open('${ran}', 'w')}" expected_stdout=""
broken stdin="no end
silent arguments=1
`;
  const { home, stderr } = await imported(
    { 'tests.txt': tests.replaceAll('\n', '\r\n'), '6.in': '6\n', '6.out': 'Twice 6 is 12.\n' },
    'tests.txt',
  );
  expect([...stderr.matchAll(/tests\.txt:(\d+): /g)].map(([, line]) => Number(line))).toEqual([12, 13, 14, 15]);
  expect(existsSync(ran)).toBe(false);
  expect(verdicts(await mark(home, 'double.c', DOUBLE))).toEqual([...Array(7).fill('passed'), 'failed']);
  expect(verdicts(await mark(home, 'double.c', edited(DOUBLE, '2 * n', 'n * n')))).toEqual([
    ...Array(6).fill('failed'),
    'passed',
    'failed',
  ]);
});

test("autotest's file with a main becomes the driver, and the reference fills in what a test leaves out", async () => {
  const files = {
    'tests.txt': 'files=add.c\ncompiler_args=-Dmain=_main try_add.c add.c -o add\n1 arguments=2\n',
    'try_add.c': `#undef main\n${cMain('printf("%d", add(atoi(argv[1]), 1));', 'int add(int, int);')}`,
  };
  const add = 'int add(int a, int b) { return a + b; }\n';
  const { home } = await imported(files, '.', '--reference', file('add.c', add));
  expect(parse(read(home, 'assignment.yaml')).rules.driver).toBe('try_add.c');
  expect((await run(['expect', '--write', join(home, 'cases.yaml')])).exitCode).toBe(0);
  expect([(await mark(home, 'add.c', add)).score, (await mark(home, 'add.c', edited(add, '+', '-'))).score]).toEqual([
    10, 0,
  ]);
});

test("a model answer and notes beside autotest's tests stay out of the handout, and the student's files are marked", async () => {
  const main = cMain('printf("%d\\n", twice(3));', 'int twice(int);');
  const model = 'int twice(int n) { return 2 * n; } // MODEL\n';
  const { home, stderr } = await imported(
    {
      'tests.txt': 'files=["main.c","list.c"]\nprogram="./main"\nt1 expected_stdout="6\\n"\n',
      'main.c': main,
      'list.c': model,
      'notes.txt': 'MARKING NOTES\n',
    },
    'tests.txt',
  );
  expect(stderr).toMatch(/list\.c, main\.c: [\s\S]*notes\.txt: /);
  const handout = folder();
  expect((await run(['init', handout, '--assignment', home])).exitCode).toBe(0);
  const given = readdirSync(handout, { recursive: true, withFileTypes: true }).filter((one) => one.isFile());
  expect(given.map(({ parentPath, name }) => read(parentPath, name)).join('')).not.toMatch(/MODEL|MARKING/);
  expect((await markAll(home, { 'main.c': main, 'list.c': model })).score).toBe(10);
  expect((await markAll(home, { 'main.c': main, 'list.c': edited(model, '2 * n', '0') })).score).toBe(0);
});

test("check50's YAML checks carry over: text is looked for anywhere, and an exit code counts where it is given", async () => {
  const checks = `check50:
  files: [!exclude "*", !require double.c]
  checks:
    doubles:
      - run: make double
      - run: ./double
        stdin: 4
        stdout: is 8.
    refuses:
      - { run: ./double, stdin: x, exit: 1 }
    any exit:
      - { run: ./double, stdin: x }
    complains:
      - { run: ./double, stdin: x, stdout: no number }
    greps:
      - run: grep -c scanf double.c
`;
  const { home, stderr } = await imported({ '.cs50.yaml': checks }, '.cs50.yaml');
  expect(stderr).toMatch(/\.cs50\.yaml:16:\d+: "greps"/);
  expect(verdicts(await mark(home, 'double.c', DOUBLE))).toEqual(Array(4).fill('passed'));
  expect(verdicts(await mark(home, 'double.c', cMain('puts("is 81");')))).toEqual([
    'failed',
    'failed',
    'passed',
    'failed',
  ]);
});

test('a secret test is hidden, binary data stays exact, and a file with no partner is named', async () => {
  const { cases, stderr } = await imported(
    { 'secret/1.in': Buffer.from('00ff0d', 'hex'), 'secret/1.ans': 'b', '2.in': '', '3.out': '' },
    '.',
  );
  expect(cases).toEqual([{ name: 'secret/1', stdin: { base64: 'AP8N' }, stdout: 'b', hidden: 'true' }]);
  expect(stderr).toMatch(/3\.out[\s\S]*test 2 is left out/);
});

test("a driver's and a helper's headers go with them, and no other header does", async () => {
  const { rules, copies, left } = await importTests(
    folder({
      'tests.txt': 'files=add.c add.h\ncompiler_args=help.c try.c add.c -o try\n1 command=./try expected_stdout=3\n',
      'try.c': '#include "help.h"\n#include "add.h"\n/*\n#include "answers.h"\n*/\nint main(void) {}\n',
      'help.c': '// main() is in try.c\nint help(void) { return 1; }\n',
      'help.h': '#include "types.h"\n',
      ...Object.fromEntries(['types.h', 'answers.h', 'add.h', 'add.c'].map((name) => [name, ''])),
    }),
  );
  expect(rules).toMatchObject({ file: 'add.c', driver: 'try.c', provided: ['help.c', 'help.h', 'types.h'] });
  expect(copies.map((path) => basename(path))).toEqual(['try.c', 'help.c', 'help.h', 'types.h']);
  expect(left.join('\n')).toMatch(/answers\.h: .*"provided"/);
});

test('a test with another driver is left out', async () => {
  const { cases, left } = await importTests(
    folder({
      'tests.txt': 'files=add.c\n1 compiler_args=one.c add.c -o add\n2 compiler_args=two.c add.c -o add\n',
      'one.c': 'int main(void) {}\n',
      'two.c': 'int main(void) {}\n',
    }),
  );
  expect(cases.map(({ name }) => name)).toEqual(['1']);
  expect(left[0]).toContain('it is for add.c + two.c');
});

test("of the pairs in the lab's own folder, one that is left out is listed, and no other file is", async () => {
  const home = folder({ '1.in': '', '1.out': 'a', '2.in': 'a'.repeat(2e6), '2.out': 'a', 'notes.txt': '' });
  const { stderr } = await run(['init', '--teacher', home, '--reference', file('a.py', 'print("a")')]);
  expect(stderr).toContain('test 2 is left out');
  expect(stderr).not.toContain('notes.txt');
});
