import type { Comment, Review } from '../../../shapes/review.js';
import { act } from './alerts.js';
import { Cards, fileShowing } from './cards.js';
import { Editor } from './editor.js';
import { asItStands } from './edits.js';
import type { Sitting } from './sitting.js';
import type { OpenBox } from './typed.js';

/** The tutor's comments over the rows of one file, and the one box in which a comment is written. */
export class CommentLayer {
  #rows: readonly HTMLElement[] = [];
  #cards: Cards | undefined;
  #editor: Editor | undefined;

  constructor(
    readonly sitting: Sitting,
    readonly pane: HTMLElement,
    /** Hears of the line that a box has opened on. */
    readonly onLine: (line: number) => void,
  ) {}

  /** The file that the open box is about. */
  get boxFile(): string | undefined {
    return this.#editor && fileShowing(this.sitting, this.#editor.now);
  }

  /** A box that was open before the page was loaded or drawn anew is open again, at the top until its own file is shown. */
  show(file: string, rows: readonly HTMLElement[]): void {
    const { box } = this.sitting.typed;
    this.#rows = rows;
    this.#editor ??= box && new Editor(this.sitting, box, () => this.#close());
    if (this.#editor) (rows[this.boxFile === file ? this.#editor.now.line : 0] ?? rows[0])?.append(this.#editor.box);
    this.#cards = new Cards(this.sitting, file, rows, (old) => act(() => this.openBox({ old, now: old })));
    this.#cards.draw(this.sitting.draft.review, this.#editor?.old);
  }

  refresh(review: Review): void {
    this.#editor?.refresh(review);
    this.#keepingPlace(() => this.#cards?.draw(review, this.#editor?.old));
  }

  /** False if the tutor would rather stay in the box. `isGoingAway` says that they would not see it kept. */
  async leaveBox(isGoingAway?: true): Promise<boolean> {
    return this.#editor?.leave(isGoingAway) ?? true;
  }

  /** Opens the comment that stands where `blank` does, or else that one. */
  async openAt(blank: Comment, isStray = false): Promise<void> {
    if (this.#isOpenAt(blank)) return this.focusBox();
    const { review } = this.sitting.draft;
    // Line 0 also holds the comments whose code has gone.
    const stored = review.comments.find((one) => isAt(one, blank) && (one.line > 0 || one.code === ''));
    const old = stored && asItStands(review, stored);
    await this.openBox({ old, now: old ?? blank, isStray });
  }

  /** Text that is typed with no box in focus. A question would swallow the next keys, so it never raises one. */
  async type(blank: Comment, text: string, isStray: boolean): Promise<void> {
    const open = this.#editor;
    if (open === undefined || open.leavesQuietly) await this.openAt(blank, isStray);
    const goesOn = this.#editor !== open && /\S$/.test(this.#editor?.now.text ?? '');
    this.#editor?.type(goesOn ? ` ${text}` : text);
    this.focusBox();
  }

  async openBox(box: OpenBox): Promise<void> {
    const row = this.#rows[box.now.line] ?? this.#rows[0];
    const top = row?.getBoundingClientRect().top;
    if (!(await this.leaveBox())) return;
    this.#editor = new Editor(this.sitting, box, () => this.#close());
    row?.append(this.#editor.box);
    this.#cards?.draw(this.sitting.draft.review, box.old);
    this.#putBack(row, top);
    this.focusBox();
  }

  #isOpenAt(place: Comment): boolean {
    return this.#editor !== undefined && isAt(this.#editor.now, place);
  }

  focusBox(): void {
    if (this.#editor === undefined) return;
    this.onLine(this.#editor.now.line);
    this.#editor.field.focus({ preventScroll: true });
    this.#editor.controls.scrollIntoView({ block: 'nearest' });
  }

  #close(): void {
    this.pane.focus({ preventScroll: true });
    this.#editor?.box.remove();
    this.#editor = undefined;
    this.sitting.refresh();
  }

  /** Whatever grows or shrinks above a row, the row stays where it is on the screen. */
  #keepingPlace(change: () => void): void {
    const row = this.pane.querySelector('.line:hover') ?? this.#editor?.box;
    const top = row?.getBoundingClientRect().top;
    change();
    this.#putBack(row, top);
  }

  #putBack(row: Element | undefined, top: number | undefined): void {
    const { pane } = this;
    if (top === undefined || !row?.isConnected || row === this.#rows[0]) return;
    const wanted = pane.scrollTop + row.getBoundingClientRect().top - top;
    if (wanted < 0) pane.style.paddingTop = `${Number.parseFloat(getComputedStyle(pane).paddingTop) - wanted}px`;
    pane.scrollTop = wanted;
  }
}

function isAt(comment: Comment, { file, line }: Comment): boolean {
  return comment.file === file && comment.line === line;
}
