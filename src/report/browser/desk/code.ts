import type { Comment, Listing, Review } from '../../../shapes/review.js';
import { button, byId, element, setText } from '../dom.js';
import { act, alertOf } from './alerts.js';
import { attachmentOf } from './attachment.js';
import { CommentLayer } from './comment-layer.js';
import { documentFrame } from './document.js';
import { fileList, showFiles, shownPaths } from './file-list.js';
import { onChoice } from './keys.js';
import { rowsOf } from './listing.js';
import { ask } from './server.js';
import type { Destination, Sitting } from './sitting.js';

const FIRST_SCREEN = 70;
const LINE_PX = 24;

const pane = byId('code');

/** One file at a time. */
export class Code {
  shown: Destination = { file: '' };
  readonly comments: CommentLayer;
  #listing: Listing | undefined;
  #line = 0;
  #isLineChosen = false;
  #rows: HTMLElement[] = [];
  /** Where Back leads, the latest last. */
  readonly #trail: Destination[] = [];
  /** Only the file that was asked for last is shown. */
  #wanted: Destination | undefined;
  readonly #add = button('+', () => act(() => this.comment(Number(this.#add.parentElement?.dataset.line))), 'add');

  constructor(readonly sitting: Sitting) {
    const { student } = sitting;
    this.comments = new CommentLayer(sitting, pane, (line) => this.#mark(line));
    Object.assign(this.#add, { title: 'Comment on this line', ariaLabel: 'Comment on this line', tabIndex: -1 });
    showFiles(sitting);
    onChoice(fileList, () => act(() => this.open({ file: fileList.value })));
    const clicks = { 'comment-on-file': () => this.comment(0), back: () => this.back(), view: () => this.switchView() };
    for (const [id, action] of Object.entries(clicks)) byId(id).onclick = () => act(action);
    this.#followPointer();
    this.#show({ file: student.firstFile }, student.first);
  }

  close(): void {
    this.#wanted = undefined;
    alertOf('comment');
  }

  /** Goes back to a box that was open before the page was loaded or drawn anew, or else to `earlier`. */
  async resume(earlier: Destination | undefined): Promise<void> {
    const { boxFile } = this.comments;
    const to = boxFile === undefined ? earlier : { file: boxFile, line: this.sitting.typed.box?.now.line };
    if (to !== undefined && this.sitting.student.files.includes(to.file)) await this.open(to);
    this.comments.focusBox();
  }

  /** A line is shown as source, also in a document. */
  async open(to: Destination): Promise<void> {
    this.#wanted = to;
    try {
      const isSameFile = to.file === this.shown.file;
      const listing = isSameFile
        ? this.#listing
        : await ask<Listing>('/listing', { student: this.sitting.student.key, file: to.file });
      if (this.#wanted !== to) return;
      if (!isSameFile || documentIn(listing, to) !== documentIn(listing, this.shown)) {
        if (this.comments.boxFile !== to.file && !(await this.comments.leaveBox(true))) return;
        this.#noteStep(to);
        this.#show(to, listing);
      }
      if (to.line) this.go(to.line);
    } finally {
      if (this.#wanted === to) fileList.value = this.shown.file;
    }
  }

  async back(): Promise<void> {
    const to = this.#trail.at(-1);
    if (to !== undefined) await this.open(to);
  }

  switchView(): Promise<void> {
    return this.open({ file: this.shown.file, line: this.shown.line ? undefined : 1 });
  }

  async nextFile(step: number): Promise<void> {
    const files = [...fileList.options].map(({ value }) => value);
    const file = files.at((files.indexOf(this.shown.file) + step) % files.length);
    if (file !== undefined) await this.open({ file });
  }

  go(line: number): void {
    this.#drawTheRest();
    this.#isLineChosen = true;
    this.#mark(line);
    this.#rows[this.#line]?.scrollIntoView({ block: 'nearest' });
  }

  /** What has no lines scrolls by as much. */
  move(lines: number): void {
    if (this.#rows.length > 1) this.go(this.#line + lines);
    else (pane.querySelector<HTMLIFrameElement>('.document')?.contentWindow ?? pane).scrollBy(0, lines * LINE_PX);
  }

  async nextRemark(step: number): Promise<void> {
    const { student, draft } = this.sitting;
    const gap = ({ file, line }: Pick<Comment, 'file' | 'line'>): number =>
      step * ((student.files.indexOf(file) - student.files.indexOf(this.shown.file)) * 1e7 + line - this.#line);
    const [next] = [...student.remarks, ...draft.review.comments]
      .filter((place) => student.files.includes(place.file) && gap(place) > 0)
      .sort((left, right) => gap(left) - gap(right));
    if (next) await this.open({ file: next.file, line: next.line });
  }

  /** Opens the comment on a line, or on the whole file for line 0. */
  comment(line: number = this.#line): Promise<void> {
    return this.comments.openAt(this.#blankAt(line));
  }

  type(text: string): Promise<void> {
    return this.comments.type(this.#blankAt(this.#line), text, !this.#isLineChosen || document.activeElement !== pane);
  }

  refresh(review: Review): void {
    this.comments.refresh(review);
  }

  #noteStep(to: Destination): void {
    if (to === this.#trail.at(-1)) this.#trail.pop();
    else if (to.file !== this.shown.file && !to.isOnward) this.#trail.push(this.shown);
  }

  #blankAt(line: number): Comment {
    const spans = this.#listing?.kind === 'text' ? (this.#listing.lines[line - 1] ?? []) : [];
    return {
      file: this.shown.file,
      line,
      code: spans
        .map(([text]) => text)
        .join('')
        .trim(),
      text: '',
    };
  }

  #followPointer(): void {
    let clicked = 0;
    pane.onclick = ({ target, detail }) => {
      if (detail > 1) return;
      clicked = lineOf(target);
      this.#isLineChosen ||= clicked > 0;
      if (clicked > 0) this.#mark(clicked);
    };
    pane.ondblclick = () => clicked > 0 && act(() => this.comment(clicked));
    pane.onpointerleave = () => pane.style.removeProperty('padding-top');
    pane.onpointermove = ({ target }) => {
      const row = this.#rows[lineOf(target) || -1];
      if (row !== undefined && this.#add.parentElement !== row) row.prepend(this.#add);
    };
  }

  #mark(line: number): void {
    this.#rows[this.#line]?.removeAttribute('aria-current');
    this.#line = Math.min(this.#rows.length - 1, Math.max(1, line));
    const row = this.#rows[this.#line];
    row?.setAttribute('aria-current', 'true');
    if (this.#line > 0 && this.#add.parentElement !== row) row?.prepend(this.#add);
  }

  #show(to: Destination, listing: Listing | undefined): void {
    const { sitting } = this;
    const text = documentIn(listing, to);
    const goTo = (other: Destination): void => void act(() => this.open(other));
    [this.shown, this.#listing, this.#isLineChosen] = [to, listing, false];
    this.#rows = rowsOf(sitting, to.file, text === undefined ? listing : undefined);
    this.comments.show(to.file, this.#rows);
    this.#showBar(listing, text !== undefined);
    const body =
      text === undefined ? attachmentOf(sitting, to.file, listing, goTo) : [documentFrame(sitting, to, text, goTo)];
    const concerns = to.file === sitting.student.firstFile ? concernsOf(sitting) : [];
    // The first screen is drawn before the rest, which takes far longer.
    pane.replaceChildren(...concerns, ...this.#rows.slice(0, FIRST_SCREEN), ...body);
    pane.style.paddingTop = '';
    pane.scrollTop = 0;
    this.#mark(1);
    requestAnimationFrame(() => setTimeout(() => this.#drawTheRest()));
  }

  #showBar(listing: Listing | undefined, isRendered: boolean): void {
    fileList.value = this.shown.file;
    fileList.title = shownPaths(this.sitting)(this.shown.file);
    byId('back').ariaDisabled = String(this.#trail.length === 0);
    byId('view').hidden = listing?.kind !== 'text' || listing.document === undefined;
    setText(byId('view'), isRendered ? 'Source' : 'Page');
    const hasStarter = listing?.kind === 'text' && listing.starter.length > 0;
    const hint = this.#rows.length > 1 ? 'To comment on a line, click its +.' : '';
    setText(byId('hint'), `${hint}${hasStarter ? ' Grey code was given in the starter.' : ''}`);
  }

  #drawTheRest(): void {
    if (this.#rows[0]?.isConnected && !this.#rows.at(-1)?.isConnected) pane.append(...this.#rows.slice(FIRST_SCREEN));
  }
}

/** The text to render, if the file is a document and no line of it is asked for. */
function documentIn(listing: Listing | undefined, { line }: Destination): string | undefined {
  return listing?.kind === 'text' && !line ? listing.document : undefined;
}

function concernsOf({ student: { concerns }, mask }: Sitting): HTMLElement[] {
  const items = concerns.map((concern) => element('li', {}, mask(concern)));
  return items.length === 0 ? [] : [element('ul', { id: 'concerns' }, ...items)];
}

function lineOf(target: EventTarget | null): number {
  const isOwn = target instanceof Element && !target.closest('#editor, .comment') && target.isConnected;
  return isOwn ? Number(target.closest<HTMLElement>('.line')?.dataset.line ?? 0) : 0;
}
