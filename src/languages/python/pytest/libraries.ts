import { basename } from 'node:path';
import { readText, type Submitted } from '../../../project/submitted.js';

const PYTHON_LIBRARY =
  /^(numpy|pandas|scipy|matplotlib|sympy|sklearn|networkx|requests|PIL|pygame|yaml|pydantic|attrs?|regex|tkinter|_tkinter|polars|seaborn|statsmodels|tabulate|termcolor|colorama|rich|tqdm|more_itertools)$/;

/** Any other may as well be a slip of the pen, or a file that was not handed in. */
export function knownPythonLibraries(names: readonly string[], work: Submitted): string[] {
  if (names.length === 0) return [];
  const listed = work.files
    .filter((file) => basename(file) === 'requirements.txt')
    .flatMap((file) => readText(work, file).toLowerCase().match(/^\w+/gm) ?? []);
  return names.filter((name) => PYTHON_LIBRARY.test(name) || listed.includes(name.toLowerCase()));
}
