import type { DeskClass, DeskReview, DeskStudent } from '../../shapes/review.js';
import { type Action, act, alertOf, alertUntil, dropAlertWithoutCause } from './desk/alerts.js';
import { Draft } from './desk/draft.js';
import { fileList } from './desk/file-list.js';
import { onChoice, onKeys } from './desk/keys.js';
import { upgradeWaiting } from './desk/older-waiting.js';
import { isAsking } from './desk/question.js';
import * as queue from './desk/queue.js';
import { ask, messageOf } from './desk/server.js';
import { StudentView } from './desk/student-view.js';
import { studentWithTyping } from './desk/typed.js';
import { adoptWaiting, newSlot } from './desk/waiting.js';
import { button, byId } from './dom.js';

const PAGE_LINES = 20;
const ALL_LINES = 100000;
const READ_AHEAD_MS = 100;
const POLL_MS = 1000;

type Choose = (course: DeskClass, key?: string) => string | undefined;

let view: StudentView | undefined;
/** The open student's draft, and those of others that are not saved yet. */
let drafts: Draft[] = [];
/** While the desk goes to another student, nothing can be done to either. */
let isMoving = false;

void act(start);
const onOpen =
  (action: (open: StudentView) => unknown): Action =>
  () =>
    view && !isMoving && action(view);
const step =
  (at: 0 | -1): Action =>
  () =>
    moveTo((course, key) => queue.after(course, key).at(at)?.key);
const showKeys = (): void => byId<HTMLDialogElement>('keys').showModal();
const move = (lines: number): Action => onOpen(({ code }) => code.move(lines));
onKeys({
  shortcuts: {
    n: onOpen(finish),
    j: onOpen(({ code }) => code.nextRemark(1)),
    k: onOpen(({ code }) => code.nextRemark(-1)),
    ']': onOpen(({ code }) => code.nextFile(1)),
    '[': onOpen(({ code }) => code.nextFile(-1)),
    o: () => fileList.focus(),
    b: onOpen(({ code }) => code.back()),
    v: onOpen(({ code }) => code.switchView()),
    c: onOpen(({ code }) => code.comment(0)),
    ...Object.fromEntries([...'1234567890'].map((digit, at) => [digit, onOpen(({ rubric }) => rubric.toggle(at))])),
    a: onOpen(({ rubric }) => rubric.accept()),
    g: onOpen(({ rubric }) => rubric.next()),
    m: onOpen(({ rubric }) => rubric.typeMark()),
    s: onOpen(() => byId('summary').focus()),
    p: onOpen(() => byId('notes').focus()),
    u: onOpen((open) => open.reopen()),
    '.': step(0),
    ',': step(-1),
    '/': () => queue.students.focus(),
    h: () => queue.hide.click(),
    F1: showKeys,
  },
  atCode: {
    ArrowDown: move(1),
    ArrowUp: move(-1),
    PageDown: move(PAGE_LINES),
    PageUp: move(-PAGE_LINES),
    End: move(ALL_LINES),
    Home: move(-ALL_LINES),
    Enter: onOpen(({ code }) => code.comment()),
  },
  onText: (text) => onOpen(({ code }) => code.type(text))(),
});
const CLICKS = { finish: onOpen(finish), reopen: onOpen((open) => open.reopen()), 'show-keys': showKeys };
for (const [id, action] of Object.entries(CLICKS)) byId(id).onclick = ({ detail }) => detail > 1 || act(action);
byId('to-summary').onclick = ({ detail }) => {
  if (detail > 1) return;
  byId('notes').scrollIntoView({ block: 'nearest' });
  byId('summary').focus();
};
byId('previous').onclick = () => act(step(-1));
byId('next').onclick = () => act(step(0));
onChoice(queue.students, () => act(() => moveTo(() => queue.students.value)));
onChoice(queue.tutors, () => act(() => moveTo((course) => firstOf(course))));
queue.hide.onchange = () => {
  localStorage.setItem('hide names', String(queue.hide.checked));
  void act(() => view && draw(view.sitting.course, view.sitting.student));
};
addEventListener('beforeunload', (event) => {
  if (drafts.some(({ isSaved }) => !isSaved) || view?.sitting.typed.isEmpty === false) event.preventDefault();
});

async function start(): Promise<void> {
  const course = await ask<DeskClass>('/class');
  queue.hide.checked = course.hideNames || localStorage.getItem('hide names') === 'true';
  const inAddress = new URLSearchParams(location.search).get('queue');
  queue.fillTutors(course, inAddress ?? course.tutor ?? localStorage.getItem(`queue ${course.id}`) ?? undefined);
  const isInClass = (student: string | undefined): boolean => course.students.some(({ key }) => key === student);
  for (const { slot, student, kept } of (await adoptWaiting(course.id)).filter((one) => isInClass(one.student))) {
    const saved = await ask<DeskReview>('/review', { student });
    drafts.push(new Draft(student, saved, slot, 'edits' in kept ? kept.edits : upgradeWaiting(kept, saved)));
  }
  const numbered = course.students[Number(location.hash.slice(1)) - 1]?.key;
  await show(course, [studentWithTyping(course.id), drafts[0]?.student, numbered, firstOf(course)].find(isInClass));
  void poll();
}

/** Follows what other tabs, tutors and commands do to the folder, and tries again whatever is not saved. */
async function poll(): Promise<void> {
  try {
    const open = view;
    await Promise.all(drafts.map((draft) => draft.refresh()));
    const course = await ask<DeskClass>('/class');
    if (open !== undefined && open === view && !isMoving && !isAsking()) {
      const { student, draft } = open.sitting;
      open.follow(course);
      queue.showQueue(course, student.key);
      if (draft.saved.submission !== student.submission) await showAnew(course, student.key);
    }
    alertOf('class');
  } catch (error) {
    alertOf('class', view?.sitting.draft.trouble === undefined && messageOf(error));
  }
  showWaiting();
  dropAlertWithoutCause();
  setTimeout(poll, POLL_MS);
}

/** For work that has been replaced. What is typed stays on the screen. */
async function showAnew(course: DeskClass, key: string): Promise<void> {
  setMoving(true);
  await show(course, key).finally(() => setMoving(false));
}

function firstOf(course: DeskClass): string | undefined {
  return (queue.queueOf(course).find(queue.needsMarking) ?? queue.queueOf(course)[0])?.key;
}

async function finish(open: StudentView): Promise<void> {
  if (!(await open.mayFinish()) || open !== view) return;
  await moveTo(
    (course, key) => queue.after(course, key).find(queue.needsMarking)?.key,
    () => open.finish(),
  );
  const isAnyLeft = (): boolean => view === undefined || queue.queueOf(view.sitting.course).some(queue.needsMarking);
  if (!isAnyLeft()) alertUntil(isAnyLeft, 'All done: no student in this queue is left to mark.');
}

/** `isReady` says whether to go at all. Edits that cannot be saved yet go on waiting. */
async function moveTo(choose: Choose, isReady?: () => Promise<boolean>): Promise<void> {
  const open = view;
  if (isMoving || open === undefined) return;
  const { student, draft, course: before } = open.sitting;
  const queueBefore = new URLSearchParams(location.search).get('queue') ?? '';
  try {
    if (!(await open.mayLeave())) return;
    setMoving(true);
    if (isReady && !(await isReady())) return;
    await draft.save();
    const course = await ask<DeskClass>('/class');
    await show(course, choose(course, student.key) ?? student.key);
  } finally {
    if (isMoving) setMoving(false);
    if (view === open) queue.stay(before, student.key, queueBefore);
  }
}

function setMoving(isOn: boolean): void {
  isMoving = isOn;
  byId('veil').hidden = !isOn;
  if (!document.activeElement?.matches('header select')) byId('code').focus({ preventScroll: true });
}

async function show(course: DeskClass, key: string | undefined): Promise<void> {
  if (key === undefined) return alertOf('empty', 'The class has no submission to read.');
  const student = await ask<DeskStudent>('/student', { student: key });
  const address = new URL(location.href);
  address.searchParams.set('queue', queue.tutors.value);
  localStorage.setItem(`queue ${course.id}`, queue.tutors.value);
  address.hash = String(queue.numberOf(course, key));
  history.replaceState(null, '', address);
  drafts = drafts.filter(({ isSaved }) => !isSaved);
  draw(course, student);
  // The server reads the next student's code while the tutor reads this one's.
  const next = queue.after(course, key).find(queue.needsMarking);
  if (next) setTimeout(() => ask('/student', { student: next.key }).catch(() => undefined), READ_AHEAD_MS);
}

function draw(course: DeskClass, student: DeskStudent): void {
  const { key } = student;
  const draft = drafts.find((one) => one.student === key) ?? new Draft(key, student, newSlot(course.id, key));
  if (!drafts.includes(draft)) drafts.push(draft);
  const isSameStudent = view?.sitting.student.key === key;
  const shown = isSameStudent ? view?.code.shown : undefined;
  view?.close();
  queue.showQueue(course, key);
  const open = new StudentView(course, student, draft, isSameStudent ? view?.rubric.chosen : 0);
  view = open;
  // The list of students says "done" as soon as the file does.
  open.onProgress = () => ask<DeskClass>('/class').then((now) => open === view && queue.showQueue(now, key));
  if (!isSameStudent) byId('side').scrollTop = 0;
  void act(() => open.code.resume(shown));
  if (document.activeElement === document.body) byId('code').focus({ preventScroll: true });
  showWaiting();
}

function showWaiting(): void {
  if (view === undefined) return;
  const { course, draft: open } = view.sitting;
  drafts = drafts.filter((draft) => draft === open || !draft.isSaved);
  const others = drafts.filter((draft) => draft !== open && !draft.isSaving);
  const goTo = ({ student }: Draft): HTMLElement =>
    button(queue.nameOf(course, student), () => act(() => moveTo(() => student)));
  alertOf('waiting', others.length > 0 && 'Some of your changes are not saved. Open: ', ...others.map(goTo));
}
