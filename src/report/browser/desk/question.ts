import { button, byId } from '../dom.js';

/** The first answer must change nothing: it has the focus, and Esc gives it too. */
export function question<const Answer extends string>(
  words: readonly (Node | string)[],
  answers: readonly [Answer, ...Answer[]],
): Promise<Answer> {
  const dialog = byId<HTMLDialogElement>('confirm');
  let given = answers[0];
  const buttons = answers.map((answer) =>
    button(answer, () => {
      given = answer;
      dialog.close();
    }),
  );
  byId('question').replaceChildren(...words);
  byId('answers').replaceChildren(...buttons);
  dialog.showModal();
  buttons[0]?.focus();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(given);
  });
}

export function isAsking(): boolean {
  return document.querySelector('dialog[open]') !== null;
}
