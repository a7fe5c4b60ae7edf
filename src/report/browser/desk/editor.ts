import type { Comment, Review } from '../../../shapes/review.js';
import { button, element } from '../dom.js';
import { act, alertOf } from './alerts.js';
import { deleteComment } from './cards.js';
import { asItStands, findComment, hasSameItem } from './edits.js';
import { onChoice } from './keys.js';
import { Offers, type Reusable } from './offers.js';
import { question } from './question.js';
import { type ComponentItem, itemsOf, labelOfItem, type Sitting } from './sitting.js';
import type { OpenBox } from './typed.js';

/** A box in which a comment is typed, or picked from those that the class already has. It writes nothing until it is kept. */
export class Editor {
  readonly box: HTMLElement;
  readonly field: HTMLTextAreaElement;
  readonly controls: HTMLElement;
  readonly #items: ComponentItem[];
  readonly #select: HTMLSelectElement;
  readonly #offers: Offers;
  readonly #isStray: boolean;
  old: Comment | undefined;
  now: Comment;

  constructor(
    readonly sitting: Sitting,
    { old, now, isStray = false }: OpenBox,
    readonly onClose: () => void,
  ) {
    [this.old, this.now, this.#isStray] = [old, now, isStray];
    const label = now.line === 0 ? 'Comment on the whole file' : `Comment on line ${now.line}`;
    this.field = element('textarea', { rows: 2, ariaLabel: label, placeholder: `${label}. The student will read it.` });
    this.#items = itemsOf(sitting.course);
    this.#select = element('select', {}, new Option('none'), ...this.#items.map((one) => new Option(one.label)));
    this.#offers = new Offers(sitting, (earlier) => this.#use(earlier));
    this.controls = element(
      'p',
      {},
      element('label', { hidden: this.#items.length === 0 }, 'Rubric item ', this.#select),
      button('Done', () => act(() => this.#keep()), 'main'),
      button('Cancel', () => this.#close()),
      old && button('Delete', () => this.#delete()),
    );
    this.box = element('div', { id: 'editor' }, this.field, this.controls, this.#offers.list);
    this.#show(now);
    this.#offers.show(now.text, old?.text);
    this.field.addEventListener('input', () => this.#read());
    onChoice(this.#select, () => this.#read(), this.field);
    this.box.addEventListener('keydown', (event) => this.#onKey(event));
  }

  /** Whether `leave` would close it with no question. */
  get leavesQuietly(): boolean {
    return !this.#isChanged || (!this.sitting.draft.review.done && !this.#isStray && this.now.text.trim() !== '');
  }

  get #isChanged(): boolean {
    return this.now.text.trim() !== (this.old?.text.trim() ?? '') || !hasSameItem(this.now, this.old ?? {});
  }

  type(text: string): void {
    this.field.value += text;
    this.#read();
  }

  /** Follows the comment's item, where that was changed in the rubric or in another tab and not here. */
  refresh(review: Review): void {
    const stored = this.old && hasSameItem(this.old, this.now) && findComment(review, this.old);
    if (!stored) return;
    this.old = asItStands(review, stored);
    this.now = { ...this.now, component: this.old.component, item: this.old.item };
    if (document.activeElement !== this.#select) this.#show(this.now);
  }

  /** For when the tutor goes on without Done. It keeps the words unasked only where that is seen, and can be put right. False if they stay. */
  async leave(isGoingAway = false): Promise<boolean> {
    const words = this.now.text.trim();
    if (!this.#isChanged || words === '' || (this.leavesQuietly && !isGoingAway)) return this.#keep();
    const answer = await question(
      [
        'You have not pressed Done on this comment. If you keep it, the student will read it.',
        element('pre', {}, words),
      ],
      ['Go on writing', 'Keep it', 'Drop it'],
    );
    if (answer === 'Go on writing') return this.#stay();
    return answer === 'Keep it' ? this.#keep() : this.#close();
  }

  async #keep(): Promise<boolean> {
    const { old, now, sitting } = this;
    if (!this.#isChanged) return this.#close();
    if (now.text.trim() === '') return this.#keepWithoutWords();
    const isGone = old !== undefined && findComment(sitting.draft.review, old) === undefined;
    sitting.edit({ kind: 'comment', old, next: now });
    alertOf(
      'comment',
      isGone && 'Someone changed or deleted that comment while you wrote. Yours is kept too: read the comments there.',
    );
    return this.#close();
  }

  async #keepWithoutWords(): Promise<boolean> {
    const { component, item } = this.now;
    const isNew = this.old === undefined && component !== undefined && item !== undefined;
    const answer = isNew
      ? await question(
          [`The comment has no words, but you chose an item: ${labelOfItem(this.sitting.course, this.now)}.`],
          ['Write a comment', 'Tick it with no comment', 'Drop it'],
        )
      : await question(
          ['You have taken all the words out of this comment.'],
          ['Write a comment', 'Put them back', 'Delete the comment'],
        );
    if (answer === 'Write a comment') return this.#stay();
    if (answer === 'Tick it with no comment' && isNew) this.sitting.edit({ kind: 'tick', component, item, isOn: true });
    return answer === 'Delete the comment' ? this.#delete() : this.#close();
  }

  #delete(): true {
    if (this.old !== undefined) deleteComment(this.sitting, this.old);
    return this.#close();
  }

  #stay(): false {
    this.field.focus();
    return false;
  }

  #close(): true {
    this.sitting.typed.setBox(undefined);
    this.onClose();
    return true;
  }

  #show({ text, component, item }: Reusable): void {
    if (this.field.value !== text) this.field.value = text;
    this.#select.selectedIndex = 1 + this.#items.findIndex((one) => hasSameItem(one, { component, item }));
  }

  #read(): void {
    const { component, item } = this.#items[this.#select.selectedIndex - 1] ?? {};
    this.now = { ...this.now, text: this.field.value, component, item };
    this.sitting.typed.setBox(this.#isChanged ? { old: this.old, now: this.now, isStray: this.#isStray } : undefined);
    this.#offers.show(this.now.text, this.old?.text);
    this.sitting.refresh();
  }

  #use(earlier: Reusable): void {
    this.#show(earlier);
    this.#read();
    this.field.focus({ preventScroll: true });
  }

  #onKey(event: KeyboardEvent): void {
    const action = event.isComposing ? undefined : this.#actionOf(event);
    if (action === undefined) return;
    event.stopPropagation();
    event.preventDefault();
    void act(action);
  }

  #actionOf({ key, target, ctrlKey, metaKey }: KeyboardEvent): (() => unknown) | undefined {
    const isPicking = target === this.field && !this.field.value.includes('\n');
    const step = isPicking ? { ArrowDown: 1, ArrowUp: -1 }[key] : undefined;
    const { picked } = this.#offers;
    if (step !== undefined) return () => this.#offers.step(step);
    if (key === 'Escape') return () => this.leave();
    if (key !== 'Enter') return undefined;
    return picked ? () => this.#use(picked) : ctrlKey || metaKey ? () => this.#keep() : undefined;
  }
}
