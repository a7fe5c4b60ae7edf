import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { read } from '../helpers.js';
import { marked, startDesk } from './desk.js';
import { newBrowser, tab } from './tab.js';

const STEPS = 120;
const ITEMS = ['globals', 'names'];
const WEIGHTS = { write: 6, edit: 1, done: 6, cancel: 1, delete: 3, tick: 1, reload: 1, cut: 1, wait: 1 };
const ACTIONS = Object.entries(WEIGHTS).flatMap(([action, weight]) => Array(weight).fill(action));
const step = fc.record({ who: fc.nat(1), action: fc.constantFrom(...ACTIONS), pick: fc.nat(59) });

/**
 * Every comment is made of words that are used once. `kept` holds each word that a tutor kept, until they delete a comment
 * that shows it. `owed` holds the item that came with a word, until they delete it or clear that item.
 */
function newRecord() {
  return { kept: new Set(), owed: new Map(), dropped: new Set(), cleared: new Set(), words: 0 };
}

/** A tutor whose tab can be cut off from the server, and so works on an old review. */
async function newTutor(context, server, record) {
  const desk = await tab(context, server);
  const { page } = desk;
  let [isCut, box] = [false, undefined];
  await page.route(/\/review\?/, (route) => (isCut ? route.abort() : route.continue()));
  const inCard = async (pick, label) => {
    const cards = await page.locator('.comment').elementHandles();
    const press = (card, name) => {
      [...card.querySelectorAll('button')].find((one) => one.textContent === name).click();
      return card.textContent.match(/w\d+/g);
    };
    return cards[pick % cards.length]?.evaluate(press, label);
  };
  const typeWord = async (item) => {
    const word = `w${record.words++}`;
    await page.locator('#editor textarea').press('End');
    await page.keyboard.type(` ${word}`);
    if (item && (await page.locator('#editor select').inputValue()) === 'none') {
      await page.locator('#editor select').selectOption({ index: 1 + ITEMS.indexOf(item) });
      box = { word, item };
    } else box = { word };
  };
  const close = async (label) => {
    await page.locator('#editor').getByRole('button', { name: label }).click();
    const closed = box;
    box = undefined;
    return closed;
  };
  const actions = {
    async write(pick) {
      if (box) return;
      await page.locator(`[data-line="${2 + (pick % 5)}"]`).click({ position: { x: 300, y: 5 } });
      await page.keyboard.press('Enter');
      await typeWord(ITEMS[pick % 3]);
    },
    edit: async (pick) => !box && (await inCard(pick, 'Edit')) && (await page.locator('#editor').count()) && typeWord(),
    async done() {
      if (!box) return;
      const { word, item } = await close('Done');
      record.kept.add(word);
      if (item) record.owed.set(word, item);
    },
    cancel: async () => box && record.dropped.add((await close('Cancel')).word),
    async delete(pick) {
      for (const word of (await inCard(pick, 'Delete')) ?? [])
        for (const held of [record.kept, record.owed]) held.delete(word);
    },
    async tick(pick) {
      const checkbox = page.locator('.item input').nth(pick % 2);
      const isOn = await checkbox.evaluate((one) => one.click() ?? one.checked);
      // A clearing that waits in a cut-off tab lands later, so it answers for all until the next reckoning.
      if (!isOn) record.cleared.add(ITEMS[pick % 2]);
    },
    async reload() {
      isCut = false;
      await page.reload();
      await page.locator(box ? '#editor' : '#rubric section').waitFor();
    },
    cut: () => (isCut = !isCut),
    wait: (pick) => page.waitForTimeout(pick * 10),
  };
  const settle = async () => {
    isCut = false;
    await desk.shows('#saved', /^(Saved|Not saved yet|)$/);
  };
  return { actions, settle, trouble: desk.trouble };
}

test.each([1, 2, 3])(
  'random edits, cancels and reloads in two tabs lose nothing that was kept (seed %i)',
  async (seed) => {
    const { out } = await marked(['ada']);
    const [server, context, record] = [await startDesk(out), await newBrowser(), newRecord()];
    const tutors = [await newTutor(context, server, record), await newTutor(context, server, record)];
    let checked = 0;
    for (const [at, { who, action, pick }] of fc.sample(fc.noBias(step), { seed, numRuns: STEPS }).entries()) {
      await tutors[who].actions[action](pick);
      if (at % 10 !== 9) continue;
      for (const tutor of tutors) await tutor.settle();
      for (const [word, item] of record.owed) if (record.cleared.has(item)) record.owed.delete(word);
      record.cleared.clear();
      const { comments = [], components } = existsSync(join(out, 'reviews'))
        ? parse(read(out, 'reviews/ada.yaml'))
        : {};
      const saved = comments.flatMap(({ text }) => text.match(/w\d+/g));
      expect({
        at,
        lost: [...record.kept].filter((word) => !saved.includes(word)),
        unticked: [...record.owed].filter(([, item]) => !components.style.items.includes(item)),
        published: saved.filter((word) => record.dropped.has(word)),
      }).toEqual({ at, lost: [], unticked: [], published: [] });
      checked += record.kept.size + record.owed.size;
    }
    expect([checked > 10, ...tutors.map(({ trouble }) => trouble)]).toEqual([true, [], []]);
  },
);
