import type { Comment, DeskClass, DeskStudent } from '../../../shapes/review.js';
import type { Draft } from './draft.js';
import type { ReviewEdit, ReviewField } from './edits.js';
import type { Mask } from './mask.js';
import type { Typed } from './typed.js';

/** What the parts of the desk share while one student is open. */
export interface Sitting {
  course: DeskClass;
  student: DeskStudent;
  draft: Draft;
  typed: Typed;
  /** Changes the review as the tutor. It is saved, and every part of the desk is redrawn. */
  edit(edit: ReviewEdit): void;
  /** `seen` is what the tutor meant to replace, if the file may have changed since. */
  fill(field: ReviewField, to: string, seen?: string): void;
  /** For a change to what is typed, which is not saved. */
  refresh(): void;
  /** Blanks the student's names, when names are hidden. */
  mask: Mask;
}

export interface ComponentItem {
  component: string;
  item: string;
  label: string;
}

export function itemsOf({ components }: DeskClass): ComponentItem[] {
  return components.flatMap(({ name, rubric = [] }) =>
    rubric.map(({ id, title, marks }) => ({ component: name, item: id, label: `${title} (${signed(marks)})` })),
  );
}

export function labelOfItem(course: DeskClass, { component, item }: Partial<Comment>): string | undefined {
  return itemsOf(course).find((one) => one.component === component && one.item === item)?.label;
}

export function signed(marks: number): string {
  return `${marks > 0 ? '+' : ''}${marks}`;
}

/** A place in a student's work. */
export interface Destination {
  file: string;
  line?: number;
  /** A part of a document, as a link names it. */
  fragment?: string;
  /** The last page only sent the reader here, so Back does not lead to it. */
  isOnward?: boolean;
}

export type GoTo = (to: Destination) => void;
