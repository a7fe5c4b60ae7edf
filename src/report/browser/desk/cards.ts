import type { Comment, Review } from '../../../shapes/review.js';
import { button, element } from '../dom.js';
import { alertOf } from './alerts.js';
import { itemsOf, type Sitting } from './sitting.js';
import { type CommentPlace, commentAt, isTicked, replaceComment } from './ticks.js';

interface Card {
  comment: Comment;
  place: CommentPlace;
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
    readonly onEdit: (place: CommentPlace) => void,
  ) {}

  /** `edited` is in the box, and needs no card. Cards that are right are left, as one may be under the pointer. */
  draw(review: Review, edited: Comment | undefined): void {
    const cards = review.comments
      .filter((one) => this.#isHere(one) && one !== edited)
      .map((one) => this.#cardOf(review, one));
    if (JSON.stringify(cards) === this.#drawn) return;
    this.#drawn = JSON.stringify(cards);
    for (const old of this.#elements) old.remove();
    this.#elements = cards.map((card) => {
      const drawn = this.#elementOf(card);
      (this.rows[card.place.line] ?? this.rows[0])?.append(drawn);
      return drawn;
    });
  }

  /** Those on a file that has gone stand with the first. */
  #isHere({ file }: Comment): boolean {
    const { files } = this.sitting.student;
    return (files.includes(file) ? file : (files[0] ?? '')) === this.file;
  }

  #cardOf(review: Review, comment: Comment): Card {
    const { file, line, component, item } = comment;
    const order = review.comments.filter((one) => one.file === file && one.line === line).indexOf(comment);
    const carried = itemsOf(this.sitting.course).find((one) => one.component === component && one.item === item);
    return {
      comment,
      place: { file, line, order },
      ticks: isTicked(review, component, item) ? carried?.label : undefined,
    };
  }

  #elementOf({ comment: { line, code, text }, place, ticks }: Card): HTMLElement {
    const { sitting, onEdit } = this;
    const where = code === '' ? 'On the whole file: ' : `On code that has gone, ${sitting.mask(code)}: `;
    const words = element(
      'span',
      { onclick: () => getSelection()?.isCollapsed && onEdit(place) },
      line === 0 && element('i', {}, where),
      text,
      ticks && element('i', {}, ` \u2014 ticks: ${ticks}`),
    );
    const buttons = [button('Edit', () => onEdit(place)), button('Delete', () => deleteComment(sitting, place))];
    return element('div', { className: 'comment' }, words, ...buttons);
  }
}

export function deleteComment({ draft, edit }: Sitting, place: CommentPlace): void {
  const comment = commentAt(draft.review, place);
  if (comment === undefined) return;
  edit((review) => replaceComment(review, commentAt(review, place), undefined));
  const undo = (): void => {
    edit((review) => replaceComment(review, undefined, comment));
    alertOf('deleted');
  };
  // The last one's alert says the same, but would bring back another comment.
  alertOf('deleted');
  alertOf('deleted', 'The comment is deleted. ', button('Undo', undo));
}
