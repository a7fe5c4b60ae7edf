import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { withLock } from '../../src/classroom/locks.js';
import { CLI, folder, marksOf, read, run } from '../helpers.js';
import { askDesk, finals, marked, POLL, reviewFor, startDesk } from './desk.js';

test('a run waits for its turn and then reads the newest inputs, while a save waits for no run', async () => {
  const { out, course, again } = await marked(['ada'], { roster: 'student,adjustment,reason\nada,,\n' });
  const desk = await startDesk(out);
  const { waiting } = await withLock({ out, of: 'marks' }, async () => {
    const process = again();
    expect(String(await once(process.stderr, 'data'))).toContain('Waiting for it to end');
    const { review, revision } = (await askDesk(desk, '/review', 'ada')).body;
    const finished = { ...review, done: true, components: { style: { mark: 10 } } };
    expect((await askDesk(desk, '/review', 'ada', { review: finished, revision })).status).toBe(200);
    writeFileSync(join(course, 'roster.csv'), 'student,adjustment,reason\nada,3,Upheld\n');
    return { waiting: process };
  });
  await waiting;
  await expect.poll(() => finals(out), POLL).toEqual({ ada: '13' });
  writeFileSync(join(course, 'roster.csv'), 'student,adjustment,reason\nada,,\n');
  expect((await again()).stdout).toContain('Warning: these no longer have their appeal: ada.');
});

test('a run that is refused leaves no folder', async () => {
  const out = join(folder(), 'marks');
  expect([(await run(['mark', folder(), '--out', out])).exitCode, existsSync(out)]).toEqual([2, false]);
});

test('where the parser cannot start, the marks are written with a notice, and the desk works', async () => {
  const { out, command } = await marked(['ada', 'bea']);
  reviewFor(out, 'ada', 'components: { style: { mark: 18 } }');
  const limited = (args) =>
    execa('sh', ['-c', 'ulimit -v 8000000; exec "$@"', 'sh', process.execPath, CLI, ...args], { timeout: 100000 });
  const { stdout } = await limited(command.filter((word) => word !== '--no-similarity'));
  expect([stdout, marksOf(out).ada.final]).toEqual([
    expect.stringContaining('parser of source code cannot start'),
    '18',
  ]);
  const server = limited(['review', out]);
  const address = String(await once(server.stdout, 'data')).trim();
  const { body } = await askDesk({ address }, '/student', 'bea').finally(() => server.kill());
  await server.catch(() => undefined);
  expect([body.first.lines[1], body.notices]).toEqual([[['int total;']], [expect.stringContaining('cannot start')]]);
});

test('a user with no HOME and no name can mark', async () => {
  const source = folder({ 'ada/game': '#!/bin/sh\necho 1200000000000000\n' });
  const [out, cases] = [
    folder(),
    folder({ 'cases.yaml': 'cases: [{ name: one, part: 1, populate: "1200000000000000" }]' }),
  ];
  const asStranger = [
    '--unshare-user',
    '--uid',
    '54321',
    '--dev-bind',
    '/',
    '/',
    '--unsetenv',
    'HOME',
    '--unsetenv',
    'XDG_CACHE_HOME',
  ];
  await execa('bwrap', [
    ...asStranger,
    process.execPath,
    CLI,
    'mark',
    source,
    '--cases',
    cases,
    '--out',
    out,
    '--no-sandbox',
  ]);
  expect(read(out, 'marks.csv')).toMatch(/^ada,,\d/m);
});
