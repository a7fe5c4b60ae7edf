// The library's view of an assignment and its cases. It is one shape for every kind, which programs that use it rely on.

import { mapValues } from 'es-toolkit';
import type { Game, Scenario, Setup } from '../reference/game.js';
import * as similarJob from './classroom/similar/similar.js';
import * as auditJob from './jobs/audit.js';
import * as fuzzJob from './jobs/fuzz.js';
import * as styleJob from './jobs/style.js';
import type { Remark } from './shapes/result.js';
import { textOf } from './shared/text.js';
import * as assignments from './suite/assignment.js';
import * as suites from './suite/cases.js';
import { type Keyboard, keyboardOf } from './suite/keyboard.js';
import type { ProgramRules } from './suite/rules.js';
import type { Scenario as InnerScenario } from './suite/scenario.js';

export interface Assignment extends assignments.AssignmentBase {
  kind: 'game' | 'program' | 'tests' | 'by hand';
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
  const cases = suite.cases.map(publishedCase);
  return { ...suite, assignment: published(suite.assignment), cases };
}

/** The setup that a game's command line stands for. */
export function fromArguments(assignment: Assignment, args: readonly string[]): Setup {
  return assignments.fromArguments(inner(assignment), args);
}

export type Audit = auditJob.Audit<Scenario>;
export type FaultAudit = auditJob.FaultAudit<Scenario>;
export type FuzzResult = fuzzJob.FuzzResult<Scenario>;

/** Tries every known fault against a suite: a game's fault models, or small changes to a teacher's program. */
export async function audit(suite: Suite, options?: auditJob.AuditOptions): Promise<Audit> {
  const cases = suite.cases.map((testCase) => ({
    ...testCase,
    scenario: innerScenarios.get(testCase.scenario) ?? testCase.scenario,
  }));
  const { faults, proposals, ...rest } = await auditJob.audit(
    { ...suite, assignment: inner(suite.assignment), cases },
    options,
  );
  const shown = new Map(proposals.map((proposal) => [proposal, publishedCase(proposal)]));
  return {
    ...rest,
    proposals: [...shown.values()],
    faults: faults.map((fault) => ({ ...fault, proposal: fault.proposal && shown.get(fault.proposal) })),
  };
}

/** Tries seeded random games, or generated inputs, until one breaks the rules. */
export async function fuzz(
  target: string | readonly string[],
  assignment: Assignment,
  options: fuzzJob.FuzzOptions,
): Promise<FuzzResult> {
  const { found, ...rest } = await fuzzJob.fuzz(target, { assignment: inner(assignment), cases: [] }, options);
  return found ? { ...rest, found: { ...found, scenario: publishedScenario(found.scenario) } } : rest;
}

export function style(paths: readonly string[], assignment?: Assignment): Promise<Remark[]> {
  return styleJob.style(paths, assignment && inner(assignment));
}

export function similar(folder: string, options: SimilarOptions): ReturnType<typeof similarJob.similar> {
  return similarJob.similar(folder, { ...options, assignment: options.assignment && inner(options.assignment) });
}

const innerScenarios = new WeakMap<Scenario, InnerScenario>();

function publishedCase(testCase: suites.Case): Case {
  return { ...testCase, scenario: publishedScenario(testCase.scenario) };
}

function publishedScenario(scenario: InnerScenario): Scenario {
  const runs = scenario.map((run) =>
    'stdin' in run ? { ...run, files: mapValues(run.files, textOf), setup: {}, keys: run.stdin } : run,
  );
  if (scenario.some((run) => 'stdin' in run)) innerScenarios.set(runs, scenario);
  return runs;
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
