import * as z from 'zod';
import { amount, bytes, fields, flag, formatVersion, name, pattern, text, whole } from './fields.js';
import { leniencyFields } from './leniency-schema.js';

export const MAX_KEYS = 5000;

const argument = (about: string) =>
  text(about)
    .max(1000, 'must be at most 1000 characters')
    .refine((typed) => !typed.includes('\0'), 'cannot hold a NUL character');

const run = {
  size: argument('The board size, in a game that has several.').optional(),
  populate: argument('The starting board. Leave it out for a random start.').optional(),
  seed: argument('The seed argument.').optional(),
  keys: text('The keys to press. The grader adds the final quit.')
    .max(MAX_KEYS, `must be at most ${MAX_KEYS} keys`)
    .default(''),
  expect: z.array(text('')).describe('The frames, as `grade expect --write` stores them.').optional(),
};

/** What only a case for a teacher's program can have. */
export const programFields = {
  args: z
    .array(argument(''))
    .max(100, 'must list at most 100 arguments')
    .describe("The program's arguments.")
    .optional(),
  stdin: bytes('Its standard input.').optional(),
  files: z.record(z.string(), bytes('')).describe('The files that it finds in its folder, by name.').optional(),
  call: text('A call of one function, such as count_vowels("APPLE"), in place of the whole program.')
    .max(20000, 'must be at most 20000 characters')
    .optional(),
  stdout: bytes('What it must print. `grade expect --write` stores this and the fields that follow.').optional(),
  exit: whole('Its exit code.', 0, 255).optional(),
  writes: z.record(z.string(), bytes('')).describe('The files that it must write, by name.').optional(),
  returns: z.unknown().describe('What the function must return.').optional(),
  changes: z
    .record(z.string(), z.unknown())
    .describe('What its arguments must hold afterwards, by their place from 1.')
    .optional(),
  stderr: bytes('What it must print to standard error, which is compared only where a case has this.').optional(),
  matches: pattern('A regular expression that the output must hold, in place of stdout.').optional(),
  matches_stderr: flag('Lets the match stand in standard error too, as a terminal shows both.').optional(),
  cpu_seconds: amount("Processor time for this run, in place of its part's or the assignment's.", 0.05, 600).optional(),
  ...leniencyFields,
};

const oneCase = fields({
  name: name('Says what the case shows.'),
  part: name("The part, when it is not the file's.").optional(),
  ...run,
  next_runs: z
    .array(fields(run))
    .max(10, 'must list at most 10 runs')
    .describe('More runs in the same folder.')
    .default([]),
  ...programFields,
  weight: amount('Its share of the part, next to the other cases.', 0, 1000).default(1),
  hidden: flag('Withholds the details from students.').default(false),
  hint: text('Shown when the case fails.').optional(),
  check: z.enum(['leaks', 'randomness']).describe('Also looks for leaks, or for biased random choices.').optional(),
  repeat: whole('Runs the case this many times, with different seeds.', 1, 100).default(1),
});

const fileOf = <Cases extends z.ZodType>(cases: Cases) =>
  fields({
    version: formatVersion,
    assignment: name('The assignment that these cases are for, if not the one beside them or 0x800.').optional(),
    part: name('The part that the cases belong to.').optional(),
    cases,
  });

const listOf = <Case extends z.ZodType>(one: Case) => z.array(one).min(1, 'must list at least one case');

/** A call is name enough, unless it is hidden, as students see the names of hidden cases. */
function withName(typed: unknown, index: number): unknown {
  if (!(typed instanceof Object && 'call' in typed)) return typed;
  const call = String(typed.call);
  return { name: 'hidden' in typed ? `${call.split('(')[0]}, case ${index + 1}` : call.slice(0, 200), ...typed };
}

export const caseFileSchema = fileOf(
  z.preprocess((cases) => (Array.isArray(cases) ? cases.map(withName) : cases), listOf(oneCase)),
);
export const caseFileSchemaForEditors = fileOf(listOf(oneCase.partial({ name: true })));

export type TypedCase = z.output<typeof caseFileSchema>['cases'][number];

/** A file that a case takes some of its data from. */
export interface DataFile {
  /** Where in the case, such as `stdin`, or `files` and a name. */
  field: readonly string[];
  path: string;
  bytes: string;
  isExecutable: boolean;
}

/** With the data of its files read in. */
export interface StoredCase extends Omit<TypedCase, 'stdin' | 'files' | 'stdout' | 'writes' | 'stderr'> {
  stdin?: string;
  files?: Record<string, string>;
  stdout?: string;
  writes?: Record<string, string>;
  stderr?: string;
  data?: readonly DataFile[];
}

export interface CaseFile extends Omit<z.output<typeof caseFileSchema>, 'cases'> {
  cases: StoredCase[];
}

export type StoredRun = z.output<z.ZodObject<typeof run>>;
