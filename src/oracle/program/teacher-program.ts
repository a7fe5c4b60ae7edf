import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fitsRecipe } from '../../build/entries.js';
import { checkHost } from '../../build/host-check.js';
import { openPrograms, type Programs } from '../../build/programs.js';
import { toolsOfRecipe } from '../../build/recipe-tools.js';
import { isProgram } from '../../build/submission.js';
import { type Listed, listTarget } from '../../build/target.js';
import type { Host } from '../../run/host.js';
import { shebangOf } from '../../run/interpreters.js';
import { isExecutable } from '../../run/tools.js';
import type { FixedLimits, Request, RunMode, Transcript } from '../../run/types.js';
import { GradeError, reasonOf } from '../../shared/errors.js';
import { statOf } from '../../shared/files.js';
import type { Recipe } from '../../shared/recipe.js';
import { describeEnding } from '../describe-ending.js';
import { describeUncaught } from '../describe-uncaught.js';
import { exited } from '../endings.js';

/** It already says which of the teacher's programs cannot be used. */
class UnusableError extends GradeError {}

/** A reference, a checker or a generator. It is built when it is first needed, and runs in sandboxes of its own. */
export class TeacherProgram {
  #programs: Promise<Programs> | undefined;
  #running = 0;

  constructor(
    readonly role: string,
    readonly path: string,
    readonly recipes: readonly Recipe[],
    readonly limits: FixedLimits,
  ) {}

  get isAtHand(): boolean {
    return statOf(this.path) !== undefined;
  }

  /** Its role and the name of its file, to begin a sentence. */
  get title(): string {
    return `The ${this.role} ${basename(this.path)}`;
  }

  files(): string[] {
    if (!this.isAtHand) return [];
    const { folder, files } = this.list();
    return files.map((file) => realpathSync(join(folder, file)));
  }

  /** The programs that build and run it. */
  tools(): string[] {
    if (!this.isAtHand) return [];
    const { folder, entry, recipe } = this.list();
    return recipe === undefined ? (shebangOf(join(folder, entry)) ?? []).slice(0, 1) : toolsOfRecipe(recipe);
  }

  /** Each request runs in a fresh folder. */
  async run(requests: readonly Request[], host: Host, mode?: RunMode): Promise<Transcript[]> {
    const programs = await this.open(host);
    this.#running++;
    try {
      return (await Promise.all(requests.map((request) => programs.run([request], mode)))).flat();
    } catch (error) {
      throw this.#asOurs(error);
    } finally {
      if (--this.#running === 0) await programs.rest();
    }
  }

  open(host: Host): Promise<Programs> {
    this.#programs ??= this.#build({ ...host, hidden: [] }).catch((error) => {
      throw this.#asOurs(error);
    });
    return this.#programs;
  }

  async #build(host: Host): Promise<Programs> {
    const listed = this.list();
    if (listed.recipe !== undefined) await checkHost(listed.recipe, this.limits, host);
    const programs = await openPrograms(listed, this.limits, host);
    const { buildFailure } = programs.asWritten;
    if (buildFailure !== undefined) throw new GradeError(`It does not compile:\n${buildFailure.log}`);
    return programs;
  }

  list(): Listed {
    const [folder, entry] = [dirname(this.path), basename(this.path)];
    const isScript =
      statOf(this.path)?.isFile() && isProgram(this.path) && !this.recipes.some((recipe) => fitsRecipe(entry, recipe));
    // A copy of a script may have lost the right to be run.
    if (isScript && !isExecutable(this.path)) return { folder, files: [entry], entry };
    try {
      return listTarget(this.path, this.recipes);
    } catch (error) {
      throw this.#asOurs(error);
    }
  }

  /** Nothing that goes wrong here may be taken for a fault of a submission. */
  #asOurs(error: unknown): unknown {
    if (!(error instanceof GradeError) || error instanceof UnusableError) return error;
    return new UnusableError(`${this.title} cannot be used. ${reasonOf(error)}`);
  }
}

/** What is wrong with the way that a run ended, if anything. */
export function troubleIn(transcript: Transcript): string | undefined {
  if (transcript.uncaught !== undefined) return describeUncaught(transcript.uncaught).message;
  return exited(transcript) ? undefined : describeEnding(transcript, true).message;
}
