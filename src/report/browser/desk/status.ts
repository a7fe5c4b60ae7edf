import { sumBy } from 'es-toolkit';
import { type Comment, markOf, misfits, type Review } from '../../../shapes/review.js';
import { button, byId, element, setText } from '../dom.js';
import { alertOf } from './alerts.js';
import { ABSENT, joined, type ReviewField } from './changes.js';
import type { Conflict, Draft } from './draft.js';
import type { Sitting } from './sitting.js';

/** All that the page says of how the review stands. It speaks of the file, and never of what has only been typed. */
export function showStatus(sitting: Sitting, review: Review): void {
  const { course, draft, student, mask } = sitting;
  const { unreadable, submission, facts } = draft.saved;
  const marks = course.components.map((component) => markOf(component, review.components[component.name]));
  const add = (some: readonly (number | undefined)[]): number =>
    Math.round(100 * sumBy(some, (mark) => mark ?? 0)) / 100;
  const total = unreadable || marks.includes(undefined) ? '\u2013' : add(marks);
  setText(byId('total'), `${total} / ${add(course.components.map((component) => component.marks))}`);

  const saving = savingOf(draft);
  setText(byId('saved'), saving);
  byId('saved').className = saving === 'Not saved' ? 'bad' : 'good';
  const [state, look] = stateOf(sitting);
  setText(byId('state'), state);
  byId('state').className = look;
  byId('reopen').hidden = !isFinished(draft);
  byId('to-summary').hidden = isFinished(draft);
  setText(byId('finish-label'), isFinished(draft) ? 'Next unmarked' : 'Finish, and next');

  const said = [...facts, ...student.notices].map((fact) => mask(fact));
  if (byId('facts').textContent !== said.join(''))
    byId('facts').replaceChildren(...said.map((fact) => element('li', {}, fact)));

  const waits = ' Your changes wait in this browser.';
  alertOf('saving', draft.trouble && (draft.isSaved ? draft.trouble : `Not saved. ${draft.trouble}${waits}`));
  alertOf(
    'file',
    unreadable && `This review cannot be read, so nothing is saved over it. ${unreadable}${draft.isSaved ? '' : waits}`,
  );
  alertOf('marks', course.trouble && `The reviews are saved, but marks.csv is behind them. ${course.trouble}`);
  const isReplaced = review.submission !== submission;
  alertOf(
    'replaced',
    isReplaced &&
      'This review is of work that has since been replaced. Check it against the new work, then finish it again.',
  );
  alertOf('conflicts', ...draft.conflicts.map((conflict) => choiceIn(sitting, conflict)));
}

export function isFinished({ saved: { review, submission, unreadable } }: Draft): boolean {
  return review.done && review.submission === submission && !unreadable;
}

function savingOf(draft: Draft): string {
  if (draft.isSaving) return 'Saving';
  if (!draft.isSaved || document.querySelector('.mark[aria-invalid=true]')) return 'Not saved';
  return draft.saved.revision === '' || draft.saved.unreadable ? '' : 'Saved';
}

function stateOf({ course, draft }: Sitting): [text: string, look: string] {
  const { review, listed, unreadable } = draft.saved;
  if (unreadable) return ['It cannot be read, so it does not count', 'bad'];
  if (!isFinished(draft)) return ['Not finished, so it does not count yet', ''];
  const disagreements = course.components.flatMap((component) => {
    const [inRoster, given] = [listed[component.name], markOf(component, review.components[component.name])];
    if (given === undefined) return inRoster === undefined ? [`${component.name} has no mark`] : [];
    return inRoster === undefined || inRoster === given ? [] : [`the roster gives ${inRoster} for ${component.name}`];
  });
  const [problem] = [...misfits(review, course.components), ...disagreements];
  return problem
    ? [`It does not count: ${problem}`, 'bad']
    : [`Finished${review.tutor && ` by ${review.tutor}`}`, 'good'];
}

/** It never takes the focus, so the tutor's typing goes on where it was. */
function choiceIn({ draft, mask }: Sitting, conflict: Conflict): HTMLElement {
  const field: ReviewField = JSON.parse(conflict.name);
  // What the tutor has typed is read at the click, as they may have gone on since this was drawn.
  const settle = (choose: (now: Conflict) => string | undefined) => (): void => {
    const now = draft.conflicts.find(({ name }) => name === conflict.name);
    if (now) draft.settle(now, choose(now) ?? now.mine);
  };
  const both = ({ name, theirs, mine }: Conflict): string | undefined => joined(name, theirs, mine);
  return element(
    'div',
    {},
    `Not saved: ${mask(titleOf(field))} was also changed in another tab, or by another tutor. Theirs is:`,
    element('pre', {}, wordsOf(field, conflict.theirs)),
    both(conflict) !== undefined && button('Keep both', settle(both), 'main'),
    button(
      'Keep mine',
      settle(({ mine }) => mine),
    ),
    button(
      'Take theirs',
      settle(({ theirs }) => theirs),
    ),
  );
}

function titleOf(field: ReviewField): string {
  switch (field[0]) {
    case 'comment':
      return `the comment on ${field[1]}${field[2] > 0 ? `, line ${field[2]},` : ''}`;
    case 'component':
    case 'mark':
      return `the mark for ${field[1]}`;
    case 'item':
      return `the item "${field[2]}"`;
    default:
      return { summary: 'the summary', notes: 'the private note', finished: 'whether it is finished' }[field[0]];
  }
}

function wordsOf([kind]: ReviewField, value: string): string {
  if (value === ABSENT) return '(nothing)';
  if (kind === 'item') return 'ticked';
  if (kind === 'comment') return (JSON.parse(value) as Comment).text;
  if (kind !== 'finished') return String(JSON.parse(value));
  const { done, tutor }: Review = JSON.parse(value);
  return done ? `Finished${tutor && ` by ${tutor}`}` : 'Not finished';
}
