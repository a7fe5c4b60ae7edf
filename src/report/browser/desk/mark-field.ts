import type { Component } from '../../../shapes/review.js';
import { button, element, setText } from '../dom.js';
import { choiceOf, nameOf } from './changes.js';
import type { Sitting } from './sitting.js';

/** A text field, as a browser's number field drops the comma of 1,5. On a finished review, a mark counts once it is whole. */
export function markField(
  { draft, edit }: Sitting,
  { name, marks, rubric = [] }: Component,
): { row: HTMLElement; refresh(): void } {
  const field = element('input', { className: 'mark', inputMode: 'decimal', autocomplete: 'off' });
  const use = button('Use it', () => draft.release());
  const note = element('small', { className: 'bad' });
  const markNow = (): number | undefined => draft.review.components[name]?.mark;
  // The 2 on the way to 26 must not stand when 26 is refused.
  let beforeTyping = markNow();
  let [shown, isRefused] = [beforeTyping, false];
  field.value = String(shown ?? '');
  field.addEventListener('focus', () => {
    beforeTyping = markNow();
  });
  field.addEventListener('input', () => {
    const text = field.value.trim().replace(',', '.');
    const typed = text === '' ? undefined : Number(text);
    isRefused = typed !== undefined && !(/^\d*\.?\d{0,2}$/.test(text) && typed <= marks);
    shown = isRefused ? beforeTyping : typed;
    edit((review) => {
      choiceOf(review, name).mark = shown;
    }, draft.review.done);
  });
  field.addEventListener('keydown', ({ key }) => {
    if (key !== 'Enter') return;
    beforeTyping = markNow();
    draft.release();
  });
  // A field also loses the focus when the tutor looks at another window.
  field.addEventListener('blur', () => document.hasFocus() && field.isConnected && draft.release());

  const label = element(
    'label',
    {},
    rubric.length > 0 ? 'Or a mark of your own ' : 'Mark ',
    element('kbd', {}, 'm'),
    ' ',
    field,
  );
  const refresh = (): void => {
    if (markNow() !== shown) {
      [shown, beforeTyping, isRefused] = [markNow(), markNow(), false];
      field.value = String(shown ?? '');
    }
    const isMissing = shown === undefined && rubric.length === 0;
    field.setCustomValidity(isRefused || isMissing ? `Give a mark from 0 to ${marks}.` : '');
    field.ariaInvalid = String(isRefused);
    setText(note, isRefused ? `Not saved: give a mark from 0 to ${marks}.` : '');
    use.style.visibility = draft.isHeld(nameOf('mark', name)) ? 'visible' : 'hidden';
  };
  return { row: element('p', { className: 'own-mark' }, label, ' ', use, note), refresh };
}
