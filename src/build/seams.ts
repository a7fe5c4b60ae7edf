import { sourceLanguageOf } from '../languages/index.js';
import type { AddedSeams } from '../languages/language.js';
import type { Mount } from '../run/bubblewrap.js';
import type { Host } from '../run/host.js';
import type { Seams } from '../run/types.js';
import type { Alter } from './build.js';
import { prepareSource } from './prepare.js';
import type { Program } from './program.js';
import { readOurFile, type Source } from './stage.js';

/** A build whose functions can be replaced by stand-ins, and whose allocator can forgive. */
export interface Seamed extends Seams {
  program: Program;
}

/** Nothing when the language has no seams, or the source does not build this way. `first` changes it before they go in. */
export async function buildSeamed(
  source: Source,
  host: Host,
  place: Mount,
  first?: Alter,
): Promise<Seamed | undefined> {
  const { stand_ins, functions } = source.recipe;
  const addSeams = sourceLanguageOf(source.entry)?.addSeams;
  if (addSeams === undefined || !hasSeams(source)) return undefined;
  // A student's declarations may clash with the stand-ins, and still leave the allocator to be had.
  for (const path of new Set([stand_ins, undefined])) {
    const standIns = path === undefined ? undefined : { source: Buffer.from(readOurFile(path), 'latin1'), functions };
    let seams: AddedSeams = { added: [], functions: [], helpers: [], hasGlobals: false };
    const program = await prepareSource(source, host, place, (files) => {
      const added = first?.(files) ?? [];
      seams = addSeams(place.source, files, standIns);
      return [...seams.added, ...added];
    });
    if (program.buildFailure === undefined) return { ...seams, program };
  }
  return undefined;
}

export function hasSeams({ entry, recipe }: Source): boolean {
  const canHave = process.platform === 'linux' && sourceLanguageOf(entry)?.addSeams !== undefined;
  return canHave && recipe.command.includes('{sources}');
}
