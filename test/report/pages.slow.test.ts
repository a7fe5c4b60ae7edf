import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { grade, loadAssignment, render } from '../../src/index.js';
import { toTeacherPage } from '../../src/report/html/teacher-page.js';
import { open } from '../browser.js';
import { cases, DUE, faulty, mark, right } from '../classroom/fixtures.js';
import { compileWithKit, file, folder, sourceOf } from '../helpers.js';
import { hostileProgram } from './hostile.js';

const WIDTHS = [390, 1280];
const HOSTILE_NAME = '<img src=x onerror=alert(1)>"\x1b #?';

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
  const result = await grade(compileWithKit(sourceOf('real/two-faults.c')));
  const path = file('report.html', render(result, 'html'));

  test('a replay opens at the first difference, and steps by keyboard', async () => {
    const { page, trouble } = await open(path);
    const details = page.locator('details', { hasText: 'after three moves, twice' });
    const position = () => details.locator('.position').textContent();
    await details.locator('summary').focus();
    await page.keyboard.press('Enter');
    await expect.poll(position).toMatch(/key u \(undo\): ✗ different/);
    await page.keyboard.press('Home');
    expect(await position()).toMatch(/^Step 0 .*the start: ✓ the same/);
    await page.keyboard.press('ArrowRight');
    expect(await position()).toMatch(/^Step 1 .*key w \(up\)/);
    for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    expect([await position(), trouble]).toEqual([expect.stringContaining('undo'), []]);
  });

  test.each(WIDTHS)('at %i px, the arrow keys need no click, and the buttons stay put', async (width) => {
    const { page } = await open(path, { viewport: { width, height: 900 } });
    const replay = page.locator('.finding .replay').first();
    const before = await replay.locator('[data-go=next]').boundingBox();
    await page.keyboard.press('ArrowLeft');
    expect(await replay.locator('.position').textContent()).toMatch(/^Step 0/);
    expect(await replay.locator('[data-go=next]').boundingBox()).toEqual(before);
  });

  test('a replay says which differences cost nothing, marks a missing new tile, and keeps a wide board readable', async () => {
    const [start, slid] = ['G1', 'G2'].map((digits) => digits.padEnd(54, '0'));
    const steps = [
      { key: '', action: 'start', expected: slid, actual: start, wrongCells: [1] },
      { key: 'a', action: 'left', expected: slid, actual: slid, plus: 'one new tile', wrongCells: [] },
    ];
    const example = { args: [], command: '', replay: { columns: 9, skipped: 0, difference: 1, steps } };
    const wide = {
      ...result,
      display: loadAssignment('2048-nxm').game.display,
      findings: [{ message: 'wide', example }],
      cases: [],
    };
    const { page } = await open(file('wide.html', render(wide, 'html')), { viewport: { width: 390, height: 900 } });
    expect(await page.locator('.replay').textContent()).toMatch(
      /A new tile is missing[\s\S]*Step 0 also differs, but costs nothing/,
    );
    const tile = await page
      .getByText('65536')
      .first()
      .evaluate((one) => [one.scrollWidth <= one.clientWidth, Number.parseFloat(getComputedStyle(one).fontSize)]);
    expect(tile).toEqual([true, expect.toSatisfy((size) => size >= 10)]);
  });

  test('a lead goes to its line of the source, and a failed build is one card', async () => {
    const source = sourceOf('faulty/merges-twice.c');
    const { page } = await open(file('report.html', render(await grade(file('0x800.c', source), { cases }), 'html')));
    await page.locator('.leads a').first().click();
    expect(await page.locator('.source :target em').first().textContent()).toMatch(/^Finding 1:/);
    const unbuilt = await open(file('report.html', render(await grade(file('0x800.c', 'int main( {')), 'html')));
    expect(await unbuilt.page.locator('.card').count()).toBe(1);
  });

  test.each(WIDTHS)('at %i px, a step with no frame has a panel that can be read', async (width) => {
    const frame = '1'.padEnd(16, '0');
    const steps = [
      { key: '', action: 'start', expected: frame, actual: frame, wrongCells: [] },
      { key: 'a', action: 'left', expected: frame, wrongCells: [] },
    ];
    const example = { args: [], command: '', replay: { columns: 4, skipped: 0, difference: 1, steps } };
    const crashed = { ...result, findings: [{ message: 'It crashed.', example }], cases: [] };
    const { page } = await open(file('crash.html', render(crashed, 'html')), { viewport: { width, height: 900 } });
    expect((await page.locator('figure', { hasText: 'No board' }).boundingBox()).width).toBeGreaterThan(130);
  });

  test("on a phone, style remarks show, a lead keeps the line numbers, and a compiler's ^ stays under its place", async () => {
    const source = `int main(void) { int ${'long_'.repeat(30)} = 1 }\n`;
    const { page } = await open(file('report.html', render(await grade(file('0x800.c', source)), 'html')), {
      viewport: { width: 390, height: 700 },
    });
    expect(await page.locator('h2:text("Style") ~ ul').first().textContent()).toMatch(/0x800\.c:1: .*columns/);
    expect(await page.locator('.log').evaluate((log) => log.scrollWidth > log.clientWidth)).toBe(true);
    await page.locator('.leads a').first().click();
    const line = await page.locator('.source :target').boundingBox();
    expect([line.x > 40, line.x + line.width <= 390]).toEqual([true, true]);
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
    { due: DUE, roster: `student,submitted,style\ns1,${DUE},20\ns2,${DUE},20\n` },
  );

  test("links to each student's page, and a hostile name and output stay text", async () => {
    const { page, trouble } = await open(`${marked.out}/index.html`);
    expect(await page.locator('#faults').textContent()).toContain('A tile merges twice');
    expect(await page.locator('#rates tbody tr').first().textContent()).toContain('merges once1 of 3');
    await page.getByRole('link', { name: '<img' }).click();
    expect(await page.locator('h1').textContent()).toBe(
      '<img src=x onerror=alert(1)>"\\x1b #?, 0x800: automatic mark 0/75',
    );
    expect(await page.locator('.finding').first().textContent()).toContain('<img src=x onerror=alert(1)></script>');
    expect([await page.locator('img').count(), trouble]).toEqual([0, []]);
  });

  test.each(WIDTHS)('at %i px, it filters, keeps the names in view, and keeps its view across Back', async (width) => {
    const { page, trouble } = await open(`${marked.out}/index.html`, { viewport: { width, height: 900 } });
    const names = () => page.locator('#students tbody tr:not([hidden]) th').allTextContents();
    expect(await page.locator('main > p').first().textContent()).toMatch(
      /Due 2027-04-23 20:00 Australia\/Sydney[\s\S]*out of 100/,
    );
    await page.getByRole('button', { name: 'Need a look' }).click();
    expect(await names()).toEqual([expect.stringContaining('<img')]);
    await page.getByRole('button', { name: 'A tile merges twice' }).click();
    expect(await names()).toEqual(['s2']);
    await page.getByRole('button', { name: 'A tile merges twice' }).click();
    await page.getByRole('button', { name: 'Final' }).click();
    await page.getByLabel('Search').fill('ok');
    await page.getByRole('region', { name: 'Students' }).evaluate((table) => table.scrollTo(2000, 0));
    expect((await page.getByRole('link', { name: 's1' }).boundingBox()).x).toBeGreaterThan(0);
    for (const goBack of [() => page.goBack(), () => page.getByRole('link', { name: 'Back to the class' }).click()]) {
      await page.getByRole('link', { name: 's1' }).click();
      expect(await page.locator('h1').textContent()).toBe('s1, 0x800: 95/100');
      await goBack();
      await expect.poll(names).toEqual(['s2', 's1']);
    }
    const handedBack = await open(`${marked.out}/students/s1/feedback.html`);
    expect([await handedBack.page.locator('#back').isVisible(), trouble]).toEqual([false, []]);
  });

  test('finds late students and plain spellings, shows final marks and reasons, and brings rows into view', async () => {
    const roster = `student,submitted,style,adjustment,reason\nJosé,2027-04-24 01:00,20,,\nbo,${DUE},20,1,${'Very'.repeat(30)}\n`;
    const populates = readFileSync(compileWithKit(sourceOf('faulty/populate-ignored.c')));
    const { out } = await mark(folder({ 'José/game': right, 'bo/game': populates }), { due: DUE, roster });
    const { page } = await open(`${out}/index.html`, { viewport: { width: 390, height: 700 } });
    const rows = page.locator('#students tbody tr:not([hidden])');
    const isInView = async () => (await rows.first().boundingBox())?.y < 680;
    expect(await page.locator('main').textContent()).toMatch(
      /Final marks out of 100: lowest .* highest 95[\s\S]*90 to 1001/,
    );
    for (const words of ['late', 'jose']) {
      await page.getByLabel('Search').fill(words);
      expect(await rows.locator('th').allTextContents()).toEqual(['José']);
    }
    await page.getByRole('button', { name: 'Show everyone' }).click();
    await page.getByRole('button', { name: 'Final', exact: true }).click();
    await page.locator('#faults [data-filter]').first().click();
    expect([await isInView(), await rows.first().textContent()]).toEqual([true, expect.stringContaining('VeryVery')]);
    expect(page.url()).toContain('sort=Final');
    await rows.getByRole('link').click();
    const final = await page.locator('.statement tr:last-child td').boundingBox();
    expect(final.x + final.width).toBeLessThanOrEqual(390);
    await page.getByRole('link', { name: 'Back to the class' }).click();
    await expect.poll(isInView).toBe(true);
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
