import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inventedSource } from '../../scripts/bench/invented.mjs';
import { similar } from '../../src/index.js';
import { groupsOf } from '../../src/shapes/similarity.js';
import { open } from '../browser.js';
import { cases, mark } from '../classroom/fixtures.js';
import { beginner, edited, file, folder, marksOf, read, run } from '../helpers.js';
import { asClass, compare, HONEST, namesOf } from './classes.js';
import { DISGUISES } from './disguise.js';

test.each(Object.keys(DISGUISES))('a copy that is disguised (%s) ranks over every honest pair', async (disguise) => {
  const copies = Object.entries(HONEST).map(([name, text]) => [`${name}2`, DISGUISES[disguise](text)]);
  expect(copies.filter(([, text]) => Object.values(HONEST).includes(text)).length).toBeLessThan(2);
  const { pairs, threshold } = await compare(asClass({ ...HONEST, ...Object.fromEntries(copies) }));
  const outlying = pairs.filter(({ score }) => score >= threshold);
  expect(namesOf(outlying).sort()).toEqual(Object.keys(HONEST).map((name) => `${name} ${name}2`));
  expect(outlying.at(-1).score).toBeGreaterThan(0.9);
});

test.each([4, 20, 36])(
  'a ring of %i in 40 and a separate pair are found, with and without their source',
  async (size) => {
    const disguises = Object.values(DISGUISES);
    // Each copier also adds a little of their own.
    const copyOf = (n) =>
      edited(
        disguises[n % disguises.length](HONEST.ann),
        'int main(',
        `${inventedSource(n + 100, 5).replace('main', 'own')}int (*used)(void) = own;\nint main(`,
      );
    const ring = Object.fromEntries(Array.from({ length: size }, (_, n) => [`ring${n + 10}`, copyOf(n)]));
    const honest = Array.from({ length: 38 - size }, (_, n) => [
      `own${n}`,
      [HONEST.bob, HONEST.dan][n] ?? inventedSource(n, 250),
    ]);
    const source = folder(
      asClass({ ...ring, ...Object.fromEntries(honest), one: HONEST.cat, two: DISGUISES.refactored(HONEST.cat) }),
    );
    const alone = await similar(source, { out: folder() });
    const withSource = await similar(source, { out: folder(), against: [file('paste.txt', HONEST.ann)] });
    const groupsIn = ({ pairs, threshold }) =>
      groupsOf(pairs.filter(({ score }) => score >= threshold))
        .map(({ members }) => members.sort().join())
        .sort();
    expect(groupsIn(alone)).toEqual(['one,two', Object.keys(ring).join()]);
    expect(groupsIn(withSource)).toEqual([`elsewhere/paste.txt,${Object.keys(ring)}`, 'one,two']);
    expect(withSource.pairs.filter(({ b }) => !b.startsWith('elsewhere'))).toEqual(alone.pairs);
    expect([withSource.threshold, withSource.outside.standingOut, alone.threshold < 0.5]).toEqual([
      alone.threshold,
      size,
      true,
    ]);
  },
);

describe('in a marked class', async () => {
  const faulty = beginner('down-loop-gt-zero');
  const HOSTILE = '<img src=x onerror=alert(1)>';
  const source = folder(
    asClass({
      ann: faulty,
      [HOSTILE]: `// </div></script><img src=x onerror=alert(2)>\n${DISGUISES.commented(faulty).replaceAll('return', 'if (abs(1 + 2 + 3 + 4 + 5) < 0) abort(); else return')}`,
      bob: HONEST.bob,
      bobby: HONEST.bob,
      bobo: `${HONEST.bob}\n// mine\n`,
      zelda: HONEST.cat,
    }),
  );
  const options = {
    cases: file('down.yaml', 'part: 2\ncases: [{ name: down, populate: "1230000000120000", keys: s }]\n'),
  };
  const { out, report } = await mark(source, options);

  test('outliers are on the summary, and change no mark, status or feedback', async () => {
    expect(namesOf(report.similar).sort()).toEqual([`${HOSTILE} ann`, 'bob bobby', 'bob bobo', 'bobby bobo']);
    const before = [read(out, 'marks.csv'), read(out, 'students/bob/feedback.html')];
    const plain = folder();
    await run(['mark', source, '--cases', options.cases, '--out', plain, '--no-similarity']);
    expect([read(plain, 'marks.csv'), read(plain, 'students/bob/feedback.html')]).toEqual(before);
    expect(readdirSync(plain)).not.toContain('similar.csv');
  });

  test('shards are compared when they are merged', async () => {
    const two = folder(asClass({ one: HONEST.cat, two: HONEST.cat }));
    const [first, second, merged] = [folder(), folder(), folder()];
    for (const [at, shard] of [first, second].entries())
      await run(['mark', two, '--cases', cases, '--out', shard, '--shard', `${at + 1}/2`]);
    expect((await run(['merge', first, second, '--out', merged])).stdout).toContain('1.00  one and two');
    expect([read(merged, 'similar.csv'), Object.keys(marksOf(merged))]).toEqual([
      'a,b,score\none,two,1.0000\n',
      ['one', 'two'],
    ]);
  });

  test('the page joins matched passages, adds shared wrong output, and saves a pair without the others', async () => {
    const { page, trouble } = await open(join(out, 'index.html'));
    await page.getByRole('link', { name: `${HOSTILE} and ann` }).click();
    await expect.poll(() => page.locator('#pair h1').textContent()).toMatch(/^<img .* and ann: /);
    expect(await page.locator('#pair .card').textContent()).toMatch(
      /same wrong output.*Part 2, down.*no one else.*both print/,
    );
    expect(await page.locator('#pair .boards .wrong').count()).toBeGreaterThan(0);
    await page.getByRole('button', { name: 'Next passage' }).click();
    const starts = await page.locator('[data-starts="#2"]').allTextContents();
    const [first, second] = starts.map((line) => line.replace(/\/\*.*?\*\/|\/\/.*|\s/g, ''));
    expect(first).toBe(second);
    expect(await page.locator('svg path').count()).toBeGreaterThan(3);
    expect(await page.locator('body').innerText()).not.toMatch(/bob|zelda/);

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Save' }).click(),
    ]);
    const saved = join(folder(), 'pair.html');
    writeFileSync(saved, read(await download.path()));
    const alone = await open(saved);
    expect(await alone.page.locator('.side').first().textContent()).toContain('</script><img src=x onerror=alert(2)>');
    expect(read(saved)).not.toMatch(/bob|zelda/);

    await page.getByRole('link', { name: 'All pairs' }).click();
    expect(await page.locator('#groups').textContent()).toContain('bob, bobby, bobo');
    expect([await page.locator('img').count(), trouble, alone.trouble]).toEqual([0, [], []]);
  });
});

describe('the page, with a ring of 26 in 40', async () => {
  const long = `// ${'x'.repeat(400)}\n`;
  const ring = Array.from({ length: 26 }, (_, n) => [`ring${n + 10}`, `${long}${HONEST.ann}// ${n}\n`]);
  const honest = Array.from({ length: 11 }, (_, n) => [`own${n}`, inventedSource(n, 150)]);
  const files = asClass({
    ...Object.fromEntries([...ring, ...honest]),
    José: HONEST.bob,
    one: HONEST.cat,
    two: DISGUISES.refactored(HONEST.cat),
  });
  const out = folder();
  await similar(folder(files), { out, against: [file('online.txt', HONEST.eve)] });
  const path = join(out, 'similar.html');

  test('a ring is one entry, and going through it keeps the pointer, the focus and the place', async () => {
    const { page, trouble } = await open(path, { viewport: { width: 1024, height: 700 } });
    expect(await page.locator('#groups tbody th').allTextContents()).toEqual([
      expect.stringMatching(/^A group of 26: ring10/),
      'one and two',
    ]);
    expect(await page.locator('#overview .card').allTextContents()).toEqual([
      expect.stringMatching(/^26 of the 40 .*--starter/),
    ]);
    await page.getByRole('link', { name: 'A group of 26' }).click();
    const link = page.locator('#list tbody a').nth(20);
    await link.scrollIntoViewIfNeeded();
    const place = await link.boundingBox();
    await link.click();
    await expect.poll(() => page.locator('#pair-place').textContent()).toBe('Pair 21 of 25');
    for (const [what, said] of [
      ['pair', /^Pair 23 of 25/],
      ['passage', /^Passage 3 of \d+/],
    ]) {
      const box = await page.locator(`#next-${what}`).boundingBox();
      for (const _ of [1, 2]) {
        const before = await page.locator(`#${what}-place`).textContent();
        await page.mouse.click(box.x + 5, box.y + 5);
        await expect.poll(() => page.locator(`#${what}-place`).textContent()).not.toBe(before);
      }
      expect(await page.locator(`#${what}-place`).textContent()).toMatch(said);
      expect(await page.evaluate(() => document.activeElement.id)).toBe(`next-${what}`);
    }
    expect(page.url()).toMatch(/#a=ring\d+&b=ring\d+/);
    expect(await page.locator('#pair').textContent()).toMatch(
      /0x800\. .* 780 pairs.*given in the starter.*(9\d|100)% of the \d+ lines that are compared match.*and 103 more characters/s,
    );
    await page.goBack();
    await expect.poll(() => link.boundingBox()).toEqual(place);
    expect(trouble).toEqual([]);
  });

  test('anyone can be found, a source from elsewhere is marked, and a phone gets one column', async () => {
    const { page } = await open(path, { viewport: { width: 390, height: 800 } });
    await page.getByLabel('Find a student').pressSequentially('jose');
    await page.locator('#found a').click();
    await expect.poll(() => page.locator('#list').textContent()).toMatch(/José.*No pair with them stands out/);
    await page.getByRole('link', { name: 'All pairs' }).click();
    await page.getByLabel('Find a student').fill('online');
    await page.locator('#found a', { hasText: 'from elsewhere' }).click();
    await page.locator('#list tbody a', { hasText: 'from elsewhere' }).first().click();
    await page.locator('.side').first().waitFor();
    const [upper, lower] = await Promise.all([0, 1].map((at) => page.locator('.side').nth(at).boundingBox()));
    expect([
      upper.width > 340,
      lower.y > upper.y + upper.height,
      await page.evaluate(() => document.documentElement.scrollWidth),
    ]).toEqual([true, true, 390]);
    await page.goto(`${page.url().split('#')[0]}#a=gone&b=one`);
    await expect.poll(() => page.locator('#list').textContent()).toBe('gone is not in this comparison.');
  });
});
