// From a request to the process that serves it, and from its outcome back to what the request asked to see.
import { LANGUAGES } from '../languages/index.js';
import type { Aids } from '../run/aids.js';
import { NO_AIDS } from '../run/aids.js';
import type { Allowance, Files, Invocation, Outcome, Request, RunMode, Transcript } from '../run/types.js';
import { SubmissionError } from '../shared/errors.js';
import { bytesOf } from '../shared/text.js';
import { readCall, readLoading } from './calls.js';
import type { Program } from './program.js';
import { readTyping } from './typing.js';

export type Environment = Readonly<Record<string, string>>;
type Observed = Pick<Transcript, 'stdout' | 'reads' | 'call' | 'loading' | 'writes'>;

/** Those of every language, as an executable may start any interpreter. */
export const LANGUAGES_ENV: Environment = Object.assign({}, ...LANGUAGES.map(({ toolchain }) => toolchain?.env));
const UNBUFFERED_ENV: Environment = Object.assign({}, ...LANGUAGES.map(({ toolchain }) => toolchain?.unbufferedEnv));
const OWN_NAME = './program';
/** Each word of the input may cost one of the typing library's marks. */
const MARK_BYTES_PER_BYTE = 6;

/** `typingLibrary` is given for a typed run. */
export function invocationOf(
  { argv, callArgv = argv }: Program,
  request: Request,
  env: Environment,
  allowance: Allowance,
  typingLibrary?: string,
): Invocation {
  const { args, files, runBits, keepsWrites, input, call } = request;
  const invocation = {
    argv: [...argv, ...args],
    env: request.env ? { ...env, ...request.env } : env,
    files,
    runBits,
    keepsWrites,
    input,
    ...allowance,
  };
  if (call !== undefined) Object.assign(invocation, { argv: callArgv, env: { ...invocation.env, GRADE_CALL: call } });
  if (typingLibrary === undefined) return invocation;
  const preloaded = [env.LD_PRELOAD ?? [], typingLibrary].flat().join(':');
  return {
    ...invocation,
    env: { ...invocation.env, ...UNBUFFERED_ENV, LD_PRELOAD: preloaded },
    outputBytes: allowance.outputBytes + MARK_BYTES_PER_BYTE * input.length,
  };
}

/** Adds what only some requests ask to see. */
export function withObserved(
  { argv }: Program,
  transcripts: Transcript[],
  outcomes: readonly Outcome[],
  requests: readonly Request[],
  mode: RunMode,
): Transcript[] {
  return transcripts.map((transcript, index) => {
    const [outcome, request] = [outcomes[index], requests[index]];
    if (outcome === undefined || request === undefined) return transcript;
    const [stdout = '', stderr = ''] = [outcome.stdout, transcript.stderr].map((text) => withOwnName(text, argv));
    return { ...transcript, stderr, cpuMs: outcome.cpuMs, ...observedIn({ ...outcome, stdout }, request, mode) };
  });
}

/** A usage message must be the same whatever a program is called, and wherever it was built. */
function withOwnName(text: string, argv: readonly string[]): string {
  const path = argv.findLast((word) => /\/(submission|program)\//.test(word));
  return path === undefined ? text : text.replaceAll(bytesOf(path), OWN_NAME);
}

function observedIn({ stdout: whole, folder }: Outcome, request: Request, mode: RunMode): Observed {
  const { stdout, ...loading } = request.call === undefined ? { stdout: whole } : readLoading(whole);
  const typed = request.isTyped || mode.isTyped ? readTyping(stdout) : { stdout };
  if (request.isTyped && typed.reads === undefined && stdout !== '')
    throw new SubmissionError(
      'The prompts of this executable cannot be told from its answers. Give grade the source file.',
    );
  return {
    ...typed,
    ...loading,
    ...(request.call !== undefined && readCall(typed.stdout)),
    ...(request.keepsWrites && { writes: changedFiles(request.files ?? {}, folder ?? {}) }),
  };
}

/** The later runs of a scenario find the folder as the first one left it. */
export function withFile(requests: readonly Request[], file: Aids['file']): readonly Request[] {
  const [first, ...later] = requests;
  if (file === undefined || first === undefined) return requests;
  return [{ ...first, files: { ...first.files, [file.name]: bytesOf(file.text) } }, ...later];
}

/** The seams and the heap library read these. */
export function settingsOf({ aids = NO_AIDS, watches }: RunMode): Environment {
  const forgiven = aids.isLenient ? ['size', 'frees'] : aids.paddedLines.map((line) => `size:${line}`);
  const lists = {
    GRADE_STAND_INS: [...aids.standIns, ...aids.leftOut],
    GRADE_FORGIVE: forgiven,
    GRADE_WATCH: watches ? ['on'] : [],
  };
  const given = Object.entries(lists).filter(([, words]) => words.length > 0);
  return Object.fromEntries(given.map(([name, words]) => [name, ` ${words.join(' ')} `]));
}

function changedFiles(before: Files, after: Files): Files {
  return Object.fromEntries(Object.entries(after).filter(([name, bytes]) => before[name] !== bytes));
}
