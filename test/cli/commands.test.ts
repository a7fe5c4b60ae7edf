// Each command, run once from start to end. What each does in detail is tested beside its code.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { askDesk, marked, startDesk } from '../classroom/desk.js';
import { cases, faulty, right } from '../classroom/fixtures.js';
import { beginner, CLI, column, file, folder, marksOf, read, run, sourceOf } from '../helpers.js';
import { cMain, lab } from '../labs/lab.js';

const HIDDEN_COMMANDS = ['gradescope', 'classroom50'];
const LARGER = cMain('int a, b; if (scanf("%d %d", &a, &b) != 2) return 1;\nprintf("%d\\n", a > b ? a : b);');
const larger = lab({
  rules: 'reference: a.c',
  cases: ['{ name: first, stdin: "7 3", stdout: "7\\n" }'],
  files: { 'a.c': LARGER },
});
const IN_A_TERMINAL = `import os, pty, signal, sys
signal.alarm(60)
child, terminal = pty.fork()
if child == 0: os.execv(sys.argv[2], sys.argv[2:])
os.read(terminal, 1)
os.write(terminal, sys.argv[1].encode())
try:
    while shown := os.read(terminal, 4096): sys.stdout.buffer.write(shown)
except OSError: pass
sys.exit(os.waitpid(child, 0)[1] != 0)`;

async function succeeding(args, options) {
  const { exitCode, stdout, stderr } = await run(args, options);
  expect(exitCode, stdout + stderr).toBe(0);
  return stdout;
}

const markTwo = (out, ...flags) =>
  succeeding(['mark', folder({ 'ada/game': right, 'bea/game': faulty }), '--cases', cases, '--out', out, ...flags]);

const COMMANDS = {
  async init() {
    const cwd = folder();
    await succeeding(['init'], { cwd });
    expect(read(cwd, '0x800.c')).toContain('newBoard');
  },
  async generate() {
    const home = join(folder(), 'course');
    await succeeding(['init', '--teacher', home, '-a', '15-puzzle']);
    await succeeding(['generate', home]);
    expect(read(home, 'part2-generated.yaml')).toMatch(/populate: "\w{16}"\s+keys:/);
  },
  async style() {
    const { stdout } = await run(['style', file('a.c', 'int total;\nint main(void) {\n    return total++;\n}\n')]);
    expect(stdout).toMatch(/global/i);
  },
  async play() {
    const play = [process.execPath, CLI, 'play', '-a', '15-puzzle', '--populate', '123456789ABCDE0F'];
    const env = { XDG_STATE_HOME: folder() };
    expect((await execa('python3', ['-c', IN_A_TERMINAL, 'a', ...play], { env })).stdout).toContain('You win');
  },
  async fuzz() {
    expect(await run(['fuzz', file('game', faulty), '--seed', '1'])).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('merges twice'),
    });
  },
  async reference() {
    expect(await succeeding(['reference', '1100000000000000'], { input: 'a' })).toMatch(/^1100000000000000\n2\w{15}\n/);
  },
  async expect() {
    expect(await succeeding(['expect', cases])).toContain('# populates\n1200000000000000\n');
  },
  async audit() {
    expect(await succeeding(['audit', '-a', '15-puzzle', '--part', '3'])).toMatch(/win-missed[\s\S]*each is caught/);
  },
  async doctor() {
    expect(await succeeding(['doctor'])).toMatch(/ok +Host check/);
  },
  async mark() {
    const out = folder();
    await markTwo(out);
    expect(column(marksOf(out), 'auto')).toEqual({ ada: '75', bea: '60' });
  },
  async merge() {
    const [shard, out] = [folder(), folder()];
    await markTwo(shard, '--shard', '1/1');
    await succeeding(['merge', shard, '--out', out]);
    expect(column(marksOf(out), 'auto')).toEqual({ ada: '75', bea: '60' });
  },
  async review() {
    const desk = await startDesk((await marked(['ada'])).out, '--port', '0');
    expect(await askDesk(desk, '/review', 'ada')).toMatchObject({ status: 200, body: { review: { done: false } } });
  },
  async similar() {
    const out = folder();
    const work = folder({ 'ada/0x800.c': beginner(), 'bea/0x800.c': sourceOf('right.c'), 'cy/0x800.c': beginner() });
    await succeeding(['similar', work, '--out', out]);
    expect(read(out, 'similar.csv').split('\n')[1]).toMatch(/^ada,cy,/);
  },
  async ci() {
    const out = folder();
    await succeeding(['ci', 'github', '--cases', cases, '--out', out]);
    expect(readdirSync(join(out, '.github/workflows'))).toEqual(['grade.yml']);
  },
  async gradescope() {
    const metadata = '{ "created_at": "2027-01-01T00:00:00Z", "assignment": {} }';
    const root = folder({ 'submission/a.c': LARGER, 'submission_metadata.json': metadata });
    await succeeding(['gradescope', root, '--assignment', larger]);
    expect(JSON.parse(read(root, 'results/results.json')).score).toBe(10);
  },
  async classroom50() {
    const cwd = folder({ 'a.c': LARGER });
    await succeeding(['classroom50', cwd, '--assignment', larger], { cwd });
    expect(JSON.parse(read(cwd, 'result.json'))).toMatchObject({ score: 10, 'max-score': 10 });
  },
};

test.each(Object.keys(COMMANDS))('grade %s', (name) => COMMANDS[name]());

test('no command is left out', async () => {
  const listed = (await succeeding(['--help-all'])).split('Commands:')[1].match(/(?<=^ {2})\w+/gm);
  expect(Object.keys(COMMANDS).sort()).toEqual([...listed, ...HIDDEN_COMMANDS].sort());
});
