// check50's simple checks: the steps under `checks` in a .cs50.yaml.
import { dirname, join } from 'node:path';
import picomatch from 'picomatch';
import { isScalar, isSeq } from 'yaml';
import * as z from 'zod';
import { sourceLanguageOf } from '../../../languages/index.js';
import { GradeError } from '../../../shared/errors.js';
import { statOf } from '../../../shared/files.js';
import { readYaml, type YamlFile } from '../../../suite/yaml.js';
import type { TestCommand } from '../command.js';
import { isCompiled, isSource, stemOf, withoutDotSlash } from '../compiler-words.js';
import type { Imported, ImportedCase } from '../imported.js';
import { asLeftOut, LeftOut } from '../left-out.js';
import { type Build, buildIn, readStep, toCase } from './step.js';
import { valuesIn } from './values.js';

const fileSchema = z.looseObject({ check50: z.unknown() });
const checksSchema = z.looseObject({
  check50: z.looseObject({ checks: z.record(z.string(), z.unknown()), dependencies: z.unknown().optional() }),
});

/** check50 waits 3 s for the text and then 5 s for the end, and takes any amount of output. */
const LIMITS = { cpu_seconds: '8', wall_seconds: '8', output_kb: '256' };

interface CarriedCheck {
  imported: ImportedCase;
  /** The student's files that the program is made of, or else its name. */
  parts: string[];
}

/** Where the files that a command names could be. */
interface Places {
  checksFolder: string;
  handedIn: readonly string[];
}

export function importCheck50(path: string): Imported {
  const file = readYaml(path, fileSchema);
  const settings = checksSchema.safeParse(valuesIn(file.document())).data?.check50;
  if (settings === undefined)
    throw new GradeError(
      `${file.locate(['check50', 'checks'])}: these checks are Python code, and grade runs no code from tests. It reads checks that are written in YAML, with run, stdin, stdout and exit.`,
    );
  const required = filesTagged(file, '!require');
  const handedIn = [...required, ...filesTagged(file, '!include').filter((pattern) => /[^*/]/.test(pattern))];
  const places = { checksFolder: dirname(path), handedIn };
  const { carried, left } = carryAll(file, settings.checks, places);

  const [program = ''] = carried[0]?.parts ?? [];
  for (const name of required.filter((one) => !isSource(one) && one !== program))
    left.push(
      `${file.locate(['check50', 'files'])}: a student's ${name} is not in the folder where a case runs. If right code opens it, put it under "files" in each case.`,
    );
  if (settings.dependencies !== undefined)
    left.push(`${file.locate(['check50', 'dependencies'])}: grade installs no packages. Install them where it runs.`);
  const source = [program, ...required].find((name) => stemOf(name) === stemOf(program) && sourceLanguageOf(name));
  return { cases: carried.map(({ imported }) => imported), left, rules: { file: source }, limits: LIMITS };
}

function carryAll(
  file: YamlFile<unknown>,
  checks: Readonly<Record<string, unknown>>,
  places: Places,
): { carried: CarriedCheck[]; left: string[] } {
  const carried: CarriedCheck[] = [];
  const left: string[] = [];
  for (const [name, typed] of Object.entries(checks)) {
    const steps = [typed].flat();
    // The steps that build come first, so their number is also the place of the step in hand.
    const builds: Build[] = [];
    const placeOf = (step: number): string => file.locate(['check50', 'checks', name, step]);
    try {
      for (const build of leadingBuilds(steps)) builds.push(build);
      const check = carry(name, steps[builds.length], builds, places);
      const [own, labs] = [check, carried[0] ?? check].map(({ parts }) => parts.map(stemOf).sort().join(' + '));
      if (own !== labs) throw new LeftOut(`it runs ${own}, and this lab is ${labs}. Make it a lab of its own.`);
      carried.push(check);
      if (builds.length + 1 < steps.length)
        left.push(
          `${placeOf(builds.length + 1)}: "${name}" is left out from this step on: steps share a folder, and each case has a new one. Give a step that needs nothing from earlier ones a check of its own.`,
        );
    } catch (error) {
      left.push(`${placeOf(builds.length)}: "${name}" is left out: ${asLeftOut(error).message}`);
    }
  }
  return { carried, left };
}

function* leadingBuilds(steps: readonly unknown[]): Iterable<Build> {
  for (const step of steps) {
    const build = buildIn(readStep(step));
    if (build === undefined) return;
    yield build;
  }
  throw new LeftOut('it runs no program, and every case needs the build anyway.');
}

function carry(name: string, typed: unknown, builds: readonly Build[], places: Places): CarriedCheck {
  const step = readStep(typed);
  const { program, isLocal } = step.command;
  if (!isLocal) throw new LeftOut(`it runs ${program}, which is not the student's program.`);
  const other = builds.flatMap(({ targets }) => targets).find((target) => target !== program);
  if (other !== undefined) throw new LeftOut(`it needs "make ${other}", and grade only builds the program.`);
  const data = fileNamedBy(step.command, places);
  if (data !== undefined)
    throw new LeftOut(
      `check50 takes ${data} from the student's folder, and a case cannot. Write the case by hand, with your own copy under "files".`,
    );
  const sources = builds.flatMap((build) => build.sources).filter(isCompiled);
  return { imported: toCase(name, step), parts: sources.length > 0 ? sources : [program] };
}

/** A YAML check is never given the files beside it, so a copy there may be a model answer. */
function fileNamedBy({ args, stdinFile }: TestCommand, { checksFolder, handedIn }: Places): string | undefined {
  const isFile = (name: string): boolean =>
    statOf(join(checksFolder, name))?.isFile() === true || handedIn.some((pattern) => picomatch.isMatch(name, pattern));
  return stdinFile ?? args.map(withoutDotSlash).find((name) => name !== '' && isFile(name));
}

function filesTagged({ document }: YamlFile<unknown>, tag: string): string[] {
  const files = document().getIn(['check50', 'files']);
  const items = isSeq(files) ? files.items : [];
  return items.flatMap((item) => (isScalar(item) && item.tag === tag && item.value ? [String(item.value)] : []));
}
