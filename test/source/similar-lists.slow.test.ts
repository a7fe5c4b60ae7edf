import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inventedSource } from '../../scripts/bench/invented.mjs';
import { similar } from '../../src/index.js';
import { open } from '../browser.js';
import { folder, read, run } from '../helpers.js';
import { asClass, HONEST } from './classes.js';

test("each student's list is their closest, in order, and every pair that stands out can be opened", async () => {
  const withOwn = (n) =>
    `${HONEST.ann}\n${inventedSource(n + 100, 5 + 3 * n).replace('main', 'own')}int (*used)(void) = own;\n`;
  const ring = Array.from({ length: 16 }, (_, n) => [`ring${n}`, withOwn(n)]);
  const honest = Array.from({ length: 14 }, (_, n) => [`own${n}`, inventedSource(n, 150)]);
  const out = folder();
  const { pairs, threshold, names } = await similar(folder(asClass(Object.fromEntries([...ring, ...honest]))), { out });
  expect(pairs.filter(({ score }) => score >= threshold).length).toBeGreaterThan(100);
  const { page } = await open(join(out, 'similar.html'));
  for (const name of names) {
    await page.evaluate((student) => location.assign(`#student=${student}`), name);
    await expect.poll(() => page.locator('#list h1').textContent()).toMatch(new RegExp(`: ${name}$`));
    const own = pairs.filter(({ a, b }) => a === name || b === name);
    const closest = own.filter(({ score }, at) => at < 3 || score >= threshold);
    expect(await page.locator('#list tbody a').allTextContents()).toEqual(closest.map(({ a, b }) => `${a} and ${b}`));
  }
});

describe('in a class with a team', async () => {
  const source = folder(
    asClass({ ann: HONEST.ann, amy: HONEST.ann, 'Álvarez José': HONEST.bob, bob: HONEST.bob, cat: HONEST.cat }),
  );
  const lab = folder({
    'assignment.yaml': 'version: 1\nname: essay\nmanual: [{ name: all, marks: 10 }]\n',
    'roster.csv': 'student,group\nann,Owls\namy,Owls\nÁlvarez José,\nbob,\ncat,\n',
  });
  const out = join(folder(), 'marks');
  await run(['mark', source, '-a', lab, '--out', out, '--roster', join(lab, 'roster.csv')]);

  test.each(['mark', 'similar'])('after grade %s, team mates are a team, and there is a way back', async (command) => {
    if (command === 'similar') await similar(source, { out });
    const { page } = await open(join(out, 'similar.html'));
    expect(await page.locator('#groups tbody th').allTextContents()).toEqual([expect.stringContaining('bob')]);
    expect(await page.locator('#overview').textContent()).toContain('leaves aside 1 pair of team mates');
    await page.locator('#teams').getByRole('link', { name: 'amy and ann' }).click();
    await expect.poll(() => page.locator('#pair').textContent()).toContain('They are team mates, in Owls.');
    await page.getByRole('link', { name: 'All pairs' }).click();
    await page.getByRole('link', { name: 'Back to the class' }).click();
    await page.locator('#students').waitFor();
    expect(read(out, 'similar.csv')).toContain('amy,ann,1.0000');
  });

  test('on a phone, Enter opens the student, and the toolbar covers no name', async () => {
    const { page } = await open(join(out, 'similar.html'), { viewport: { width: 360, height: 640 } });
    await page.getByLabel('Find a student').fill('jose, alvarez');
    await page.keyboard.press('Enter');
    await page.locator('#list tbody a').first().click();
    await page.getByRole('button', { name: 'Next passage' }).click();
    const [tools, upper, lower] = await Promise.all(
      ['#tools', '.sides h2 >> nth=0', '.sides h2 >> nth=1'].map((one) => page.locator(one).boundingBox()),
    );
    expect([upper.y >= tools.y + tools.height - 1, lower.y + lower.height < 640]).toEqual([true, true]);
  });
});
