import { join } from 'node:path';
import { folder } from '../../helpers.js';
import { labFiles, markClassOf } from '../../labs/lab.js';

export const within = (name, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${name}/${path}`, content]));

/** A lab of two cases, in which a program prints the lab's own name and then its input. */
export const echoLab = (name, more = '') =>
  within(
    name,
    labFiles({
      name,
      more,
      cases: ['one', 'two'].map((word) => `{ name: ${word}, stdin: "${word}\\n", stdout: "${name} ${word}" }`),
    }),
  );

/** Work that gets 10, 5 or 0 in such a lab. */
export const work = (name, mark = 10) => `print("${name}", ${{ 10: 'input()', 5: '"one"', 0: '"none"' }[mark]})\n`;

export const courseOf = (files) => join(folder(within('course', files)), 'course');

export const threeLabs = (files = {}) =>
  courseOf({ ...echoLab('lab1'), ...echoLab('lab2'), ...echoLab('lab3'), ...files });

/** Each student's marks in these columns, as one line. */
export const table = ({ marks }, ...columns) =>
  Object.fromEntries(Object.entries(marks).map(([name, row]) => [name, columns.map((one) => row[one]).join(',')]));

/** Later runs add to the same marks folder. */
export function term(course) {
  const out = join(folder(), 'marks');
  return { out, mark: (files, ...args) => markClassOf(course, files, { out, args }) };
}
