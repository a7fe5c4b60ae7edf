import { byId } from '../dom.js';
import { alertOf } from './alerts.js';
import { messageOf } from './server.js';

export type Action = () => unknown;

/** These change a review or leave it, and also begin words. */
const RISKY = /^[anuh]$/;
/** A click on the code suggests that a comment is coming. Only these keys then act at once. */
const HARMLESS = /^([jkJKc[\]]|..+)$/;
/** A key that opens a box, and the first character for that box. */
const OPENS_A_BOX = /^([sp]\p{Lu}|m\d)$/u;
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
 * A tutor who thinks that a box is open types prose at the code. So a key that could do harm waits a moment for the
 * next, unless the tutor is plainly working by shortcuts. Keys that turn out to be a word go to `onProse`.
 */
export function onKeys(actions: Readonly<Record<string, Action>>, onProse: (text: string) => void): void {
  let lastUsed: 'shortcuts' | 'a line' | 'something else' = 'something else';
  /** The keys since the last pause, and those of them that have not acted yet. */
  let [word, waiting] = ['', ''];
  let timer: number | undefined;
  const endWord = (used: typeof lastUsed): void => {
    const keys = [...waiting];
    clearTimeout(timer);
    [word, waiting, lastUsed] = ['', '', used];
    for (const key of keys) void act(actions[key] ?? (() => undefined));
  };
  const mustWait = (key: string): boolean => {
    if (lastUsed === 'a line') return !HARMLESS.test(key) || (waiting !== '' && key.length === 1);
    return RISKY.test(key) ? lastUsed !== 'shortcuts' || word !== '' : /[nuh]/.test(waiting) && /^[a-z]$/.test(key);
  };
  const isWord = (key: string): boolean => {
    if (Object.hasOwn(actions, key)) return lastUsed === 'a line' && /^(\d\d|[a-z]{2})$/.test(waiting + key);
    return key.length === 1 && (key !== ' ' || word !== '');
  };

  document.addEventListener('pointerdown', ({ target }) =>
    endWord(isIn(target, '.line') ? 'a line' : 'something else'),
  );
  document.addEventListener('keydown', onKey);
  // A comment's box keeps its keys to itself.
  document.addEventListener('input', ({ target }) => isIn(target, TYPING) && endWord('something else'));

  function onKey(event: KeyboardEvent): void {
    const { key, target } = event;
    if (isForBrowserOrDialog(event)) return;
    if (key === 'Escape' || OPENS_A_BOX.test(waiting + key)) endWord('something else');
    if (key === 'Escape') byId('code').focus({ preventScroll: true });
    if (!isIn(target, TYPING) && !isIn(document.activeElement, TYPING)) onKeyAtCode(event);
  }

  function onKeyAtCode(event: KeyboardEvent): void {
    const { key } = event;
    if (isWord(key)) {
      const text = word + key;
      event.preventDefault();
      waiting = '';
      endWord('something else');
      onProse(text);
    } else if (Object.hasOwn(actions, key)) {
      event.preventDefault();
      // A key that is held down must not sign off a whole queue.
      if (!(event.repeat && RISKY.test(key))) onShortcut(key);
    }
  }

  function onShortcut(key: string): void {
    const [isLater, soFar] = [mustWait(key), word + key];
    if (!isLater) endWord(/^\p{L}$/u.test(key) && key !== 'c' ? lastUsed : 'shortcuts');
    clearTimeout(timer);
    word = isLater || /^\p{L}$/u.test(key) ? soFar : '';
    timer = window.setTimeout(() => endWord('shortcuts'), WORD_GAP_MS);
    if (isLater) waiting += key;
    else void act(actions[key] ?? (() => undefined));
  }
}

function isForBrowserOrDialog({ metaKey, ctrlKey, altKey }: KeyboardEvent): boolean {
  return metaKey || (ctrlKey && !altKey) || document.querySelector('dialog[open]') !== null;
}

function isIn(target: EventTarget | null, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}
