import { expect, test } from 'vitest';
import { importTests } from '../../src/setup/import/import.js';
import { folder } from '../helpers.js';

/** The tests follow a first one that always carries over, and start at line 3. */
async function imported(tests: string, files: Record<string, string> = {}) {
  const text = `files=p.py\nfirst expected_stdout="1"\n${tests}\n`;
  const { cases, left, ...rest } = await importTests(folder({ 'tests.txt': text, ...files }));
  return { ...rest, first: cases[0], cases: cases.slice(1), listed: left.join('\n') };
}

test.each([
  ['ignore_white_space=1', { ignore_characters: ' \t\v\f' }],
  ['ignore_white_space=1 ignore_whitespace=0', { ignore_characters: ' \t\v\f' }],
  ['allow_unexpected_stderr=1 expected_stderr="oops"', { stderr: undefined, ignore: ['files'] }],
  ['ignore_characters=1 compare_only_characters=12', { only_characters: '12' }],
  ['ignore_case=1 ignore_characters=Ab', { ignore: ['case'], ignore_characters: 'b' }],
  ['compare_only_characters=1 expected_stdout="1→"', { only_characters: '1→' }],
  [`arguments=a"b c"'d' x[1] -f"q"`, { args: ['ab cd', 'x[1]', '-q'] }],
  ['arguments=[1, -2, 2.5, True]', { args: ['1', '-2', '2.5', 'True'] }],
  ['shell=1 arguments="a  b"', { args: ['a', 'b'] }],
  ['command="echo -n a b | python3 p.py c"', { args: ['c'], stdin: 'a b' }],
  ['expected_file_name=./o.txt expected_file_contents=A', { writes: { 'o.txt': 'A' } }],
  ['checkers=[] setup_command="" no_diff=1 colorise_output=0 _mine=1', { name: 't' }],
])('%s carries over', async (settings, expected) => {
  expect(await imported(`t ${settings}`)).toMatchObject({ cases: [expected], listed: '' });
});

test.each([
  [`prediff_filter="tr -d ' '"`, 'postprocess_output_command'],
  ['checkers=style.sh', 'banned'],
  ['pre_compile_command="touch x"', 'pre_compile_command'],
  ['environment_kept=HOME', 'environment_kept'],
  ['supplied_files_directory=data', 'supplied_files_directory'],
  ['a_later_setting=1', 'a_later_setting'],
  ['compiler_args=-DSIZE', '-DSIZE'],
  ['compilers="gcc -Werror"', '-Werror'],
  ['compiler_args=missing.c', 'missing.c'],
  ['ignore_trailing_white_space=0', 'exact: true'],
  ['unicode_stdout=0 ignore_case=1', 'unicode_stdout'],
  ['arguments=[1.50]', 'Python'],
  ['stdin="\\N{BULLET}"', 'cannot be read'],
  ['cpu=soon', 'whole number'],
  ['program=./wrapper.sh', 'wrapper.sh'],
  ['command="/usr/bin/p.py"', "not the student's program"],
  ['command="./p.py 1\\n./p.py 2"', 'shell'],
  ['command="echo -ne 1 | ./p.py"', 'shell'],
  ['command="./p.py 0<tests.txt"', 'shell'],
  ['files=other.py', 'lab of its own'],
  ['arguments=p.py', "the student's"],
  ['arguments=tests.txt', 'every test'],
  ['stdin=["../outside.txt"]', 'not in the folder'],
  ['expected_files={"/tmp/out": "a"}', 'its own folder'],
  ['expected_file_name=out.txt', 'empty or missing'],
  [`arguments=${'1 '.repeat(101)}`, 'at most 100'],
  [`expected_stderr=${'e'.repeat(9000)}`, '8 KB'],
])('what cannot be carried over leaves its test out, and is listed: %#', async (settings, cause) => {
  const { cases, listed } = await imported(`t ${settings}`);
  expect(cases).toEqual([]);
  expect(listed).toMatch(/tests\.txt:3: .* Left out: t\.$/);
  expect(listed).toContain(cause);
});

test('a line that cannot be read leaves out the tests that it bears on', async () => {
  const { cases, listed } = await imported('a arguments=1\na stdin="no end\nb stdin="1"\nstdin=[oops\nc\nd');
  expect(cases.map(({ name }) => name)).toEqual(['b']);
  expect(listed).toMatch(/:4: .*Left out: a\.\n.*:6: .*Left out: c, d\.$/);
});

test('a test that reads what an earlier one writes is left out', async () => {
  const { cases } = await imported('a expected_files={"o.txt": "1"}\nb arguments=o.txt');
  expect(cases.map(({ name }) => name)).toEqual(['a']);
});

test('a script that autotest would run first stops the import', async () => {
  await expect(imported('', { 'compile.sh': '' })).rejects.toThrow('compile.sh');
});

test("the limits are autotest's, and one that a lab cannot have is listed", async () => {
  expect((await imported('')).limits).toEqual({ cpu_seconds: '60', wall_seconds: '600', files_kb: '8000' });
  const short = await importTests(folder({ 'tests.txt': 'files=p.py\ncpu=3\nt\n' }));
  expect(short).toMatchObject({ limits: { cpu_seconds: '3', wall_seconds: '60' }, left: [] });
  const { cases, limits, listed } = await imported('a max_cpu=1\nb max_stack_bytes=99000000\nc timeout=0');
  expect(cases).toHaveLength(3);
  expect(limits).toMatchObject({ cpu_seconds: '60', wall_seconds: '600' });
  expect(listed).toMatch(/:3: max_cpu_seconds=1 .*\n.*:4: max_stack_bytes.*\n.*:5: max_real_seconds=0/);
});

test('the files that are named after a test are its input and output, and no data for another', async () => {
  const files = { 't.stdin': 'in', 't.stdout': 'out', 't.stderr': 'err', 't.expected_file': 'file' };
  const { first, cases, listed } = await imported('t stdin="" expected_file_name=o.txt', files);
  expect(cases).toMatchObject([{ stdin: 'in', stdout: 'out', stderr: 'err', writes: { 'o.txt': 'file' } }]);
  expect([first?.files, cases[0]?.files, listed]).toEqual([{}, {}, '']);
});

test('a data file goes, byte for byte, to the cases that name it, and any other is listed', async () => {
  const { first, cases, listed } = await imported(
    'a arguments=["--in=./dos.txt"]\nb stdin="d/x\\n"\nc arguments=d\nd _grade_files=words\ne command="./p.py < dos.txt"',
    { 'dos.txt': 'a\r\n', 'd/x': 'x', 'd/y': 'y', words: 'w', 'notes.txt': 'private' },
  );
  expect([first, ...cases].map((one) => one?.files)).toEqual([
    {},
    { 'dos.txt': 'a\r\n' },
    { 'd/x': 'x' },
    { 'd/x': 'x', 'd/y': 'y' },
    { words: 'w' },
    {},
  ]);
  expect(cases[4]?.stdin).toBe('a\r\n');
  expect(listed).toMatch(/^[^\n]*: notes\.txt: .*_grade_files=NAME[^\n]*$/);
});

test.each([
  ['a arguments=d\nb expected_stdout=["d/answer"]', 'd/answer'],
  ['a arguments=d\nb', 'd/p.py'],
  ['a stdin=["p.py"]\nb', 'p.py'],
  ['a arguments=extra.py\nb optional_files=ex*.py', 'extra.py'],
])('no case gets an answer or a model by the way: %j', async (tests, secret) => {
  const { cases } = await imported(tests, { [secret]: 'secret' });
  expect(cases.map(({ name }) => name)).toEqual(['b']);
});

test("a student's files are never the lab's, and nor is a header that no test builds with", async () => {
  const tests = 'files=main.c list.c list.h\ncompiler_args=main.c list.c -o main\nt expected_stdout=1\n';
  const { rules, copies, left } = await importTests(
    folder({ 'tests.txt': tests, 'main.c': 'int main() {}', 'list.c': '', 'list.h': '', 'course.h': '' }),
  );
  expect([rules, copies]).toEqual([{ file: 'main.c', ignore: ['exit_code'] }, []]);
  expect(left).toEqual([expect.stringContaining('list.c, list.h, main.c: '), expect.stringContaining('course.h: ')]);
});

test.each([
  ['prime_1 arguments=1', 'prime.c'],
  ['t command=./prime 1', 'prime.c'],
  ['t files=lib.py main.py command="python3 main.py"', 'main.py'],
  ['t files=list.h list.c program=lists', 'list.c'],
  ['t files=hello.* program=hello', undefined],
])('%s is a test of %s', async (tests, file) => {
  expect((await importTests(folder({ 'tests.txt': tests }))).rules?.file).toBe(file);
});

test('a test with no expected output must print nothing, unless none has any', async () => {
  expect((await imported('t')).expectsSilence).toBe(true);
  expect((await importTests(folder({ 'tests.txt': 'files=p.py\nt' }))).expectsSilence).toBe(false);
});
