import { uniq } from 'es-toolkit';
import type { DeskClass } from '../../../shapes/review.js';
import { byId, setText } from '../dom.js';

type QueuedStudent = DeskClass['students'][number];

export const hide = byId<HTMLInputElement>('hide');
export const tutors = byId<HTMLSelectElement>('queue');
export const students = byId<HTMLSelectElement>('student');

export function needsMarking({ progress }: QueuedStudent): boolean {
  return progress !== 'done' && progress !== 'in the roster';
}

/** The chosen tutor's students, in the order of the names that are shown. */
export function queueOf(course: DeskClass): QueuedStudent[] {
  const queue = course.students.filter(({ tutor }) => tutors.value === '' || tutor === tutors.value);
  return hide.checked ? queue : queue.sort((left, right) => collator.compare(left.name, right.name));
}

let shownKey = '';
const collator = new Intl.Collator(undefined, { numeric: true });

/** The others in the queue, starting after this student and going round. */
export function after(course: DeskClass, key: string | undefined): QueuedStudent[] {
  const queue = queueOf(course);
  const at = queue.findIndex((one) => one.key === key);
  return [...queue.slice(at + 1), ...queue.slice(0, Math.max(at, 0))];
}

export function numberOf(course: DeskClass, key: string): number {
  return course.students.findIndex((one) => one.key === key) + 1;
}

export function nameOf(course: DeskClass, key: string): string {
  return hide.checked
    ? `Student ${numberOf(course, key)}`
    : (course.students.find((one) => one.key === key)?.name ?? '');
}

export function fillTutors(course: DeskClass, chosen: string | undefined): void {
  const names = uniq(course.students.flatMap(({ tutor }) => tutor ?? [])).sort(collator.compare);
  tutors.replaceChildren(
    new Option('Everyone', ''),
    ...names.map((name) => new Option(name, name, false, name === chosen)),
  );
  tutors.parentElement?.toggleAttribute('hidden', names.length === 0);
}

/** Puts the lists back, after a choice in one of them that led nowhere. */
export function stay(course: DeskClass, key: string, tutor: string): void {
  tutors.value = tutor;
  showQueue(course, key);
  students.value = key;
}

export function showQueue(course: DeskClass, key: string): void {
  const numbers = new Map(course.students.map((one, at) => [one.key, at + 1]));
  const queue = queueOf(course);
  // A list of 500 is slow to lay out anew, so only the entries that differ are replaced.
  if (students.length !== queue.length) students.length = queue.length;
  for (const [at, one] of queue.entries()) {
    const text = `${hide.checked ? `Student ${numbers.get(one.key)}` : one.name} (${one.progress})`;
    const old = students.options[at];
    if (old?.value !== one.key || old.textContent !== text) old?.replaceWith(new Option(text, one.key));
  }
  // Setting it would move the choice in a list that the tutor has open.
  if (students.value !== key && (shownKey !== key || document.activeElement !== students)) students.value = key;
  shownKey = key;
  setText(byId('name'), nameOf(course, key));
  setText(byId('progress'), `${queue.filter((one) => !needsMarking(one)).length} of ${queue.length} marked`);
  document.title = `${course.assignment}: review`;
}
