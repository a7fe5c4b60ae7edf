import { uniq } from 'es-toolkit';
import type { Choice, Comment, Review } from '../../../shapes/review.js';

export function choiceOf({ components }: Review, component: string): Choice {
  const choice = components[component] ?? { items: [] };
  components[component] = choice;
  return choice;
}

export function isTicked(review: Review, component: string | undefined, item: string | undefined): boolean {
  return component !== undefined && item !== undefined && review.components[component]?.items.includes(item) === true;
}

/** An item that is cleared is no longer what any comment stands for. */
export function tick(review: Review, component: string, item: string, isOn: boolean): void {
  const choice = choiceOf(review, component);
  choice.items = isOn ? uniq([...choice.items, item]) : choice.items.filter((id) => id !== item);
  for (const comment of isOn ? [] : standingFor(review, { component, item }))
    Object.assign(comment, { component: undefined, item: undefined, by_hand: undefined });
}

/** Puts `next` in the place of `old`. The item that a comment ticked comes and goes with it. */
export function replaceComment(review: Review, old: Comment | undefined, next: Comment | undefined): void {
  const { component, item } = next ?? {};
  const [fellow] = standingFor(review, { component, item });
  const isByHand = isTicked(review, component, item) && (fellow === undefined || fellow.by_hand === true);
  const added = next === undefined ? [] : [{ ...next, by_hand: isByHand || undefined }];
  review.comments =
    old === undefined ? [...review.comments, ...added] : review.comments.flatMap((one) => (one === old ? added : one));
  if (component !== undefined && item !== undefined) tick(review, component, item, true);
  if (old?.component !== undefined && old.item !== undefined && !old.by_hand && standingFor(review, old).length === 0)
    tick(review, old.component, old.item, false);
}

function standingFor({ comments }: Review, { component, item }: Pick<Comment, 'component' | 'item'>): Comment[] {
  return item === undefined ? [] : comments.filter((one) => one.component === component && one.item === item);
}
