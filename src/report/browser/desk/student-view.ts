import type { DeskClass, DeskStudent, Review } from '../../../shapes/review.js';
import { byId } from '../dom.js';
import { alertOf } from './alerts.js';
import { choiceOf } from './changes.js';
import { Code } from './code.js';
import type { Draft } from './draft.js';
import { maskOf } from './mask.js';
import { hide, tutors } from './queue.js';
import { Rubric } from './rubric.js';
import type { Sitting } from './sitting.js';
import { isFinished, showStatus } from './status.js';

const TEXTS = ['summary', 'notes'] as const;
/** Nobody has read a student who came on the screen so lately. */
const GLANCE_MS = 1500;

/** The student who is on the screen. */
export class StudentView {
  readonly sitting: Sitting;
  readonly code: Code;
  rubric: Rubric;
  /** Hears when the file has been begun, finished or reopened. */
  onProgress: () => Promise<unknown> = async () => undefined;
  #progress: string | undefined;
  #isTouched: boolean;
  readonly #shownAt = performance.now();

  constructor(course: DeskClass, student: DeskStudent, draft: Draft) {
    const { aliases = [] } = course.students.find(({ key }) => key === student.key) ?? {};
    const mask = hide.checked ? maskOf(aliases) : (text: string): string => text;
    this.sitting = { course, student, draft, mask, edit: (change, isHeld) => this.#edit(change, isHeld) };
    this.#isTouched = !draft.isSaved;
    this.code = new Code(this.sitting);
    this.rubric = new Rubric(this.sitting);
    for (const name of TEXTS) {
      const field = byId<HTMLTextAreaElement>(name);
      field.oninput = () => this.#edit((review) => Object.assign(review, { [name]: field.value }));
    }
    draft.onChange = () => this.#refresh();
    this.#refresh();
  }

  close(): void {
    this.sitting.draft.onChange = () => undefined;
    this.code.close();
  }

  /** Takes in the class as it stands now. */
  follow(course: DeskClass): void {
    const isNewRubric = JSON.stringify(course.components) !== JSON.stringify(this.sitting.course.components);
    const wasTyping = [...document.querySelectorAll('.mark')].indexOf(document.activeElement ?? document.body);
    this.sitting.course = course;
    if (isNewRubric) {
      this.rubric = new Rubric(this.sitting);
      document.querySelectorAll<HTMLElement>('.mark')[wasTyping]?.focus({ preventScroll: true });
    }
    this.#refresh();
  }

  reopen(): void {
    if (this.sitting.draft.review.done) this.#edit((review) => Object.assign(review, { done: false }));
  }

  /** Whether the tutor, with the review as it is, means to finish it. */
  async mayFinish(): Promise<boolean> {
    if (!this.rubric.isComplete()) return false;
    const { components, comments, summary } = this.sitting.draft.review;
    const hasChoices = Object.values(components).some(({ items, mark }) => items.length > 0 || mark !== undefined);
    const isEmpty = !hasChoices && comments.length === 0 && summary === '';
    const isGlanced = performance.now() - this.#shownAt < GLANCE_MS;
    return isFinished(this.sitting.draft) || this.#isTouched || !(isEmpty || isGlanced) || confirmFinish(isEmpty);
  }

  /** True once the finished review is on the disk. */
  async finish(): Promise<boolean> {
    const { course, student, draft } = this.sitting;
    draft.release();
    if ((await draft.save()) && !draft.saved.unreadable && !this.#isComplete())
      draft.edit((review) => {
        Object.assign(review, { done: true, submission: student.submission, tutor: this.#signature(review) });
        for (const { name } of course.components) choiceOf(review, name);
      });
    if ((await draft.save()) && this.#isComplete()) return true;
    if (!draft.review.done)
      alertOf('action', 'It is not finished, as it cannot be saved yet. Settle that, then finish it.');
    return false;
  }

  #isComplete(): boolean {
    const { course, draft } = this.sitting;
    return isFinished(draft) && course.components.every(({ name }) => name in draft.saved.review.components);
  }

  #edit(change: (review: Review) => void, isHeld?: boolean): void {
    this.#isTouched = true;
    this.sitting.draft.edit((review) => {
      const before = JSON.stringify(review.components);
      change(review);
      // A finished review is signed by whoever gave its marks.
      if (review.done && JSON.stringify(review.components) !== before) review.tutor = this.#signature(review);
    }, isHeld);
  }

  #signature(review: Review): string {
    const { course, student } = this.sitting;
    const { tutor: listed } = course.students.find(({ key }) => key === student.key) ?? {};
    return course.tutor || tutors.value || review.tutor || listed || '';
  }

  #refresh(): void {
    const { review } = this.sitting.draft;
    for (const name of TEXTS) {
      const field = byId<HTMLTextAreaElement>(name);
      if (field.value !== review[name]) field.value = review[name];
    }
    this.rubric.refresh(review);
    this.code.refresh(review);
    showStatus(this.sitting, review);
    const { draft } = this.sitting;
    const progress = `${isFinished(draft)} ${draft.saved.revision !== ''}`;
    if (progress !== (this.#progress ?? progress) && byId('veil').hidden) this.onProgress().catch(() => undefined);
    this.#progress = progress;
  }
}

function confirmFinish(isEmpty: boolean): Promise<boolean> {
  const dialog = byId<HTMLDialogElement>('confirm');
  const [name, total] = [byId('name').textContent, byId('total').textContent];
  const doubt = isEmpty ? `You have changed nothing for ${name}.` : `You have only just opened ${name}.`;
  byId('question').replaceChildren(`${doubt} Finish with ${total}?`);
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === 'finish');
  });
}
