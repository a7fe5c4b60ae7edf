import { type Component, markOf } from '../../../shapes/review.js';
import { byId, element } from '../dom.js';
import { question } from './question.js';
import type { Sitting } from './sitting.js';

/** The components that have no tick and no mark. Where there is just one, it is always in view, and any words show that it was read. */
export function unmarkedComponents({ course: { components }, draft: { review } }: Sitting): Component[] {
  if (components.length === 1 && (review.comments.length > 0 || review.summary !== '')) return [];
  return components.filter(({ name }) => {
    const { items = [], mark } = review.components[name] ?? {};
    return items.length === 0 && mark === undefined;
  });
}

/** Whether the tutor finishes all the same. With no such component, the doubt is that they have only just opened it. */
export async function confirmFinish(unmarked: readonly Component[]): Promise<boolean> {
  const [name, total] = [byId('name').textContent, byId('total').textContent];
  const lines = unmarked.map((one) =>
    element('li', {}, `${one.name}, which gets ${markOf(one, undefined)} / ${one.marks}`),
  );
  const doubt =
    lines.length > 0
      ? [`For ${name}, you have ticked nothing and given no mark in:`, element('ul', {}, ...lines)]
      : [`You have only just opened ${name}. `];
  return (await question([...doubt, `Finish with ${total}?`], ['Keep reading', 'Yes, finish'])) === 'Yes, finish';
}
