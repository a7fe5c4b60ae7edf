import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, describe, expect, test } from 'vitest';
import { grade, render } from '../../src/index.js';
import { toTeacherPage } from '../../src/report/html/teacher-page.js';
import { which } from '../../src/run/tools.js';
import { faulty, mark, right } from '../classroom/fixtures.js';
import { compileWithKit, file, folder, sourceOf } from '../helpers.js';
import { hostileProgram } from './hostile.js';

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const HOSTILE_NAME = '<img src=x onerror=alert(1)>"\x1b #?';
const browser = await chromium.launch({ executablePath: which(process.env.CHROMIUM ?? 'chromium'), args: QUIET });
afterAll(() => browser.close());

async function open(path, options = {}) {
  const page = await browser.newPage(options);
  const trouble = [];
  page.on('pageerror', (error) => trouble.push(error));
  page.on('console', (message) => trouble.push(message.text()));
  page.on('request', (request) => request.isNavigationRequest() || trouble.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  return { page, trouble };
}

async function expectFitsAndFollowsTheme(path) {
  const backgrounds = [];
  for (const colorScheme of ['light', 'dark']) {
    const { page, trouble } = await open(path, { colorScheme, viewport: { width: 340, height: 700 } });
    await page.evaluate(() => document.querySelector('details').setAttribute('open', ''));
    expect([await page.evaluate(() => document.documentElement.scrollWidth), trouble]).toEqual([340, []]);
    backgrounds.push(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
  }
  expect(backgrounds).toEqual(['rgb(255, 255, 255)', 'rgb(13, 17, 23)']);
}

describe("the student's page", async () => {
  const path = file('report.html', render(await grade(compileWithKit(sourceOf('real/two-faults.c'))), 'html'));

  test('a replay opens at the first difference, and steps by keyboard', async () => {
    const { page, trouble } = await open(path);
    const details = page.locator('details', { hasText: 'takes back three moves' });
    const position = () => details.locator('.position').textContent();
    await details.locator('summary').focus();
    await page.keyboard.press('Enter');
    await expect.poll(position).toMatch(/key u \(undo\): ✗ different/);
    await page.keyboard.press('Home');
    expect(await position()).toMatch(/^Step 0 .*the start: ✓ the same/);
    await page.keyboard.press('ArrowRight');
    expect(await position()).toMatch(/^Step 1 .*key a \(left\)/);
    for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    expect([await position(), trouble]).toEqual([expect.stringContaining('undo'), []]);
  });

  test('wrong tiles are marked by more than colour', async () => {
    const { page } = await open(path);
    const yours = page.locator('.finding').first().locator('figure', { hasText: 'Yours' });
    expect(await yours.locator('.grid').getAttribute('aria-label')).toMatch(/^row 1: 0x8 \(wrong\), empty \(wrong\)/);
    expect(
      await yours
        .locator('.wrong')
        .first()
        .evaluate((tile) => getComputedStyle(tile, '::after').content),
    ).toBe('"✗"');
  });

  test('fits a phone, in light and dark', () => expectFitsAndFollowsTheme(path));
});

describe("the teacher's page", async () => {
  const marked = await mark(
    folder({ 's1/game': right, 's2/game': faulty, [`${HOSTILE_NAME}/game`]: readFileSync(hostileProgram) }),
  );

  test("links to each student's page, and a hostile name and output stay text", async () => {
    const { page, trouble } = await open(`${marked.out}/index.html`);
    expect(await page.locator('#faults').textContent()).toContain('merges-twice');
    expect(await page.locator('#rates tbody tr').first().textContent()).toContain('merges once1 of 3');
    await page.getByRole('link', { name: '<img' }).click();
    expect(await page.locator('h1').textContent()).toBe('<img src=x onerror=alert(1)>"\\x1b #?, 0x800: 0/75');
    expect(await page.locator('.finding').first().textContent()).toContain('<img src=x onerror=alert(1)></script>');
    expect([await page.locator('img').count(), trouble]).toEqual([0, []]);
  });

  test('sorts and searches 1000 students by keyboard', async () => {
    const students = Array.from({ length: 1000 }, (_, n) => ({
      ...marked.report.students[1],
      student: `student${n}`,
      auto: ((n * 37) % 1000) / 10,
    }));
    const { page } = await open(file('index.html', toTeacherPage({ ...marked.report, students })));
    const names = () => page.locator('#students tbody tr:not([hidden]) th').allTextContents();
    await page.getByRole('button', { name: 'Auto' }).focus();
    await page.keyboard.press('Enter');
    await page.keyboard.press('Enter');
    expect((await names()).slice(0, 2)).toEqual(['student27', 'student54']);
    await page.getByLabel('Search').pressSequentially('DENT99');
    expect(await names()).toHaveLength(11);
  });

  test('fits a phone, in light and dark', () => expectFitsAndFollowsTheme(`${marked.out}/index.html`));
});
