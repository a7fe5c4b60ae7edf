import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { range, sortBy } from 'es-toolkit';
import { graderVersion } from '../../build/own-files.js';
import { identityOfTools } from '../../build/recipe-tools.js';
import { readSource } from '../../build/submission.js';
import { languageOf } from '../../languages/index.js';
import { cached, contentsOf } from '../../run/cache.js';
import type { Host } from '../../run/host.js';
import { GradeError } from '../../shared/errors.js';
import { statOf } from '../../shared/files.js';
import { pairs } from '../../shared/lists.js';
import { count, oneLine, showBytes } from '../../shared/text.js';
import { filesOfBuild, type ProgramAssignment } from '../../suite/assignment.js';
import type { ProgramInput, ProgramScenario } from '../../suite/scenario.js';
import type { Sample, Samples } from '../capabilities.js';
import { AnswerReader, type Played } from './answer-reader.js';
import { type Generators, generatorsOf } from './generators.js';
import type { Draw } from './input-program.js';
import type { Pace, Reference } from './reference.js';
import { keyOf, sizeOf } from './smaller.js';
import { variationsOf } from './variations.js';

type Drawn = Samples<ProgramScenario>;

/** Most mistakes show in small inputs, and those are the ones that people can read. */
const SIZES = [1, 100, 2, 3, 5, 10, 1, 2, 4, 20, 3, 7, 50, 2, 5, 13, 3, 30, 4, 75];
/** The pool's runs cost this much in all, unless fewer fill it. */
const POOL = { cost: 240, mostInputs: 100 };
/** Far from the seeds of generated cases. */
const FIRST_POOL_SEED = 1000001;
const CALLS_SAMPLED = 100;
const INPUT_SHOWN = 200;

/** Inputs that no case holds, each with the reference's answer. */
export class Sampler {
  readonly generator: Generators | undefined;
  /** Kept on this machine, so that marking need not run the generator or the reference. Empty until it is loaded. */
  pool: Drawn = { samples: [] };
  #loading: Promise<void> | undefined;
  #source: string | undefined;

  constructor(
    readonly assignment: ProgramAssignment,
    readonly reference: Reference,
  ) {
    this.generator = reference.isAtHand ? generatorsOf(assignment) : undefined;
  }

  /** No mark depends on the pool, so a generator that fails only leaves it empty. */
  loadPool(host: Host): Promise<void> {
    this.#loading ??= this.#load(host).catch((error) => {
      if (!(error instanceof GradeError)) throw error;
      this.pool = { samples: [], problem: error.message };
    });
    return this.#loading;
  }

  /** The pool's inputs that ask for no more than this one does. In stages, only its own generator's are known to. */
  poolFor([{ part }]: ProgramScenario): ProgramScenario[] {
    return this.pool.samples
      .map(({ scenario }) => scenario)
      .filter(([input]) => (input.part === undefined ? !this.assignment.stages : input.part === part));
  }

  async calledFunctions(host: Host): Promise<string[]> {
    const [first] = await this.#inputsFor(drawsFrom(1, 1), host);
    const inputs = first?.call === undefined ? [] : await this.#inputsFor(this.#drawsFrom(1, CALLS_SAMPLED), host);
    return [...new Set(inputs.flatMap(({ call }) => call?.name ?? []))];
  }

  /** The same ones each time. With no generator they are variations of the cases, and any that the reference fails on is just left out. */
  async take(amount: number, cases: readonly ProgramScenario[], host: Host, pace: Pace): Promise<Drawn> {
    await this.generator?.checkSeeded(drawsFrom(1, 2), host);
    if (this.generator !== undefined) return this.draw(this.#drawsFrom(1, amount), host, pace);
    const inputs = variationsOf(
      cases.map(([input]) => input),
      this.#referenceSource(),
      amount,
    );
    return {
      samples: (
        await this.#answered(
          inputs.map((input) => [input, 0]),
          host,
          { ...pace, isHurried: true },
        )
      ).samples,
    };
  }

  async draw(draws: readonly Draw[], host: Host, pace: Pace): Promise<Drawn> {
    const inputs = pairs(
      await this.#inputsFor(draws, host, pace),
      draws.map(({ size }) => size),
    );
    // The builds know only the functions that the cases call.
    const callable = inputs.filter(([{ call }]) => call === undefined || this.assignment.calls?.includes(call.name));
    return this.#answered(callable, host, pace);
  }

  /** The smallest first. */
  async #answered(inputs: readonly [ProgramInput, number][], host: Host, pace: Pace): Promise<Drawn> {
    // Of two that are the same, the one of the earlier part stays.
    const placeOf = ({ part }: ProgramInput): number => this.assignment.parts.findIndex(({ id }) => id === part);
    const distinct = [
      ...new Map(
        sortBy(inputs, [([input]) => -placeOf(input), ([, size]) => -size]).map((one) => [keyOf([one[0]]), one]),
      ).values(),
    ];
    distinct.sort(([left, leftSize], [right, rightSize]) => sizeOf([left]) - sizeOf([right]) || leftSize - rightSize);
    const examined = pairs(
      distinct,
      await this.reference.examine(
        distinct.map(([input]) => input),
        host,
        pace,
      ),
    );
    const sound = examined.filter(([, { fault }]) => fault === undefined);
    const played = sound.map(([[input], { transcript }]): Played => [input, transcript]);
    const reader = new AnswerReader(this.assignment, played);
    const samples = sound.map(
      ([[input, size], { transcript }]): Sample<ProgramScenario> => ({
        size,
        scenario: [{ ...input, stored: reader.answerIn([input, transcript]) }],
      }),
    );
    const question = reader.questionIn(played);
    const [[input] = [], { fault } = {}] = examined.find(([, one]) => one.fault !== undefined) ?? [];
    if (input === undefined) return { samples, question };
    const faulty = `${this.reference.program.title} is at fault on ${count(examined.length - samples.length, 'generated input')}, which ${examined.length - samples.length === 1 ? 'is' : 'are'} left out.`;
    return {
      samples,
      question,
      problem: `${faulty} The smallest is ${shownInput(input)}. ${fault} If that input is not valid, correct the generator.`,
    };
  }

  async #inputsFor(draws: readonly Draw[], host: Host, { onStep }: Pace = {}): Promise<ProgramInput[]> {
    const { generator } = this;
    if (generator === undefined) return [];
    const settled = await Promise.allSettled(
      draws.map((draw) => generator.inputFor(draw, this.#referenceSource(), host).finally(onStep)),
    );
    return settled.map((one) => {
      if (one.status === 'rejected') throw one.reason;
      return one.value;
    });
  }

  async #load(host: Host): Promise<void> {
    const { generator, reference } = this;
    if (generator === undefined) return;
    const { program, parts, limits, builds, calls, folder } = this.assignment;
    const built = builds.flatMap(filesOfBuild).map((file) => resolve(folder, file));
    const inputs = [
      [graderVersion(), program, parts, limits, builds, calls?.toSorted()],
      await identityOfTools([...reference.program.tools(), ...generator.tools()]),
      ...contentsOf([...reference.program.files(), ...generator.files(), ...built]),
    ];
    const path = await cached('inputs', inputs, async (file) => {
      await generator.checkSeeded(drawsFrom(1, 2), host);
      const startCost = languageOf(reference.program.list().entry)?.startCost ?? 1;
      const size = Math.min(POOL.mostInputs, Math.ceil(POOL.cost / startCost));
      this.pool = await this.draw(this.#drawsFrom(FIRST_POOL_SEED, size), host, {});
      // The machine may be why the reference failed.
      if (this.pool.problem === undefined) writeFileSync(file, JSON.stringify(this.pool));
    });
    if (statOf(path) !== undefined) this.pool = JSON.parse(readFileSync(path, 'utf8'));
  }

  #drawsFrom(firstSeed: number, amount: number): Draw[] {
    return drawsFrom(firstSeed, amount, this.generator?.all.length);
  }

  #referenceSource(): string {
    this.#source ??= this.reference.files().map(readSource).join('\n');
    return this.#source;
  }
}

/** On one line, for a sentence. */
export function shownInput({ call, stdin, args }: ProgramInput): string {
  if (call !== undefined)
    return oneLine(call.text.length > INPUT_SHOWN ? `${call.text.slice(0, INPUT_SHOWN)}...` : call.text);
  return `"${oneLine(showBytes([...args, stdin].join(' ').trim(), INPUT_SHOWN))}"`;
}

/** Each of the generators gets the same seeds and sizes. */
function drawsFrom(firstSeed: number, amount: number, generators = 1): Draw[] {
  return range(amount).map((turn) => {
    const index = Math.floor(turn / generators);
    return { seed: firstSeed + index, size: SIZES[index % SIZES.length] ?? 1, turn };
  });
}
