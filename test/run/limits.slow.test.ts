import { expect, test } from 'vitest';
import { grade } from '../../src/index.js';
import { cProgram, ECHO, ECHO_CASE, edited, file, manyCases, ROOT, read, verdicts } from '../helpers.js';

const cases = file('cases.yaml', ECHO_CASE);
const shortLimits = file(
  'assignment.yaml',
  edited(
    edited(read(ROOT, 'cases/0x800/assignment.yaml'), 'cpu_seconds: 2', 'cpu_seconds: 0.4'),
    'wall_seconds: 4',
    'wall_seconds: 1',
  ),
);
const spin = 'time_t end = time(0) + 20; while (time(0) < end);';

test.each([
  ['cpu-limit', spin],
  ['timeout', 'sleep(20);'],
  ['memory-limit', 'for (int i = 0; i < 600; i++) memset(malloc(1 << 20), 1, 1 << 20);'],
  ['output-limit', 'for (int i = 0; i < 50000000; i++) puts("again");'],
  ['file-limit', 'FILE *f = fopen("big", "w"); for (int i = 0; i < 8000000; i++) fputc(1, f); fclose(f);'],
  ['file-limit', 'char name[9]; for (int i = 0; i < 3000; i++) { sprintf(name, "%d", i); close(creat(name, 0600)); }'],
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
  expect(verdicts(await grade(cProgram(body), { cases, assignment: shortLimits, sandbox: 'off' }))).toEqual([verdict]);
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
