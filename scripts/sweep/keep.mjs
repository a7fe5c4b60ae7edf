import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { lostParts } from './checks.mjs';
import { firstLines, lineVerdict } from './figures.mjs';
import { withStopper } from './languages.mjs';
import { describe } from './mistakes.mjs';
import { draw } from './random.mjs';

/** The same program has the same name in every sweep. */
export function nameOf(subject, { solution, mistakes, source }) {
  const tag = Math.floor(2 ** 16 * draw(source)).toString(16);
  return [subject.name, solution.name, ...mistakes.map(({ line }) => line), tag].join('-');
}

/** What is worth a look in a program, though it breaks no check. */
export function remarksOn(subject, program) {
  const { result, mistakes } = program;
  if (result === undefined) return [];
  const lost = lostParts(result);
  const lines = firstLines(result).map(({ line }) => line);
  return [
    ...((subject.isExecutable || subject.name === 'stages') && lost.length > mistakes.length
      ? [`costs parts ${lost.join(', ')}`]
      : []),
    ...(lineVerdict(program) === 'wrong' ? [`points at line ${lines.join(', ')}`] : []),
  ];
}

export function summaryOf(subject, program, remarks) {
  return `${nameOf(subject, program)}: ${program.mistakes.map(describe).join(' and ')}: ${remarks.join('; ')}`;
}

export function keep(top, subject, program) {
  const { solution, mistakes, broken, seconds, disguise } = program;
  const json = (value) => `${JSON.stringify(value, undefined, 2)}\n`;
  const save = (folder, { source, result }) => {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, subject.file), withStopper(source, subject.language));
    if (result !== undefined) writeFileSync(join(folder, 'result.json'), json(result));
  };
  const folder = join(top, nameOf(subject, program));
  save(folder, program);
  writeFileSync(join(folder, 'mistake.json'), json({ assignment: solution.assignment, mistakes, broken, seconds }));
  if (disguise !== undefined) save(`${folder}-disguised`, disguise);
}
