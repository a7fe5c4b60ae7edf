import { LANGUAGES } from '../languages/index.js';
import type { Outcome } from '../run/types.js';
import { GradeError, QuotingError, SubmissionError } from '../shared/errors.js';
import { showBytes } from '../shared/text.js';

const START_ERRORS: Readonly<Record<string, string>> = {
  ENOEXEC:
    'it is not a program for this kind of machine. Build it here. For a script, name its interpreter: grade -- INTERPRETER FILE',
  ENOENT: 'it, or the loader that it asks for, is missing. Build it on this machine',
};

/** What a tool prints when it cannot start, what that means, and the next step. */
const SIGNS: readonly (readonly [RegExp, string, string])[] = [
  [
    /ReserveShadowMemoryRange failed.*|Shadow memory range interleaves.*|Sanitizer (failed to allocate|CHECK failed).*/,
    "The program's sanitizer cannot start on this machine",
    'It needs address space without limit: lift any ulimit -v and ulimit -d',
  ],
  [
    /error while loading shared libraries: .*|version `[^']*' not found/,
    'The program needs a shared library that it cannot find here',
    'Install that library under /usr/lib, link it statically, or give grade the source',
  ],
  ...LANGUAGES.flatMap(({ name, errors }) =>
    errors?.cannotStart
      ? [
          [
            errors.cannotStart,
            `${name} cannot start on this machine`,
            'Lift any ulimit -v, ulimit -d and ulimit -u',
          ] as const,
        ]
      : [],
  ),
];

/** Throws when a run says nothing about the program, so that it can never become a mark. */
export function refuseHostTrouble({ startError, stdout, stderr, ending }: Outcome): void {
  if (startError !== undefined) {
    const cause = START_ERRORS[startError];
    if (cause !== undefined) throw new SubmissionError(`The program cannot be started: ${cause}.`);
    const advice =
      startError === 'EACCES' ? 'Check that the temporary folder (TMPDIR) lets programs run' : 'Run: grade doctor';
    throw new GradeError(`This machine cannot start the program (${startError}). ${advice}.`);
  }
  if (ending.kind === 'exit' && ending.code === 0) return;
  // Trouble at the start comes before anything that the program prints.
  const opening = `${stdout.slice(0, 300)}\n${stdout === '' ? stderr.slice(0, 1000) : ''}`;
  for (const [sign, meaning, advice] of SIGNS) {
    const said = sign.exec(opening)?.[0];
    if (said !== undefined)
      throw new QuotingError(`${meaning} (${showBytes(said.replace('\n', ': '), 200)}). ${advice}.`);
  }
}
