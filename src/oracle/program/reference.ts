import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Host } from '../../run/host.js';
import { mostSteps, type RunMode, type Transcript } from '../../run/types.js';
import { GradeError } from '../../shared/errors.js';
import { KIB, MIB, statOf } from '../../shared/files.js';
import { pairs } from '../../shared/lists.js';
import { filesOfBuild, fixedLimits, type ProgramAssignment } from '../../suite/assignment.js';
import { MOST_DATA_BYTES } from '../../suite/case-data.js';
import { MOST_STDERR_BYTES } from '../../suite/program-cases.js';
import { referenceRecipesOf } from '../../suite/recipes.js';
import type { ProgramInput } from '../../suite/scenario.js';
import { sameBehaviour } from '../endings.js';
import { leniencyOf } from './compare.js';
import { describeNoReturn } from './describe-mismatch.js';
import { holdsPattern } from './patterns.js';
import { AnswerLines, withoutPrompts } from './prompts.js';
import { mostReferenceBytes, toRequest } from './requests.js';
import { TeacherProgram, troubleIn } from './teacher-program.js';

const MOST_STEPS_OF_WORK = 300;

export interface Pace {
  /** Does not wait for the clock to change, so a seed from the clock may go unseen. */
  isHurried?: boolean;
  onStep?: () => void;
}

interface Examined {
  transcript: Transcript;
  /** What is wrong with the reference, if it cannot speak for this input. */
  fault?: string;
}

/** The teacher's solution. */
export class Reference {
  readonly program: TeacherProgram;

  constructor(readonly assignment: ProgramAssignment) {
    this.program = new TeacherProgram(
      'reference',
      assignment.program.reference,
      referenceRecipesOf(assignment),
      fixedLimits(assignment),
    );
  }

  get isAtHand(): boolean {
    return this.program.isAtHand;
  }

  /** Its own files, without those that students get anyway. */
  files(): string[] {
    const { kit, builds, folder } = this.assignment;
    const named = [...kit.student, ...kit.refreshed, ...builds.flatMap(filesOfBuild)].map((file) =>
      resolve(folder, file),
    );
    const given = named.filter((path) => statOf(path)).map((path) => realpathSync(path));
    return this.program.files().filter((file) => !given.includes(file));
  }

  /** Throws if the reference is at fault in any of the cases. */
  async play(inputs: readonly ProgramInput[], host: Host): Promise<Transcript[]> {
    const [opening] = inputs;
    if (opening !== undefined && !this.isAtHand) throw this.#absence(opening);
    return pairs(inputs, await this.examine(inputs, host)).map(([input, { transcript, fault }]) => {
      if (fault !== undefined) throw this.atFault(input, fault);
      return transcript;
    });
  }

  /** Runs each input twice, and tells where the reference crashes, or does not do the same again. */
  async examine(inputs: readonly ProgramInput[], host: Host, { isHurried, onStep }: Pace = {}): Promise<Examined[]> {
    if (inputs.length === 0) return [];
    const first = pairs(inputs, await this.#run(inputs, host));
    // A seed from the clock changes once a second.
    if (!isHurried) await setTimeout(1020 - (Date.now() % 1000));
    const examined = first.map(async ([input, transcript]) => ({
      transcript,
      fault: this.#faultIn(transcript, input) ?? (await this.#unsteadiness(transcript, input, host)),
    }));
    return Promise.all(examined.map((one) => one.finally(onStep)));
  }

  /** The share of its processor time that it takes for each input, at the better of two tries. */
  async sharesOfTime(inputs: readonly ProgramInput[], host: Host): Promise<number[]> {
    const shares: number[] = [];
    // One at a time, as runs slow each other down.
    for (const input of inputs) {
      const tries = [...(await this.#run([input], host)), ...(await this.#run([input], host))];
      shares.push(Math.min(...tries.map(({ cpuMs = 0 }) => cpuMs)) / toRequest(this.assignment, input).allowance.cpuMs);
    }
    return shares;
  }

  async #unsteadiness(first: Transcript, input: ProgramInput, host: Host): Promise<string | undefined> {
    const again = async (mode?: RunMode): Promise<Transcript | undefined> => (await this.#run([input], host, mode))[0];
    const zeroed = await again({ zeroesLocals: true });
    if (agree(input, first, zeroed)) return undefined;
    const isNative = (await this.program.open(host)).asWritten.executable !== undefined;
    const isUnset =
      isNative && agree(input, zeroed, await again({ zeroesLocals: true })) && agree(input, first, await again());
    return isUnset
      ? 'Its answer depends on a variable that it never sets. Give each variable a value before it is used.'
      : 'Its output varies from run to run. Give it a fixed seed, and print no time or address.';
  }

  /** For inputs that no teacher has seen. An answer is given only if two different builds agree on it, where there are two. */
  async try(inputs: readonly ProgramInput[], host: Host): Promise<(Transcript | undefined)[]> {
    const programs = await this.program.open(host);
    const hasTraced = programs.asWritten.executable !== undefined && (await programs.traced()) !== undefined;
    const second: RunMode = hasTraced ? { tracing: { mostSteps: mostSteps(MOST_STEPS_OF_WORK) } } : {};
    const [first, again] = await Promise.all([this.#run(inputs, host), this.#run(inputs, host, second)]);
    return pairs(inputs, first).map(([input, one], index) =>
      this.#faultIn(one, input) === undefined && agree(input, one, again[index]) ? one : undefined,
    );
  }

  #run(inputs: readonly ProgramInput[], host: Host, mode?: RunMode): Promise<Transcript[]> {
    return this.program.run(
      inputs.map((input) => toRequest(this.assignment, input)),
      host,
      mode,
    );
  }

  #faultIn(transcript: Transcript, input: ProgramInput): string | undefined {
    const { ending, call, stdout, stderr } = transcript;
    if (ending.kind === 'limit' && ending.limit === 'output')
      return `It prints more than ${mostReferenceBytes(input) / MIB} MB, which is the limit for this case. If that is meant, keep up to ${MOST_DATA_BYTES / MIB} MB in a file, with stdout: { from: PATH }.`;
    const trouble = troubleIn(transcript);
    if (trouble !== undefined)
      return `${trouble} Fix the reference or the case${ending.kind === 'limit' ? ', or raise the limit under limits' : ''}.`;
    if (input.call !== undefined && call?.kind !== 'returned')
      return `${describeNoReturn(input.call, call).message} A call takes and returns numbers, strings and arrays of those. For anything else, use a driver.`;
    if (input.stored.stderr !== undefined && stderr.length > MOST_STDERR_BYTES)
      return `It prints more than ${MOST_STDERR_BYTES / KIB} KB to standard error, which is the most that can be compared.`;
    const leniency = leniencyOf(this.assignment.program, input.forgiven);
    const { matches } = input;
    if (matches === undefined) return undefined;
    const withStderr = input.matchesStderr ? [stdout + stderr, stderr + stdout] : [];
    const texts = [stdout, withoutPrompts(transcript, new AnswerLines()).text, ...withStderr];
    if (texts.some((text) => holdsPattern(text, matches, leniency))) return undefined;
    return `Its output does not match the pattern ${matches}. Fix one of them.`;
  }

  atFault({ caseName }: ProgramInput, what: string): GradeError {
    return new GradeError(
      `${this.program.title} is at fault in the case "${caseName}", so no mark would be fair. ${what}`,
    );
  }

  #absence({ caseName, call }: ProgramInput): GradeError {
    const { locate, program } = this.assignment;
    const [cause, remedy] =
      program.reference === ''
        ? ['there is no reference', 'Name one']
        : [`${program.reference} does not exist`, 'Correct the path'];
    return new GradeError(
      `${locate(['rules', 'reference'])}: ${cause}, and the case "${caseName}" needs it. ${remedy}, or give the case its ${call ? 'returns' : 'stdout'}.`,
    );
  }
}

/** Output that has only to match a pattern may vary. */
function agree(input: ProgramInput, one: Transcript | undefined, other: Transcript | undefined): boolean {
  if (one === undefined || other === undefined) return false;
  const compared = (run: Transcript): Transcript => (input.matches === undefined ? run : { ...run, stdout: '' });
  return (
    sameBehaviour([compared(one)], [compared(other)]) &&
    (input.stored.stderr === undefined || one.stderr === other.stderr)
  );
}
