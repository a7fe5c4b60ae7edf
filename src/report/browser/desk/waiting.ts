import { uniq } from 'es-toolkit';
import type { Revision } from '../../../shapes/review.js';
import { ABSENT, differences, type FieldChange, fieldsOf } from './changes.js';

/** A tab that has just been reloaded takes a moment to let go of its name. */
const LETTING_GO_MS = 500;

/** Changes that the server does not have yet wait in the browser, under the class, the tab and the student. */
export interface Waiting {
  slot: string;
  student: string;
  /** The first format kept a whole review, in one slot for all tabs. */
  kept: [string, FieldChange][] | Revision;
}

const tab = crypto.randomUUID();
let slots = 0;
// Other tabs tell by this lock that this one is still open.
void hold(tab);

export function newSlot(classId: string, student: string): string {
  return `${classId} ${student} ${tab} ${slots++}`;
}

export function keep(slot: string, changes: ReadonlyMap<string, FieldChange>): void {
  if (changes.size === 0) localStorage.removeItem(slot);
  else localStorage.setItem(slot, JSON.stringify([...changes]));
}

/** A whole review that was kept becomes its changes to the saved one. */
export function changesIn(kept: Waiting['kept'], saved: Revision): [string, FieldChange][] {
  if (Array.isArray(kept)) return kept;
  const seen = (name: string): string[] =>
    kept.revision === saved.revision ? [fieldsOf(saved.review).get(name) ?? ABSENT] : [];
  return [...differences(saved.review, kept.review)].map(([name, to]) => [name, { to, over: seen(name) }]);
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
