import { byId, element } from '../dom.js';
import { isServerAway, messageOf } from './server.js';

export type Action = () => unknown;

const shown = new Map<string, HTMLElement>();
let mask = (text: string): string => text;
let isCauseGone = (): boolean => false;

export function maskAlerts(withoutNames: (text: string) => string): void {
  mask = withoutNames;
}

/** One alert for each topic. With no content, it goes. One that says the same is left, as it may be under the pointer. */
export function alertOf(topic: string, ...content: (Node | string | false | undefined)[]): void {
  const old = shown.get(topic);
  const alert = element('div', {}, ...content.map((part) => (typeof part === 'string' ? mask(part) : part)));
  if (alert.textContent === (old?.textContent ?? '')) return;
  shown.set(topic, alert);
  if (alert.textContent === '') old?.remove();
  else if (old?.isConnected) old.replaceWith(alert);
  else byId('alerts').prepend(alert);
}

/** Says what came of the last action, until its cause has gone or the tutor does something else. */
export function alertUntil(isOver: () => boolean, words: string): void {
  isCauseGone = isOver;
  alertOf('action', words);
}

export function dropAlertWithoutCause(): void {
  if (isCauseGone()) alertOf('action');
}

/** Runs an action, and shows why it failed. */
export async function act(action: Action): Promise<void> {
  try {
    alertOf('action');
    await action();
  } catch (error) {
    const wasAway = isServerAway();
    alertUntil(() => wasAway && !isServerAway(), `That was not done. ${messageOf(error)}`);
  }
}
