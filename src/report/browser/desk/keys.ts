// Letters and digits are always text. A shortcut needs Alt, or on a Mac, where Option alone types letters, Control and Option.
import { byId } from '../dom.js';
import { type Action, act } from './alerts.js';
import { isAsking } from './question.js';

const IS_MAC = /Mac|iPhone|iPad/.test(navigator.platform);
const SIGNS: Readonly<Record<string, string>> = {
  BracketLeft: '[',
  BracketRight: ']',
  Comma: ',',
  Period: '.',
  Slash: '/',
};
/** Held down, any other shortcut could tick or finish more than was meant. */
const REPEATS = /^[jk]$/;
/** A list takes letters only once the keyboard has led to it. */
const TAKES_TEXT = 'textarea, input.mark, select:not([data-clicked])';

export interface KeyActions {
  shortcuts: Readonly<Record<string, Action>>;
  /** Keys that are no text, such as the arrows, while the code has the focus. */
  atCode: Readonly<Record<string, Action>>;
  /** Hears of text that is typed with no box open. It is empty for a key that only begins a character. */
  onText(text: string): void;
}

let actions: KeyActions | undefined;

export function onKeys(given: KeyActions): void {
  actions = given;
  document.addEventListener('keydown', onKey);
  document.addEventListener('click', ({ detail }) => detail > 0 && setTimeout(leaveWhatWasClicked));
  if (IS_MAC) for (const name of document.querySelectorAll('.modifier')) name.textContent = 'Control+Option';
}

/** A button or a tick box that kept the focus would be pressed again by the next space. */
function leaveWhatWasClicked(): void {
  if (!isAsking() && document.activeElement?.matches('button, [type=checkbox]'))
    byId('code').focus({ preventScroll: true });
}

/** Also for the keys in a frame, which never reach the page. */
export function onKey(event: KeyboardEvent): void {
  const { key, altKey, ctrlKey, metaKey } = event;
  if (actions === undefined || isAsking() || metaKey) return;
  if (altKey && ctrlKey === IS_MAC) onShortcut(event, actions);
  else if (key === 'F1') run(event, actions.shortcuts.F1);
  else if (key === 'Escape') byId('code').focus({ preventScroll: true });
  // Windows reports AltGr as both Ctrl and Alt.
  else if ((!ctrlKey || altKey) && !document.activeElement?.matches(TAKES_TEXT)) onPlainKey(event, actions);
}

function onShortcut(event: KeyboardEvent, { shortcuts }: KeyActions): void {
  // The place of a key counts where its layout gives another script, or digits only with Shift.
  const [, placed] = /^(?:Key|Digit)(.)$/.exec(event.code) ?? [];
  const isNamed = /^[a-z[\],./]$/i.test(event.key);
  const name = (isNamed ? event.key : (placed ?? SIGNS[event.code] ?? '')).toLowerCase();
  const action = shortcuts[name];
  run(event, action && event.repeat && !REPEATS.test(name) ? () => undefined : action);
}

function onPlainKey(event: KeyboardEvent, { atCode, onText }: KeyActions): void {
  const { key } = event;
  const focused = document.activeElement ?? document.body;
  if (key === 'Dead' || key === 'Process') onText('');
  else if (/^\S$/u.test(key)) run(event, () => onText(key));
  else if (!focused.matches(key === 'Enter' ? 'button, a, summary, select, iframe' : 'select, iframe'))
    run(event, atCode[key]);
}

function run(event: KeyboardEvent, action: Action | undefined): void {
  if (action === undefined) return;
  event.preventDefault();
  void act(action);
}

/** After a choice the keys go back to `home`. A list that is being stepped through by key keeps them until Enter. */
export function onChoice(list: HTMLSelectElement, action: () => void, home: HTMLElement = byId('code')): void {
  let isStepping = false;
  list.onpointerdown = () => {
    isStepping = false;
    list.toggleAttribute('data-clicked', true);
  };
  list.onblur = () => list.removeAttribute('data-clicked');
  list.onkeydown = ({ key }) => {
    isStepping = key !== 'Enter' && key !== 'Tab' && key !== 'Escape';
    if (key === 'Enter') setTimeout(() => home.focus({ preventScroll: true }));
  };
  list.onchange = () => {
    if (!isStepping) home.focus({ preventScroll: true });
    action();
  };
}
