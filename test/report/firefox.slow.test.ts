import { pathToFileURL } from 'node:url';
import puppeteer from 'puppeteer-core';
import { afterAll, expect, test } from 'vitest';
import which from 'which';
import { finals, marked, POLL, startDesk } from '../classroom/desk.js';
import { DUE, faulty, mark, right } from '../classroom/fixtures.js';
import { folder, read } from '../helpers.js';

// Playwright drives only its own build of Firefox.
const executablePath = which.sync('firefox-esr', { nothrow: true }) ?? which.sync('firefox');
const browser = await puppeteer.launch({
  browser: 'firefox',
  executablePath,
  defaultViewport: { width: 1024, height: 700 },
});
afterAll(() => browser.close());

async function open(address) {
  const page = await browser.newPage();
  await page.goto(address);
  const textOf = (selector) => page.evaluate((one) => document.querySelector(one)?.textContent ?? '', selector);
  return { page, shows: (selector, text) => expect.poll(() => textOf(selector), POLL).toMatch(text) };
}

test('in Firefox, a tutor comments, ticks and finishes by mouse, and a second tab follows', async () => {
  const { out } = await marked(['ada', 'bea']);
  const { address } = await startDesk(out);
  const other = await open(address);
  const { page, shows } = await open(address);
  await shows('#name', 'ada');
  await page.hover('[data-line="2"]');
  await page.click('[data-line="2"] .add');
  await page.keyboard.type('Why?\nand how', { delay: 70 });
  await page.click('#editor .main');
  await page.click('.item');
  await shows('footer', /20 \/ 25Saved/);
  await page.click('#finish', { count: 2 });
  await shows('#name', 'bea');
  await expect.poll(() => finals(out), POLL).toEqual({ ada: '20', bea: '' });
  await page.click('#finish');
  await shows('#confirm[open]', 'ticked nothing');
  await other.page.bringToFront();
  await other.shows('.comment', /Why\?\nand how/);
  expect(read(out, 'students/ada/feedback.txt')).toContain('and how');
});

test('in Firefox, a README is a page with its links, and the keys work from inside it', async () => {
  const { out } = await marked(['ada'], { files: { 'ada/README.md': '# Game\n\n[The code](main.c)' } });
  const { page, shows } = await open((await startDesk(out)).address);
  const inPage = (selector) =>
    page.evaluate(
      (one) =>
        document.querySelector('.document')?.contentDocument.querySelector(one)?.getBoundingClientRect().toJSON(),
      selector,
    );
  const clickIn = async (selector) => {
    await expect.poll(() => inPage(selector), POLL).toBeTruthy();
    const [frame, box] = [await (await page.$('.document')).boundingBox(), await inPage(selector)];
    await page.mouse.click(frame.x + box.x + 5, frame.y + box.y + 5);
  };
  await shows('#name', 'ada');
  await page.select('#file', 'README.md');
  await clickIn('h1');
  await page.keyboard.down('Alt');
  await page.keyboard.press('1');
  await page.keyboard.up('Alt');
  await shows('footer', /20 \/ 25Saved/);
  await clickIn('a');
  await shows('#code', 'int total');
});

test("in Firefox, the class page filters and leads to a student's replay, and back", async () => {
  const { out } = await mark(folder({ 's1/game': right, 's2/game': faulty }), { due: DUE });
  const { page, shows } = await open(pathToFileURL(`${out}/index.html`).href);
  await page.click('#faults [data-filter]');
  await shows('#shown', /^1 shown/);
  await Promise.all([page.waitForNavigation(), page.click('#students tr:not([hidden]) a')]);
  await page.click('.finding [data-go=back]');
  await shows('.finding .position', /^Step 0/);
  await Promise.all([page.waitForNavigation(), page.click('#back a')]);
  await shows('#shown', /^1 shown/);
});
