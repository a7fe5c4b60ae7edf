import { uniq } from 'es-toolkit';
import type { Choice, Comment, Review } from '../../../shapes/review.js';

/** The smallest part of a review that one tutor changes. Changes to different fields merge. */
export type ReviewField =
  | [kind: 'summary' | 'notes' | 'finished']
  | [kind: 'component' | 'mark', component: string]
  | [kind: 'item', component: string, id: string]
  | [kind: 'comment', file: string, line: number, order: number];

/** Fields and their values, both as JSON, so that they can be compared and stored. A field with no value is absent. */
export type Fields = Map<string, string>;

export const ABSENT = 'null';

/** What this tab has done to one field, and the files do not have yet. */
export interface FieldChange {
  to: string;
  /** The values that it may replace: the one that the tutor saw, and any that this tab has sent since. */
  over: string[];
  /** A mark that is still being typed. */
  isHeld?: boolean;
}

export function nameOf(...field: ReviewField): string {
  return JSON.stringify(field);
}

export function fieldsOf({ summary, notes, done, submission, tutor, components, comments }: Review): Fields {
  const fields: Fields = new Map();
  const set = (field: ReviewField, value: unknown): void => void fields.set(nameOf(...field), JSON.stringify(value));
  if (summary !== '') set(['summary'], summary);
  if (notes !== '') set(['notes'], notes);
  set(['finished'], { done, submission, tutor });
  for (const [component, { items, mark }] of Object.entries(components)) {
    set(['component', component], true);
    if (mark !== undefined) set(['mark', component], mark);
    for (const id of items) set(['item', component, id], true);
  }
  for (const { file, line, code, text, component, item, by_hand } of comments) {
    let order = 0;
    while (fields.has(nameOf('comment', file, line, order))) order++;
    set(['comment', file, line, order], { file, line, code, text, component, item, by_hand });
  }
  return fields;
}

/** The new value of each field that differs. */
export function differences(before: Review, after: Review): Fields {
  const [old, now] = [fieldsOf(before), fieldsOf(after)];
  const names = uniq([...old.keys(), ...now.keys()]).filter((name) => old.get(name) !== now.get(name));
  return new Map(names.map((name) => [name, now.get(name) ?? ABSENT]));
}

export function withChanges(base: Review, changes: Iterable<readonly [string, Pick<FieldChange, 'to'>]>): Review {
  const fields = fieldsOf(base);
  for (const [name, { to }] of changes) fields.set(name, to);
  const review: Review = { ...base, components: {}, comments: [], summary: '', notes: '' };
  for (const [name, value] of fields) if (value !== ABSENT) put(review, JSON.parse(name), value);
  return review;
}

function put(review: Review, field: ReviewField, value: string): void {
  switch (field[0]) {
    case 'summary':
    case 'notes':
      review[field[0]] = JSON.parse(value);
      break;
    case 'finished':
      Object.assign(review, JSON.parse(value));
      break;
    case 'component':
      choiceOf(review, field[1]);
      break;
    case 'mark':
      choiceOf(review, field[1]).mark = JSON.parse(value);
      break;
    case 'item':
      choiceOf(review, field[1]).items.push(field[2]);
      break;
    case 'comment':
      review.comments.push(JSON.parse(value));
  }
}

export function choiceOf({ components }: Review, component: string): Choice {
  const choice = components[component] ?? { items: [] };
  components[component] = choice;
  return choice;
}

/** Nothing where two values cannot be joined, as two marks cannot. */
export function joined(name: string, theirs: string, mine: string): string | undefined {
  const [kind]: ReviewField = JSON.parse(name);
  if (theirs === ABSENT || mine === ABSENT) return undefined;
  if (kind === 'summary' || kind === 'notes') return JSON.stringify(`${JSON.parse(theirs)}\n${JSON.parse(mine)}`);
  if (kind !== 'comment') return undefined;
  const [first, second]: [Comment, Comment] = [JSON.parse(theirs), JSON.parse(mine)];
  return JSON.stringify({ ...(second.item === undefined ? first : second), text: `${first.text}\n${second.text}` });
}
