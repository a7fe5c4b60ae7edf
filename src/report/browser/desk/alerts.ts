import { byId, element } from '../dom.js';

const shown = new Map<string, HTMLElement>();

/** One alert for each topic. With no content, it goes. One that says the same is left, as it may be under the pointer. */
export function alertOf(topic: string, ...content: (Node | string | false | undefined)[]): void {
  const [old, alert] = [shown.get(topic), element('div', {}, ...content)];
  if (alert.textContent === (old?.textContent ?? '')) return;
  shown.set(topic, alert);
  if (alert.textContent === '') old?.remove();
  else if (old?.isConnected) old.replaceWith(alert);
  else byId('alerts').prepend(alert);
}
