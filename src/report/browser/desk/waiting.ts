import { uniq } from 'es-toolkit';
import type { ReviewEdit } from './edits.js';
import type { OlderWaiting } from './older-waiting.js';

/** A tab that has just been reloaded takes a moment to let go of its name. */
const LETTING_GO_MS = 500;

/** Changes that the server does not have yet wait in the browser, under the class, the tab and the student. */
export interface Waiting {
  slot: string;
  student: string;
  kept: { edits: ReviewEdit[] } | OlderWaiting;
}

const tab = crypto.randomUUID();
let slots = 0;
// Other tabs tell by this lock that this one is still open.
void hold(tab);

export function newSlot(classId: string, student: string): string {
  return `${classId} ${student} ${tab} ${slots++}`;
}

export function keep(slot: string, edits: readonly ReviewEdit[]): void {
  if (edits.length === 0) localStorage.removeItem(slot);
  else localStorage.setItem(slot, JSON.stringify({ edits }));
}

/** Takes over what was left by tabs that are closed, and by this one before it was reloaded. */
export async function adoptWaiting(classId: string): Promise<Waiting[]> {
  const all = Object.keys(localStorage).filter((slot) => slot.startsWith(`${classId} `));
  const ownerOf = (slot: string): string => slot.split(' ')[2] ?? slot;
  const owners = uniq(all.map(ownerOf));
  const taken = await Promise.all(owners.map((owner) => hold(owner, AbortSignal.timeout(LETTING_GO_MS))));
  return all.flatMap((slot) => {
    const text = taken[owners.indexOf(ownerOf(slot))] ? localStorage.getItem(slot) : null;
    return text === null ? [] : [{ slot, student: slot.split(' ')[1] ?? '', kept: JSON.parse(text) }];
  });
}

/** Holds a lock for as long as the page is open. False if it was not given in time. */
function hold(name: string, signal?: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    const forEver = (): Promise<never> => new Promise(() => resolve(true));
    navigator.locks.request(name, { signal }, forEver).catch(() => resolve(false));
  });
}
