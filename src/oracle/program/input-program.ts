import { definesAny } from '../../build/entries.js';
import type { Host } from '../../run/host.js';
import { GradeError } from '../../shared/errors.js';
import { KIB, MIB } from '../../shared/files.js';
import { oneLine, showBytes, textOf } from '../../shared/text.js';
import { parseCall } from '../../suite/calls.js';
import { plainRecipes } from '../../suite/recipes.js';
import type { ProgramInput } from '../../suite/scenario.js';
import { answerOf } from '../endings.js';
import { plainRequest } from './requests.js';
import { TeacherProgram, troubleIn } from './teacher-program.js';

/** What a generator is started with. */
export interface Draw {
  seed: number;
  size: number;
  /** Chooses among several generators. Without it, the seed does. */
  turn?: number;
}

const LIMITS = { memoryBytes: 512 * MIB, fileBytes: MIB, processes: 32 };
const ALLOWANCE = { cpuMs: 10000, wallMs: 20000, outputBytes: 256 * KIB };
/** A call goes to the program in one variable of its environment. */
const LONGEST_CALL = 20000;

/** One of the teacher's generators. */
export class InputProgram {
  readonly program: TeacherProgram;
  readonly #printed = new Map<string, Promise<string>>();

  constructor(path: string) {
    this.program = new TeacherProgram('generator', path, plainRecipes(), LIMITS);
  }

  /** What it prints is a call if it has the form of one, and `reference`, the solution's source, has that function. */
  async inputFor(draw: Draw, reference: string, host: Host): Promise<ProgramInput> {
    const key = `${draw.seed} ${draw.size}`;
    const printing = this.#printed.get(key) ?? this.#run(draw, host);
    this.#printed.set(key, printing);
    const printed = await printing;
    const text = textOf(printed)
      .replace(/^call: /, '')
      .trim();
    const name = /^(\w+)\s*\([\s\S]*\);?$/.exec(text)?.[1];
    const isCall = name !== undefined && definesAny(reference, [name]);
    const call = isCall ? parseCall(text) : undefined;
    if (isCall && call === undefined)
      throw this.#atFault(
        draw,
        `It prints ${oneLine(text.slice(0, 200))}. The arguments of a call must be plain values, with no names or sums.`,
      );
    if (call !== undefined && printed.length > LONGEST_CALL)
      throw this.#atFault(draw, `A call is at most ${LONGEST_CALL} characters.`);
    return { caseName: '', args: [], stdin: call ? '' : printed, files: {}, call, forgiven: {}, stored: {} };
  }

  /** Throws unless it prints the same again. */
  async checkSeeded(draws: readonly Draw[], host: Host): Promise<void> {
    for (const draw of draws) {
      const [first, again] = await Promise.all([this.#run(draw, host), this.#run(draw, host)]);
      if (first !== again)
        throw this.#atFault(
          draw,
          'It prints something else each time. Seed its random numbers with its first argument.',
        );
    }
  }

  async #run(draw: Draw, host: Host): Promise<string> {
    const [run] = await this.program.run([plainRequest([String(draw.seed), String(draw.size)], ALLOWANCE)], host);
    if (run === undefined) throw new RangeError('The generator was not run.');
    if (run.ending.kind === 'limit' && run.ending.limit === 'output')
      throw this.#atFault(draw, `One input is at most ${ALLOWANCE.outputBytes / KIB} KB.`);
    const { exit } = answerOf(run);
    const trouble =
      troubleIn(run) ??
      (exit === 0 ? undefined : `Its exit code is ${exit}. ${showBytes(run.stderr.trim(), 300)}`.trim());
    if (trouble !== undefined) throw this.#atFault(draw, trouble);
    return run.stdout;
  }

  #atFault({ seed, size }: Draw, what: string): GradeError {
    return new GradeError(`${this.program.title} is at fault with the seed ${seed} and the size ${size}. ${what}`);
  }
}
