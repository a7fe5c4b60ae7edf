import { readdirSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { isRefusal, type Setup, type Topic } from '../../reference/game.js';
import { seededRandomness } from '../../reference/play.js';
import { LANGUAGES } from '../languages/index.js';
import { GradeError } from '../shared/errors.js';
import { isInside, KIB, MIB, statOf } from '../shared/files.js';
import { PACKAGE_ROOT } from '../shared/package.js';
import type { Recipe } from '../shared/recipe.js';
import { byNumbers } from '../shared/text.js';
import { type AssignmentFile, assignmentSchema } from './assignment-schema.js';
import { defaultBuilds, makeBuilds } from './default-builds.js';
import { unlistedHeaders } from './provided.js';
import { type GameRules, type ReferenceRules, type Rules, readRules, type TestFolders } from './rules.js';
import { readYaml, type YamlPath } from './yaml.js';

export const DEFAULT_ASSIGNMENT = '0x800';
export const ASSIGNMENT_FILE = 'assignment.yaml';
export const BUNDLED_FOLDER: string = join(PACKAGE_ROOT, 'cases');

/** What every kind of assignment has. */
export interface AssignmentBase extends AssignmentFile {
  path: string;
  folder: string;
  locate(at: YamlPath): string;
  hasOwnBuilds?: boolean;
  /** Headers that the driver includes, and that students start from. */
  starterHeaders?: readonly string[];
  /** The teacher's versions of headers that the driver includes, and that students write for themselves. */
  ownHeaders?: readonly string[];
  /** The functions that its cases call, once those have been read. */
  calls?: readonly string[];
  /** The most that one of its cases has in the program's folder from data files. */
  dataBytes?: number;
}

export type Assignment = AssignmentBase & Rules;
export type GameAssignment = AssignmentBase & GameRules;
export type ProgramAssignment = AssignmentBase & ReferenceRules;

export type Part = AssignmentFile['parts'][number];

/** Takes the name of a bundled assignment, or the path of an assignment file or its folder. */
export function loadAssignment(nameOrPath: string = DEFAULT_ASSIGNMENT): Assignment {
  const path = findAssignment(nameOrPath);
  const file = readYaml(path, assignmentSchema);
  const rules = readRules(file);
  const assignment: Assignment = {
    ...rules,
    ...file.value,
    ...buildsAndKit(file.value, rules, dirname(path)),
    hasOwnBuilds: file.value.builds.length > 0,
    path: resolve(path),
    folder: resolve(dirname(path)),
    locate: file.locate,
  };
  const problem = findProblem(assignment);
  if (problem !== undefined) throw new GradeError(`${file.locate(problem.at)}: ${problem.message}.`);
  return assignment;
}

/** For a command that works on games alone. */
export function asGame(assignment: Assignment): GameAssignment {
  if (assignment.kind === 'game') return assignment;
  const instead = {
    program: "is marked against a teacher's program. To see what that prints, run: grade expect CASE_FILE",
    tests: 'is marked by unit tests. To run them, give grade the folder of a solution.',
    'by hand': 'is marked by hand. Use: grade mark, and then grade review',
  }[assignment.kind];
  throw new GradeError(`This has a meaning only for a game, and ${assignment.name} ${instead}`);
}

/** Nothing for an assignment that has no unit tests. */
export function testRulesOf(assignment: Assignment): TestFolders | undefined {
  return assignment.kind === 'tests' ? assignment.unitTests : undefined;
}

export function bundledAssignments(): string[] {
  // A handout's copy of the grader has none.
  return (statOf(BUNDLED_FOLDER) ? readdirSync(BUNDLED_FOLDER) : [])
    .filter((name) => statOf(join(BUNDLED_FOLDER, name, ASSIGNMENT_FILE)) !== undefined)
    .sort();
}

/** What to give --assignment to get this one again. */
export function optionFor({ folder, path }: Assignment): string {
  return dirname(folder) === BUNDLED_FOLDER ? basename(folder) : path;
}

/** A seed that must hold a place before another argument is 0, which is what no seed means. */
export function toArguments({ arguments: order }: Assignment, setup: Setup): string[] {
  const last = order.findLastIndex((slot) => setup[slot] !== undefined);
  return order.slice(0, last + 1).map((slot) => setup[slot] ?? '0');
}

/** As in the course's program, one argument too many leaves the seed unread. */
export function fromArguments({ arguments: order }: Assignment, args: readonly string[]): Setup {
  const slots = order.map((slot, index) => [slot, args[index]] as const);
  return Object.fromEntries(
    slots.filter(([slot, value]) => value !== undefined && (slot !== 'seed' || args.length <= order.length)),
  );
}

/** Whether a seed can be passed: not when it follows a populate string that is absent. */
export function takesSeed({ arguments: order }: Assignment, setup: Setup): boolean {
  return order.includes('seed') && (setup.populate !== undefined || order.indexOf('seed') < order.indexOf('populate'));
}

export function isRefused({ game }: GameAssignment, setup: Setup): boolean {
  return isRefusal(game.start(setup, {}, seededRandomness(setup)));
}

/** The assignment's advice for a program that printed this in place of its frames. */
export function adviceFor({ no_frames }: Assignment, stdout: string): Assignment['no_frames'][number] | undefined {
  return no_frames.find(({ output }) => new RegExp(output).test(stdout));
}

export function fixedLimits({ limits, dataBytes = 0 }: Assignment): {
  memoryBytes: number;
  fileBytes: number;
  processes: number;
} {
  return {
    memoryBytes: limits.memory_mb * MIB,
    fileBytes: limits.files_kb * KIB + dataBytes,
    processes: limits.processes,
  };
}

/** Every file of ours that a build names. */
export function filesOfBuild({
  always_add,
  add_if_missing,
  stand_ins,
}: Pick<Recipe, 'always_add' | 'add_if_missing' | 'stand_ins'>): string[] {
  return [...always_add, ...add_if_missing, ...(stand_ins === undefined ? [] : [stand_ins])];
}

export function refuseUnknownPart({ name, parts }: Assignment, id: string): void {
  const known = parts.map((part) => part.id);
  if (!known.includes(id)) throw new GradeError(`${name} has no part ${id}. Use one of: ${known.join(', ')}.`);
}

/** The part that judges the first of these topics that any part judges. */
export function partFor({ parts }: Assignment, topics: readonly Topic[]): Part {
  const owners = [...topics, 'move' as const].flatMap((topic) => parts.filter(({ judges }) => judges.includes(topic)));
  const [part] = [...owners, ...parts];
  if (part === undefined) throw new GradeError('This assignment has no automatic part for the case to go in.');
  return part;
}

function buildsAndKit(
  { builds: own, kit, limits }: AssignmentFile,
  rules: Rules,
  folder: string,
): Pick<AssignmentBase, 'builds' | 'kit' | 'starterHeaders' | 'ownHeaders'> {
  if (rules.kind === 'game') return { builds: own, kit };
  if (rules.kind !== 'program') {
    const { tests = '', provided = [] } = rules.kind === 'tests' ? rules.unitTests : {};
    const beside = provided.filter((path) => !isInside(path, tests) && !isTestSettings(path));
    const refreshed = [...kit.refreshed, ...beside.map((path) => relative(folder, path))];
    return { builds: own.length > 0 ? own : defaultBuilds(limits.memory_mb), kit: { ...kit, refreshed } };
  }
  const { make, driver, provided = [] } = rules.program;
  const builds = own.length > 0 ? own : make === undefined ? defaultBuilds(limits.memory_mb) : makeBuilds(make);
  const { declarations, withCode } = unlistedHeaders(rules.program, folder);
  const hasStarter = (header: string): boolean => kit.student.some((file) => basename(file) === basename(header));
  const refreshed = [...kit.refreshed, ...provided];
  return {
    builds: builds.map((build) => ({
      ...build,
      always_add: [...build.always_add, ...(driver === undefined ? [] : [driver]), ...provided],
      add_if_missing: [...build.add_if_missing, ...declarations],
    })),
    kit: { ...kit, refreshed: [...new Set(refreshed)] },
    starterHeaders: declarations.filter((header) => !hasStarter(header) && !isBuiltWith(header, own)),
    ownHeaders: withCode.filter((header) => !isBuiltWith(header, own)),
  };
}

function isTestSettings(path: string): boolean {
  return LANGUAGES.some(({ tests }) => tests?.settings.includes(basename(path)));
}

function isBuiltWith(header: string, builds: AssignmentFile['builds']): boolean {
  return builds.flatMap(filesOfBuild).some((file) => basename(file) === basename(header));
}

/** The assignments in a folder that is a course. */
export function labsIn(folder: string): string[] {
  if (!statOf(folder)?.isDirectory() || statOf(join(folder, ASSIGNMENT_FILE))) return [];
  const names = readdirSync(folder).sort(byNumbers);
  return names.map((name) => join(folder, name)).filter((lab) => statOf(join(lab, ASSIGNMENT_FILE)));
}

function findAssignment(nameOrPath: string): string {
  const bundled = bundledAssignments();
  if (bundled.includes(nameOrPath)) return join(BUNDLED_FOLDER, nameOrPath, ASSIGNMENT_FILE);
  const path = statOf(nameOrPath)?.isDirectory() ? join(nameOrPath, ASSIGNMENT_FILE) : nameOrPath;
  if (statOf(path) !== undefined) return path;
  const [lab] = labsIn(nameOrPath);
  if (lab !== undefined)
    throw new GradeError(
      `${nameOrPath} is a course, and this command takes one lab at a time. Name one, such as: --assignment ${lab}`,
    );
  if (statOf(join(nameOrPath, '.grade')))
    throw new GradeError(
      `${nameOrPath} is a handout, which lacks the solution and the hidden cases. For this command, name the teacher's own folder with --assignment.`,
    );
  throw new GradeError(
    `There is no assignment "${nameOrPath}". Use one of ${bundled.join(', ')}, or the path of an ${ASSIGNMENT_FILE}.`,
  );
}

function findProblem(assignment: Assignment): { at: YamlPath; message: string } | undefined {
  const names: Record<string, readonly string[]> = {
    parts: assignment.parts.map((part) => part.id),
    manual: assignment.manual.map((component) => component.name.toLowerCase()),
    arguments: assignment.arguments,
  };
  for (const [field, values] of Object.entries(names)) {
    const index = values.findIndex((value, at) => values.indexOf(value) !== at);
    if (index >= 0) return { at: [field, index], message: `"${values[index]}" is listed twice. Remove or rename one` };
  }
  if (assignment.late.percent_per_hour > 0 && assignment.late.percent_per_day)
    return { at: ['late', 'percent_per_day'], message: 'lateness costs by the hour or by the day. Remove one' };
  const { kit, folder } = assignment;
  const shown = [...kit.student, ...kit.refreshed, ...assignment.builds.flatMap(filesOfBuild)];
  const reference =
    assignment.kind === 'program' ? assignment.program.reference : (testRulesOf(assignment)?.reference ?? '');
  // A solution's folder may also hold what students are given, if that is declared.
  const provided = assignment.kind === 'program' ? assignment.program.provided : testRulesOf(assignment)?.provided;
  const isProvided = (path: string): boolean =>
    path !== reference && (provided ?? []).some((name) => resolve(folder, name) === path);
  if (
    reference !== '' &&
    shown.map((name) => resolve(folder, name)).some((path) => isInside(path, reference) && !isProvided(path))
  )
    return {
      at: ['rules', 'reference'],
      message: 'the kit or a build would give students this file. Take it out of there',
    };
  return undefined;
}

/** Whether a program is given its input a line at a time. */
export function typesInput(assignment: Assignment): boolean {
  return assignment.kind === 'program' && assignment.program.ignore.includes('prompts');
}
