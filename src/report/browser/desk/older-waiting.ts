import type { Revision } from '../../../shapes/review.js';
import { type ReviewEdit, type ReviewField, valueIn } from './edits.js';

/** What an earlier release left in the browser: a whole review, or changed fields with their names and values as JSON. */
export type OlderWaiting = Revision | [name: string, change: { to: string; over: string[] }][];

export function upgradeWaiting(kept: OlderWaiting, saved: Revision): ReviewEdit[] {
  return Array.isArray(kept)
    ? kept.flatMap(([name, { to, over }]) => fromField(name, to, over))
    : fromWhole(kept, saved);
}

function fromField(name: string, to: string, over: readonly string[]): ReviewEdit[] {
  const [kind, component, item] = JSON.parse(name);
  const [next, ...seen] = [to, ...over].map((value) => JSON.parse(value) ?? undefined);
  if (kind === 'item') return [{ kind: 'tick', component, item, isOn: next === true }];
  if (kind === 'comment') return [{ kind, old: seen[0], next }];
  if (!['summary', 'notes', 'mark'].includes(kind)) return [];
  return [{ kind, component, to: String(next ?? ''), over: seen.map((value) => String(value ?? '')) }];
}

function fromWhole({ review, revision }: Revision, saved: Revision): ReviewEdit[] {
  const components = Object.entries(review.components);
  const marks = components.map(([component]): ReviewField => ({ kind: 'mark', component }));
  const fields: ReviewField[] = [{ kind: 'summary' }, { kind: 'notes' }, ...marks];
  const seen = (field: ReviewField): string[] => (revision === saved.revision ? [valueIn(saved.review, field)] : []);
  return [
    ...fields.map((field): ReviewEdit => ({ ...field, to: valueIn(review, field), over: seen(field) })),
    ...components.flatMap(([component, { items }]) =>
      items.map((item): ReviewEdit => ({ kind: 'tick', component, item, isOn: true })),
    ),
    ...review.comments.map((next): ReviewEdit => ({ kind: 'comment', next })),
  ];
}
