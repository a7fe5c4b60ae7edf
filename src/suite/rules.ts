import { dirname, join, resolve } from 'node:path';
import type * as z from 'zod';
import type { Game } from '../../reference/game.js';
import { ENGINES, type Engine } from '../../reference/index.js';
import { SettingError, type Settings, type SettingsForm } from '../../reference/settings.js';
import { listFiles } from '../build/submission.js';
import { GradeError } from '../shared/errors.js';
import { isInside, statOf } from '../shared/files.js';
import {
  type AssignmentFile,
  noRulesSchema,
  programRulesSchema,
  rulesSchema,
  testRulesSchema,
} from './assignment-schema.js';
import { isCopy } from './copies.js';
import { type Keyboard, keyboardOf } from './keyboard.js';
import { check, type YamlFile, type YamlPath } from './yaml.js';

export type ProgramRules = z.output<typeof programRulesSchema>;

export interface GameRules {
  kind: 'game';
  game: Game;
  keyboard: Keyboard;
}

export interface ReferenceRules {
  kind: 'program';
  /** Its `reference`, `checker` and `inputs` are absolute paths. With no reference, that is empty. */
  program: ProgramRules;
}

/** Absolute paths. */
export interface TestFolders {
  tests: string;
  reference: string;
  /** Each file that `provided` lists, or that lies in a folder which it lists. */
  provided: readonly string[];
}

/** What the `rules` of an assignment file come to. */
export type Rules = GameRules | ReferenceRules | { kind: 'tests'; unitTests: TestFolders } | { kind: 'by hand' };

export function readRules(file: YamlFile<AssignmentFile>): Rules {
  const { rules, parts, manual } = file.value;
  if (parts.length === 0 && manual.length === 0)
    refuse(file, ['parts'], 'there is nothing to mark. List parts, or manual components');
  if (rules.engine !== 'program') refuseFieldsOfPrograms(file);
  if (rules.engine === 'tests') return { kind: 'tests', unitTests: readTestFolders(file) };
  const withTests = parts.findIndex(({ tests }) => tests !== undefined);
  if (withTests >= 0)
    refuse(file, ['parts', withTests, 'tests'], 'only the engine "tests" has unit tests. Remove this');
  if (rules.engine === 'program') return readProgram(file);
  const engine = ENGINES[rules.engine];
  if (engine !== undefined) return readGame(file, engine);
  check(file, noRulesSchema, rules, ['rules']);
  if (parts.length > 0) refuse(file, ['parts'], 'parts need rules to be marked by. Add "rules"');
  return { kind: 'by hand' };
}

function refuseFieldsOfPrograms(file: YamlFile<AssignmentFile>): void {
  const { stages, parts } = file.value;
  const why = 'this is only for an assignment with the engine "program". Remove it';
  if (stages) refuse(file, ['stages'], why);
  for (const [index, part] of parts.entries())
    for (const field of ['inputs', 'cpu_seconds'] as const)
      if (part[field] !== undefined) refuse(file, ['parts', index, field], why);
}

function readTestFolders(file: YamlFile<AssignmentFile>): TestFolders {
  const { provided = [], ...typed } = check(file, testRulesSchema, file.value.rules, ['rules']);
  const [tests, reference] = [absolute(file, typed.tests), absolute(file, typed.reference)];
  if (isInside(reference, tests))
    refuse(file, ['rules', 'reference'], 'students get a copy of the folder of tests. Move your solution out of it');
  if (file.value.parts.length === 0) refuse(file, ['parts'], 'the tests need a part to give marks to. List one');
  const files = provided.flatMap((name, index) => {
    const at = ['rules', 'provided', index];
    const path = [absolute(file, name), resolve(tests, name)].find((one) => statOf(one));
    // A copy of the assignment lacks a listed file that turned out to hold a hidden test.
    if (path === undefined)
      return isCopy(dirname(file.path)) ? [] : refuse(file, at, `there is no ${name}. Correct the path`);
    if (isInside(reference, path))
      refuse(file, at, 'this would give students your solution. List its files one by one');
    return statOf(path)?.isDirectory() ? listFiles(path).map((inner) => join(path, inner)) : [path];
  });
  return { tests, reference, provided: files };
}

function readProgram(file: YamlFile<AssignmentFile>): ReferenceRules {
  const program = check(file, programRulesSchema, file.value.rules, ['rules']);
  const { exact, ignore, tolerance, ignore_characters, only_characters, reference, checker, inputs } = program;
  if (exact && [ignore[0], tolerance, ignore_characters, only_characters].some((one) => one !== undefined))
    refuse(file, ['rules', 'exact'], 'exact forgives nothing. Remove it, or remove ignore and tolerance');
  if (program.make !== undefined && program.driver !== undefined)
    refuse(
      file,
      ['rules', 'make'],
      'a driver is built by grade, and not by a Makefile. Remove one, or list it under provided',
    );
  return {
    kind: 'program',
    program: {
      ...program,
      reference: absolute(file, reference),
      checker: checker && absolute(file, checker),
      inputs: inputs && absolute(file, inputs),
    },
  };
}

function readGame(file: YamlFile<AssignmentFile>, engine: Engine): GameRules {
  const { rules, parts, arguments: order } = file.value;
  const { keys, ...settings } = check(file, rulesSchema(rules.engine, engine.form), rules, ['rules']);
  let game: Game;
  try {
    game = engine.create(settings as Settings<SettingsForm>);
  } catch (error) {
    if (!(error instanceof SettingError)) throw error;
    return refuse(file, ['rules', ...error.path], error.message);
  }
  const hasSizes = game.defaultSetup.size !== undefined;
  const missing = (['populate', 'size'] as const).slice(0, hasSizes ? 2 : 1).find((slot) => !order.includes(slot));
  if (missing !== undefined) refuse(file, ['arguments'], `these rules need a ${missing} argument. Add it`);
  if (order.includes('size') && !hasSizes)
    refuse(file, ['arguments'], 'these rules have one size only. Remove the size argument');
  for (const [index, { judges, carries }] of parts.entries()) {
    if (judges.length === 0 && !file.document().hasIn(['parts', index, 'judges']))
      refuse(file, ['parts', index], '"judges" is missing. Add it');
    if (judges.some((topic) => carries.includes(topic)))
      refuse(file, ['parts', index, 'carries'], 'a part cannot carry a topic that it judges. Remove it from one list');
  }
  return { kind: 'game', game, keyboard: keyboardOf(keys as Record<string, string>) };
}

/** An empty path stays empty. */
function absolute(file: YamlFile<unknown>, path: string): string {
  return path && resolve(dirname(file.path), path);
}

function refuse(file: YamlFile<unknown>, at: YamlPath, message: string): never {
  throw new GradeError(`${file.locate(at)}: ${message}.`);
}
