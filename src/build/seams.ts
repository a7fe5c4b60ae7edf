import { sourceLanguageOf } from '../languages/index.js';
import type { AddedSeams, StandIns } from '../languages/language.js';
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

/** For source that `hasSeams`. `first` changes it before they go in. */
export async function buildSeamed(source: Source, host: Host, place: Mount, first?: Alter): Promise<Seamed> {
  const { stand_ins, functions } = source.recipe;
  const buildWith = async (standIns?: StandIns): Promise<Seamed> => {
    let seams: AddedSeams = { added: [], functions: [], helpers: [], hasGlobals: false };
    const program = await prepareSource(source, host, place, (files) => {
      const added = first?.(files) ?? [];
      seams = sourceLanguageOf(source.entry)?.addSeams?.(place.source, files, standIns) ?? seams;
      return [...seams.added, ...added];
    });
    return { ...seams, program };
  };
  if (stand_ins === undefined) return buildWith();
  const seamed = await buildWith({ source: Buffer.from(readOurFile(stand_ins), 'latin1'), functions });
  // A student's declarations may clash with the stand-ins, and still leave the allocator to be had.
  return seamed.program.buildFailure === undefined ? seamed : buildWith();
}

export function hasSeams({ entry, recipe }: Source): boolean {
  const canHave = process.platform === 'linux' && sourceLanguageOf(entry)?.addSeams !== undefined;
  return canHave && recipe.command.includes('{sources}');
}
