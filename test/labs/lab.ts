import { join } from 'node:path';
import { grade } from '../../src/index.js';
import { file, folder, run } from '../helpers.js';

/** The files of a lab with one part of 10 marks. `rules` and `more` are YAML. */
export function labFiles({ name = 'lab', rules = '', more = '', cases, files = {} }) {
  return {
    'assignment.yaml': `version: 1\nname: ${name}\nrules: { engine: program${rules && `, ${rules}`} }\nparts: [{ id: 1, title: Output, marks: 10 }]\n${more}\n`,
    'cases.yaml': `cases:\n${cases.map((one) => `  - ${one}\n`).join('')}`,
    ...files,
  };
}

export const lab = (settings) => folder(labFiles(settings));
export const storeIn = (home) => run(['expect', '--write', join(home, 'cases.yaml')]);
export const mark = (home, name, source) => grade(file(name, source), { assignment: home });
export const markAll = (home, files) => grade(folder(files), { assignment: home });
export const scoreOf = async (...args) => (await mark(...args)).score;

export const cMain = (body, above = '') =>
  `#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n${above}\nint main(int argc, char **argv) {\n${body}\nreturn 0;\n}\n`;
