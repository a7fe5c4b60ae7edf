import { checkSettings } from '../class-settings.js';
import { markedStudentsOf } from '../finish.js';
import type { Tally } from '../marks/tally.js';
import type { StoredClass } from '../stored-class.js';

/** The roster's group for each submission that has one, by the name that it was handed in under. */
export function teamsIn(out: string, tally: Tally, paperwork: StoredClass['paperwork']): Map<string, string> {
  return new Map(
    markedStudentsOf(out, tally, checkSettings(paperwork)).flatMap(({ person: { work }, row: { group } }) =>
      work && group ? [[work.marking.student, group]] : [],
    ),
  );
}
