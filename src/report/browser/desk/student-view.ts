import type { DeskClass, DeskStudent } from '../../../shapes/review.js';
import { byId } from '../dom.js';
import { alertUntil, maskAlerts } from './alerts.js';
import { Code } from './code.js';
import type { Draft } from './draft.js';
import { type ReviewEdit, valueIn } from './edits.js';
import { confirmFinish, unmarkedComponents } from './finishing.js';
import { namesInHistory } from './known-names.js';
import { maskOf, NO_MASK, withoutKeys } from './mask.js';
import { hide, tutors } from './queue.js';
import { Rubric } from './rubric.js';
import type { Sitting } from './sitting.js';
import { isFinished, showStatus } from './status.js';
import { SummaryField } from './summary-field.js';
import { Typed } from './typed.js';

const notes = byId<HTMLTextAreaElement>('notes');
/** Nobody has read a student who came on the screen so lately. */
const GLANCE_MS = 1500;

/** The student who is on the screen. */
export class StudentView {
  readonly sitting: Sitting;
  readonly code: Code;
  rubric: Rubric;
  /** Hears when the file has been begun, finished or reopened. */
  onProgress: () => Promise<unknown> = async () => undefined;
  readonly #summary: SummaryField;
  #progress: string | undefined;
  #isTouched: boolean;
  readonly #shownAt = performance.now();

  constructor(course: DeskClass, student: DeskStudent, draft: Draft, chosenComponent = 0) {
    const { aliases = [] } = course.students.find(({ key }) => key === student.key) ?? {};
    const git = student.first?.kind === 'evidence' ? student.first.evidence.git : undefined;
    const mask = hide.checked ? maskOf([...aliases, ...student.credited], git && namesInHistory(git)) : NO_MASK;
    maskAlerts(hide.checked ? (text) => mask(withoutKeys(text)) : NO_MASK);
    this.sitting = {
      course,
      student,
      draft,
      mask,
      typed: new Typed(course.id, student.key),
      edit: (edit) => this.#edit(edit),
      fill: (field, to, seen = valueIn(draft.saved.review, field)) => this.#edit({ ...field, to, over: [seen] }),
      refresh: () => this.#refresh(),
    };
    this.#isTouched = !draft.isSaved;
    this.code = new Code(this.sitting);
    this.rubric = new Rubric(this.sitting, chosenComponent);
    this.#summary = new SummaryField(this.sitting);
    notes.oninput = () => this.sitting.fill({ kind: 'notes' }, notes.value);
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
      this.rubric = new Rubric(this.sitting, this.rubric.chosen);
      document.querySelectorAll<HTMLElement>('.mark')[wasTyping]?.focus({ preventScroll: true });
    }
    this.#refresh();
  }

  reopen(): void {
    if (this.sitting.draft.review.done) this.#edit({ kind: 'reopen' });
  }

  /** Settles all that is typed and not saved. False if the tutor stays. */
  async mayLeave(): Promise<boolean> {
    return (await this.code.comments.leaveBox(true)) && (await this.#summary.leave()) && this.rubric.leaveMarks();
  }

  /** Whether the tutor, with the review as it is, means to finish it. */
  async mayFinish(): Promise<boolean> {
    if (!(await this.mayLeave()) || this.rubric.askForMissingMark()) return false;
    const isGlanced = !this.#isTouched && performance.now() - this.#shownAt < GLANCE_MS;
    const unmarked = unmarkedComponents(this.sitting);
    if (this.#isComplete() || (unmarked.length === 0 && !isGlanced) || (await confirmFinish(unmarked))) return true;
    if (unmarked[0] !== undefined) this.rubric.show(unmarked[0]);
    return false;
  }

  /** True once the finished review is on the disk. */
  async finish(): Promise<boolean> {
    const { course, student, draft } = this.sitting;
    if ((await draft.save()) && !draft.saved.unreadable && !this.#isComplete())
      this.#edit({
        kind: 'finish',
        submission: student.submission,
        components: course.components.map(({ name }) => name),
      });
    if ((await draft.save()) && this.#isComplete()) return true;
    if (!draft.review.done)
      alertUntil(
        () => draft.isSaved && !draft.saved.unreadable,
        'It is not finished, as it cannot be saved yet. Settle that, then finish it.',
      );
    return false;
  }

  #isComplete(): boolean {
    const { course, draft } = this.sitting;
    return isFinished(draft) && course.components.every(({ name }) => name in draft.saved.review.components);
  }

  #edit(edit: ReviewEdit): void {
    const { course, draft } = this.sitting;
    this.#isTouched = true;
    draft.edit({ ...edit, tutor: course.tutor || tutors.value || draft.review.tutor });
  }

  #refresh(): void {
    const { review } = this.sitting.draft;
    if (notes.value !== review.notes) notes.value = review.notes;
    this.#summary.refresh();
    this.rubric.refresh(review);
    this.code.refresh(review);
    showStatus(this.sitting, review);
    const { draft } = this.sitting;
    const progress = `${isFinished(draft)} ${draft.saved.revision !== ''}`;
    if (progress !== (this.#progress ?? progress) && byId('veil').hidden) this.onProgress().catch(() => undefined);
    this.#progress = progress;
  }
}
