import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { browser } from '../browser.js';
import { POLL, startDesk } from '../classroom/desk.js';
import { newBrowser, tab } from '../classroom/tab.js';
import { folder, marksOf, run } from '../helpers.js';

const SWING = `package game;
import java.awt.event.*;
import javax.swing.*;
public class Main {
    static int twice(int n) { return 2 * n; }
    public static void main(String[] args) {
        JFrame frame = new JFrame();
        JLabel label = new JLabel("Start");
        frame.add(label);
        frame.addKeyListener(new KeyAdapter() {
            public void keyPressed(KeyEvent event) { label.setText("Key " + event.getKeyCode()); }
        });
        frame.setSize(300, 200);
        frame.setVisible(true);
        new Timer(90000, event -> System.exit(0)).start();
    }
}`;
const javafx = (line) => `package game;
import javafx.scene.*;
import javafx.scene.media.*;
public class Main extends javafx.application.Application {
    public void start(javafx.stage.Stage stage) throws Exception {
        ${line}
        stage.setScene(new Scene(new javafx.scene.control.Label("Menu"), 300, 200));
        stage.getScene().setOnKeyPressed(key -> stage.getScene().setRoot(new javafx.scene.control.Label("Key")));
        stage.show();
        new javafx.animation.Timeline(new javafx.animation.KeyFrame(javafx.util.Duration.seconds(90), end -> stage.close())).play();
    }
}`;
const OWN_TESTS = `package game;
import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.Test;
class MainTest {
    @Test void doubles() { assertEquals(4, Main.twice(2)); }
    @Test void triples() { assertEquals(6, Main.twice(2), "<img src=x onerror=alert(1)>"); }
}`;
const PDF =
  '%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[]/Count 0>>endobj\ntrailer<</Root 1 0 R>>\n';

let source: string;
const out = join(folder(), 'marks');
const markInto = (marks, ...flags) => run(['mark', source, '-a', '2048-coursework', '--out', marks, ...flags]);
const resultOf = (name, marks = out) => JSON.parse(readFileSync(join(marks, 'students', name, 'result.json')));
const signsOf = (name) => resultOf(name).evidence.signs.map(({ id }) => id);

function git(name, day, ...args) {
  const date = `2027-03-${10 + day}T12:00:00+10:00`;
  const env = { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.invalid', ...args], {
    cwd: join(source, name),
    env,
    stdio: 'ignore',
  });
}
const commit = (name, day) => git(name, day, 'commit', '--allow-empty', '-m', `Add the level of day ${day}`);

async function recordedVideo() {
  const page = await browser.newPage();
  const bytes = await page.evaluate(async () => {
    const canvas = document.createElement('canvas');
    const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: 'video/webm' });
    setInterval(() => canvas.getContext('2d').fillRect(0, 0, 99 * Math.random(), 9), 30);
    recorder.start(200);
    const chunks = [];
    await new Promise((enough) =>
      recorder.addEventListener('dataavailable', ({ data }) => data.size > 0 && chunks.push(data) > 3 && enough()),
    );
    return [...new Uint8Array(await new Blob(chunks).arrayBuffer())];
  });
  await page.close();
  return Buffer.from(bytes);
}

beforeAll(async () => {
  source = folder({
    'ada/cw/src/main/java/game/Main.java': SWING,
    'ada/cw/src/main/java/module-info.java': 'module game { requires absent; }',
    'ada/cw/src/test/java/game/MainTest.java': OWN_TESTS,
    'ada/README.md': 'How to build it',
    'ada/Design.pdf': PDF,
    'ada/demo.webm': await recordedVideo(),
    'ada/javadoc/index.html': 'x',
    'bea/src/game/Main.java': javafx(
      'new MediaPlayer(new Media(getClass().getResource("/song.mp3").toString())).play();',
    ),
    'bea/res/song.mp3': 'ID3'.padEnd(999),
    'bea/README.md': ' \n',
    'bea/Design.pdf': '',
    'bea/demo.mp2': 'x',
    'cy/src/game/Main.java': javafx('new java.io.FileInputStream("C:\\\\Users\\\\cy\\\\tile.png");'),
    'dee/src/Main.java':
      'import com.google.gson.Gson;\nclass Main { javax.swing.JFrame frame; public static void main(String[] a) {} }',
    'eli/src/Main.java': 'class Main { int n = "text"; }',
  });
  for (const name of ['ada/cw', 'bea']) git(name, 0, 'init', '-b', 'main');
  for (let day = 0; day < 10; day++) commit('ada/cw', day);
  git('ada/cw', 10, 'switch', '-c', 'levels');
  commit('ada/cw', 10);
  git('ada/cw', 10, 'switch', 'main');
  git('ada/cw', 10, 'merge', '--no-ff', 'levels');
  commit('bea', 0);
  git('bea', 0, 'gc');
  // Git would refuse to read the history, if it read this.
  appendFileSync(join(source, 'bea/.git/config'), '[broken');
  execFileSync('zip', ['-qr', 'bea.zip', 'bea'], { cwd: source });
  rmSync(join(source, 'bea'), { recursive: true });
  expect((await markInto(out)).exitCode).toBe(0);
});

test('a Swing project has a build, tests with coverage, two pictures and a history, and no mark comes of them', () => {
  const { evidence, max } = resultOf('ada');
  expect(evidence).toMatchObject({
    build: { ok: true },
    tests: { passed: 1, failed: 1, coverage: { covered: 1 } },
    window: { picture: 'window.png', summary: expect.stringContaining('looks different') },
    git: { commits: 12, merges: 1, branches: ['levels', 'main'] },
  });
  expect(readFileSync(join(out, 'students/ada/window.png')).readUInt32BE(16)).toBe(300);
  expect([max, marksOf(out).ada.final]).toEqual([0, '']);
  expect(marksOf(out).ada.status).not.toContain('required');
});

test('a zipped JavaFX project that starts with music has a picture and a history, and its empty files are reported', () => {
  expect(resultOf('bea').evidence).toMatchObject({
    window: { picture: 'window.png', summary: expect.stringContaining('looks different') },
    git: { commits: 1 },
  });
  expect(resultOf('bea').marking.concerns).toEqual([
    'missing required files: javadoc/',
    'empty required files: README.md, Design.pdf',
  ]);
});

test('a hard-coded path is why no window opens', () => {
  expect(resultOf('cy').evidence.window.at).toMatchObject({
    line: 6,
    message: expect.stringContaining('"C:\\Users\\cy\\tile.png" is hard-coded'),
  });
  expect(signsOf('cy')).toEqual(['builds', 'hard-coded-path', 'no-tests', 'no-window', 'no-history']);
});

test("a missing library is named and is not held against a student, and the student's own error is", () => {
  expect(resultOf('dee').evidence.build).toMatchObject({ ok: false, missingLibraries: ['com.google.gson'] });
  expect(signsOf('dee')).toEqual(['no-tests', 'no-history']);
  expect(signsOf('eli')).toContain('does-not-build');
});

test('the desk opens on the evidence, suggests items, and shows the PDF, the video and the README', async () => {
  const { page, trouble, shows } = await tab(await newBrowser(), await startDesk(out));
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && trouble.push(message.text()));
  const choose = async (name) => {
    await page.selectOption('#student', name);
    await shows('#name', name);
  };
  await choose('ada');
  await shows('.evidence', /1 passed and 1 failed.*<img src=x.*12 commits on 11 days/);
  await expect
    .poll(() => page.$$eval('.evidence img', (all) => all.map((one) => one.naturalWidth)), POLL)
    .toEqual([300, 300]);
  expect(await page.locator('.suggested').count()).toBe(3);
  expect(await page.locator('#rubric :checked').count()).toBe(0);
  await page.click('.evidence button:text("README.md")');
  await page.frameLocator('.document').getByText('How to build it').waitFor();
  await page.selectOption('#file', 'Design.pdf');
  await expect.poll(() => page.getAttribute('#code iframe', 'src'), POLL).toMatch(/^blob:/);
  await page.selectOption('#file', 'demo.webm');
  await expect.poll(() => page.locator('#code video').evaluate((video) => video.videoWidth), POLL).toBe(300);
  await choose('cy');
  expect(await page.textContent('body')).not.toContain('No colours');
  await page.locator('.evidence button').first().click();
  await shows('.line[aria-current]', /FileInputStream.*is hard-coded/);
  await choose('bea');
  await page.selectOption('#file', 'bea.zip.contents/bea/Design.pdf');
  await shows('#code', 'Design.pdf is empty.');
  expect(trouble).toEqual([]);
});

test('a new commit renews the evidence, and is no new submission', async () => {
  const before = resultOf('ada').marking.submission;
  commit('ada/cw', 11);
  expect((await markInto(out)).stderr).toContain('reused 4');
  expect(resultOf('ada')).toMatchObject({ marking: { submission: before }, evidence: { git: { commits: 13 } } });
});

test('shards bring their pictures along', async () => {
  const [shard, merged] = [join(folder(), 'shard'), join(folder(), 'merged')];
  execFileSync('cp', ['-r', out, shard]);
  await markInto(shard, '--shard', '1/1');
  await run(['merge', shard, '--out', merged]);
  expect(readFileSync(join(merged, 'students/bea/window.png'))).toEqual(
    readFileSync(join(out, 'students/bea/window.png')),
  );
});
