import { dirname, relative } from 'node:path';
import { mapValues, sum } from 'es-toolkit';
import { upgradeAnswer } from '../shapes/upgrade.js';
import { GradeError } from '../shared/errors.js';
import { KIB } from '../shared/files.js';
import type { Assignment } from './assignment.js';
import { literalFrom, parseCall } from './calls.js';
import { dataAt, dataBytesIn } from './case-data.js';
import type { CaseForm, Expectation, WrittenCase } from './case-form.js';
import type { DataFile, StoredCase } from './case-schema.js';
import type { Answer, ProgramScenario } from './scenario.js';
import type { StoreBytes } from './stored-answers.js';
import { answerFields, shownAnswer, storedBytes } from './stored-answers.js';

/** A run keeps a little more than this of its standard error, beside a checker's report. */
export const MOST_STDERR_BYTES: number = 8 * KIB;
/** It stays inside the program's folder. */
const FILE_PATH = /^(?!(.*\/)?\.\.?(\/|$))[^/\0\\]{1,100}(\/[^/\0\\]{1,100}){0,8}$/;

type Problem = [field: string, message: string];

export const programCaseForm = (assignment: Assignment): CaseForm<ProgramScenario> => ({
  read({ file, at, stored, part }) {
    const [field, message] = findGameField(stored, assignment) ?? findProblem(stored, assignment) ?? [];
    if (field !== undefined) throw new GradeError(`${file.locate([...at, field])}: ${message}.`);
    const { name, args = [], stdin = '', files = {}, call, ignore, ignore_characters, only_characters } = stored;
    const forgiven = { ignore, ignore_characters, only_characters };
    return [
      {
        caseName: name,
        args,
        stdin,
        files,
        call: call === undefined ? undefined : parseCall(call),
        matches: patternOf(stored),
        matchesStderr: stored.matches_stderr,
        forgiven,
        part: part.id,
        cpuSeconds: stored.cpu_seconds ?? part.cpu_seconds,
        data: stored.data,
        stored: upgradeAnswer(answerIn(stored)),
      },
    ];
  },

  expectations: (written, answers) => answers.map((answer) => expectationOf(written, answer)),

  write([{ args, stdin, files, call, matches, matchesStderr, forgiven, cpuSeconds, data, stored }], [answer] = []) {
    const inFile: StoreBytes = (bytes, ...field) => {
      const source = dataAt(data, ...field);
      if (source?.bytes !== bytes) return storedBytes(bytes);
      const executable = field[0] === 'files' ? String(source.isExecutable) : undefined;
      return { from: relative(assignment.folder, source.path), executable };
    };
    return {
      call: call?.text,
      args: args.length > 0 ? args : undefined,
      stdin: stdin === '' ? undefined : inFile(stdin, 'stdin'),
      files:
        Object.keys(files).length > 0 ? mapValues(files, (bytes, name) => inFile(bytes, 'files', name)) : undefined,
      matches,
      matches_stderr: matchesStderr ? 'true' : undefined,
      cpu_seconds: cpuSeconds?.toString(),
      ...forgiven,
      ...answerFields(toStore(answer ?? stored, { call: call?.text, matches }, {}), inFile),
    };
  },
});

/** Whether the case can do without the reference, even where there is one. */
export function isWhole({ stdout, exit, returns, changes }: Partial<Answer>): boolean {
  return [stdout, exit, returns, changes].some((field) => field !== undefined);
}

/** A case that gives nothing but an exit code takes any output. */
function patternOf({ matches, exit, call, stdout, stderr, writes }: StoredCase): string | undefined {
  const isExitAlone = exit !== undefined && [call, stdout, stderr, writes].every((field) => field === undefined);
  return matches ?? (isExitAlone ? '' : undefined);
}

function answerIn({ stdout, exit, stderr, writes, returns, changes }: StoredCase): Partial<Answer> {
  return {
    stdout,
    exit,
    stderr,
    writes,
    returns: returns === undefined ? undefined : literalFrom(returns),
    changes: changes && mapValues(changes, literalFrom),
  };
}

/** Leaves out what goes without saying. A field that is `stored` already is never left as it was. */
function toStore(
  fresh: Partial<Answer>,
  { call, matches }: Pick<StoredCase, 'call' | 'matches'>,
  stored: Partial<Answer>,
): Partial<Answer> {
  const isSilentCall =
    call !== undefined &&
    !fresh.stdout &&
    stored.stdout === undefined &&
    (fresh.returns ?? fresh.changes) !== undefined;
  return {
    returns: fresh.returns ?? (stored.returns && 'None'),
    changes: fresh.changes ?? (stored.changes && {}),
    stdout: isSilentCall || matches !== undefined ? undefined : fresh.stdout,
    exit: call !== undefined && matches === undefined ? undefined : fresh.exit,
    writes: fresh.writes ?? (stored.writes && {}),
    stderr: fresh.stderr,
  };
}

function expectationOf({ file, at, stored: typed }: WrittenCase, answer: Answer): Expectation {
  const stored = answerIn(typed);
  const fresh = toStore(answer, { call: typed.call, matches: patternOf(typed) }, stored);
  const dataFiles: DataFile[] = [];
  const fields = answerFields(fresh, (bytes, ...field) => {
    const source = dataAt(typed.data, ...field);
    if (source === undefined) return storedBytes(bytes);
    if (source.bytes !== bytes) dataFiles.push({ ...source, bytes });
    return { from: relative(dirname(file.path), source.path) };
  });
  return {
    at,
    dataFiles,
    caseName: typed.name,
    stored: isWhole(stored)
      ? shownAnswer({ ...stored, stdout: typed.matches === undefined ? stored.stdout : undefined })
      : undefined,
    fresh: shownAnswer(fresh),
    fields: () => fields,
  };
}

function findGameField(stored: StoredCase, { name }: Assignment): Problem | undefined {
  const { size, populate, seed, expect, keys, next_runs, repeat, check } = stored;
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
  const [field] = Object.entries(ofGames).find(([, value]) => value !== undefined) ?? [];
  return field === undefined
    ? undefined
    : [field, `this "${field}" is for a game, and ${name} is not one. Use args, stdin, files, call or stdout`];
}

function findProblem(stored: StoredCase, assignment: Assignment): Problem | undefined {
  const { call, matches, stderr = '' } = stored;
  const { files_kb } = assignment.limits;
  for (const field of ['files', 'writes'] as const) {
    const named = stored[field] ?? {};
    const odd = Object.keys(named).find(
      (path) => !FILE_PATH.test(path) || Object.keys(named).some((other) => other.startsWith(`${path}/`)),
    );
    if (odd !== undefined)
      return [
        field,
        `"${odd}" cannot be a file in the program's folder. Write a name such as notes.txt or data/notes.txt`,
      ];
    if (sum(Object.values(named).map(({ length }) => length + 4 * KIB)) - dataBytesIn(stored, field) > files_kb * KIB)
      return [
        field,
        `these are over the limit of ${files_kb} KB. Raise files_kb under limits, or take them from files with { from: PATH }`,
      ];
  }
  if (stderr.length > MOST_STDERR_BYTES)
    return ['stderr', `at most ${MOST_STDERR_BYTES / KIB} KB of standard error can be compared. Shorten it`];
  if (stored.matches_stderr && matches === undefined)
    return ['matches_stderr', 'this is for a case that has a pattern. Add matches, or remove it'];
  if (call !== undefined) return findCallProblem(stored, call, assignment);
  const ofCalls = (['returns', 'changes'] as const).find((field) => stored[field] !== undefined);
  if (ofCalls !== undefined)
    return [ofCalls, `"${ofCalls}" is for a case that calls a function. Add call, or remove it`];
  return undefined;
}

function findCallProblem(
  { args, check, changes = {} }: StoredCase,
  typed: string,
  assignment: Assignment,
): Problem | undefined {
  const call = parseCall(typed);
  if (call === undefined)
    return [
      'call',
      'write a name and then values in brackets, such as total([1, 2], "a", 0.5). For anything richer, use a driver',
    ];
  if (assignment.kind === 'program' && (assignment.program.driver ?? assignment.program.make) !== undefined)
    return ['call', 'a lab with a driver or a Makefile runs as a whole program. Use args or stdin'];
  if (args !== undefined) return ['args', 'a function gets its arguments in the call. Remove args'];
  if (check !== undefined)
    return ['check', 'only a whole program can be checked for leaks. Remove check, or use a driver'];
  const odd = Object.keys(changes).find((place) => call.args[Number(place) - 1] === undefined);
  return odd === undefined ? undefined : ['changes', `the call has no argument ${odd}. Count them from 1`];
}
