import { byId, element } from '../dom.js';
import { question } from './question.js';
import type { Sitting } from './sitting.js';

const field = byId<HTMLTextAreaElement>('summary');
const use = byId('use-summary');

/** The student reads a finished review at once, so a change to its summary waits until the tutor says that it is whole. */
export class SummaryField {
  constructor(readonly sitting: Sitting) {
    field.oninput = () => this.#onInput();
    field.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (key === 'Enter' && (ctrlKey || metaKey)) this.#useTyped();
    };
    use.onclick = () => this.#useTyped();
  }

  refresh(): void {
    const { typed, draft } = this.sitting;
    const text = typed.summary?.text ?? draft.review.summary;
    if (field.value !== text) field.value = text;
    use.hidden = typed.summary === undefined;
  }

  /** False if the tutor stays to go on writing. */
  async leave(): Promise<boolean> {
    const { typed, refresh } = this.sitting;
    if (typed.summary === undefined) return true;
    const answer = await question(
      [
        'You have changed the summary. If you use it, the student will read it.',
        element('pre', {}, typed.summary.text),
      ],
      ['Go on writing', 'Use it', 'Drop it'],
    );
    if (answer === 'Go on writing') field.focus();
    else if (answer === 'Use it') this.#useTyped();
    else typed.setSummary(undefined);
    refresh();
    return answer !== 'Go on writing';
  }

  #onInput(): void {
    const { typed, draft, refresh } = this.sitting;
    const { done, summary } = draft.review;
    const [text, seen] = [field.value, typed.summary?.seen ?? summary];
    typed.setSummary(text === summary ? undefined : { text, seen });
    if (done) refresh();
    else this.#useTyped();
  }

  #useTyped(): void {
    const { typed, fill } = this.sitting;
    const { summary } = typed;
    typed.setSummary(undefined);
    if (summary !== undefined) fill({ kind: 'summary' }, summary.text, summary.seen);
  }
}
