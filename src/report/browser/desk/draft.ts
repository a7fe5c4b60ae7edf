import type { DeskReview, Review } from '../../../shapes/review.js';
import { ABSENT, differences, type FieldChange, fieldsOf, withChanges } from './changes.js';
import { ask, messageOf, Refusal } from './server.js';
import { changesIn, keep, type Waiting } from './waiting.js';

const CHANGED_ELSEWHERE = [409, 423];

/** A field that this tab and someone else have both changed. */
export interface Conflict {
  name: string;
  mine: string;
  theirs: string;
}

/** One student's review: the file as the server last gave it, and this tab's changes on top. */
export class Draft {
  /** Why the server could not be asked, or could not save. */
  trouble: string | undefined;
  onChange = (): void => undefined;
  readonly #changes: Map<string, FieldChange>;
  #isStale = false;
  #syncing: Promise<void> | undefined;

  constructor(
    readonly student: string,
    public saved: DeskReview,
    readonly slot: string,
    kept: Waiting['kept'] = [],
  ) {
    this.#changes = new Map(changesIn(kept, saved));
  }

  /** What the screen shows. */
  get review(): Review {
    return withChanges(this.saved.review, this.#changes);
  }

  get isSaved(): boolean {
    return this.#changes.size === 0;
  }

  /** Nothing stands between its changes and the disk but time. */
  get isSaving(): boolean {
    return this.trouble === undefined && !this.isSaved && this.#blocked().length === 0;
  }

  get conflicts(): Conflict[] {
    if (this.saved.unreadable) return [];
    return [...this.#changes]
      .map(([name, { to, over }]) => ({ name, mine: to, theirs: this.#savedValue(name), over }))
      .filter(({ mine, theirs, over }) => mine !== theirs && !over.includes(theirs));
  }

  isHeld(name: string): boolean {
    return this.#changes.get(name)?.isHeld === true;
  }

  /** `isHeld` keeps the changes from the server until `release`. */
  edit(change: (review: Review) => void, isHeld = false): void {
    const after = this.review;
    change(after);
    for (const [name, to] of differences(this.review, after))
      this.#changes.set(name, { to, over: this.#changes.get(name)?.over ?? [this.#savedValue(name)], isHeld });
    this.#changed();
  }

  release(): void {
    for (const change of this.#changes.values()) change.isHeld = false;
    this.#changed();
  }

  settle({ name, theirs }: Conflict, to: string): void {
    if (to === theirs) this.#changes.delete(name);
    else this.#changes.set(name, { to, over: [theirs] });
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
    if (this.#syncing === undefined) void this.save();
    this.onChange();
    keep(this.slot, this.#changes);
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
    keep(this.slot, this.#changes);
  }

  async #fetch(): Promise<void> {
    this.saved = await ask<DeskReview>('/review', { student: this.student });
    this.#isStale = false;
    this.onChange();
  }

  /** False when there was nothing to send. */
  async #send(): Promise<boolean> {
    this.#dropSaved();
    const blocked = this.#blocked();
    const sent = [...this.#changes].filter(([name]) => !blocked.includes(name));
    if (sent.length === 0) return false;
    for (const [, { to, over }] of sent) if (!over.includes(to)) over.push(to);
    keep(this.slot, this.#changes);
    const review = withChanges(this.saved.review, sent);
    try {
      const revision = await ask<string>(
        '/review',
        { student: this.student },
        { review, revision: this.saved.revision },
      );
      this.saved = { ...this.saved, review, revision };
      for (const [name, { to, over }] of sent) if (this.#changes.has(name)) over.splice(0, over.length, to);
    } catch (error) {
      if (!(error instanceof Refusal && CHANGED_ELSEWHERE.includes(error.status ?? 0))) throw error;
      this.#isStale = true;
    }
    return true;
  }

  /** A change that the file has already is none. */
  #dropSaved(): void {
    if (this.saved.unreadable) return;
    for (const [name, { to }] of this.#changes) if (to === this.#savedValue(name)) this.#changes.delete(name);
  }

  /** The fields that wait for a person. */
  #blocked(): string[] {
    const held = [...this.#changes.keys()].filter((name) => this.isHeld(name) || this.saved.unreadable);
    return [...held, ...this.conflicts.map(({ name }) => name)];
  }

  #savedValue(name: string): string {
    return fieldsOf(this.saved.review).get(name) ?? ABSENT;
  }
}
