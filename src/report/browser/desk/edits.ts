import type { Comment, Review } from '../../../shapes/review.js';
import { choiceOf, isTicked, replaceComment, tick } from './ticks.js';

/** One thing that a tutor did. It can be done again to a newer file, even to one that has it already. */
export type ReviewEdit = (FieldEdit | TickEdit | CommentEdit | FinishEdit | { kind: 'reopen' }) & {
  /** Who signs the review, if this finishes it or changes its marks. */
  tutor?: string;
};

/** A box that holds one value, which is why only these edits can conflict. */
export type ReviewField = { kind: 'summary' | 'notes' } | { kind: 'mark'; component: string };

export type FieldEdit = ReviewField & {
  to: string;
  /** The values that it may replace: the one that the tutor saw, and any that this tab has sent since. */
  over: string[];
};

interface TickEdit {
  kind: 'tick';
  component: string;
  item: string;
  isOn: boolean;
}

/** With no `old` it adds a comment, and with no `next` it deletes one. */
interface CommentEdit {
  kind: 'comment';
  old?: Comment;
  next?: Comment;
}

interface FinishEdit {
  kind: 'finish';
  submission: string;
  components: string[];
}

export function isFieldEdit(edit: ReviewEdit): edit is FieldEdit {
  return 'over' in edit;
}

export function isSameField(one: ReviewField, other: ReviewField): boolean {
  return one.kind === 'mark' && other.kind === 'mark' ? one.component === other.component : one.kind === other.kind;
}

export function valueIn(review: Review, field: ReviewField): string {
  return field.kind === 'mark' ? String(review.components[field.component]?.mark ?? '') : review[field.kind];
}

export function withEdits(base: Review, edits: readonly ReviewEdit[]): Review {
  const review = structuredClone(base);
  for (const edit of edits) {
    const marksBefore = JSON.stringify(review.components);
    apply(review, edit);
    const isSigned = edit.kind === 'finish' || (review.done && JSON.stringify(review.components) !== marksBefore);
    if (isSigned) review.tutor = edit.tutor ?? review.tutor;
  }
  return review;
}

/** A comment is known by its words and its place, so one that someone else has reworded is another. */
export function findComment({ comments }: Review, wanted: Comment): Comment | undefined {
  const alike = comments.filter(
    (one) => one.file === wanted.file && one.line === wanted.line && one.text === wanted.text,
  );
  return alike.find((one) => hasSameItem(one, wanted)) ?? alike[0];
}

export function hasSameItem(one: Partial<Comment>, other: Partial<Comment>): boolean {
  return one.component === other.component && one.item === other.item;
}

/** A comment stands for an item only while that is ticked. */
export function asItStands(review: Review, comment: Comment): Comment {
  return isTicked(review, comment.component, comment.item)
    ? comment
    : { ...comment, component: undefined, item: undefined };
}

function apply(review: Review, edit: ReviewEdit): void {
  switch (edit.kind) {
    case 'summary':
    case 'notes':
      review[edit.kind] = edit.to;
      break;
    case 'mark':
      choiceOf(review, edit.component).mark = edit.to === '' ? undefined : Number(edit.to);
      break;
    case 'tick':
      tick(review, edit.component, edit.item, edit.isOn);
      break;
    case 'comment':
      applyToComment(review, edit);
      break;
    case 'finish':
      Object.assign(review, { done: true, submission: edit.submission });
      for (const component of edit.components) choiceOf(review, component);
      break;
    case 'reopen':
      review.done = false;
  }
}

function applyToComment(review: Review, { old, next }: CommentEdit): void {
  const stored = old && findComment(review, old);
  // A tutor who changed only the words leaves the item as others have left it.
  const { component, item } = old && next && hasSameItem(old, next) ? asItStands(review, stored ?? old) : (next ?? {});
  const wanted = next && { ...next, component, item };
  const same = wanted && findComment(review, wanted);
  // The same words in the same place are one comment, unless they stand for two items.
  const isThere = same && same !== stored && (!item || !same.item || hasSameItem(same, { component, item }));
  if (isThere && item) replaceComment(review, same, wanted);
  replaceComment(review, stored, isThere ? undefined : wanted);
}
