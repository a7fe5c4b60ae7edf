import { realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { checkHost } from '../../build/host-check.js';
import { openPrograms, type Programs } from '../../build/programs.js';
import { type Listed, listTarget } from '../../build/target.js';
import type { Host } from '../../run/host.js';
import { mostSteps, type Request, type RunMode, type Transcript } from '../../run/types.js';
import { GradeError, reasonOf } from '../../shared/errors.js';
import { KIB, MIB, statOf } from '../../shared/files.js';
import { type Assignment, fixedLimits, recipesOf } from '../../suite/assignment.js';
import type { ProgramInput, ProgramScenario } from '../../suite/scenario.js';
import type { NamedScenario } from '../capabilities.js';
import { describeEnding } from '../describe-ending.js';
import { describeUncaught } from '../describe-uncaught.js';
import { exited, sameBehaviour } from '../endings.js';

const MOST_STEPS_OF_WORK = 300;

/** `expectedBytes` is how much a right program prints. */
export function toRequest(
  { limits }: Assignment,
  { args, stdin, files }: ProgramInput,
  expectedBytes: number,
): Request {
  return {
    args,
    input: stdin,
    files,
    allowance: {
      cpuMs: 1000 * limits.cpu_seconds,
      wallMs: 1000 * limits.wall_seconds,
      outputBytes: limits.output_kb * KIB + 2 * expectedBytes,
    },
    size: 1,
    steps: () => [],
    stepAt: () => '',
    script: ({ checksLeaks }): Record<string, string> => (checksLeaks ? { GRADE_LEDGER: 'all' } : {}),
  };
}

/** A teacher's program. It is built when it is first needed, and runs in sandboxes of its own. */
export class Reference {
  #programs: Promise<Programs> | undefined;
  #running = 0;

  constructor(
    readonly assignment: Assignment,
    readonly path: string,
  ) {}

  get isAtHand(): boolean {
    return statOf(this.path) !== undefined;
  }

  /** Its own files, without those that the kit gives students anyway. */
  files(): string[] {
    if (!this.isAtHand) return [];
    const { kit, folder: own } = this.assignment;
    const given = [...kit.student, ...kit.refreshed].map((file) => join(own, file));
    const { folder, files } = this.#list({ sandbox: undefined, jobs: 1, hidden: [], shown: [] });
    return files
      .map((file) => join(folder, file))
      .filter((file) => !given.includes(file))
      .map((file) => realpathSync(file));
  }

  /** Runs each case twice. Throws if the reference crashes, or does not do the same again. */
  async answer(cases: readonly NamedScenario<ProgramScenario>[], host: Host): Promise<Transcript[]> {
    const runs = cases.map(({ scenario }) => scenario[0]);
    const fail = (index: number, what: string): never => {
      throw new GradeError(
        `The reference ${basename(this.path)} is at fault in the case "${cases[index]?.name}", so no mark would be fair. ${what}`,
      );
    };
    if (cases.length === 0) return [];
    if (!this.isAtHand)
      throw new GradeError(
        `${this.assignment.locate(['rules', 'reference'])}: ${this.path} does not exist, and the case "${cases[0]?.name}" needs it. Correct the path, or give the case its stdout.`,
      );
    const first = await this.#run(runs, host);
    for (const [index, transcript] of first.entries())
      if (!isSound(transcript)) fail(index, `${trouble(transcript)} Fix the reference, or the case.`);
    // A seed from the clock changes once a second.
    await setTimeout(1020 - (Date.now() % 1000));
    for (const [index, again] of (await this.#run(runs, host)).entries())
      if (!sameBehaviour([again], first.slice(index, index + 1)))
        fail(index, 'Its output varies from run to run. Give it a fixed seed, and print no time or address.');
    return first;
  }

  /** For inputs that no teacher has seen. An answer is given only if two different builds agree on it, where there are two. */
  async try(runs: readonly ProgramInput[], host: Host): Promise<(Transcript | undefined)[]> {
    const hasTraced = (await (await this.#open(host)).traced()) !== undefined;
    const second: RunMode = hasTraced ? { tracing: { mostSteps: mostSteps(MOST_STEPS_OF_WORK) } } : {};
    const [first, again] = await Promise.all([this.#run(runs, host), this.#run(runs, host, second)]);
    return first.map((one, index) =>
      isSound(one) && sameBehaviour([one], again.slice(index, index + 1)) ? one : undefined,
    );
  }

  async #run(runs: readonly ProgramInput[], host: Host, mode?: RunMode): Promise<Transcript[]> {
    const programs = await this.#open(host);
    this.#running++;
    try {
      return (
        await Promise.all(runs.map((run) => programs.run([toRequest(this.assignment, run, MIB / 2)], mode)))
      ).flat();
    } catch (error) {
      throw this.#asOurs(error);
    } finally {
      if (--this.#running === 0) await programs.rest();
    }
  }

  #open(host: Host): Promise<Programs> {
    this.#programs ??= this.#build({ ...host, hidden: [] }).catch((error) => {
      throw this.#asOurs(error);
    });
    return this.#programs;
  }

  async #build(host: Host): Promise<Programs> {
    const listed = this.#list(host);
    const limits = fixedLimits(this.assignment);
    if (listed.recipe !== undefined) await checkHost(listed.recipe, limits, host);
    const programs = await openPrograms(listed, limits, host);
    const { buildFailure } = programs.first;
    if (buildFailure !== undefined) throw new GradeError(`It does not compile:\n${buildFailure.log}`);
    return programs;
  }

  #list(host: Host): Listed {
    return listTarget(this.path, recipesOf(this.assignment), host);
  }

  /** Nothing that goes wrong here may be taken for a fault of a submission. */
  #asOurs(error: unknown): unknown {
    return error instanceof GradeError
      ? new GradeError(`The reference ${basename(this.path)} cannot be used. ${reasonOf(error)}`)
      : error;
  }
}

function isSound(transcript: Transcript): boolean {
  return exited(transcript) && transcript.uncaught === undefined;
}

function trouble(transcript: Transcript): string {
  return (transcript.uncaught ? describeUncaught(transcript.uncaught) : describeEnding(transcript, true)).message;
}
