// Pairs of files that belong to a Kattis problem package, whose problem.yaml says how they are judged.
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import * as z from 'zod';
import { GradeError } from '../../shared/errors.js';
import { isInside, statOf } from '../../shared/files.js';
import { readYaml } from '../../suite/yaml.js';
import { filesBelow } from './files.js';
import type { Imported } from './imported.js';
import { importPairs } from './in-out.js';

const PROBLEM_FILE = 'problem.yaml';
/** The other folders of `data` test the problem's validators. */
const JUDGED_GROUPS = ['sample', 'secret'];
const NOT_ONE_RUN = /interactive|multi-pass|submit-answer/;

const words = z.union([z.string(), z.array(z.string())]).transform((typed) => [typed].flat().join(' '));
const problemSchema = z.looseObject({
  type: words.default(''),
  validation: words.default(''),
  validator_flags: words.default(''),
  limits: z.looseObject({ time_limit: z.string().optional(), memory: z.string().optional() }).catch({}),
});
const groupSchema = z
  .looseObject({ output_validator_flags: words.default(''), output_validator_args: words.default('') })
  .catch({ output_validator_flags: '', output_validator_args: '' });

/** The package that this folder is, or whose data it holds. */
export function packageOf(folder: string): string | undefined {
  const isPackage = (path: string): boolean =>
    statOf(join(path, PROBLEM_FILE)) !== undefined && statOf(join(path, 'data')) !== undefined;
  if (isPackage(folder)) return folder;
  for (let path = resolve(folder); path !== dirname(path); path = dirname(path))
    if (basename(path) === 'data' && isPackage(dirname(path))) return dirname(path);
  return undefined;
}

export function importKattis(folder: string, home: string): Imported {
  const path = join(home, PROBLEM_FILE);
  const { type, validation, validator_flags, limits } = readYaml(path, problemSchema).value;
  const [kind] = NOT_ONE_RUN.exec(`${type} ${validation}`) ?? [];
  if (kind !== undefined)
    throw new GradeError(
      `${path}: this problem is ${kind}, so its files are not a program's input and output. Write its cases by hand.`,
    );
  const data = join(home, 'data');
  const root = isInside(folder, data) ? folder : data;
  const isJudged = (file: string): boolean =>
    JUDGED_GROUPS.includes(relative(data, join(root, file)).split(sep)[0] ?? '');
  const { cases, left } = importPairs(root, isJudged);

  const hasValidator = validation.includes('custom') || statOf(join(home, 'output_validator')) !== undefined;
  const flags = [validator_flags, ...groupFlags(data)].join(' ').split(/\s+/).filter(Boolean);
  const ignore = [
    ...(flags.includes('case_sensitive') ? [] : ['case']),
    ...(flags.includes('space_change_sensitive') ? [] : ['blank_lines']),
  ];
  const notes = hasValidator
    ? ['its output validator is not run, so only the stored answer is right. If others are, give the lab a "checker".']
    : notesOnDefaultValidator(flags);
  const stated = { cpu_seconds: limits.time_limit, memory_mb: limits.memory };
  const carriedLimits = Object.entries(stated).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return {
    cases,
    left: [...notes.map((note) => `${path}: ${note}`), ...left],
    rules: hasValidator || ignore.length === 0 ? undefined : { ignore },
    limits: carriedLimits.length > 0 ? Object.fromEntries(carriedLimits) : undefined,
  };
}

function groupFlags(data: string): string[] {
  return filesBelow(data)
    .filter((file) => file.endsWith('.yaml'))
    .map((file) => readYaml(join(data, file), groupSchema).value)
    .flatMap((group) => [group.output_validator_flags, group.output_validator_args]);
}

function notesOnDefaultValidator(flags: readonly string[]): string[] {
  const spacing = flags.includes('space_change_sensitive')
    ? 'to Kattis, trailing space counts. For that, add "exact: true" to the rules.'
    : 'Kattis takes any spacing between words, and this lab does not. To compare no spacing at all, add white_space to "ignore".';
  const tolerance = flags.find((flag) => flag.startsWith('float_'));
  return tolerance === undefined
    ? [spacing]
    : [spacing, `${tolerance} is not carried over, so right code can fail. Add "tolerance" to the rules.`];
}
