import { button, byId } from '../dom.js';

/** The first answer must change nothing: it has the focus, and Esc gives it too. */
export function question<const Answer extends string>(
  words: readonly (Node | string)[],
  answers: readonly [Answer, ...Answer[]],
): Promise<Answer> {
  const dialog = byId<HTMLDialogElement>('confirm');
  return new Promise((resolve) => {
    const buttons = answers.map((answer) =>
      button(answer, () => {
        dialog.close();
        resolve(answer);
      }),
    );
    // This event comes late, and may be the last question's.
    dialog.onclose = () => dialog.open || resolve(answers[0]);
    byId('question').replaceChildren(...words);
    byId('answers').replaceChildren(...buttons);
    dialog.showModal();
    buttons[0]?.focus();
  });
}

export function isAsking(): boolean {
  return document.querySelector('dialog[open]') !== null;
}
