import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { POLL, startDesk } from '../classroom/desk.js';
import { newBrowser, tab } from '../classroom/tab.js';
import { folder, marksOf, read, run } from '../helpers.js';

/** Only git 2.45 and later can write reftable. */
const NEW_BIN = process.env.NEW_TOOLS && join(process.env.NEW_TOOLS, 'bin');
const MAIN = 'public class Main { static int twice(int n) { return 2 * n; } }\n';
const TEST = 'class MainTest { @org.junit.jupiter.api.Test void doubles() { assert Main.twice(2) == 4; } }';

async function gathered(source, kinds, env = {}) {
  const lab = folder({
    'assignment.yaml': `version: 1\nname: lab\nevidence: [${kinds}]\nmanual: [{ name: all, marks: 10 }]\n`,
  });
  const out = join(folder(), 'marks');
  expect((await run(['mark', source, '-a', lab, '--out', out, '--no-similarity'], { env })).exitCode).toBe(0);
  const of = (name) => {
    const { signs, ...found } = JSON.parse(read(out, 'students', name, 'result.json')).evidence;
    return { ...found, signs: signs.map(({ id }) => id) };
  };
  return { out, of };
}

function history(source, name, { init = [], tool = 'git', commits = 12 } = {}) {
  const cwd = join(source, name);
  const git = (...args) =>
    execFileSync(tool, ['-c', 'user.name=Zoe Quill', '-c', 'user.email=z@example.invalid', ...args], {
      cwd,
      stdio: 'ignore',
    });
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, 'Main.java'), MAIN);
  git('init', '-b', 'main', ...init);
  git('add', '.');
  for (let day = 1; day <= commits; day++)
    git('commit', '--allow-empty', '--date', `2027-03-${day} 12:00`, '-m', `Add step number ${day}`);
  return git;
}

describe('a git history', async () => {
  const [source, away] = [folder(), folder()];
  const maintained = history(source, 'maintained');
  for (const _ of [1, 2]) maintained('maintenance', 'run', '--task=loose-objects');
  history(source, 'sha256', { init: ['--object-format=sha256'] });
  history(source, 'unused', { commits: 0 });
  const home = history(away, 'home');
  home('worktree', 'add', join(source, 'worktree'), '-b', 'work');
  home('clone', '--depth', '2', `file://${away}/home`, join(source, 'shallow'));
  home('clone', '--shared', '.', join(source, 'borrowed'));
  home('clone', '--bare', '--no-hardlinks', '.', join(source, 'bare/game.git'));
  home('clone', '.', join(source, 'bundle'));
  rmSync(join(source, 'bundle/.git'), { recursive: true });
  home('bundle', 'create', join(source, 'bundle/game.bundle'), '--all');
  const busy = history(source, 'busy', { commits: 30 });
  busy(
    'commit',
    '--allow-empty',
    '--author',
    'zoe quill <z@example.invalid>',
    '-m',
    "Merge branch 'main' of https://example.invalid/zq77/game",
  );
  busy('commit', '--allow-empty', '-m', 'Merge pull request #1 from zq77/zq77-patch-1');
  const { out, of } = await gathered(source, 'git');

  test.each(['maintained', 'sha256', 'bare', 'bundle'])('is read whole: %s', (name) =>
    expect(of(name)).toMatchObject({ git: { commits: 12 }, signs: ['spread-commits', 'clear-messages'] }),
  );

  test.each([
    ['shallow', /^2 commits.*shallow clone/],
    ['worktree', /history is elsewhere/],
    ['borrowed', /history is elsewhere/],
  ])('that is not all there is said to be so, and is no sign: %s', (name, said) =>
    expect(of(name)).toMatchObject({ git: { summary: expect.stringMatching(said) }, signs: [] }),
  );

  test('with no commit is a sign', () => expect(of('unused').signs).toEqual(['no-history']));

  test('has one author in two letter cases, scrolls by key, and names nobody when names are hidden', async () => {
    expect(of('busy').git.authors).toEqual([{ name: 'Zoe Quill', commits: 32 }]);
    const desk = await tab(await newBrowser(), await startDesk(out, '--hide-names'));
    await desk.page.locator('#student').selectOption('busy');
    await desk.shows('.evidence', 'Merge pull request');
    expect(await desk.page.locator('body').innerText()).not.toMatch(/zq77|zoe|quill|busy/i);
    const scrolled = () => desk.page.locator('#code').evaluate((pane) => pane.scrollTop);
    await desk.press('PageDown');
    await expect.poll(scrolled, POLL).toBeGreaterThan(200);
    await desk.press('Home', 'ArrowDown');
    await expect.poll(scrolled, POLL).toSatisfy((top) => top > 0 && top < 50);
  });
});

test.runIf(NEW_BIN)('reftable is read by a git that can, and is no sign with one that cannot', async () => {
  const source = folder();
  history(source, 'ada', { init: ['--ref-format=reftable'], tool: join(NEW_BIN, 'git') });
  const isAble = execFileSync('git', ['help', '--config']).toString().toLowerCase().includes('extensions.refstorage');
  const [withOwn, withNew] = [
    await gathered(source, 'git'),
    await gathered(source, 'git', { PATH: `${NEW_BIN}:${process.env.PATH}` }),
  ];
  expect(withNew.of('ada').git.commits).toBe(12);
  expect(withOwn.of('ada')).toMatchObject(
    isAble ? withNew.of('ada') : { git: { summary: expect.stringContaining('git 2.45') }, signs: [] },
  );
});

describe('a Java project', async () => {
  const NEWER = 'public class Main { int n = java.util.List.of(1).notYetThere(); }';
  const tested = (name, code) => ({
    [`${name}/src/main/java/Main.java`]: code,
    [`${name}/src/test/java/MainTest.java`]: TEST,
  });
  const source = folder({
    'maven/src/Main.java': NEWER,
    'maven/pom.xml':
      '<project><properties><v>99</v><maven.compiler.release>\u0024{v}</maven.compiler.release></properties></project>',
    'gradle/src/Main.java': NEWER,
    'gradle/build.gradle': "sourceCompatibility = '99'",
    'eclipse/src/Main.java': NEWER,
    'eclipse/.classpath': '<classpath><classpathentry path="JRE_CONTAINER/JavaSE-99"/></classpath>',
    'intellij/src/Main.java': NEWER,
    'intellij/.idea/misc.xml': '<project><component languageLevel="JDK_99"/></project>',
    ...tested('screen', MAIN),
    'screen/src/test/java/MainTest.java': TEST.replace('assert', 'new javax.swing.JFrame().dispose(); assert'),
    ...tested('sound', MAIN),
    'sound/src/test/java/MainTest.java': TEST.replace(
      '() {',
      '() throws Exception { javax.sound.sampled.AudioSystem.getClip();',
    ),
    ...tested('sealed', `${MAIN}sealed interface Shape {}\nfinal class Square implements Shape {}`),
    ...tested('enum', `${MAIN}enum Way { UP { int rise() { return 1; } }; int rise() { return 0; } }`),
    ...tested('typo', MAIN.replace('n; }', 'n } javax.swing.JFrame frame; public static void main(String[] a) {}')),
  });
  execFileSync('zip', ['-qrm', 'intellij.zip', 'intellij'], { cwd: source });
  const { of } = await gathered(source, 'build, tests, window');

  test.each(['maven', 'gradle', 'eclipse', 'intellij'])(
    "that asks for a newer Java shows the machine's lack: %s",
    (name) => {
      expect(of(name).build.summary).toContain('asks for Java 99');
      expect(of(name).signs).not.toContain('does-not-build');
    },
  );

  test.each(['sealed', 'enum'])('has its coverage, or the reason why not: %s', (name) => {
    const { summary, coverage } = of(name).tests;
    expect(summary).toMatch(
      coverage ? /They run \d+%/ : /coverage is not known, as this machine's JaCoCo cannot read the class/,
    );
  });

  test.each(['screen', 'sound'])('whose test needs a %s has no failure held against it', (name) =>
    expect(of(name).signs).not.toContain('tests-fail'),
  );

  test('with one typo suggests only that it does not build', () =>
    expect(of('typo').signs).toEqual(['does-not-build']));
});

test("an editor's files beside the students are no student, and join none", async () => {
  const own = ['.vscode/settings.json', 'subs/.idea/misc.xml', 'subs/.java-version', 'subs/.git'];
  const source = folder({
    ...Object.fromEntries(own.map((file) => [file, '21'])),
    'subs/ada/Main.java': MAIN,
    'subs/bea/Main.java': MAIN,
  });
  const zipped = join(folder(), 'class.zip');
  execFileSync('zip', ['-qr', zipped, '.'], { cwd: source });
  for (const download of [source, zipped])
    expect(Object.keys(marksOf((await gathered(download, 'git')).out))).toEqual(['ada', 'bea']);
});
