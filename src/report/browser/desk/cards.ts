import type { Comment, Review } from '../../../shapes/review.js';
import { button, element } from '../dom.js';
import { alertOf } from './alerts.js';
import { asItStands, findComment } from './edits.js';
import { labelOfItem, type Sitting } from './sitting.js';

interface Card {
  comment: Comment;
  /** The item that it stands for. */
  ticks?: string;
}

/** The comments on one file, each below its line. */
export class Cards {
  #drawn = '';
  #elements: HTMLElement[] = [];

  constructor(
    readonly sitting: Sitting,
    readonly file: string,
    readonly rows: readonly HTMLElement[],
    readonly onEdit: (comment: Comment) => void,
  ) {}

  /** `edited` is in the box, and needs no card. Cards that are right are left, as one may be under the pointer. */
  draw(review: Review, edited: Comment | undefined): void {
    const inBox = edited && findComment(review, edited);
    const cards = review.comments
      .filter((one) => fileShowing(this.sitting, one) === this.file && one !== inBox)
      .map((one) => asItStands(review, one))
      .map((comment) => ({ comment, ticks: labelOfItem(this.sitting.course, comment) }));
    if (JSON.stringify(cards) === this.#drawn) return;
    this.#drawn = JSON.stringify(cards);
    for (const old of this.#elements) old.remove();
    this.#elements = cards.map((card) => {
      const drawn = this.#elementOf(card);
      (this.rows[card.comment.line] ?? this.rows[0])?.append(drawn);
      return drawn;
    });
  }

  #elementOf({ comment, ticks }: Card): HTMLElement {
    const { sitting, onEdit } = this;
    const { line, code, text } = comment;
    const offLine = code === '' ? 'On the whole file: ' : `On code that has gone, ${sitting.mask(code)}: `;
    const where = line === 0 ? offLine : this.rows[line] === undefined && `On line ${line}: `;
    const words = element(
      'span',
      { onclick: () => getSelection()?.isCollapsed && onEdit(comment) },
      where && element('i', {}, where),
      text,
      ticks && element('i', {}, ` \u2014 ticks: ${ticks}`),
    );
    const buttons = [button('Edit', () => onEdit(comment)), button('Delete', () => deleteComment(sitting, comment))];
    return element('div', { className: 'comment' }, words, ...buttons);
  }
}

/** Comments on a file that has gone stand with the one that opens first. */
export function fileShowing({ student: { files, firstFile } }: Sitting, { file }: Comment): string {
  return files.includes(file) ? file : firstFile;
}

export function deleteComment({ draft, edit }: Sitting, old: Comment): void {
  const stored = findComment(draft.review, old);
  if (stored === undefined) return;
  const next = asItStands(draft.review, stored);
  edit({ kind: 'comment', old });
  const undo = (): void => {
    edit({ kind: 'comment', next });
    alertOf('comment');
  };
  // The last one's alert says the same, but would bring back another comment.
  alertOf('comment');
  alertOf('comment', 'The comment is deleted. ', button('Undo', undo));
}
