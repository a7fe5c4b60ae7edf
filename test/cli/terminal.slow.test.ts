import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { grade, loadSuite } from '../../src/index.js';
import { CLI, compileWithKit, file, folder, read, run, SMALL_SUITE, sourceOf } from '../helpers.js';

/** Runs a command in a real terminal, and records the terminal's settings before and after it. */
async function terminal(command, cwd = folder()) {
  const socket = join(folder(), 'socket');
  const env = { XDG_STATE_HOME: cwd, NO_COLOR: undefined };
  const tmux = async (...args) => (await execa('tmux', ['-S', socket, '-f', '/dev/null', ...args], { env })).stdout;
  const script = `trap : INT; stty -g > before; ${command}; stty -g > after; echo FINISHED; sleep 60`;
  await tmux('new-session', '-d', '-x', '110', '-y', '45', '-c', cwd, 'sh', '-c', script);
  onTestFinished(() => tmux('kill-server'));
  const shows = (pattern, ...flags) =>
    vi.waitFor(async () => {
      const screen = await tmux('capture-pane', '-p', ...flags);
      expect(screen).toMatch(pattern);
      return screen;
    }, 30000);
  return {
    shows,
    press: (...keys) => tmux('send-keys', ...keys),
    async expectRestored() {
      await shows(/FINISHED/);
      expect([read(cwd, 'after'), await tmux('display', '-p', '#{cursor_flag} #{alternate_on}')]).toEqual([
        read(cwd, 'before'),
        '1 0',
      ]);
    },
  };
}

test('play: arrows, undo, restart and quit, recorded as a case', async () => {
  const cwd = folder();
  const game = await terminal(`${CLI} play --populate 8800000000000000 --seed 1 --record game.yaml`, cwd);
  await game.shows(/48;5;\d+m +0x100/, '-e');
  await game.press('Right');
  await game.shows(/0x200/);
  await game.press('u');
  await game.shows(/0x100 +0x100/);
  await game.press('a', 'r');
  await game.shows(/0x200[\s\S]*Really restart/);
  await game.press('y', 'q', 'y');
  await game.expectRestored();
  const cases = join(cwd, 'game.yaml');
  expect(loadSuite({ cases }).cases[0].scenario).toMatchObject([
    { setup: { populate: '8800000000000000' }, keys: 'duary' },
  ]);
  expect((await grade(compileWithKit(sourceOf('right.c')), { cases, exact: true })).score).toBe(5);
});

test('play: the best score lasts, and Ctrl-C restores the terminal', async () => {
  const cwd = folder();
  const first = await terminal(`${CLI} play -a 2048-nxm --size 3x3 --populate 330000000`, cwd);
  await first.shows(/score 0 +best 0/);
  await first.press('a');
  await first.shows(/score 16 +best 16/);
  await first.press('C-c');
  await first.expectRestored();
  await (await terminal(`${CLI} play -a 2048-nxm --size 3x3`, cwd)).shows(/score 0 +best 16/);
});

test('play: a signal restores the terminal', async () => {
  const cwd = folder();
  const game = await terminal(`sh -c 'echo $$ > pid; exec ${CLI} play -a 2048'`, cwd);
  await game.shows(/arrows or wasd/);
  process.kill(Number(read(cwd, 'pid')), 'SIGTERM');
  await game.expectRestored();
});

test('play: puzzle tiles in place are green, and solving it wins', async () => {
  const game = await terminal(`${CLI} play -a 15-puzzle --populate 123456789ABCDE0F`);
  await game.shows(/48;5;77m +13 +14 .*48;5;223m +15/, '-e');
  await game.press('Left');
  await game.shows(/You win/);
  await game.expectRestored();
});

test('a finished starter plays in colour', async () => {
  const cwd = folder();
  await run(['init', cwd]);
  writeFileSync(join(cwd, '0x800.c'), sourceOf('right.c'));
  await execa('make', { cwd });
  const game = await terminal('./0x800 8800000000000000', cwd);
  await game.shows(/48;5;\d+m +0x100/, '-e');
  await game.press('a');
  await game.shows(/0x200/);
  await game.press('C-c');
  await game.expectRestored();
});

test.each([
  ['', true],
  ['NO_COLOR=1', false],
])('a report on a terminal with "%s" has colour: %s', async (setting, coloured) => {
  const program = compileWithKit(sourceOf('faulty/merges-twice.c'));
  const report = await terminal(`${setting} ${CLI} ${program} --cases ${file('cases.yaml', SMALL_SUITE)}`);
  expect((await report.shows(/FINISHED/, '-e')).includes('\x1b[31m')).toBe(coloured);
});
