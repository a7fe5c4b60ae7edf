import type { DeskClass } from '../../../shapes/review.js';
import { element } from '../dom.js';
import { labelOfItem, type Sitting } from './sitting.js';

const MOST_OFFERED = 5;

export type Reusable = DeskClass['comments'][number];

/** The comments that the class already has, and that hold the words typed so far. */
export class Offers {
  readonly list = element('ul', { role: 'listbox', ariaLabel: 'Earlier comments' });
  #offered: Reusable[] = [];
  #at = -1;

  constructor(
    readonly sitting: Sitting,
    readonly onUse: (earlier: Reusable) => void,
  ) {}

  get picked(): Reusable | undefined {
    return this.#offered[this.#at];
  }

  /** `own` is the comment that is being changed. */
  show(typed: string, own = ''): void {
    const { course, draft } = this.sitting;
    const words = typed.trim().toLowerCase().split(/\s+/);
    const bank = new Map([...course.comments, ...draft.review.comments].map((one) => [one.text.trim(), one]));
    for (const text of [typed, own]) bank.delete(text.trim());
    this.#offered = [...bank.values()]
      .filter(({ text }) => words.every((word) => text.toLowerCase().includes(word)))
      .slice(0, MOST_OFFERED);
    this.#at = -1;
    this.#draw();
  }

  step(by: number): void {
    this.#at = Math.max(-1, Math.min(this.#offered.length - 1, this.#at + by));
    this.#draw();
  }

  #draw(): void {
    this.list.replaceChildren(
      ...this.#offered.map((one, at) => {
        const ticks = labelOfItem(this.sitting.course, one);
        const onclick = ({ detail }: MouseEvent): unknown => detail > 1 || this.onUse(one);
        const properties = { role: 'option', ariaSelected: String(at === this.#at), onclick };
        return element('li', properties, one.text, ticks && element('i', {}, ` \u2014 ticks: ${ticks}`));
      }),
    );
  }
}
