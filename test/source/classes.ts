import { similar } from '../../src/index.js';
import { folder, PROGRAMS, ROOT, read, sourceOf } from '../helpers.js';

export const HONEST = {
  ann: read(PROGRAMS, '0x800/beginners/a.c'),
  bob: sourceOf('right.c'),
  cat: sourceOf('standalone.c'),
  dan: sourceOf('real/edited-header/0x800.c'),
  eve: read(ROOT, 'scripts/sample/0x800.c'),
};
export const asClass = (sources, name = '0x800.c') =>
  Object.fromEntries(Object.entries(sources).map(([student, text]) => [`${student}/${name}`, text]));
export const compare = (files, options) => similar(folder(files), { out: folder(), ...options });
export const namesOf = (pairs) => pairs.map(({ a, b }) => `${a} ${b}`);
