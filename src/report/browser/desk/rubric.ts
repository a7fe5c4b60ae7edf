import { type Component, markOf, type Review, type RubricItem } from '../../../shapes/review.js';
import { byId, element, setText } from '../dom.js';
import { MarkField } from './mark-field.js';
import { type Sitting, signed } from './sitting.js';
import { isTicked } from './ticks.js';

/** The components beside the code. Keys go to the chosen one. */
export class Rubric {
  chosen = 0;
  readonly #refreshers: ((review: Review) => void)[] = [];
  readonly #sections: HTMLElement[];
  readonly #fields: MarkField[] = [];

  constructor(
    readonly sitting: Sitting,
    chosen: number,
  ) {
    this.#sections = sitting.course.components.map((component, at) => {
      const section = this.#section(component);
      section.addEventListener('focusin', () => this.#choose(at));
      return section;
    });
    byId('rubric').replaceChildren(...this.#sections);
    this.#choose(chosen < this.#sections.length ? chosen : 0);
  }

  refresh(review: Review): void {
    for (const refresh of this.#refreshers) refresh(review);
  }

  /** A component that is out of view is only brought back into it. */
  toggle(position: number): void {
    if (!this.#bringIntoView()) return;
    const box = this.#sections[this.chosen]?.querySelectorAll<HTMLElement>('[type=checkbox]')[position];
    box?.click();
    box?.scrollIntoView({ block: 'nearest' });
  }

  accept(): void {
    if (!this.#bringIntoView()) return;
    const boxes = this.#sections[this.chosen]?.querySelectorAll<HTMLElement>(
      '.suggested :not(:checked)[type=checkbox]',
    );
    for (const box of boxes ?? []) box.click();
  }

  /** The caret comes along, or the next digit would go to the last component's mark. */
  next(): void {
    const wasInMark = document.activeElement?.matches('.mark');
    this.#choose((this.chosen + 1) % this.#sections.length);
    if (wasInMark) this.typeMark();
    else if (document.activeElement?.closest('#rubric')) byId('code').focus({ preventScroll: true });
    this.#sections[this.chosen]?.scrollIntoView({ block: 'nearest' });
  }

  typeMark(): void {
    this.#fields[this.chosen]?.focus();
  }

  show(component: Component): void {
    this.#choose(this.sitting.course.components.findIndex(({ name }) => name === component.name));
    this.#sections[this.chosen]?.scrollIntoView({ block: 'start' });
  }

  /** Sends the tutor to the first. False if there is none. */
  askForMissingMark(): boolean {
    return this.#fields.some((field) => field.askIfMissing());
  }

  /** False if the tutor stays for a mark that is typed and not saved. */
  async leaveMarks(): Promise<boolean> {
    for (const field of this.#fields) if (!(await field.leave())) return false;
    return true;
  }

  /** True if some of the chosen component was in view already. */
  #bringIntoView(): boolean {
    const section = this.#sections[this.chosen];
    const [own, side] = [section?.getBoundingClientRect(), byId('side').getBoundingClientRect()];
    const isInView = own !== undefined && own.bottom > side.top && own.top < side.bottom;
    if (!isInView) section?.scrollIntoView({ block: 'nearest' });
    return isInView;
  }

  #choose(chosen: number): void {
    this.chosen = chosen;
    for (const [at, section] of this.#sections.entries()) section.classList.toggle('chosen', at === chosen);
  }

  #section(component: Component): HTMLElement {
    const { draft } = this.sitting;
    const { name, marks, rubric = [], start } = component;
    const [total, basis] = [element('output'), element('p', { className: 'faint' })];
    const field = new MarkField(this.sitting, component);
    const next = this.#fields.push(field);
    // Marks are typed down the column. Shift+Tab still reaches each tick box.
    field.row.onkeydown = ({ key, shiftKey }) => {
      const onward = key === 'Tab' && !shiftKey ? this.#fields[next] : undefined;
      onward?.focus();
      return onward === undefined;
    };
    this.#refreshers.push((review) => {
      field.refresh();
      const choice = review.components[name];
      const mark = draft.saved.unreadable ? undefined : markOf(component, choice);
      setText(total, `${mark ?? '\u2013'} / ${marks}`);
      const usual = `Starts from ${start === 'full' ? marks : 0}. Tick what applies.`;
      setText(basis, choice?.mark === undefined ? usual : 'Your own mark replaces the ticks.');
    });
    const gone = draft.review.components[name]?.items.filter((id) => !rubric.some((item) => item.id === id)) ?? [];
    const items = [
      ...rubric,
      ...gone.map((id) => ({ id, title: `${id} (no longer in the rubric: clear it)`, marks: 0, rules: [] })),
    ];
    return element(
      'section',
      {},
      element('h2', {}, name, total),
      rubric.length > 0 && basis,
      ...items.map((item, at) => this.#item(name, item, at)),
      field.row,
    );
  }

  #item(component: string, { id, title, marks, rules, evidence }: RubricItem, at: number): HTMLElement {
    const { student, edit } = this.sitting;
    const reasons = rules.flatMap((rule) => {
      const { length } = student.remarks.filter((remark) => remark.rule === rule);
      return length > 0 ? [`${rule} \u00d7${length}`] : [];
    });
    for (const sign of student.signs ?? []) if (evidence?.includes(sign.id)) reasons.push(sign.message);
    const box = element('input', { type: 'checkbox' });
    box.addEventListener('change', () => edit({ kind: 'tick', component, item: id, isOn: box.checked }));
    this.#refreshers.push((review) => {
      box.checked = isTicked(review, component, id);
    });
    return element(
      'label',
      // A double click ticks it once.
      { className: reasons.length > 0 ? 'item suggested' : 'item', onclick: ({ detail }) => detail < 2 },
      at < 10 ? element('kbd', {}, String((at + 1) % 10)) : element('span'),
      box,
      element('span', {}, title),
      element('b', {}, signed(marks)),
      reasons.length > 0 && element('small', { onclick: () => false }, `Suggested: ${reasons.join(', ')}`),
    );
  }
}
