import { byId } from '../dom.js';
import { alertOf } from './alerts.js';
import { messageOf } from './server.js';

export type Action = () => unknown;

/** These change a review or leave it, and also begin words. */
const RISKY = /^[anuh]$/;
/** No longer than this passes between the letters of a word. */
const WORD_GAP_MS = 350;
const TYPING = 'textarea, select, .mark';

/** Runs an action, and shows why it failed. */
export async function act(action: Action): Promise<void> {
  try {
    alertOf('action');
    await action();
  } catch (error) {
    alertOf('action', messageOf(error));
  }
}

/**
 * A tutor who thinks that a box is open types prose at the code. So a risky letter waits a moment for the next, unless
 * the tutor is plainly working by shortcuts. Letters that turn out to be a word go to `onProse`.
 */
export function onKeys(actions: Readonly<Record<string, Action>>, onProse: (text: string) => void): void {
  let [word, waiting, isByKeys] = ['', '', false];
  let timer: number | undefined;
  const runWaiting = (): void => {
    for (const letter of waiting) void act(actions[letter] ?? (() => undefined));
    waiting = '';
  };
  const endWord = (): void => {
    clearTimeout(timer);
    isByKeys ||= word !== '';
    word = '';
    runWaiting();
  };
  const leaveKeys = (): void => {
    endWord();
    isByKeys = false;
  };
  document.addEventListener('pointerdown', leaveKeys, { capture: true });
  document.addEventListener('keydown', (event) => {
    const { key, target } = event;
    const isIn = (selector: string): boolean => target instanceof Element && target.closest(selector) !== null;
    if (event.metaKey || (event.ctrlKey && !event.altKey) || document.querySelector('dialog[open]')) return;
    if (key === 'Escape') return byId('code').focus({ preventScroll: true });
    if (isIn(TYPING)) return leaveKeys();
    const action = Object.hasOwn(actions, key) ? actions[key] : undefined;
    const isProse = action === undefined && key.length === 1 && (key !== ' ' || word !== '');
    if (action === undefined && !isProse) return;
    event.preventDefault();
    clearTimeout(timer);
    if (action === undefined) {
      const text = word + key;
      [word, waiting, isByKeys] = ['', '', false];
      return onProse(text);
    }
    const mustWait = RISKY.test(key) && (!isByKeys || word !== '');
    word = /^\p{L}$/u.test(key) ? word + key : '';
    isByKeys ||= word === '';
    timer = window.setTimeout(endWord, WORD_GAP_MS);
    // A key that is held down must not sign off a whole queue.
    if (event.repeat && RISKY.test(key)) return;
    waiting += mustWait ? key : '';
    if (mustWait) return;
    runWaiting();
    void act(action);
  });
}
