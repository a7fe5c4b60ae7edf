import { isUtf8 } from 'node:buffer';
import { GradeError } from '../shared/errors.js';
import { KIB } from '../shared/files.js';
import { sum } from '../shared/text.js';
import type { Assignment } from './assignment.js';
import type { CaseForm } from './case-form.js';
import type { Answer, ProgramScenario } from './scenario.js';

export const programCaseForm = ({ name, limits }: Assignment): CaseForm<ProgramScenario> => ({
  read({ file, at, stored }) {
    const {
      size,
      populate,
      seed,
      expect,
      keys,
      next_runs,
      repeat,
      check,
      args = [],
      stdin = '',
      files = {},
      stdout,
      exit = 0,
    } = stored;
    const ofGames = {
      size,
      populate,
      seed,
      expect,
      keys: keys || undefined,
      next_runs: next_runs[0],
      repeat: repeat > 1 || undefined,
      check: check === 'randomness' || undefined,
    };
    const [foreign] = Object.entries(ofGames).find(([, value]) => value !== undefined) ?? [];
    if (foreign !== undefined)
      throw new GradeError(
        `${file.locate([...at, foreign])}: this "${foreign}" is for a game, and ${name} is not one. Use args, stdin, files, stdout and exit.`,
      );
    if (stdout === undefined && stored.exit !== undefined)
      throw new GradeError(
        `${file.locate([...at, 'exit'])}: an exit code is stored with the output. Add stdout, or remove exit.`,
      );
    if (sum(Object.values(files).map((text) => Buffer.byteLength(text) + 4 * KIB)) > limits.files_kb * KIB)
      throw new GradeError(
        `${file.locate([...at, 'files'])}: these are over the limit of ${limits.files_kb} KB. Raise files_kb under limits.`,
      );
    const answer = stdout === undefined ? undefined : { stdout: bytesOf(stdout), exit };
    return [{ args, stdin: bytesOf(stdin), files, stored: answer }];
  },

  expectations: ({ file, at, stored: { name, stdout, exit = 0 } }, answers) =>
    answers.map((answer) => ({
      at,
      caseName: name,
      stored: stdout === undefined ? undefined : shown({ stdout: bytesOf(stdout), exit }),
      fresh: shown(answer),
      fields: () => toFields(answer, file.locate(at)),
    })),

  write([input], [answer] = []) {
    const { args, stdin, files, stored = answer } = input;
    const unlessEmpty = <Value extends object>(value: Value): Value | undefined =>
      Object.keys(value).length > 0 ? value : undefined;
    return {
      args: unlessEmpty(args),
      stdin: textOf(stdin, 'A case') || undefined,
      files: unlessEmpty(files),
      ...(stored && toFields(stored, 'A case')),
    };
  },
});

function toFields({ stdout, exit }: Answer, place: string): Record<string, string> {
  return { stdout: textOf(stdout, place), exit: String(exit) };
}

function shown({ stdout, exit }: Answer): string {
  const text = Buffer.from(stdout, 'latin1').toString();
  return `${text}${/(^|\n)$/.test(text) ? '' : '\n(no line end)\n'}${exit === 0 ? '' : `(exit code ${exit})\n`}`;
}

function bytesOf(text: string): string {
  return Buffer.from(text).toString('latin1');
}

function textOf(bytes: string, place: string): string {
  const buffer = Buffer.from(bytes, 'latin1');
  if (!isUtf8(buffer))
    throw new GradeError(
      `${place}: the output is not UTF-8 text, so it cannot be stored. Make the reference print UTF-8.`,
    );
  return buffer.toString();
}
