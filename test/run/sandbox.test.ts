import { randomUUID } from 'node:crypto';
import { chmodSync, copyFileSync, cpSync, existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test, vi } from 'vitest';
import { grade } from '../../src/index.js';
import {
  cProgram,
  ECHO,
  ECHO_CASE,
  file,
  folder,
  manyCases,
  processesWith,
  ROOT,
  read,
  run,
  runJson,
  verdicts,
} from '../helpers.js';

const cases = file('cases.yaml', ECHO_CASE);
/** Passes its case unless `probe` succeeds. */
const unless = (probe) => file('probe.sh', `#!/bin/bash\nif ${probe}; then exit; fi 2>/dev/null\necho $1; echo $1\n`);

// Each guard is also tried with no sandbox, to show that the probe can succeed.
async function expectGuarded(program, options = {}) {
  expect(await runJson([program, '--cases', cases], options)).toMatchObject({ sandboxed: true, score: 20 });
  expect(await runJson([program, '--cases', cases, '--no-sandbox'], options)).toMatchObject({
    sandboxed: false,
    score: 0,
  });
}

describe('guards', () => {
  test('no network', async () => {
    const server = createServer((socket) => socket.destroy());
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    await expectGuarded(unless(`(exec 3<>/dev/tcp/127.0.0.1/${server.address().port})`)).finally(() => server.close());
  });

  test('no home folder', async () => {
    const HOME = folder({ 'notes.txt': 'private' });
    await expectGuarded(unless(`[ -e ${HOME}/notes.txt ]`), { env: { HOME } });
  });

  test('no sight of the cases or the reference', async () => {
    await expectGuarded(unless(`[ -s ${cases} ]`));
    await expectGuarded(unless(`[ -e ${ROOT}/reference/game.ts ] || [ -e ${ROOT}/cases/0x800 ]`));
  });

  test('no sight of the submission next door', async () => {
    const path = folder({
      'other.sh': 'their work',
      'mine.sh': '#!/bin/sh\nls "$(dirname "$0")" | grep -v mine && exit\necho $1; echo $1\n',
    });
    expect((await grade(join(path, 'mine.sh'), { cases })).score).toBe(20);
  });

  test('no writes outside its folder', async () => {
    const target = folder();
    chmodSync(target, 0o777);
    await expectGuarded(unless(`touch ${target}/written`));
    expect((await grade(unless('touch "$0.new" || touch /new || touch /dev/shm/new'), { cases })).score).toBe(20);
  });

  test.each([[[]], [['--no-sandbox']]])(
    'no inherited environment, and a fresh folder for each case %j',
    async (flags) => {
      const program = unless('[ -n "$TOKEN" ] || [ -n "$(ls -A)" ] || ! mkdir -p a/b || ! touch a/b/c');
      expect(
        (await runJson([program, '--cases', manyCases(4), '--jobs', '1', ...flags], { env: { TOKEN: 'secret' } }))
          .score,
      ).toBe(20);
    },
  );

  test('never root, and unable to stop its supervisor', async () => {
    expect(
      (
        await grade(unless('kill -STOP $PPID; [ "$(id -u)" = 0 ] || ls /proc/$PPID/fd/ || [ -e /dev/fd/3 ]'), {
          cases: manyCases(3),
          jobs: 1,
        })
      ).score,
    ).toBe(20);
  });

  test('--allow-read shows a folder, but not the cases in it', async () => {
    const shown = folder({ 'data.txt': 'data', 'cases.yaml': ECHO_CASE });
    const program = unless(`[ ! -s ${shown}/data.txt ] || grep -q echo ${shown}/cases.yaml`);
    expect((await grade(program, { cases: join(shown, 'cases.yaml'), allowRead: [shown] })).score).toBe(20);
  });

  test('a program that misses a file is told how to get it', async () => {
    const path = folder({
      'data.txt': '',
      game: '#!/bin/sh\ncat "$(dirname "$0")/data.txt" || exit 1\necho $1; echo $1\n',
    });
    expect((await grade(join(path, 'game'), { cases })).notes.join()).toContain('give grade the folder');
    expect((await grade(path, { cases })).score).toBe(20);
  });

  test('works for an ordinary user', async () => {
    const copy = folder({ 'package.json': read(ROOT, 'package.json') });
    for (const part of ['dist', 'cases', 'src']) cpSync(join(ROOT, part), join(copy, part), { recursive: true });
    copyFileSync(process.execPath, join(copy, 'node'));
    const cache = folder();
    chmodSync(cache, 0o777);
    const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
    const mark = async (program) => {
      const args = [join(copy, 'dist/cli.cjs'), program, '--cases', cases, '--format', 'json'];
      return JSON.parse(
        (await execa(join(copy, 'node'), args, { ...user, cwd: copy, env: { XDG_CACHE_HOME: cache }, reject: false }))
          .stdout,
      );
    };
    expect(await mark(unless(`[ -s ${cases} ]`))).toMatchObject({ sandboxed: true, score: 20 });
    expect(
      await mark(file('0x800.c', `#include <stdio.h>\nint main(int argc, char **argv) { ${ECHO} }`)),
    ).toMatchObject({ sandboxed: true, score: 20 });
    expect(
      verdicts(await mark(cProgram('for (int i = 0; i < 400; i++) if (fork() == 0) { sleep(5); _exit(0); }'))),
    ).toEqual(['process-limit']);
  });
});

describe.each([[[]], [['--no-sandbox']]])('nothing survives %j', (flags) => {
  const lingering = (marker, tail) =>
    file('linger.sh', `#!/bin/bash\n(exec -a ${marker} sleep 30) &\necho $1; echo $1\n${tail}\n`);

  test('a child that holds the pipe', async () => {
    const marker = randomUUID();
    expect((await runJson([lingering(marker, 'sleep 0.1'), '--cases', cases, ...flags])).score).toBe(20);
    await vi.waitFor(() => expect(processesWith(marker)).toEqual([]), 5000);
  });

  test.each(flags.length === 0 ? ['SIGINT', 'SIGKILL'] : ['SIGINT'])('%s to the grader', async (signal) => {
    const marker = randomUUID();
    const TMPDIR = folder();
    const grader = run([lingering(marker, 'sleep 30'), '--cases', cases, ...flags], { env: { TMPDIR } });
    await vi.waitFor(() => expect(processesWith(marker)).not.toEqual([]), 30000);
    grader.kill(signal);
    await grader;
    await vi.waitFor(() => expect(processesWith(marker)).toEqual([]), 3000);
    if (signal === 'SIGINT') expect(readdirSync(TMPDIR)).toEqual([]);
  });
});

describe('interpreters', () => {
  test('one under a private home folder works, and the rest of that home stays unseen', async () => {
    const HOME = folder({ 'notes.txt': 'private' });
    mkdirSync(join(HOME, '.tools/bin'), { recursive: true });
    copyFileSync('/bin/bash', join(HOME, '.tools/bin/ownshell'));
    chmodSync(HOME, 0o700);
    const program = file('game', `#!/usr/bin/env ownshell\ncat ${HOME}/notes.txt\necho $1; echo $1\n`);
    const env = { HOME, PATH: `${HOME}/.tools/bin:${process.env.PATH}` };
    expect(await runJson([program, '--cases', cases], { env })).toMatchObject({ sandboxed: true, score: 20 });
  });

  test('a command runs with relative paths, a virtual environment and an imported file', async () => {
    const cwd = folder({
      'game.py': 'import sys, board\nboard.show(sys.argv[1])\n',
      'board.py': 'def show(b):\n    print(b); print(b)\n',
    });
    expect((await runJson(['--cases', cases, '--', 'python3', 'game.py'], { cwd })).score).toBe(20);
    await execa('python3', ['-m', 'venv', '--without-pip', 'env'], { cwd });
    expect((await runJson(['--cases', cases, '--', 'env/bin/python', 'game.py'], { cwd })).score).toBe(20);
  });

  test('Node runs under the memory limit', async () => {
    expect(
      (
        await grade(file('game.js', '#!/usr/bin/env node\nfor (const _ of [1, 2]) console.log(process.argv[2]);'), {
          cases,
        })
      ).score,
    ).toBe(20);
  });
});

describe('--run-as', () => {
  const isRoot = process.getuid() === 0;
  const scoreAs = async (uid, ...flags) =>
    (await runJson([unless(`[ "$(id -u)" != ${uid} ]`), '--cases', cases, '--no-sandbox', ...flags])).score;

  test("gives root's program to another user, and changes nothing for anyone else", async () => {
    const nobody = (await execa('id', ['-u', 'nobody'])).stdout;
    expect([await scoreAs(nobody), await scoreAs(nobody, '--run-as', 'nobody')]).toEqual([0, isRoot ? 20 : 0]);
    expect(await scoreAs(process.getuid(), '--run-as', 'nobody')).toBe(isRoot ? 0 : 20);
  });

  test('with an unknown user is refused, in place of running as root', async () => {
    const outcome = await run([unless('false'), '--cases', cases, '--no-sandbox', '--run-as', 'no-such-user']);
    const refused = { exitCode: 2, stdout: '', stderr: expect.stringContaining('There is no user "no-such-user"') };
    expect(outcome).toMatchObject(isRoot ? refused : { exitCode: 0 });
  });
});

describe('a host that forbids bubblewrap', () => {
  const forbidding = () => ({
    env: { PATH: `${folder({ bwrap: '#!/bin/sh\necho "bwrap: No permissions" >&2; exit 1\n' })}:${process.env.PATH}` },
  });

  test('a single run goes on with a notice', async () => {
    const { stdout, stderr } = await run([cProgram(ECHO), '--cases', cases, '--format', 'json'], forbidding());
    expect(JSON.parse(stdout)).toMatchObject({ sandboxed: false, score: 20 });
    expect(stderr).toMatch(/without a sandbox.*No permissions/);
  });

  test('--require-sandbox and grade mark refuse', async () => {
    const out = join(folder(), 'out');
    expect((await run([cProgram(ECHO), '--require-sandbox'], forbidding())).exitCode).toBe(2);
    const refused = await run(['mark', folder({ 's1/0x800.c': '' }), '--out', out], forbidding());
    expect([refused.exitCode, refused.stderr, existsSync(out)]).toEqual([
      2,
      expect.stringContaining('--no-sandbox'),
      false,
    ]);
  });

  test('doctor says what is missing, and how to get it', async () => {
    const bare = folder();
    symlinkSync(process.execPath, join(bare, 'node'));
    expect((await run(['doctor'], { env: { PATH: bare } })).stdout).toMatch(
      /missing +Sandbox .*apt-get install bubblewrap/,
    );
    expect((await run(['doctor'])).stdout).toMatch(/ok +Sandbox/);
  });
});
