// `-o` is easily taken for the compiler's, so a report must never replace what was given to grade.
import { readFileSync, realpathSync } from 'node:fs';
import { isProgram } from '../build/submission.js';
import { languageOf } from '../languages/index.js';
import { isReport } from '../report/formats.js';
import { GradeError } from '../shared/errors.js';
import { isInside, MIB, statOf } from '../shared/files.js';

const SETTINGS_FILE = /\.ya?ml$|(^|\/)(GNU)?makefile$/i;
const LARGEST_REPORT = 64 * MIB;

/** Not even a report of this error may be written. */
export class PlaceError extends GradeError {}

/** `inputs` are files and folders. A folder may also hold the last run's report, which can go. */
export function refuseToReplace(path: string, inputs: readonly string[]): void {
  const stats = statOf(path);
  if (!stats?.isFile() || path.startsWith('/dev/')) return;
  const real = realpathSync(path);
  const holders = inputs.filter((input) => statOf(input) && isInside(real, realpathSync(input)));
  const isSpare = (): boolean =>
    stats.size === 0 || (stats.size < LARGEST_REPORT && isReport(readFileSync(path, 'utf8')));
  const isInput = holders.some((input) => statOf(input)?.isFile()) || (holders.length > 0 && !isSpare());
  if (isInput || languageOf(path) || SETTINGS_FILE.test(path) || isProgram(path))
    throw new PlaceError(`The report would replace ${path}. Give it a name of its own, such as report.txt.`);
}
