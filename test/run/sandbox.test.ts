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
  edited,
  file,
  folder,
  processesWith,
  ROOT,
  read,
  run,
  runJson,
  verdicts,
} from '../helpers.js';

const cases = file('cases.yaml', ECHO_CASE);
const shortLimits = file(
  'assignment.yaml',
  edited(
    edited(read(ROOT, 'cases/0x800/assignment.yaml'), 'cpu_seconds: 2', 'cpu_seconds: 0.4'),
    'wall_seconds: 4',
    'wall_seconds: 1',
  ),
);
/** Passes its case unless `probe` succeeds. */
const unless = (probe) => file('probe.sh', `#!/bin/bash\nif ${probe}; then exit; fi 2>/dev/null\necho $1; echo $1\n`);
const manyCases = (count, populate = '1200000000000000') =>
  file(
    'cases.yaml',
    `part: 1\ncases:\n${Array.from({ length: count }, (_, n) => `  - { name: c${n}, populate: "${populate}" }\n`).join('')}`,
  );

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
    for (const part of ['dist', 'cases', 'src/run/supervisor', 'src/build/native'])
      cpSync(join(ROOT, part), join(copy, part), { recursive: true });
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

describe('limits', () => {
  const spin = 'time_t end = time(0) + 20; while (time(0) < end);';
  test.each([
    ['cpu-limit', spin],
    ['timeout', 'sleep(20);'],
    ['memory-limit', 'for (int i = 0; i < 600; i++) memset(malloc(1 << 20), 1, 1 << 20);'],
    ['output-limit', 'for (int i = 0; i < 50000000; i++) puts("again");'],
    ['file-limit', 'FILE *f = fopen("big", "w"); for (int i = 0; i < 8000000; i++) fputc(1, f); fclose(f);'],
    [
      'file-limit',
      'char name[9]; for (int i = 0; i < 3000; i++) { sprintf(name, "%d", i); close(creat(name, 0600)); }',
    ],
    ['process-limit', 'for (int i = 0; i < 400; i++) if (fork() == 0) { sleep(5); _exit(0); }'],
    ['crashed', 'raise(SIGSEGV);'],
  ])('%s', async (verdict, body) => {
    const result = await grade(cProgram(`${ECHO} ${body}`), {
      cases,
      assignment: verdict.match(/cpu|timeout/) ? shortLimits : undefined,
    });
    expect(verdicts(result)).toEqual([verdict]);
    expect(JSON.stringify(result).length).toBeLessThan(5000);
  });

  test.each([
    ['timeout', 'sleep(20);'],
    ['output-limit', 'for (int i = 0; i < 50000000; i++) puts("again");'],
  ])('%s with no sandbox', async (verdict, body) => {
    expect(verdicts(await grade(cProgram(body), { cases, assignment: shortLimits, sandbox: 'off' }))).toEqual([
      verdict,
    ]);
  });

  test('address space is not limited, and a slow right program passes', async () => {
    const program = cProgram(
      `if (!malloc(1L << 31)) return 1; while (clock() < CLOCKS_PER_SEC / 2); usleep(500000); ${ECHO}`,
    );
    expect(verdicts(await grade(program, { cases }))).toEqual(['passed']);
  });

  test('a program that hangs on some cases still passes the others', async () => {
    const lines = Array.from(
      { length: 30 },
      (_, n) => `  - { name: c${n}, populate: "${(n % 2) + 1}200000000000000" }\n`,
    );
    const program = cProgram(`if (argv[1][0] == '1') { ${spin} } ${ECHO}`);
    const result = await grade(program, {
      cases: file('cases.yaml', `part: 1\ncases:\n${lines.join('')}`),
      assignment: shortLimits,
    });
    expect(verdicts(result)).toEqual(lines.map((_, n) => (n % 2 ? 'passed' : 'cpu-limit')));
  });

  test('time spent waiting for a processor is not counted', async () => {
    const program = cProgram(`while (clock() < CLOCKS_PER_SEC / 4); ${ECHO}`);
    expect((await grade(program, { cases: manyCases(16), assignment: shortLimits, jobs: 16 })).score).toBe(20);
  });

  test('a flood on standard error costs nothing, and is shown in part', async () => {
    const result = await grade(cProgram(`for (int i = 0; i < 100000; i++) fputs("chatter\\n", stderr); ${ECHO}`), {
      cases,
    });
    expect(result).toMatchObject({ score: 20, notes: [expect.stringContaining('chatter')] });
    expect(result.notes[0].length).toBeLessThan(500);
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
