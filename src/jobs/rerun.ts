import { basename, dirname, extname, join } from 'node:path';
import type { Target } from '../build/prepare.js';
import type { Program } from '../build/program.js';
import type { Source } from '../build/stage.js';
import type { Rerun } from '../oracle/explainer.js';
import { statOf } from '../shared/files.js';
import { endingOf, usesMake } from '../shared/recipe.js';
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
  const runsAsItIs = source === undefined && isFile;
  const entry = isFile ? path : join(path, source?.entry ?? basename(argv.at(-1) ?? ''));
  return {
    program: runsAsItIs ? [asWord(path)] : undefined,
    grade: [path.startsWith('-') || runsAsItIs ? asWord(path) : path, ...options],
    byHand: source === undefined ? { program: [asWord(entry)] } : fromSource(entry, source, argv),
    needsGrade: source !== undefined && (source.recipe.driver !== undefined || usesMake(source.recipe)),
  };
}

/** A student's folder knows its own labs, and a class's feedback must not show the teacher's path. */
export function optionsFor(assignment: Assignment, showsPath: boolean): string[] {
  const holder = holderOf(assignment);
  const name = showsPath && holder === undefined ? optionFor(assignment) : assignment.name;
  const goesWithoutSaying = holder === undefined ? name === DEFAULT_ASSIGNMENT : ownPlaces(holder).length === 1;
  return goesWithoutSaying ? [] : ['--assignment', name];
}

function fromSource(entry: string, { recipe, files }: Source, argv: readonly string[]): Rerun['byHand'] {
  const file = entry.startsWith('-') ? asWord(entry) : entry;
  const ending = extname(entry);
  if (ending === '.java')
    return {
      build: ['javac', '-sourcepath', dirname(file), '-d', 'classes', file],
      program: ['java', '-cp', 'classes', argv.at(-1) ?? ''],
    };
  if (recipe.command.length === 0) return { program: [basename(argv[0] ?? ''), file] };
  const others = [...files.filter((name) => name !== basename(entry)), ...recipe.always_add].map((name) =>
    join(dirname(file), basename(name)),
  );
  const program = asWord(basename(entry, ending));
  const sources = [file, ...others.filter((name) => endingOf(name) === endingOf(entry))];
  return { build: [ending === '.c' ? 'cc' : 'c++', ...sources, '-o', program, '-lm'], program: [program] };
}

export function asWord(path: string): string {
  return /^\.{0,2}\//.test(path) ? path : `./${path}`;
}
