// Retakes docs/student-page.png from the sample submission.
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { grade, render } from '../dist/index.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const args = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium', args });
const page = await browser.newPage({ viewport: { width: 900, height: 960 } });
await page.setContent(render(await grade('scripts/sample/0x800.c'), 'html'));
await page.screenshot({ path: 'docs/student-page.png' });
await browser.close();
