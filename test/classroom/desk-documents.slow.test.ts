import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { folder, read } from '../helpers.js';
import { marked, POLL, startDesk } from './desk.js';
import { newBrowser, tab } from './tab.js';

const PICTURE = Buffer.from('R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==', 'base64');
const SOURCE = `package game;
/** The grid of tiles.
 * @author Zoe Quill */
public class Board {
    /** Slides every tile to the left. */
    public void slide() {}
}`;
const ASSIGNMENT = `version: 1
name: coursework
evidence: [git]
required_files: [Design.pdf]
manual: [{ name: all, marks: 10, rubric: [{ id: a, title: Good, marks: 10 }] }]
`;

function javadoc() {
  const home = folder({ 'Board.java': SOURCE });
  execFileSync('javadoc', ['-quiet', '-author', '-Xdoclint:none', '-d', 'javadoc', 'Board.java'], { cwd: home });
  const files = readdirSync(home, { recursive: true }).filter((file) => statSync(join(home, file)).isFile());
  return Object.fromEntries(files.map((file) => [`ada/cw/${file}`, readFileSync(join(home, file))]));
}

test('the evidence starts with what is missing, and leads to every document; Javadoc and Markdown are pages', async () => {
  const readmes = Object.fromEntries([...'abcdefg'].map((name) => [`ada/cw/${name}/README.md`, name]));
  const files = {
    ...javadoc(),
    ...readmes,
    'ada/cw/README.md':
      '# Game\n\n![shot](art/a%20shot.gif) [Docs](javadoc/) [video](https://example.invalid/v)\n\n| a |\n|---|\n| b |',
    'ada/cw/art/a shot.gif': PICTURE,
  };
  const { out } = await marked(['ada'], { assignment: ASSIGNMENT, files });
  const desk = await tab(await newBrowser(), await startDesk(out));
  const { page } = desk;
  const shown = page.frameLocator('.document');
  expect(await desk.text('#code > :first-child')).toBe('missing required files: Design.pdf');
  expect(await page.locator('.documents button').allTextContents()).toEqual([
    'cw/README.md',
    ...[...'abcdefg'].map((name) => `cw/${name}/README.md`),
    'cw/javadoc/index.html',
  ]);
  expect(await page.locator('#file optgroup[label="cw/javadoc/game/"] option').allTextContents()).toContain(
    'Board.html',
  );

  await desk.click(desk.button('cw/README.md'));
  await shown.getByRole('heading', { name: 'Game' }).waitFor();
  await expect.poll(() => shown.locator('img').evaluate((picture) => picture.naturalWidth), POLL).toBe(1);
  expect(await shown.locator('body').innerText()).toMatch(/video <https:\/\/example\.invalid\/v>\s+a\s+b/);
  await shown.getByRole('link', { name: 'Docs' }).click();
  await shown.getByRole('link', { name: 'Board', exact: true }).click();
  await shown.getByText('Slides every tile to the left.').first().click();
  expect(await shown.locator('.top-nav').evaluate((bar) => getComputedStyle(bar).backgroundColor)).not.toBe(
    'rgba(0, 0, 0, 0)',
  );
  await desk.type('Say why.');
  await desk.press('Control+Enter', 'Alt+h');
  await shown.getByText('███').waitFor();
  expect(await shown.locator('body').innerText()).not.toContain('Zoe');
  await desk.press('Alt+v');
  await desk.shows('#code', '<!DOCTYPE HTML>');
  expect(read(out, 'reviews/ada.yaml')).toMatch(/game\/Board\.html\s+line: 0[\s\S]*text: Say why\./);
  expect(desk.trouble).toEqual([]);
});

test("a student's HTML and Markdown run no script, load nothing from outside, and never see the token", async () => {
  const asked = [];
  const outside = createServer((_, response) => response.end()).on('connection', () => asked.push('a connection'));
  await once(outside.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void outside.close());
  const url = `http://127.0.0.1:${outside.address().port}/`;
  const run = 'top.document.title=1';
  const html = `<meta http-equiv=refresh content="0;url=${url}"><base href="${url}"><link rel=preconnect href=${url}>
<link rel=stylesheet href=${url}><link rel=stylesheet href=own.css><script src=${url}></script><script>${run}</script>
<img src=${url} srcset=${url}><img src=x onerror=${run}><img src=own.svg><img name=querySelectorAll><iframe src=${url}></iframe><object data=${url}></object>
<video poster=${url} src=${url}></video><svg onload=${run}><image href=${url} /></svg><form action=${url}><button>Go</button></form>
<a href="javascript:${run}">one</a> <a href=${url} target=_top ping=${url}>two</a> <a href="/class">three</a>
<p style="background:url(${url})">The end</p>`;
  const files = {
    'ada/page.html': html,
    'ada/notes.md': `${html}\n\n![x](${url})`,
    'ada/own.css': `@import "${url}"; body { background: url(${url}); }`,
    'ada/own.svg': `<svg xmlns="http://www.w3.org/2000/svg" onload="${run}"><image href="${url}"/></svg>`,
  };
  const { out } = await marked(['ada'], { files });
  const server = await startDesk(out);
  const desk = await tab(await newBrowser(), server);
  const shown = desk.page.frameLocator('.document');
  for (const file of ['page.html', 'main.c', 'notes.md']) {
    await desk.page.locator('#file').selectOption(file);
    if (file === 'main.c') await desk.shows('#code', 'int total');
    else {
      for (const words of ['one', 'two', 'three', 'The end']) await shown.getByText(new RegExp(`^${words}`)).click();
      expect(await shown.locator('html').innerHTML()).not.toContain(new URL(server.address).searchParams.get('token'));
    }
  }
  await desk.page.waitForTimeout(500);
  expect([asked, await desk.page.title(), desk.trouble]).toEqual([[], 'essay: review', []]);
});
