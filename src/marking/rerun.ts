import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { uniq } from 'es-toolkit';
import type { Target } from '../build/prepare.js';
import type { Program } from '../build/program.js';
import type { Source } from '../build/stage.js';
import { inSameLanguage, sourceLanguageOf } from '../languages/index.js';
import type { NativeCompiler } from '../languages/toolchain.js';
import type { Rerun } from '../oracle/explainer.js';
import { decodeText, statOf } from '../shared/files.js';
import { type Recipe, stemOf, usesMake } from '../shared/recipe.js';
import { type Assignment, DEFAULT_ASSIGNMENT, optionFor, typesInput } from '../suite/assignment.js';
import { holderOf, ownPlaces } from '../suite/own-assignment.js';

/** The commands that a report prints, as they can be pasted where the user stands. */
export function rerunOf(target: Target, assignment: Assignment, program: Program): Rerun {
  const commands = commandsFor(target, assignment, program);
  // A pipe gives all the input at once.
  return typesInput(assignment) ? { ...commands, needsGrade: true } : commands;
}

function commandsFor(target: Target, assignment: Assignment, { source, argv, names, used = [] }: Program): Rerun {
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
  const ownFiles = uniq([source.entry, ...used.flatMap((name) => names?.get(name) ?? [])]);
  const byHand = fromSource(isFile ? path : join(path, source.entry), source, ownFiles, argv);
  const needsGrade = byHand === undefined || !isPlain(source, ownFiles);
  return { grade, byHand: byHand ?? { program: ['grade', ...grade] }, needsGrade };
}

/** A student's folder knows its own labs, and a class's feedback must not show the teacher's path. */
export function optionsFor(assignment: Assignment, showsPath: boolean): string[] {
  const holder = holderOf(assignment);
  const name = showsPath && holder === undefined ? optionFor(assignment) : assignment.name;
  const goesWithoutSaying = holder === undefined ? name === DEFAULT_ASSIGNMENT : ownPlaces(holder).length === 1;
  return goesWithoutSaying ? [] : ['--assignment', name];
}

/** Whether grade built and ran just the student's files, as they are, and in the language's usual way. */
function isPlain({ folder, entry, recipe }: Source, ownFiles: readonly string[]): boolean {
  const hasTeachersFiles = recipe.always_add.length > 0 || recipe.add_if_missing.length > 0;
  if (hasTeachersFiles || recipe.definedAt !== undefined || usesMake(recipe)) return false;
  // Which of several files were compiled, and which were included or found by their package, only the build knows.
  if (recipe.command.length > 0 && ownFiles.filter((file) => inSameLanguage(file, entry)).length > 1) return false;
  const { stagedAs, nameFor } = sourceLanguageOf(entry)?.files ?? {};
  return ownFiles.every((file) => {
    const bytes = readFileSync(join(folder, file));
    const text = decodeText(bytes);
    const hasOwnName = nameFor === undefined || nameFor(file, text) === basename(file);
    return hasOwnName && bytes.equals(stagedAs?.({ bytes, text }, recipe) ?? Buffer.from(text));
  });
}

/** Nothing where only grade can build or run it in the same way. */
function fromSource(
  entry: string,
  { recipe, entry: ownEntry }: Source,
  ownFiles: readonly string[],
  argv: readonly string[],
): Rerun['byHand'] | undefined {
  const file = notAnOption(entry);
  const { byHand, compiler, runtime, toolchain } = sourceLanguageOf(entry) ?? {};
  if (byHand !== undefined) return byHand(file, argv);
  // Without our runtime, the program may go another way.
  if (runtime !== undefined) return undefined;
  if (recipe.command.length === 0) {
    const settings = Object.entries(toolchain?.env ?? {}).map(([name, value]) => `${name}=${value}`);
    return { program: [...(settings.length > 0 ? ['env', ...settings] : []), basename(argv[0] ?? ''), file] };
  }
  if (compiler === undefined) return undefined;
  const others = [...ownFiles.filter((name) => name !== ownEntry), ...recipe.always_add]
    .filter((name) => inSameLanguage(name, entry))
    .map((name) => join(dirname(file), basename(name)));
  const program = asWord(stemOf(entry));
  const build = [compiler.names[0], ...dialectOf(recipe, compiler), file, ...others, '-o', program, '-lm'];
  return { build, program: [program] };
}

/** The flags that decide what the source means. */
function dialectOf({ command }: Recipe, { flagSets }: NativeCompiler): string[] {
  return command.flatMap((word) => flagSets?.[word] ?? word).filter((flag) => /^-(std=|f)/.test(flag));
}

export function notAnOption(path: string): string {
  return path.startsWith('-') ? asWord(path) : path;
}

function asWord(path: string): string {
  return /^\.{0,2}\//.test(path) ? path : `./${path}`;
}
