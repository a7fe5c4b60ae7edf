// Which tests are hidden, by the folders that they lie in.
import { realpathSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import type { Imported } from './imported.js';

const HIDING_NAME = /^(secret|hidden|private)$/i;
/** People also keep a whole course, or all their files, under `private`. */
const FAR_HIDING_NAME = /^(secret|hidden)$/i;

/** For a path below the folder of the tests. */
export function isHidden(file: string): boolean {
  return file
    .split(sep)
    .slice(0, -1)
    .some((name) => HIDING_NAME.test(name));
}

/**
 * Hides every case if the folder or its parent has such a name, or a folder on the way to it from the working one does.
 * One further up may have nothing to do with the tests, so the teacher is told either way.
 */
export function hiddenByPlace(imported: Imported, folder: string): Imported {
  const paths = [resolve(folder), realpathSync(folder)];
  // macOS keeps its temporary folders under /private.
  const names = paths.map((path) => path.replace(/^\/private\//, '/').split(sep));
  const near = names.flatMap((ofPath) => ofPath.slice(-2)).find((name) => HIDING_NAME.test(name));
  const onTheWay = paths.flatMap((path) => relative('', path).split(sep)).find((name) => FAR_HIDING_NAME.test(name));
  const hiding = near ?? onTheWay;
  const { cases, remarks = [] } = imported;
  if (hiding !== undefined)
    return {
      ...imported,
      cases: cases.map((one) => ({ ...one, hidden: 'true' })),
      remarks: [...remarks, `Every case is hidden, as the tests lie in a folder called ${hiding}.`],
    };
  const further = names.flat().find((name) => HIDING_NAME.test(name));
  if (further === undefined) return imported;
  const remark = `The folder called ${further}, above the tests, hides no case. To hide one, add "hidden: true" to it.`;
  return { ...imported, remarks: [...remarks, remark] };
}
