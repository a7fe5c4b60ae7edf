// Retakes the pictures in docs/.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { grade, markClass, render } from '../dist/index.js';
import { beginner, root, scratch, slips } from './bench/tools.mjs';
import { launchChromium } from './chromium.mjs';
import { withDesk } from './desk.mjs';

process.chdir(root);
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 900, height: 960 } });
await page.setContent(render(await grade('scripts/sample/0x800.c'), 'html'));
await page.screenshot({ path: 'docs/student-page.png' });

const [submissions, out] = [join(scratch, 'class'), join(scratch, 'marks')];
const faulty = slips.find(({ name }) => name === 'down-loop-gt-zero').source;
mkdirSync(submissions);
for (const [at, source] of [faulty, faulty, beginner].entries())
  writeFileSync(join(submissions, `z000000${at + 1}.c`), source);
await markClass(submissions, { out });
await page.setViewportSize({ width: 1280, height: 720 });
await withDesk(page, out, async () => {
  await page.locator('#student').selectOption('z0000001');
  await page.getByRole('heading', { name: 'z0000001' }).waitFor();
  await page.locator('.line:has(+ .finding), .line:has(.finding)').first().click();
  for (const key of ['Alt+1', 'Enter']) await page.keyboard.press(key);
  await page.locator('#editor textarea').fill('Compare this loop with the one in moveUp.');
  await page.getByText('Not saved yet').waitFor();
  await page.screenshot({ path: 'docs/review-page.png' });
});
await browser.close();
