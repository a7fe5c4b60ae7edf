import { basename, dirname, join } from 'node:path';
import type { Target } from '../build/prepare.js';
import type { Program } from '../build/program.js';
import type { Source } from '../build/stage.js';
import { inSameLanguage, sourceLanguageOf } from '../languages/index.js';
import type { Rerun } from '../oracle/explainer.js';
import { statOf } from '../shared/files.js';
import { stemOf, usesMake } from '../shared/recipe.js';
import { type Assignment, DEFAULT_ASSIGNMENT, optionFor } from '../suite/assignment.js';
import { holderOf, ownPlaces } from '../suite/own-assignment.js';

/** The commands that a report prints, as they can be pasted where the user stands. */
export function rerunOf(target: Target, assignment: Assignment, { source, argv }: Program): Rerun {
  const isCommand = typeof target !== 'string' && !('folder' in target);
  const options = optionsFor(assignment, typeof target === 'string' || isCommand);
  if (isCommand) return { program: target, grade: [...options, '--', ...target], byHand: { program: target } };

  // A student's feedback must not show where the teacher keeps things.
  const path = typeof target === 'string' ? target : basename(target.entry);
  const isFile = typeof target !== 'string' || statOf(target)?.isFile() === true;
  if (source === undefined && isFile) {
    const program = [asWord(path)];
    return { program, grade: [...program, ...options], byHand: { program } };
  }
  const grade = [notAnOption(path), ...options];
  if (source === undefined) return { grade, byHand: { program: [asWord(join(path, basename(argv.at(-1) ?? '')))] } };
  const byHand = fromSource(isFile ? path : join(path, source.entry), source, argv);
  const needsGrade = byHand === undefined || source.recipe.driver !== undefined || usesMake(source.recipe);
  return { grade, byHand: byHand ?? { program: ['grade', ...grade] }, needsGrade };
}

/** A student's folder knows its own labs, and a class's feedback must not show the teacher's path. */
export function optionsFor(assignment: Assignment, showsPath: boolean): string[] {
  const holder = holderOf(assignment);
  const name = showsPath && holder === undefined ? optionFor(assignment) : assignment.name;
  const goesWithoutSaying = holder === undefined ? name === DEFAULT_ASSIGNMENT : ownPlaces(holder).length === 1;
  return goesWithoutSaying ? [] : ['--assignment', name];
}

/** Nothing where only grade can build or run it in the same way. */
function fromSource(entry: string, { recipe, files }: Source, argv: readonly string[]): Rerun['byHand'] | undefined {
  const file = notAnOption(entry);
  const { byHand, compiler, runtime } = sourceLanguageOf(entry) ?? {};
  if (byHand !== undefined) return byHand(file, argv);
  // Without our runtime, the program may go another way.
  if (runtime !== undefined) return undefined;
  if (recipe.command.length === 0) return { program: [basename(argv[0] ?? ''), file] };
  const others = [...files.filter((name) => name !== basename(entry)), ...recipe.always_add]
    .filter((name) => inSameLanguage(name, entry))
    .map((name) => join(dirname(file), basename(name)));
  const program = asWord(stemOf(entry));
  return compiler && { build: [compiler.names[0], file, ...others, '-o', program, '-lm'], program: [program] };
}

export function notAnOption(path: string): string {
  return path.startsWith('-') ? asWord(path) : path;
}

function asWord(path: string): string {
  return /^\.{0,2}\//.test(path) ? path : `./${path}`;
}
