import { dirname, join } from 'node:path';
import { GradeError } from '../../shared/errors.js';
import { statOf } from '../../shared/files.js';
import { importAutotest } from './autotest/autotest.js';
import { importCheck50 } from './check50/check50.js';
import { hiddenByPlace } from './hidden.js';
import type { Imported } from './imported.js';
import { importPairs } from './in-out.js';
import { importKattis, packageOf } from './kattis.js';

const TEST_FILES = ['tests.txt', 'autotest/tests.txt', '.cs50.yaml', '.cs50.yml'];
const PAIRS_ADVICE = 'Name the files of each test like 1.in and 1.out, or input1.txt and output1.txt.';

/** Reads the tests of another tool, and runs nothing of them. Throws unless at least one carries over. */
export async function importTests(path: string): Promise<Imported> {
  const stats = statOf(path);
  if (stats === undefined)
    throw new GradeError(
      `${path} does not exist. Give a tests.txt, a .cs50.yaml, or a folder of input and output files.`,
    );
  const file = stats.isDirectory() ? TEST_FILES.map((name) => join(path, name)).find((one) => statOf(one)) : path;
  const imported = file === undefined ? importFolder(path) : await importFile(file);
  if (imported.cases.length > 0) return hiddenByPlace(imported, stats.isDirectory() ? path : dirname(path));
  const why = [...(file === undefined ? [PAIRS_ADVICE] : []), ...imported.left.slice(0, 20)];
  throw new GradeError([`${path} holds no test that grade can carry over.`, ...why].join('\n'));
}

function importFolder(folder: string): Imported {
  const home = packageOf(folder);
  return home === undefined ? importPairs(folder) : importKattis(folder, home);
}

async function importFile(file: string): Promise<Imported> {
  return /\.ya?ml$/i.test(file) ? importCheck50(file) : importAutotest(file);
}
