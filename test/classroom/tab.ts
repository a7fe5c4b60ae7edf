import { setTimeout } from 'node:timers/promises';
import { afterEach, expect } from 'vitest';
import { browser } from '../browser.js';
import { POLL } from './desk.js';

/** Between two keys, for a quick typist. */
const KEY_MS = 70;

const contexts = [];
afterEach(() => Promise.all(contexts.splice(0).map((context) => context.close())));

/** One browser, whose tabs share their storage, on a small laptop's screen. */
export async function newBrowser(options = {}) {
  const context = await browser.newContext({ viewport: { width: 1024, height: 700 }, ...options });
  contexts.push(context);
  return context;
}

/** A tab on a desk. `slowMs` delays every answer of the server. */
export async function tab(context, { address }, { slowMs = 0 } = {}) {
  const page = await context.newPage();
  const trouble = [];
  page.on('pageerror', (error) => trouble.push(error));
  page.on('dialog', (dialog) => dialog.accept());
  if (slowMs > 0)
    await page.route(/\/(review|class|student|listing)\?/, async (route) => {
      await setTimeout(slowMs);
      await route.continue().catch(() => undefined);
    });
  const go = async (to) => {
    await page.goto(to);
    await page.locator('#rubric section').first().waitFor();
  };
  await go(address);
  const text = (selector) => page.locator(selector).first().textContent();
  const idle = () => page.locator('#veil').waitFor({ state: 'hidden' });
  const shows = async (selector, expected) => {
    await expect.poll(() => text(selector), POLL).toMatch(expected);
    await idle();
  };
  const centreOf = async (target) => {
    const { x, y, width, height } = await (typeof target === 'string' ? page.locator(target) : target).boundingBox();
    return [x + width / 2, y + Math.min(height / 2, 9)];
  };
  const button = (name) => page.getByRole('button', { name, exact: true });
  return {
    page,
    trouble,
    go,
    text,
    shows,
    centreOf,
    button,
    value: (selector) => page.locator(selector).inputValue(),
    type: (words) => page.keyboard.type(words, { delay: KEY_MS }),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    /** Where the thing is now, with no scrolling to it and no waiting for it to keep still. */
    async click(target, options) {
      await page.mouse.click(...(await centreOf(target)), options);
    },
    async commentOn(line) {
      await page.mouse.move(...(await centreOf(`[data-line="${line}"]`)));
      await page.mouse.click(...(await centreOf(`[data-line="${line}"] .add`)));
    },
  };
}
