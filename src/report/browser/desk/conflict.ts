import { button, element } from '../dom.js';
import type { Draft } from './draft.js';
import { type FieldEdit, isSameField, valueIn } from './edits.js';
import { joined } from './join.js';

/** It never takes the focus, so the tutor's typing goes on where it was. */
export function choiceIn(draft: Draft, conflict: FieldEdit): HTMLElement {
  // What the tutor has typed is read at the click, as they may have gone on since this was drawn.
  const choice = (label: string, choose: (mine: FieldEdit, theirs: string) => string): HTMLElement =>
    button(label, () => {
      const mine = draft.conflicts.find((one) => isSameField(one, conflict));
      if (mine) draft.settle(mine, choose(mine, valueIn(draft.saved.review, mine)));
    });
  const isMark = conflict.kind === 'mark';
  const title = isMark
    ? `the mark for ${conflict.component}`
    : { summary: 'the summary', notes: 'the private note' }[conflict.kind];
  return element(
    'div',
    {},
    `Not saved: ${title} was also changed in another tab, or by another tutor. Theirs is:`,
    element('pre', {}, valueIn(draft.saved.review, conflict) || '(nothing)'),
    !isMark && choice('Keep both', ({ to, over: [seen = ''] }, theirs) => joined(seen, theirs, to)),
    choice('Keep mine', ({ to }) => to),
    choice('Take theirs', (_, theirs) => theirs),
  );
}
