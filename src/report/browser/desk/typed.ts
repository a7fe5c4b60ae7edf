import type { Comment } from '../../../shapes/review.js';

/** A comment's box as the tutor has filled it. */
export interface OpenBox {
  /** The comment that it opened with. */
  old?: Comment;
  now: Comment;
  /** It was opened by typing, where no line had been chosen. The words may have been meant for another box. */
  isStray?: boolean;
}

interface TypedSummary {
  text: string;
  /** The summary that the tutor began from. */
  seen: string;
}

interface Stored {
  student: string;
  summary?: TypedSummary;
  box?: OpenBox;
  marks: Record<string, string>;
}

/** What is on the screen and not in the review yet. It is this tab's alone, and outlasts a reload. */
export class Typed {
  #stored: Stored;

  constructor(
    readonly classId: string,
    student: string,
  ) {
    const kept = read(classId);
    this.#stored = kept?.student === student ? kept : { student, marks: {} };
  }

  get box(): OpenBox | undefined {
    return this.#stored.box;
  }

  get summary(): TypedSummary | undefined {
    return this.#stored.summary;
  }

  /** By the name of the component: what is no mark, and what waits for Enter. */
  get marks(): Readonly<Record<string, string>> {
    return this.#stored.marks;
  }

  get isEmpty(): boolean {
    return this.box === undefined && this.summary === undefined && Object.keys(this.marks).length === 0;
  }

  setBox(box: OpenBox | undefined): void {
    this.#stored.box = box;
    this.#write();
  }

  setSummary(summary: TypedSummary | undefined): void {
    this.#stored.summary = summary;
    this.#write();
  }

  setMark(component: string, text: string | undefined): void {
    if (text === undefined) delete this.#stored.marks[component];
    else this.#stored.marks[component] = text;
    this.#write();
  }

  #write(): void {
    if (this.isEmpty) sessionStorage.removeItem(this.classId);
    else sessionStorage.setItem(this.classId, JSON.stringify(this.#stored));
  }
}

export function studentWithTyping(classId: string): string | undefined {
  return read(classId)?.student;
}

function read(classId: string): Stored | undefined {
  return JSON.parse(sessionStorage.getItem(classId) ?? 'null') ?? undefined;
}
