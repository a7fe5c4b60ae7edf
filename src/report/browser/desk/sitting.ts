import type { DeskClass, DeskStudent, Review } from '../../../shapes/review.js';
import type { Draft } from './draft.js';
import type { Mask } from './mask.js';

/** What the parts of the desk share while one student is open. */
export interface Sitting {
  course: DeskClass;
  student: DeskStudent;
  draft: Draft;
  /** Changes the review as the tutor. It is saved, and every part of the desk is redrawn. */
  edit(change: (review: Review) => void, isHeld?: boolean): void;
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

export function signed(marks: number): string {
  return `${marks > 0 ? '+' : ''}${marks}`;
}
