import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import {
  beginner,
  CLI,
  compile,
  compileWithKit,
  edited,
  file,
  folder,
  lostParts,
  marksOf,
  ROOT,
  read,
  run,
  runJson,
  SMALL_SUITE,
} from '../helpers.js';

const LEAK_CASE = '  - { name: frees, part: 0, populate: "1200000000000000", check: leaks }\n';
const cases = file('cases.yaml', SMALL_SUITE + LEAK_CASE);
const source = file('0x800.c', beginner());
const executable = compileWithKit(beginner());
const under = (setUp, ...args) =>
  execa('bash', ['-c', `${setUp}; exec "$@"`, 'bash', process.execPath, CLI, ...args], { reject: false });
const fullMarks = { exitCode: 0, stdout: expect.stringContaining('75/75') };
const noMark = (cause) => ({ exitCode: 2, stdout: '', stderr: expect.stringMatching(cause) });

describe.each(['ulimit -v 16000000', 'ulimit -d 4000000'])('%s, under which no sanitizer starts', (limit) => {
  test('source gets no mark, a plain executable gets its own, and doctor says why', async () => {
    expect(await under(limit, source, '--cases', cases)).toMatchObject(noMark(/sanitizer cannot start.*ulimit/));
    expect(await under(limit, compileWithKit(beginner(), '-fsanitize=address'), '--cases', cases)).toMatchObject(
      noMark(/ulimit/),
    );
    expect(await under(limit, executable, '--cases', cases)).toMatchObject(fullMarks);
    expect(await under(limit, 'doctor')).toMatchObject({
      exitCode: 2,
      stdout: expect.stringMatching(/failed +Host check.*ulimit/),
    });
  });

  test('a class keeps nothing of it', async () => {
    const out = folder();
    const args = ['mark', folder({ 'a/0x800.c': beginner() }), '--cases', cases, '--out', out];
    expect((await under(limit, ...args)).exitCode).toBe(2);
    expect([marksOf(out).a.auto, existsSync(join(out, 'students/a/feedback.txt'))]).toEqual(['', false]);
    expect([(await run(args)).exitCode, marksOf(out).a.auto]).toEqual([0, '75']);
  });
});

test('the leak check needs no thread and no ptrace', async () => {
  const denying =
    compile(`#include <errno.h>\n#include <linux/filter.h>\n#include <linux/seccomp.h>\n#include <sys/prctl.h>\n#include <sys/syscall.h>\n#include <unistd.h>
    int main(int argc, char **argv) {
      struct sock_filter rules[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_ptrace, 0, 1),
        BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | EPERM), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
      if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, rules})) return 9;
      return execvp(argv[1], argv + 1);
    }`);
  const leaky = file('0x800.c', beginner('free-rows-forgotten'));
  // The limit on processes does not bind root, only the users that its sandboxes run as.
  const limited = process.getuid() === 0 ? ['prlimit', '--nproc=15'] : [];
  const mark = async (program) =>
    JSON.parse(
      (
        await execa(denying, [...limited, process.execPath, CLI, program, '--cases', cases, '-f', 'json'], {
          reject: false,
        })
      ).stdout,
    );
  expect([lostParts(await mark(source)), lostParts(await mark(leaky))]).toEqual([[], ['0']]);
});

test('a strict umask changes nothing', async () => {
  expect(await under('umask 077', source, '--cases', cases)).toMatchObject(fullMarks);
  const out = folder();
  await under(
    'umask 027',
    'mark',
    folder({ 'a/0x800.c': beginner('strlen-no-plus-one') }),
    '--cases',
    cases,
    '--out',
    out,
  );
  expect(marksOf(out).a.part2).toBe('30');
});

test('what is built is not position independent, which would make older sanitizers hang at random', async () => {
  const checking = edited(
    beginner(),
    '    Board board = newBoard();',
    '    if ((unsigned long)main >> 32) return 9;\n    Board board = newBoard();',
  );
  expect((await runJson([file('0x800.c', checking), '--cases', cases, '--no-sandbox'])).score).toBe(75);
  expect((await runJson([compileWithKit(checking, '-pie', '-fPIE'), '--cases', cases])).score).toBe(0);
});

describe('a teaching compiler with checks of its own', () => {
  const runtime = `#include <signal.h>\n#include <stdio.h>
    void __asan_on_error(void) {
      fputs("Runtime error: malloc buffer overflow\\nExecution stopped in makeCell() in 0x800.c at line 117:\\n", stderr);
      raise(SIGPIPE);
    }`;
  const wrapper = `#!/bin/sh
    case "$*" in *bounds*) echo "dcc: unknown sanitizer: bounds" >&2; exit 1;; esac
    cat > "\${TMPDIR:-/tmp}/runtime$$.c" <<'END'\n${runtime}\nEND
    gcc -fsanitize=address "$@" -x c "\${TMPDIR:-/tmp}/runtime$$.c"; made=$?; rm "\${TMPDIR:-/tmp}/runtime$$.c"; exit $made\n`;
  const env = { CC: file('dcc', wrapper) };

  test('builds a right source for full marks, and its reports are read', async () => {
    expect(await runJson([source, '--cases', cases], { env })).toMatchObject({ score: 75, memoryUnchecked: false });
    const result = await runJson([file('0x800.c', beginner('strlen-no-plus-one')), '--cases', cases], { env });
    expect(lostParts(result)).toEqual(['1']);
    expect(result.findings[0]).toMatchObject({
      fault: 'buffer-overflow',
      message: expect.stringContaining('0x800.c:117 in makeCell'),
    });
  });

  test('its valgrind builds are left to their own checker', async () => {
    const program = compileWithKit(`${beginner()}char *running(void) { return getenv("DCC_VALGRIND_RUNNING"); }`);
    expect(await runJson([program, '--cases', cases])).toMatchObject({
      score: 75,
      notes: [expect.stringContaining('checker of its own')],
    });
  });
});

test('a build tool that cannot start in the sandbox is no failure to compile', async () => {
  const outside = file('real-tool', '#!/bin/sh\nexec gcc "$@"\n');
  const tool = file('tool', `#!/bin/sh\nexec ${outside} "$@"\n`);
  expect(await run([source, '--cases', cases], { env: { CC: tool } })).toMatchObject(
    noMark(/right program cannot be built.*real-tool/),
  );
  const text = edited(read(ROOT, 'cases/0x800/assignment.yaml'), '"{cc}"', tool).replace(
    /kit\/|(?=stand-ins\.c)/g,
    `${ROOT}/cases/0x800/$&`,
  );
  expect(await run([source, '--cases', cases, '-a', file('assignment.yaml', text)])).toMatchObject(
    noMark(/cannot be built/),
  );
});

test('a missing shared library is no mark, and the advice works', async () => {
  const library = folder({ 'own.c': 'int own;' });
  await execa('gcc', ['-shared', '-fPIC', '-o', 'libown.so', 'own.c'], { cwd: library });
  const needing = `${beginner()}extern int own; int *used = &own;`;
  expect(await run([compileWithKit(needing, '-L', library, '-lown'), '--cases', cases])).toMatchObject(
    noMark(/shared library.*libown\.so.*link it statically/),
  );
  expect(await run([compileWithKit(needing, join(library, 'own.c')), '--cases', cases])).toMatchObject(fullMarks);
});

test("a leak checker's silence is no pass", async () => {
  const silencing = edited(
    beginner('free-rows-forgotten'),
    '    return 0;\n}',
    '    for (int file = 2; file < 500; file++) close(file);\n    return 0;\n}',
  );
  const result = await runJson([file('0x800.c', silencing), '--cases', cases]);
  expect([result.memoryUnchecked, result.cases.find(({ name }) => name === 'frees').verdict]).toEqual([
    true,
    'skipped',
  ]);
});
