import type { DeskReview, Review } from '../../../shapes/review.js';
import { type FieldEdit, isFieldEdit, isSameField, type ReviewEdit, valueIn, withEdits } from './edits.js';
import { ask, messageOf, Refusal } from './server.js';
import { keep } from './waiting.js';

const CHANGED_ELSEWHERE = [409, 423];

/** One student's review: the file as the server last gave it, and this tab's edits on top. */
export class Draft {
  /** Why the server could not be asked, or could not save. */
  trouble: string | undefined;
  onChange = (): void => undefined;
  #edits: ReviewEdit[];
  #isStale = false;
  #syncing: Promise<void> | undefined;

  constructor(
    readonly student: string,
    public saved: DeskReview,
    readonly slot: string,
    edits: ReviewEdit[] = [],
  ) {
    this.#edits = edits;
  }

  /** What the screen shows. */
  get review(): Review {
    return withEdits(this.saved.review, this.#edits);
  }

  get isSaved(): boolean {
    return this.#edits.length === 0;
  }

  /** Nothing stands between its edits and the disk but time. */
  get isSaving(): boolean {
    return this.trouble === undefined && !this.isSaved && this.#sendable().length === this.#edits.length;
  }

  /** The edits to a field that someone else has changed too. They wait for the tutor's choice. */
  get conflicts(): FieldEdit[] {
    if (this.saved.unreadable) return [];
    return this.#edits.filter(isFieldEdit).filter((edit) => {
      const theirs = valueIn(this.saved.review, edit);
      return edit.to !== theirs && !edit.over.includes(theirs);
    });
  }

  /** An edit to a field takes the place of one that is not saved yet. */
  edit(edit: ReviewEdit): void {
    const earlier = isFieldEdit(edit) && this.#edits.filter(isFieldEdit).find((one) => isSameField(one, edit));
    this.#edits = [...this.#edits.filter((one) => one !== earlier), earlier ? { ...edit, over: earlier.over } : edit];
    this.#changed();
  }

  settle(conflict: FieldEdit, to: string): void {
    Object.assign(conflict, { to, over: [valueIn(this.saved.review, conflict)] });
    this.#changed();
  }

  /** Reads the file again, for what others have done to it. */
  refresh(): Promise<boolean> {
    this.#isStale = true;
    return this.save();
  }

  async save(): Promise<boolean> {
    while (this.#syncing !== undefined) await this.#syncing;
    this.#syncing = this.#sync().finally(() => {
      this.#syncing = undefined;
    });
    await this.#syncing;
    return this.isSaved;
  }

  #changed(): void {
    void this.save();
    this.onChange();
    keep(this.slot, this.#edits);
  }

  async #sync(): Promise<void> {
    try {
      do {
        if (this.#isStale) await this.#fetch();
      } while (await this.#send());
      this.trouble = undefined;
    } catch (error) {
      // A save may have got through without an answer.
      this.#isStale = true;
      this.trouble = messageOf(error);
    }
    this.onChange();
    keep(this.slot, this.#edits);
  }

  async #fetch(): Promise<void> {
    this.saved = await ask<DeskReview>('/review', { student: this.student });
    this.#isStale = false;
    this.onChange();
  }

  /** False when there was nothing to send. */
  async #send(): Promise<boolean> {
    const sent = this.#sendable();
    if (sent.length === 0) return false;
    const fields = sent.filter(isFieldEdit);
    for (const { to, over } of fields) if (!over.includes(to)) over.push(to);
    keep(this.slot, this.#edits);
    try {
      await this.#put(withEdits(this.saved.review, sent));
      this.#edits = this.#edits.filter((edit) => !sent.includes(edit));
      // What has been typed meanwhile shares this list.
      for (const { to, over } of fields) over.splice(0, over.length, to);
    } catch (error) {
      if (!(error instanceof Refusal && CHANGED_ELSEWHERE.includes(error.status ?? 0))) throw error;
      this.#isStale = true;
    }
    return true;
  }

  async #put(review: Review): Promise<void> {
    const revision = await ask<string>('/review', { student: this.student }, { review, revision: this.saved.revision });
    this.saved = { ...this.saved, review, revision };
  }

  #sendable(): ReviewEdit[] {
    const conflicts: ReviewEdit[] = this.conflicts;
    return this.saved.unreadable ? [] : this.#edits.filter((edit) => !conflicts.includes(edit));
  }
}
