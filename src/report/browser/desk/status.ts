import { sumBy } from 'es-toolkit';
import { markOf, misfits, type Review } from '../../../shapes/review.js';
import { byId, element, setText } from '../dom.js';
import { alertOf, dropAlertWithoutCause } from './alerts.js';
import { choiceIn } from './conflict.js';
import type { Draft } from './draft.js';
import type { Sitting } from './sitting.js';

/** All that the page says of how the review stands. */
export function showStatus(sitting: Sitting, review: Review): void {
  const { course, draft, student, mask } = sitting;
  const { unreadable, submission, facts } = draft.saved;
  const marks = course.components.map((component) => markOf(component, review.components[component.name]));
  const add = (some: readonly (number | undefined)[]): number =>
    Math.round(100 * sumBy(some, (mark) => mark ?? 0)) / 100;
  const total = unreadable || marks.includes(undefined) ? '\u2013' : add(marks);
  setText(byId('total'), `${total} / ${add(course.components.map((component) => component.marks))}`);

  const saving = savingOf(sitting);
  setText(byId('saved'), saving);
  byId('saved').className = { 'Not saved': 'bad', 'Not saved yet': 'faint' }[saving] ?? 'good';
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
  alertOf('conflicts', ...draft.conflicts.map((conflict) => choiceIn(draft, conflict)));
  dropAlertWithoutCause();
}

export function isFinished({ saved: { review, submission, unreadable } }: Draft): boolean {
  return review.done && review.submission === submission && !unreadable;
}

function savingOf({ draft, typed }: Sitting): string {
  if (draft.isSaving) return 'Saving';
  if (!draft.isSaved) return 'Not saved';
  if (!typed.isEmpty) return 'Not saved yet';
  return draft.saved.revision === '' || draft.saved.unreadable ? '' : 'Saved';
}

function stateOf({ course, draft, typed }: Sitting): [text: string, look: string] {
  const { review, listed, unreadable } = draft.saved;
  if (unreadable) return ['It cannot be read, so it does not count', 'bad'];
  const [typedMark] = Object.keys(typed.marks);
  if (typedMark !== undefined) return [`The mark typed for ${typedMark} is not used yet`, 'bad'];
  if (typed.summary !== undefined) return ['The summary is saved when you press Use it', ''];
  if (typed.box !== undefined) return ['The open comment is saved when you press Done', ''];
  if (!isFinished(draft)) return ['Not finished, so it does not count yet', ''];
  const disagreements = course.components.flatMap((component) => {
    const [inRoster, given] = [listed[component.name], markOf(component, review.components[component.name])];
    if (given === undefined) return inRoster === undefined ? [`${component.name} has no mark`] : [];
    return inRoster === undefined || inRoster === given ? [] : [`the roster gives ${inRoster} for ${component.name}`];
  });
  const [problem] = [...misfits(review, course.components), ...disagreements];
  return problem
    ? [`It does not count: ${problem}`, 'bad']
    : [`Finished${review.tutor && ` by ${review.tutor}`}. A change counts at once`, 'good'];
}
