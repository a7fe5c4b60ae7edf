import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { compileWithKit, folder, ROOT, read, sourceOf } from '../helpers.js';

const NPM_FLAGS = ['--no-audit', '--no-fund', '--prefer-offline'];
// What `npm test` tells its own children would send these installs to the wrong place.
const env = Object.fromEntries(
  Object.keys(process.env).flatMap((name) =>
    /^npm_(package|lifecycle|config_(local_)?prefix)/.test(name) ? [[name, undefined]] : [],
  ),
);
const repository = folder();
const student = folder();

beforeAll(async () => {
  const { stdout } = await execa('git', ['ls-files', '--cached', '--others', '--exclude-standard'], { cwd: ROOT });
  for (const name of stdout.split('\n').filter((one) => existsSync(join(ROOT, one))))
    cpSync(join(ROOT, name), join(repository, name));
  const git = (...args) =>
    execa('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], { cwd: repository });
  await git('init', '-q');
  await git('add', '.');
  await git('commit', '-qm', 'Snapshot');
  cpSync(compileWithKit(sourceOf('right.c')), join(student, '0x800'));
});

async function expectItMarks(command) {
  const { stdout } = await execa(command, ['./0x800', '--part', '2', '--require-sandbox'], { cwd: student });
  expect(stdout).toContain('30/30');
}

test("installs from a git URL by the README's line, with the npm in NEW_NPM_PATH if that is set", async () => {
  const prefix = folder();
  const flags = /`npm (install [^`]*) git\+URL`/.exec(read(ROOT, 'README.md'))[1].split(' ');
  const PATH = [process.env.NEW_NPM_PATH ?? [], process.env.PATH].flat().join(':');
  await execa('npm', [...flags, '--prefix', prefix, ...NPM_FLAGS, `git+file://${repository}`], {
    cwd: student,
    env: { ...env, PATH },
  });
  await expectItMarks(join(prefix, 'bin/grade'));
  const byHand = ['mark', folder({ 'ada/Main.java': 'class Main {}' }), '-a', '2048-coursework', '--out', folder()];
  expect((await execa(join(prefix, 'bin/grade'), byHand)).stderr).not.toContain('cannot be locked');
});

test('npm start works on a fresh clone; its tarball installs, with a typed library', async () => {
  expect((await execa('npm', ['start'], { cwd: repository, env })).stdout).toContain('A tile merges twice');
  const project = folder({
    'package.json': '{ "type": "module" }',
    'use.ts':
      "import { grade, type Result } from 'grade';\nconst result: Result = await grade('x');\n// @ts-expect-error\nconst wrong: string = result.score;\n",
  });
  const { stdout: tarball } = await execa('npm', ['pack', '--silent', '--pack-destination', project], {
    cwd: repository,
    env,
  });
  await execa('npm', ['install', ...NPM_FLAGS, `./${tarball.trim()}`], { cwd: project, env });
  await expectItMarks(join(project, 'node_modules/.bin/grade'));
  const script = `import { grade } from 'grade'; console.log((await grade('${student}/0x800', { parts: ['3'] })).score);`;
  expect((await execa('node', ['--input-type=module', '-e', script], { cwd: project })).stdout).toBe('5');
  await execa(
    join(ROOT, 'node_modules/.bin/tsc'),
    ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', 'use.ts'],
    { cwd: project },
  );
  expect(existsSync(join(project, 'node_modules/grade/test'))).toBe(false);
});
