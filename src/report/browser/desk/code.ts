import type { Listing, Review } from '../../../shapes/review.js';
import { button, byId, setText } from '../dom.js';
import { alertOf } from './alerts.js';
import { attachmentOf } from './attachment.js';
import { Cards, deleteComment } from './cards.js';
import { Editor } from './editor.js';
import { act } from './keys.js';
import { rowsOf } from './listing.js';
import { onChoice } from './queue.js';
import { ask } from './server.js';
import type { Sitting } from './sitting.js';
import { type CommentPlace, commentAt } from './ticks.js';

const FIRST_SCREEN = 70;

const pane = byId('code');
const files = byId<HTMLSelectElement>('file');

/** One file at a time, with the tutor's comments below their lines. */
export class Code {
  file = '';
  #listing: Listing | undefined;
  #line = 0;
  #rows: HTMLElement[] = [];
  #editor: Editor | undefined;
  #cards: Cards | undefined;
  #isClosed = false;
  readonly #add = button('+', () => this.comment(Number(this.#add.parentElement?.dataset.line)), 'add');

  constructor(readonly sitting: Sitting) {
    const { student, mask } = sitting;
    Object.assign(this.#add, { title: 'Comment on this line', ariaLabel: 'Comment on this line', tabIndex: -1 });
    // The name comes first, as the box is too narrow for a long path.
    const labelOf = (file: string): string => mask(file).replace(/^(.*)\/([^/]*)$/, '$2 ($1)');
    files.replaceChildren(...student.files.map((file) => new Option(labelOf(file), file)));
    setText(byId('files'), student.files.length > 1 ? `${student.files.length} files` : 'File');
    onChoice(files, () => act(() => this.open(files.value)));
    byId('comment-on-file').onclick = () => this.comment(0);
    let clicked = 0;
    pane.onclick = ({ target, detail }) => {
      if (detail > 1) return;
      clicked = this.#lineOf(target);
      if (clicked > 0) this.#mark(clicked);
    };
    pane.ondblclick = () => clicked > 0 && this.comment(clicked);
    pane.onpointerleave = () => pane.style.removeProperty('padding-top');
    pane.onpointermove = ({ target }) => {
      const row = this.#rows[this.#lineOf(target) || -1];
      if (row !== undefined && this.#add.parentElement !== row) row.prepend(this.#add);
    };
    this.#show(student.files[0] ?? '', student.first);
  }

  close(): void {
    this.#isClosed = true;
    alertOf('deleted');
  }

  async open(file: string | undefined): Promise<void> {
    if (file === undefined || file === this.file) return;
    const listing = await ask<Listing>('/listing', { student: this.sitting.student.key, file });
    if (!this.#isClosed) this.#show(file, listing);
  }

  nextFile(step: number): Promise<void> {
    const { files: names } = this.sitting.student;
    return this.open(names.at((names.indexOf(this.file) + step) % names.length));
  }

  go(line: number): void {
    this.#drawTheRest();
    this.#mark(line);
    this.#rows[this.#line]?.scrollIntoView({ block: 'nearest' });
  }

  move(lines: number): void {
    this.go(this.#line + lines);
  }

  async nextRemark(step: number): Promise<void> {
    const { student, draft } = this.sitting;
    const gap = ({ file, line }: { file: string; line: number }): number =>
      step * ((student.files.indexOf(file) - student.files.indexOf(this.file)) * 1e7 + line - this.#line);
    const [next] = [...student.remarks, ...draft.review.comments]
      .filter((place) => student.files.includes(place.file) && gap(place) > 0)
      .sort((left, right) => gap(left) - gap(right));
    await this.open(next?.file);
    if (next) this.go(next.line);
  }

  /** Opens the comment on a line, or on the whole file for line 0. `typed` goes on from what it says. */
  comment(line: number = this.#line, typed = ''): void {
    const { review } = this.sitting.draft;
    const there = review.comments.filter((one) => one.file === this.file && one.line === line);
    // Line 0 also holds the comments whose code has gone.
    const own = there.findIndex(({ code }) => line > 0 || code === '');
    const editor = this.#edit({ file: this.file, line, order: own < 0 ? there.length : own });
    if (typed !== '' && review.done) editor.holdUntilDone();
    if (typed !== '') editor.type(editor.field.value === '' ? typed : ` ${typed}`);
  }

  refresh(review: Review): void {
    this.#editor?.refresh(review);
    this.#keepingPlace(() => this.#drawComments(review));
  }

  #edit(place: CommentPlace): Editor {
    const row = this.#rows[place.line] ?? this.#rows[0];
    if (this.#editor === undefined || JSON.stringify(this.#editor.place) !== JSON.stringify(place)) {
      const spans = this.#listing?.kind === 'text' ? (this.#listing.lines[place.line - 1] ?? []) : [];
      const code = commentAt(this.sitting.draft.review, place)?.code ?? spans.map(([text]) => text).join('');
      const editor = new Editor(
        this.sitting,
        place,
        code.trim(),
        () => this.#closeEditor(),
        () => {
          this.#closeEditor();
          deleteComment(this.sitting, place);
        },
      );
      this.#keepingPlace(() => {
        this.#editor?.box.remove();
        this.#editor = editor;
        row?.append(editor.box);
        this.#drawComments(this.sitting.draft.review);
      }, row);
      this.#editor = editor;
    }
    this.#mark(place.line);
    this.#editor.field.focus({ preventScroll: true });
    this.#editor.controls.scrollIntoView({ block: 'nearest' });
    return this.#editor;
  }

  #closeEditor(): void {
    pane.focus({ preventScroll: true });
    this.#editor?.box.remove();
    this.#editor = undefined;
    this.sitting.draft.release();
  }

  /** Whatever grows or shrinks above a row, the row stays where it is on the screen. */
  #keepingPlace(change: () => void, row = pane.querySelector('.line:hover') ?? this.#editor?.box): void {
    const top = row?.getBoundingClientRect().top;
    change();
    if (top === undefined || !row?.isConnected || row === this.#rows[0]) return;
    const wanted = pane.scrollTop + row.getBoundingClientRect().top - top;
    if (wanted < 0) pane.style.paddingTop = `${Number.parseFloat(getComputedStyle(pane).paddingTop) - wanted}px`;
    pane.scrollTop = wanted;
  }

  #lineOf(target: EventTarget | null): number {
    const isOwn = target instanceof Element && !target.closest('#editor, .comment') && target.isConnected;
    return isOwn ? Number(target.closest<HTMLElement>('.line')?.dataset.line ?? 0) : 0;
  }

  #mark(line: number): void {
    this.#rows[this.#line]?.removeAttribute('aria-current');
    this.#line = Math.min(this.#rows.length - 1, Math.max(1, line));
    const row = this.#rows[this.#line];
    row?.setAttribute('aria-current', 'true');
    if (this.#line > 0 && this.#add.parentElement !== row) row?.prepend(this.#add);
  }

  #show(file: string, listing: Listing | undefined): void {
    [this.file, this.#listing, this.#editor] = [file, listing, undefined];
    this.#rows = rowsOf(this.sitting, file, listing);
    this.#cards = new Cards(this.sitting, file, this.#rows, (place) => this.#edit(place));
    this.#drawComments(this.sitting.draft.review);
    files.value = file;
    const hasStarter = listing?.kind === 'text' && listing.starter.length > 0;
    const hint = this.#rows.length > 1 ? 'To comment on a line, click its +.' : '';
    setText(byId('hint'), `${hint}${hasStarter ? ' Grey code was given in the starter.' : ''}`);
    const goTo = (other: string, line: number): void => void act(() => this.open(other).then(() => this.go(line)));
    // The first screen is drawn before the rest, which takes far longer.
    pane.replaceChildren(...this.#rows.slice(0, FIRST_SCREEN), ...attachmentOf(this.sitting, file, listing, goTo));
    pane.style.paddingTop = '';
    pane.scrollTop = 0;
    this.#mark(1);
    requestAnimationFrame(() => setTimeout(() => this.#drawTheRest()));
  }

  #drawTheRest(): void {
    if (this.#rows[0]?.isConnected && !this.#rows.at(-1)?.isConnected) pane.append(...this.#rows.slice(FIRST_SCREEN));
  }

  #drawComments(review: Review): void {
    this.#cards?.draw(review, this.#editor && commentAt(review, this.#editor.place));
  }
}
