import type { Component } from '../../../shapes/review.js';
import { button, element, setText } from '../dom.js';
import { valueIn } from './edits.js';
import { question } from './question.js';
import type { Sitting } from './sitting.js';

/** A text field, as a browser's number field drops the comma of 1,5. On a finished review, a mark waits for Enter. */
export class MarkField {
  readonly row: HTMLElement;
  readonly #field = element('input', { className: 'mark', inputMode: 'decimal', autocomplete: 'off' });
  readonly #use = button('Use it', () => this.#useTyped());
  readonly #note = element('small', { className: 'bad' });
  /** The 2 on the way to 26 must not stand when 26 is refused. */
  #beforeTyping = '';

  constructor(
    readonly sitting: Sitting,
    readonly component: Component,
  ) {
    this.#field.value = this.#typed ?? this.#given;
    this.#beforeTyping = this.#given;
    this.#field.addEventListener('focus', () => {
      if (this.#typed === undefined) this.#beforeTyping = this.#given;
    });
    this.#field.addEventListener('input', () => this.#onInput());
    this.#field.addEventListener('keydown', ({ key }) => key === 'Enter' && this.#useTyped());
    const words = component.rubric?.length ? 'Or a mark of your own ' : 'Mark ';
    const label = element('label', {}, words, element('kbd', {}, 'M'), ' ', this.#field);
    this.row = element('p', { className: 'own-mark' }, label, ' ', this.#use, this.#note);
  }

  get #typed(): string | undefined {
    return this.sitting.typed.marks[this.component.name];
  }

  get #given(): string {
    return valueIn(this.sitting.draft.review, { kind: 'mark', component: this.component.name });
  }

  focus(): void {
    this.#field.focus();
    this.#field.select();
  }

  refresh(): void {
    const typed = this.#typed;
    if (typed === undefined && this.#markIn(this.#field.value) !== this.#given) {
      this.#beforeTyping = this.#given;
      this.#field.value = this.#given;
    }
    const isRefused = typed !== undefined && this.#markIn(typed) === undefined;
    this.#field.ariaInvalid = String(isRefused);
    setText(this.#note, isRefused ? `Not saved: give a number from 0 to ${this.component.marks}.` : '');
    this.#use.style.visibility = typed !== undefined && !isRefused ? 'visible' : 'hidden';
  }

  /** Sends the tutor here, if only a typed mark will do and there is none. */
  askIfMissing(): boolean {
    const isMissing = this.#given === '' && !this.component.rubric?.length;
    this.#field.setCustomValidity(isMissing ? `Give a mark from 0 to ${this.component.marks}.` : '');
    return !this.#field.reportValidity();
  }

  /** Asks about what is typed and not saved. False if the tutor stays with this student. */
  async leave(): Promise<boolean> {
    const typed = this.#typed;
    if (typed === undefined) return true;
    const { name, marks } = this.component;
    const answer =
      this.#markIn(typed) === undefined
        ? await question(
            [`"${typed}" is no mark for ${name}. It must be a number from 0 to ${marks}, with at most two decimals.`],
            ['Correct it', 'Drop it'],
          )
        : await question(
            [
              `You have changed the mark for ${name} to ${typed || 'none of your own'}, and not pressed Enter. It would count at once.`,
            ],
            ['Correct it', 'Use it', 'Drop it'],
          );
    if (answer === 'Correct it') this.focus();
    else if (answer === 'Use it') this.#useTyped();
    else this.#give(undefined, this.#given);
    // With the typed mark gone, another stands, and the tutor has not seen which.
    return answer === 'Use it';
  }

  #onInput(): void {
    const { value } = this.#field;
    const mark = this.#markIn(value);
    this.#field.setCustomValidity('');
    if (this.sitting.draft.review.done) this.#give(mark === this.#given ? undefined : value, this.#given);
    else this.#give(mark === undefined ? value : undefined, mark ?? this.#beforeTyping);
  }

  #useTyped(): void {
    const mark = this.#markIn(this.#field.value);
    if (mark === undefined) return;
    // Someone may have given another mark while this one waited.
    const seen = this.#typed === undefined ? undefined : this.#beforeTyping;
    this.#beforeTyping = mark;
    this.#give(undefined, mark, seen);
  }

  #give(typed: string | undefined, mark: string, seen?: string): void {
    this.sitting.typed.setMark(this.component.name, typed);
    if (mark === this.#given) this.sitting.refresh();
    else this.sitting.fill({ kind: 'mark', component: this.component.name }, mark, seen);
  }

  /** Empty for an empty box, and nothing for what is no mark. */
  #markIn(typed: string): string | undefined {
    const text = typed.trim().replace(',', '.');
    if (text === '') return '';
    return /^\d*\.?\d{0,2}$/.test(text) && Number(text) <= this.component.marks ? String(Number(text)) : undefined;
  }
}
