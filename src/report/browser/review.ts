import type { DeskClass, DeskReview, DeskStudent } from '../../shapes/review.js';
import { alertOf } from './desk/alerts.js';
import { Draft } from './desk/draft.js';
import { type Action, act, onKeys } from './desk/keys.js';
import * as queue from './desk/queue.js';
import { ask, messageOf } from './desk/server.js';
import { StudentView } from './desk/student-view.js';
import { adoptWaiting, newSlot } from './desk/waiting.js';
import { button, byId } from './dom.js';

const PAGE_LINES = 25;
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
onKeys(
  {
    n: onOpen(finish),
    j: onOpen(({ code }) => code.move(1)),
    k: onOpen(({ code }) => code.move(-1)),
    ArrowDown: onOpen(({ code }) => code.move(1)),
    ArrowUp: onOpen(({ code }) => code.move(-1)),
    PageDown: onOpen(({ code }) => code.move(PAGE_LINES)),
    PageUp: onOpen(({ code }) => code.move(-PAGE_LINES)),
    Home: onOpen(({ code }) => code.go(0)),
    End: onOpen(({ code }) => code.go(Number.POSITIVE_INFINITY)),
    J: onOpen(({ code }) => code.nextRemark(1)),
    K: onOpen(({ code }) => code.nextRemark(-1)),
    ']': onOpen(({ code }) => code.nextFile(1)),
    '[': onOpen(({ code }) => code.nextFile(-1)),
    c: onOpen(({ code }) => code.comment()),
    ...Object.fromEntries([...'1234567890'].map((digit, at) => [digit, onOpen(({ rubric }) => rubric.toggle(at))])),
    a: onOpen(({ rubric }) => rubric.accept()),
    g: onOpen(({ rubric }) => rubric.next()),
    m: onOpen(({ rubric }) => rubric.typeMark()),
    s: onOpen(() => byId('summary').focus()),
    p: onOpen(() => byId('notes').focus()),
    u: onOpen((open) => open.reopen()),
    '>': step(0),
    '<': step(-1),
    '/': () => queue.students.focus(),
    h: () => queue.hide.click(),
    '?': showKeys,
  },
  (prose) => onOpen(({ code }) => code.comment(undefined, prose))(),
);
const CLICKS = { finish: onOpen(finish), reopen: onOpen((open) => open.reopen()), 'show-keys': showKeys };
for (const [id, action] of Object.entries(CLICKS)) byId(id).onclick = ({ detail }) => detail > 1 || clicked(action);
byId('to-summary').onclick = ({ detail }) => {
  if (detail > 1) return;
  byId('notes').scrollIntoView({ block: 'nearest' });
  byId('summary').focus();
};
byId('previous').onclick = () => clicked(step(-1));
byId('next').onclick = () => clicked(step(0));
queue.onChoice(queue.students, () => act(() => moveTo(() => queue.students.value)));
queue.onChoice(queue.tutors, () => act(() => moveTo((course) => firstOf(course))));
queue.hide.onchange = () => {
  localStorage.setItem('hide names', String(queue.hide.checked));
  if (view) draw(view.sitting.course, view.sitting.student);
};
addEventListener('beforeunload', (event) => drafts.some(({ isSaved }) => !isSaved) && event.preventDefault());

/** A button that kept the focus would be pressed again by the next space that is typed. */
function clicked(action: Action): void {
  byId('code').focus({ preventScroll: true });
  void act(action);
}

async function start(): Promise<void> {
  const course = await ask<DeskClass>('/class');
  queue.hide.checked = course.hideNames || localStorage.getItem('hide names') === 'true';
  const inAddress = new URLSearchParams(location.search).get('queue');
  queue.fillTutors(course, inAddress ?? course.tutor ?? localStorage.getItem(`queue ${course.id}`) ?? undefined);
  for (const { slot, student, kept } of await adoptWaiting(course.id))
    if (course.students.some(({ key }) => key === student))
      drafts.push(new Draft(student, await ask<DeskReview>('/review', { student }), slot, kept));
  await show(course, drafts[0]?.student ?? course.students[Number(location.hash.slice(1)) - 1]?.key ?? firstOf(course));
  void poll();
}

/** Follows what other tabs, tutors and commands do to the folder, and tries again whatever is not saved. */
async function poll(): Promise<void> {
  try {
    const open = view;
    await Promise.all(drafts.map((draft) => draft.refresh()));
    const course = await ask<DeskClass>('/class');
    if (open !== undefined && open === view && !isMoving) {
      const { student, draft } = open.sitting;
      open.follow(course);
      queue.showQueue(course, student.key);
      if (draft.saved.submission !== student.submission) await moveTo(() => student.key);
    }
    alertOf('class');
  } catch (error) {
    alertOf('class', view?.sitting.draft.trouble === undefined && messageOf(error));
  }
  showWaiting();
  setTimeout(poll, POLL_MS);
}

function firstOf(course: DeskClass): string | undefined {
  return (queue.queueOf(course).find(queue.needsMarking) ?? queue.queueOf(course)[0])?.key;
}

async function finish(open: StudentView): Promise<void> {
  if (!(await open.mayFinish()) || open !== view) return;
  const next: Choose = (course, key) => {
    const other = queue.after(course, key).find(queue.needsMarking);
    if (other === undefined) alertOf('action', 'All done: no student in this queue is left to mark.');
    return other?.key;
  };
  await moveTo(next, () => open.finish());
}

/** `mayLeave` says whether to go at all. Changes that cannot be saved yet go on waiting. */
async function moveTo(choose: Choose, mayLeave?: () => Promise<boolean>): Promise<void> {
  if (isMoving || view === undefined) return;
  const { student, draft, course: before } = view.sitting;
  setMoving(true);
  try {
    if (mayLeave && !(await mayLeave())) return;
    draft.release();
    await draft.save();
    const course = await ask<DeskClass>('/class');
    await show(course, choose(course, student.key) ?? student.key);
  } catch (error) {
    queue.students.value = student.key;
    queue.showQueue(before, student.key);
    throw error;
  } finally {
    setMoving(false);
  }
}

function setMoving(isOn: boolean): void {
  isMoving = isOn;
  byId('veil').hidden = !isOn;
  if (!document.activeElement?.matches('header select')) byId('code').focus({ preventScroll: true });
}

async function show(course: DeskClass, key: string | undefined): Promise<void> {
  if (key === undefined) return alertOf('action', 'The class has no submission to read.');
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
  const file = isSameStudent ? view?.code.file : undefined;
  view?.close();
  queue.showQueue(course, key);
  const open = new StudentView(course, student, draft);
  view = open;
  // The list of students says "done" as soon as the file does.
  open.onProgress = () => ask<DeskClass>('/class').then((now) => open === view && queue.showQueue(now, key));
  if (!isSameStudent) byId('side').scrollTop = 0;
  if (file !== undefined && student.files.includes(file))
    open.code.open(file).catch((error) => alertOf('action', messageOf(error)));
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
