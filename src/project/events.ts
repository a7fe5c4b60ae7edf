// What the programs in a language's native/ tell the grader.
import * as z from 'zod';

const frame = z.object({ file: z.string(), line: z.number(), inFunction: z.string() });

const failure = z.object({
  /** Such as `NullPointerException`. */
  name: z.string(),
  message: z.string(),
  isAssertion: z.boolean(),
  /** The innermost first. */
  stack: z.array(frame),
  printed: z.string(),
});

export const foundTestSchema = z.object({
  /** The framework's own. It starts with the id of whatever holds the test. */
  id: z.string(),
  title: z.string(),
  /** The class or the file that it runs in. */
  holder: z.string().default(''),
  method: z.string().default(''),
  /** The class or the file that holds its source. */
  definedIn: z.string().default(''),
  /** With the teacher's solution: its place among the runs of its method, from 0, and how many those are. */
  position: z.number().optional(),
  runs: z.number().optional(),
});

/** A sign that a student's code reaches into the tests. `key` tells it from others of its kind, and is never shown. */
const sign = z.object({
  kind: z.enum(['changes-framework', 'uses-framework', 'reads-tests', 'equals-anything']),
  key: z.string(),
  file: z.string(),
  line: z.number(),
});

const compilerError = z.object({
  set: z.enum(['code', 'tests']),
  file: z.string(),
  line: z.number(),
  message: z.string(),
  /** Errors of a later round may come only from the files that were left out in an earlier one. */
  round: z.number(),
});

const eventSchema = z.discriminatedUnion('event', [
  z.object({ event: z.literal('ready') }),
  foundTestSchema.extend({ event: z.literal('found') }),
  z.object({ event: z.literal('begin'), id: z.string() }),
  z.object({
    event: z.literal('end'),
    id: z.string(),
    status: z.enum(['passed', 'failed', 'skipped']),
    failure: failure.optional(),
  }),
  z.object({
    event: z.literal('stop'),
    cause: z.enum(['cpu', 'wall', 'exit', 'memory', 'processes']),
    stack: z.array(frame),
  }),
  compilerError.extend({ event: z.literal('error') }),
  sign.extend({ event: z.literal('sign') }),
  z.object({ event: z.literal('coverage'), data: z.base64() }),
  z.object({ event: z.literal('lines'), file: z.string(), covered: z.number(), lines: z.number() }),
  z.object({ event: z.literal('unmeasured'), name: z.string(), reason: z.string() }),
  z.object({ event: z.literal('picture'), png: z.base64() }),
  z.object({
    event: z.literal('done'),
    release: z.number().optional(),
    isRunning: z.boolean().optional(),
    printed: z.string().optional(),
  }),
]);

export type Event = z.output<typeof eventSchema>;
export type TamperingSign = z.output<typeof sign>;
export type Frame = z.output<typeof frame>;
export type Failure = z.output<typeof failure>;
export type FoundTest = z.output<typeof foundTestSchema>;
export type BuildError = z.output<typeof compilerError> & {
  /** An error in a test that comes only of a class of the code that did not compile. */
  followsFromCode?: boolean;
};

/** Only a line that starts with the token is an event. */
export function readEvents(stdout: string, token: string): Event[] {
  return stdout.split('\n').flatMap((line) => {
    try {
      return line.startsWith(token) ? [eventSchema.parse(JSON.parse(line.slice(token.length)))] : [];
    } catch {
      // The process was stopped in the middle of the line.
      return [];
    }
  });
}

export function eventsOf<Name extends Event['event']>(
  events: readonly Event[],
  name: Name,
): Extract<Event, { event: Name }>[] {
  return events.filter((one): one is Extract<Event, { event: Name }> => one.event === name);
}

/** The errors that are no mere result of others. */
export function firstErrors(errors: readonly BuildError[], set: BuildError['set']): BuildError[] {
  return errors.filter((error) => error.set === set && error.round === 0);
}
