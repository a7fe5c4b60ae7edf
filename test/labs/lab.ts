import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { grade } from '../../src/index.js';
import { file, folder, marksOf, read, run, runJson } from '../helpers.js';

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

/** The files of a lab that is marked by unit tests, with one part of 10 marks. `hidden` is a pattern. */
export function testLabFiles({ name = 'lab', rules = '', more = '', hidden, files }) {
  return {
    'assignment.yaml': `name: ${name}\nrules: { engine: tests, tests: tests, reference: solution${rules && `, ${rules}`} }\nparts: [{ id: 1, title: All, marks: 10 }]\n${more}\n`,
    ...(hidden && { 'cases.yaml': `cases: [{ name: "${hidden}", hidden: true }]\n` }),
    ...files,
  };
}

export const testLab = (settings) => folder(testLabFiles(settings));

/** Runs grade mark on these students' files. `marks` is empty if it wrote none. */
export async function markClassOf(home, files, { out = join(folder(), 'marks'), args = [], env } = {}) {
  const source = typeof files === 'string' ? files : folder(files);
  const outcome = await run(['mark', source, '--assignment', home, '--out', out, '--no-similarity', ...args], { env });
  return { ...outcome, out, marks: statSync(join(out, 'marks.csv'), { throwIfNoEntry: false }) ? marksOf(out) : {} };
}

export const finals = ({ marks }) => Object.fromEntries(Object.entries(marks).map(([name, row]) => [name, row.final]));

/** The names and the text of all the files in a folder, but for the grader's own code. */
export const allTextIn = (path) =>
  readdirSync(path, { recursive: true })
    .filter((name) => statSync(join(path, name)).isFile() && !/(^|\/)(dist|src)\//.test(name))
    .map((name) => `${name}\n${read(path, name)}`)
    .join('\n');

/** Marks a file as a student does, in their own folder. */
export function markIn(student, name, source, ...flags) {
  writeFileSync(join(student, name), source);
  return runJson([name, ...flags], { cwd: student });
}

export async function handOut(home) {
  const student = folder();
  return { ...(await run(['init', student, '--assignment', home])), student };
}
