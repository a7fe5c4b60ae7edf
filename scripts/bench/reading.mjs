import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../chromium.mjs';
import { withDesk } from '../desk.mjs';
import { inventedSource } from './invented.mjs';
import { grade, gradeWithMemory, ratio, row, saved, scratch } from './tools.mjs';

const BY_HAND = `version: 1
name: by-hand
similarity: false
manual:
  - name: style
    marks: 25
    rubric: [{ title: Globals are used, marks: -2, rules: [global-variable] }]
`;

/** The last student has a copy of the first one's work. */
function classOf(count) {
  const folder = join(scratch, `invented-${count}`);
  for (let index = 0; index < count; index++) {
    mkdirSync(join(folder, `s${index}`), { recursive: true });
    const source = inventedSource(index % (count - 1), 500);
    writeFileSync(join(folder, `s${index}/main.c`), index < count - 1 ? source : source.replaceAll('total', 'sum'));
  }
  return folder;
}

async function secondsFor(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** Runs in the page. The time ends when the frame with the new code has been drawn. */
function timeNextStudent() {
  const seconds = new Promise((resolve) => {
    let started;
    addEventListener('keydown', ({ timeStamp }) => (started ??= timeStamp), { once: true, capture: true });
    new MutationObserver((_, observer) => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - started) / 1000)));
    }).observe(document.getElementById('code'), { childList: true });
  });
  return { seconds };
}

/** From the key that finishes a review to the next student's code on the screen, while the marks follow behind. */
export async function review() {
  const assignment = join(scratch, 'by-hand');
  mkdirSync(assignment);
  saved('by-hand/assignment.yaml', BY_HAND);
  const browser = await launchChromium();
  let small;
  for (const count of [25, 500]) {
    const marks = join(scratch, `reviewed-${count}`);
    grade(['mark', classOf(count), '--assignment', assignment, '--out', marks]);
    const page = await browser.newPage();
    const times = [];
    await withDesk(page, marks, async () => {
      for (let turn = 0; turn < 21; turn++) {
        await page.keyboard.press('Alt+1');
        await page.waitForTimeout(500);
        const opened = await page.evaluateHandle(timeNextStudent);
        await page.keyboard.press('Alt+n');
        times.push(await opened.evaluate(({ seconds }) => seconds));
      }
    });
    times.sort((low, high) => low - high);
    small ??= times[10];
    const remark = `${ratio(times[10], small, 'the class of 25')}, slowest ${times.at(-1).toFixed(2)} s`;
    row(`the next student in a class of ${count}`, times[10], remark);
  }
  await browser.close();
}

export async function similar() {
  const browser = await launchChromium();
  let small;
  for (const count of [500, 5000]) {
    const out = join(scratch, `similar-${count}`);
    const { seconds, megabytes } = gradeWithMemory(['similar', classOf(count), '--out', out]);
    if (!readFileSync(join(out, 'similar.csv'), 'utf8').startsWith(`a,b,score\ns0,s${count - 1},`))
      throw new Error('The copy is not the first pair.');
    small ??= seconds;
    row(`${count} files of 500 lines`, seconds, `${ratio(seconds, small, '500 files')}, peak ${megabytes} MB`);
    const page = await browser.newPage();
    const openPair = async () => {
      await page.goto(pathToFileURL(join(out, 'similar.html')).href);
      await page.locator('tbody a').first().click();
      await page.locator('.side').first().waitFor();
    };
    row('  opening its page, and the first pair', await secondsFor(openPair));
  }
  await browser.close();
}
