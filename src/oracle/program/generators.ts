import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { compact } from 'es-toolkit';
import type { Host } from '../../run/host.js';
import { GradeError } from '../../shared/errors.js';
import { decodeText, statOf } from '../../shared/files.js';
import { memoised } from '../../shared/memo.js';
import { oneLine } from '../../shared/text.js';
import type { ProgramAssignment } from '../../suite/assignment.js';
import type { ProgramRules } from '../../suite/rules.js';
import type { ProgramInput } from '../../suite/scenario.js';
import { INPUTS_TEMPLATE } from '../../suite/templates.js';
import type { Draw } from './input-program.js';
import { InputProgram } from './input-program.js';

/** All the teacher's generators: the one under `rules`, and those of the parts. */
export class Generators {
  constructor(readonly all: readonly { input: InputProgram; part?: string }[]) {}

  files(): string[] {
    return this.all.flatMap(({ input }) => input.program.files());
  }

  tools(): string[] {
    return this.all.flatMap(({ input }) => input.program.tools());
  }

  /** They take turns. */
  async inputFor(draw: Draw, reference: string, host: Host): Promise<ProgramInput> {
    const generator = this.all[(draw.turn ?? draw.seed) % this.all.length];
    if (generator === undefined) throw new RangeError('There is no generator.');
    return { ...(await generator.input.inputFor(draw, reference, host)), part: generator.part };
  }

  async checkSeeded(draws: readonly Draw[], host: Host): Promise<void> {
    for (const { input } of this.all) await input.checkSeeded(draws, host);
  }
}

/** Nothing where there is none to use: in a student's copy, or while it is still as grade init wrote it. */
export function generatorsOf(assignment: ProgramAssignment): Generators | undefined {
  const { parts, program, folder, locate } = assignment;
  const own = parts.flatMap(({ id, inputs }, index) => {
    if (inputs === undefined) return [];
    const path = resolve(folder, inputs);
    if (statOf(path) === undefined)
      throw new GradeError(`${locate(['parts', index, 'inputs'])}: there is no ${oneLine(inputs)}. Correct the path.`);
    return [{ path, part: id }];
  });
  const shared = program.inputs === undefined || own.length === parts.length ? [] : [{ path: program.inputs }];
  const all = [...shared, ...own].flatMap(({ path, ...generator }) => {
    const input = inputProgramAt(program, path);
    return input ? [{ ...generator, input }] : [];
  });
  return all.length === 0 ? undefined : new Generators(all);
}

export function generatorPathsOf({ parts, program, folder }: ProgramAssignment): string[] {
  return compact([program.inputs, ...parts.map(({ inputs }) => inputs && resolve(folder, inputs))]);
}

// An assignment is copied as its cases are read, and the copies share their builds.
const openedFor = memoised((_: ProgramRules) => new Map<string, InputProgram>());

function inputProgramAt(rules: ProgramRules, path: string): InputProgram | undefined {
  const stats = statOf(path);
  if (stats === undefined || (stats.isFile() && decodeText(readFileSync(path)) === INPUTS_TEMPLATE)) return undefined;
  const input = openedFor(rules).get(path) ?? new InputProgram(path);
  openedFor(rules).set(path, input);
  return input;
}
