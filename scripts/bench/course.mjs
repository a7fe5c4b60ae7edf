import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { grade, ratio, row, scratch } from './tools.mjs';

const LABS = Array.from({ length: 12 }, (_, at) => `lab${String(at + 1).padStart(2, '0')}`);
const STUDENTS = 200;

/** No two are the same text. One in twenty is wrong. */
const program = (lab, student) => `// Student ${student}
#include <stdio.h>
int main(void) {
    int number;
    scanf("%d", &number);
    printf("%d\\n", number * ${lab + 2}${student % 20 === lab ? ' + 1' : ''});
    return 0;
}
`;

function write(path, text) {
  mkdirSync(dirname(join(scratch, path)), { recursive: true });
  writeFileSync(join(scratch, path), text);
}

export function course() {
  for (const [lab, name] of LABS.entries()) {
    const cases = [1, 2, 3, 4, 5].map((number) => `  - { name: case ${number}, stdin: "${number}" }\n`);
    const rules = 'rules: { engine: program, reference: solution.c }';
    write(`course/${name}/assignment.yaml`, `name: ${name}\n${rules}\nparts: [{ id: 1, title: All, marks: 10 }]\n`);
    write(`course/${name}/cases.yaml`, `cases:\n${cases.join('')}`);
    write(`course/${name}/solution.c`, program(lab, -1));
    for (let student = 0; student < STUDENTS; student++)
      for (const layout of ['term', `weeks/${name}`]) write(`${layout}/z${student}/${name}.c`, program(lab, student));
  }
  const mark = (...folders) => {
    const [source, assignment, out] = folders.map((path) => join(scratch, path));
    return grade(['mark', source, '--assignment', assignment, '--out', out]).seconds;
  };
  const alone = (names) =>
    names.reduce((sum, name) => sum + mark(`weeks/${name}`, `course/${name}`, `apart/${name}`), 0);
  // Half of the baseline comes before and half after, so that a machine that slows down hits both alike.
  const before = alone(LABS.slice(0, 6));
  const [first, second] = [mark('term', 'course', 'marks'), mark('term', 'course', 'marks')];
  const oneByOne = before + alone(LABS.slice(6));
  const tableIn = (out) => readFileSync(join(scratch, out, 'marks.csv'), 'utf8');
  if (LABS.some((name) => tableIn(`apart/${name}`) !== tableIn(`marks/${name}`))) throw new Error('The marks differ.');
  row(`${LABS.length} labs of ${STUDENTS} students, one by one`, oneByOne);
  row('as a course', first, ratio(first, oneByOne, 'one by one'));
  row('again, with nothing changed', second, `1/${Math.round(first / second)} of the first run`);
}
