// The library's view of an assignment and its cases. It is one shape for every kind, which programs that use it rely on.

import type { Game, Scenario, Setup } from '../reference/game.js';
import * as similarJob from './classroom/similar/similar.js';
import * as auditJob from './jobs/audit.js';
import * as fuzzJob from './jobs/fuzz.js';
import * as styleJob from './jobs/style.js';
import type { Remark } from './result.js';
import { mapValues, textOf } from './shared/text.js';
import * as assignments from './suite/assignment.js';
import * as suites from './suite/cases.js';
import { type Keyboard, keyboardOf } from './suite/keyboard.js';
import type { ProgramRules } from './suite/rules.js';

export interface Assignment extends assignments.AssignmentBase {
  kind: 'game' | 'program' | 'by hand';
  /** Reading it throws, with words for the user, when the assignment is no game. */
  game: Game;
  keyboard: Keyboard;
  program?: ProgramRules;
}

/** In a case for a teacher's program, `keys` is the standard input. */
export interface Case extends suites.Case<Scenario> {}

export interface Suite extends Omit<suites.Suite, 'assignment' | 'cases'> {
  assignment: Assignment;
  cases: readonly Case[];
}

export interface SimilarOptions extends Omit<similarJob.SimilarOptions, 'assignment'> {
  assignment?: Assignment;
}

/** Takes the name of a bundled assignment, or the path of an assignment file or its folder. */
export function loadAssignment(nameOrPath?: string): Assignment {
  return published(assignments.loadAssignment(nameOrPath));
}

export function loadSuite(options?: suites.SuiteOptions): Suite {
  const suite = suites.loadSuite(options);
  const cases = suite.cases.map((testCase) => ({
    ...testCase,
    scenario: testCase.scenario.map((run) =>
      'stdin' in run ? { ...run, files: mapValues(run.files, textOf), setup: {}, keys: run.stdin } : run,
    ),
  }));
  return { ...suite, assignment: published(suite.assignment), cases };
}

/** The setup that a game's command line stands for. */
export function fromArguments(assignment: Assignment, args: readonly string[]): Setup {
  return assignments.fromArguments(inner(assignment), args);
}

/** Marks every fault model against a suite, by the same code that marks a program. */
export function audit(suite: Suite, options?: auditJob.AuditOptions): Promise<auditJob.Audit> {
  return auditJob.audit({ ...suite, assignment: inner(suite.assignment) }, options);
}

/** Plays seeded random games until one breaks the rules. */
export function fuzz(
  target: string | readonly string[],
  assignment: Assignment,
  options: fuzzJob.FuzzOptions,
): Promise<fuzzJob.FuzzResult> {
  return fuzzJob.fuzz(target, assignments.asGame(inner(assignment)), options);
}

export function style(paths: readonly string[], assignment?: Assignment): Promise<Remark[]> {
  return styleJob.style(paths, assignment && inner(assignment));
}

export function similar(folder: string, options: SimilarOptions): ReturnType<typeof similarJob.similar> {
  return similarJob.similar(folder, { ...options, assignment: options.assignment && inner(options.assignment) });
}

function published(assignment: assignments.Assignment): Assignment {
  if (assignment.kind === 'game') return assignment;
  const withKeyboard = { ...assignment, keyboard: keyboardOf({}) };
  return Object.defineProperty(withKeyboard, 'game', { get: () => assignments.asGame(assignment).game }) as Assignment;
}

/** A published assignment holds all that its own kind has. */
function inner(assignment: Assignment): assignments.Assignment {
  return assignment as assignments.Assignment;
}
