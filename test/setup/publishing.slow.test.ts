import { chmodSync, copyFileSync, cpSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { courseOf, echoLab, within, work } from '../classroom/course/fixtures.js';
import { edited, file, folder, ROOT, read, run, runJson, sourceOf } from '../helpers.js';
import { KINDS } from '../labs/kinds.js';
import { allTextIn, cMain, handOut, lab, markClassOf } from '../labs/lab.js';

const twoLabs = () => courseOf({ ...echoLab('lab1'), ...echoLab('lab2') });
const change = (path, from, to) => writeFileSync(path, edited(read(path), from, to));

describe('the version of the tests', () => {
  test.each(Object.entries(KINDS).filter(([, { isByHand }]) => !isByHand))(
    'is the same in a handout and in the record, and moves with the tests: %s',
    async (_, { files, students, edits }) => {
      const home = folder(files);
      const inRecord = async () =>
        JSON.parse(read((await markClassOf(home, students)).out, 'students/ann/result.json')).suiteVersion;
      const { student } = await handOut(home);
      cpSync(join(folder(students), 'ann'), student, { recursive: true });
      const { suiteVersion } = await runJson(['.'], { cwd: student });
      expect([suiteVersion, suiteVersion]).toEqual([expect.stringMatching(/^[0-9a-f]{8}$/), await inRecord()]);
      const [name, from, to] = edits.find((edit) => edit.length === 3);
      change(join(home, name), from, to);
      expect((await runJson([student, '-a', home])).suiteVersion).not.toBe(suiteVersion);
    },
  );

  test('moves with a hidden case or an edited handout, and not with the due time or the line ends', async () => {
    const home = lab({ cases: ['{ name: a, stdout: hi }', '{ name: b, stdin: x, stdout: hi, hidden: true }'] });
    const { student } = await handOut(home);
    const versionIn = async (assignment) => (await runJson([file('a.py', ''), '-a', assignment])).suiteVersion;
    const first = await versionIn(home);
    const copy = join(student, '.grade/assignment/cases.yaml');
    change(join(home, 'assignment.yaml'), 'parts', 'due: 2027-03-01 20:00Z\nparts');
    writeFileSync(copy, read(copy).replaceAll('\n', '\r\n'));
    expect([await versionIn(home), await versionIn(student)]).toEqual([first, first]);
    change(join(home, 'cases.yaml'), 'stdin: x', 'stdin: y');
    change(copy, 'hi', 'ho');
    expect([await versionIn(home), await versionIn(student)]).not.toContain(first);
  });
});

describe('one central copy', () => {
  test('two ordinary users mark from it at the same time, and a correction reaches both', async () => {
    const installed = folder({ 'package.json': read(ROOT, 'package.json') });
    for (const part of ['dist', 'cases', 'src']) cpSync(join(ROOT, part), join(installed, part), { recursive: true });
    copyFileSync(process.execPath, join(installed, 'node'));
    const [course, central] = [twoLabs(), folder()];
    const publish = async () => {
      await execa('chmod', ['-R', 'u+w', central]);
      await run(['init', central, '-a', course]);
      await execa('chmod', ['-R', 'a-w', central]);
    };
    const inC = cMain('char word[9]; scanf("%8s", word); printf("lab1 %s\\n", word);');
    const users = [
      { id: 61001, cwd: folder({ 'lab1.c': inC }), path: 'lab1.c' },
      { id: 61002, cwd: join(folder({ 'lab1/main.py': work('lab1', 5) }), 'lab1'), path: 'main.py' },
    ].map((user) => ({ ...user, home: folder() }));
    const markAs = async ({ id, cwd, path, home }) => {
      chmodSync(home, 0o777);
      const user = process.getuid() === 0 ? { uid: id, gid: id } : {};
      const env = { HOME: home, XDG_CACHE_HOME: undefined, GRADE_ASSIGNMENT: central };
      const args = [join(installed, 'dist/cli.cjs'), path, '--format', 'json'];
      const { stdout, stderr } = await execa(join(installed, 'node'), args, { ...user, cwd, env, reject: false });
      const { score, sandboxed } = JSON.parse(stdout || JSON.stringify({ score: stderr }));
      return [score, sandboxed];
    };
    const scores = async () => (await Promise.all([...users, ...users].map(markAs))).flat();
    await publish();
    expect(await scores()).toEqual([10, true, 5, true, 10, true, 5, true]);
    change(join(course, 'lab1/cases.yaml'), '"lab1 two"', '"lab1 one"');
    await publish();
    expect(await scores()).toEqual([5, true, 10, true, 5, true, 10, true]);
    await execa('chmod', ['-R', 'u+w', central]);
  });

  test("is only a default, and never stands for the teacher's own folder", async () => {
    const course = twoLabs();
    const env = { GRADE_ASSIGNMENT: (await handOut(course)).student };
    const mine = file('mine.py', work('lab2'));
    expect((await runJson([mine, '-a', 'lab2'], { env })).score).toBe(10);
    expect((await runJson([mine, '-a', join(course, 'lab1')], { env })).assignment).toBe('lab1');
    expect((await run(['init', '--teacher', folder(), '--reference', mine], { env })).exitCode).toBe(0);
    const submissions = folder(within('ann', { 'lab2.py': work('lab2') }));
    expect((await run(['mark', submissions, '--out', folder()], { env })).stderr).toContain('is a handout');
    expect((await run([mine], { env: { GRADE_ASSIGNMENT: '/no/such' } })).stderr).toContain('GRADE_ASSIGNMENT is set');
  });
});

describe('a handout with the grader', () => {
  const git = (cwd, ...args) => execa('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.edu', ...args], { cwd });

  async function published(assignment) {
    const handout = folder({ '.gitignore': 'dist\n*.node\n' });
    await git(handout, 'init', '-q');
    const renew = async (...flags) => {
      await run(['init', handout, '-a', assignment, ...flags]);
      await git(handout, 'add', '-A');
      await git(handout, 'commit', '-qm', 'Publish');
    };
    await renew('--with-grader');
    const clone = folder();
    await git(clone, 'clone', '-q', handout, '.');
    const env = { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: folder(), npm_config_offline: 'true' };
    const mark = async (name, source) => {
      writeFileSync(join(clone, name), source);
      const options = { cwd: clone, env, extendEnv: false, reject: false };
      const { stdout, stderr } = await execa('./grade', [name, '--format', 'json'], options);
      return JSON.parse(stdout || JSON.stringify({ stderr }));
    };
    return { clone, renew, mark };
  }

  test('works from a fresh clone, holds nothing hidden, and is renewed by a pull', async () => {
    const home = folder(KINDS['a program'].files);
    const { clone, renew, mark } = await published(home);
    const right = KINDS['a program'].students['ann/echo.c'];
    expect(await mark('echo.c', right)).toMatchObject({ score: 10, sandboxed: true, styleRemarks: expect.any(Number) });
    expect(allTextIn(join(clone, '.grade'))).not.toMatch(/SECRET|scanf/);
    change(join(home, 'echo.c'), 'puts(1', "puts(word[0] == 'o'");
    await renew();
    await git(clone, 'pull', '-q');
    expect((await mark('echo.c', right)).score).toBe(5);
  });

  test('for a bundled game has none of its hidden cases, and no other assignment', async () => {
    const { clone, mark } = await published('0x800');
    const result = await mark('0x800.c', sourceOf('right.c'));
    expect([result.score, result.cases.some(({ hidden }) => hidden)]).toEqual([75, false]);
    expect(readdirSync(join(clone, '.grade'))).not.toContain('cases');
  });

  test("is no student's work, and replaces no file of theirs", async () => {
    const home = lab({ cases: ['{ name: a, stdout: hi }'] });
    const student = folder({ answer: '#!/bin/sh\necho hi\n' });
    await run(['init', student, '-a', home, '--with-grader']);
    expect((await runJson([student])).score).toBe(10);
    const own = folder({ grade: 'mine' });
    expect([(await run(['init', own, '-a', home, '--with-grader'])).exitCode, read(own, 'grade')]).toEqual([2, 'mine']);
  });
});

test('the mark line says what was not checked', async () => {
  const home = lab({ cases: ['{ name: a, stdout: hi }', '{ name: b, stdout: hi, check: leaks }'] });
  const source = file('a.c', cMain('puts("hi");'));
  const totalLine = async (flags, env) =>
    /^Total.*/m.exec((await run([source, '-a', home, ...flags], { env })).stdout)[0];
  expect(await totalLine([])).toMatch(/10\/10$/);
  expect(await totalLine(['--no-sandbox'])).toContain('no sandbox');
  expect(await totalLine([], { GRADE_LEAK_CHECKER: 'none' })).toContain('memory was not checked');
});
