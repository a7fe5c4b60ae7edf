import type { Comment, DeskClass, Review } from '../../../shapes/review.js';
import { button, element } from '../dom.js';
import { itemsOf, type Sitting } from './sitting.js';
import { type CommentPlace, commentAt, isTicked, replaceComment } from './ticks.js';

const OFFERED = 5;

type Reusable = DeskClass['comments'][number];

/** A box in which a comment is typed, or picked from those that the class already has. It saves as it goes. */
export class Editor {
  readonly box: HTMLElement;
  readonly field: HTMLTextAreaElement;
  readonly #list = element('ul', { role: 'listbox', ariaLabel: 'Earlier comments' });
  readonly #select: HTMLSelectElement;
  /** The comment as it was when the box opened. */
  readonly #original: Comment | undefined;
  readonly controls: HTMLElement;
  #isStored: boolean;
  #isHeld = false;
  #offered: Reusable[] = [];
  #picked = -1;

  constructor(
    readonly sitting: Sitting,
    readonly place: CommentPlace,
    readonly code: string,
    readonly close: () => void,
    remove: () => void,
  ) {
    const { review } = sitting.draft;
    this.#original = this.#ticking(review, commentAt(review, place));
    this.#isStored = this.#original !== undefined;
    const label = place.line === 0 ? 'Comment on the whole file' : `Comment on line ${place.line}`;
    this.field = element('textarea', { rows: 2, ariaLabel: label, placeholder: `${label}. The student will read it.` });
    const items = itemsOf(sitting.course).map((one) => new Option(one.label));
    this.#select = element('select', {}, new Option('none'), ...items);
    this.controls = element(
      'p',
      {},
      element('label', { hidden: items.length === 0 }, 'Rubric item ', this.#select),
      button('Done', close, 'main'),
      button('Cancel', () => this.#closeWith(this.#original)),
      button('Delete', remove),
    );
    this.box = element('div', { id: 'editor' }, this.field, this.controls, this.#list);
    this.#show(this.#original);
    this.#offer();
    this.field.addEventListener('input', () => this.type(''));
    this.#select.addEventListener('change', () => this.#save());
    this.box.addEventListener('keydown', (event) => this.#onKey(event));
  }

  type(text: string): void {
    if (text !== '') this.field.value += text;
    this.#picked = -1;
    this.#offer();
    this.#save();
  }

  /** Words that were typed with no box open may not be meant for the student, who reads a finished review at once. */
  holdUntilDone(): void {
    this.#isHeld = true;
    this.field.before(element('b', {}, 'The student will read this comment once you press Done.'));
  }

  /** Follows a change that was made elsewhere: in another tab, or by clearing the item. */
  refresh(review: Review): void {
    const stored = commentAt(review, this.place);
    const isEmptied = !this.#isStored && (stored === undefined || this.#original !== undefined);
    if (isEmptied) return;
    this.#isStored = stored !== undefined;
    this.#show(this.#ticking(review, stored));
  }

  /** A comment stands for an item only while that is ticked. */
  #ticking(review: Review, comment: Comment | undefined): Comment | undefined {
    if (comment === undefined || isTicked(review, comment.component, comment.item)) return comment;
    return { ...comment, component: undefined, item: undefined };
  }

  #show({ text, component, item }: Reusable = { text: '' }): void {
    if (this.field.value !== text) this.field.value = text;
    const index = 1 + itemsOf(this.sitting.course).findIndex((one) => one.component === component && one.item === item);
    if (this.#select.selectedIndex !== index) this.#select.selectedIndex = index;
  }

  #save(): void {
    const { file, line } = this.place;
    const { component, item } = itemsOf(this.sitting.course)[this.#select.selectedIndex - 1] ?? {};
    const text = this.field.value;
    this.#store(text.trim() === '' ? undefined : { file, line, code: this.code, text, component, item });
  }

  #store(comment: Comment | undefined): void {
    const wasStored = this.#isStored;
    this.#isStored = comment !== undefined;
    const oldIn = (review: Review): Comment | undefined => (wasStored ? commentAt(review, this.place) : undefined);
    this.sitting.edit((review) => replaceComment(review, oldIn(review), comment), this.#isHeld);
  }

  #closeWith(comment: Comment | undefined): void {
    this.#store(comment);
    this.close();
  }

  #use(earlier: Reusable): void {
    this.#picked = -1;
    this.#show(earlier);
    this.#save();
    this.#drawOffers();
    this.field.focus({ preventScroll: true });
  }

  #offer(): void {
    const { course, draft } = this.sitting;
    const typed = this.field.value.trim();
    const words = typed.toLowerCase().split(/\s+/);
    const bank = new Map([...course.comments, ...draft.review.comments].map((one) => [one.text.trim(), one]));
    const own = commentAt(draft.review, this.place)?.text.trim();
    this.#offered = [...bank]
      .filter(([text]) => text !== typed && text !== own && words.every((word) => text.toLowerCase().includes(word)))
      .slice(0, OFFERED)
      .map(([, one]) => one);
    this.#drawOffers();
  }

  #drawOffers(): void {
    const items = itemsOf(this.sitting.course);
    this.#list.replaceChildren(
      ...this.#offered.map((one, at) => {
        const carried = items.find(({ component, item }) => component === one.component && item === one.item);
        const onclick = ({ detail }: MouseEvent): unknown => detail > 1 || this.#use(one);
        const properties = { role: 'option', ariaSelected: String(at === this.#picked), onclick };
        return element('li', properties, one.text, carried && element('i', {}, ` \u2014 ticks: ${carried.label}`));
      }),
    );
  }

  #onKey(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.isComposing) return;
    const { key, target, ctrlKey, metaKey } = event;
    const isPicking = target === this.field && !this.field.value.includes('\n');
    const step = isPicking ? { ArrowDown: 1, ArrowUp: -1 }[key] : undefined;
    const picked = key === 'Enter' ? this.#offered[this.#picked] : undefined;
    if (step !== undefined) {
      this.#picked = Math.max(-1, Math.min(this.#offered.length - 1, this.#picked + step));
      this.#drawOffers();
    } else if (picked !== undefined) this.#use(picked);
    else if (key === 'Escape' || (key === 'Enter' && (ctrlKey || metaKey))) this.close();
    else return;
    event.preventDefault();
  }
}
