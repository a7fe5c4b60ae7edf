import { findHost, type HostOptions } from '../marking/host.js';
import { answerOf } from '../oracle/endings.js';
import { oracleOf, referenceOf } from '../oracle/index.js';
import { GradeError } from '../shared/errors.js';
import { groupBy } from '../shared/lists.js';
import { oneLine, showBytes, someOf } from '../shared/text.js';
import type { Assignment } from '../suite/assignment.js';
import type { CaseNotice, Expectation } from '../suite/case-form.js';
import { caseFormOf } from '../suite/case-forms.js';
import type { CaseFile } from '../suite/case-schema.js';
import { type Case, type Suite, toCase, withNeedsOfCases, writtenIn } from '../suite/cases.js';
import type { Answer } from '../suite/scenario.js';
import type { YamlFile } from '../suite/yaml.js';

const PROMPTS_SHOWN = 40;
const LONGEST_PROMPT = 200;
const MOST_SHARE_OF_TIME = 1 / 3;

/** Runs the reference on each case of a file. */
export async function expectationsIn(
  file: YamlFile<CaseFile>,
  bare: Assignment,
  options: HostOptions,
): Promise<Expectation[]> {
  const assignment = withNeedsOfCases(bare, [file]);
  const notices: CaseNotice[] = [];
  const written = writtenIn(file, assignment);
  const cases = written.map((one) => toCase(assignment, one, notices));
  for (const { message } of notices) options.onNotice?.(message);
  const replayed = await referenceOf(assignment)?.replay(cases, await findHost(assignment, options));
  if (replayed?.prompts.length) options.onNotice?.(promptsNotice(file.path, replayed.prompts));
  const answers = replayed?.answers ?? cases.map((testCase) => answersTo(assignment, testCase));
  return written.flatMap((one, index) => caseFormOf(assignment).expectations(one, answers[index] ?? []));
}

function promptsNotice(path: string, prompts: readonly string[]): string {
  const shown = prompts.slice(0, PROMPTS_SHOWN).map((line) => showBytes(line, LONGEST_PROMPT));
  const more = prompts.length > shown.length ? [`and ${prompts.length - shown.length} more`] : [];
  return [
    `${path}: these lines are taken for prompts or menus, so students need not print them:`,
    ...shown,
    ...more,
  ].join('\n  ');
}

/** What is right for each run of a case, once the reference has been consulted. */
export function answersTo(assignment: Assignment, { scenario }: Case): Answer[] {
  const reference = referenceOf(assignment);
  return reference ? [reference.answerTo(scenario)] : oracleOf(assignment).expected(scenario).map(answerOf);
}

export function isStale({ stored, fresh }: Expectation): boolean {
  return stored !== undefined && stored !== fresh;
}

/**
 * After this, the oracle knows what is right for every case. Throws if the reference is at fault, and gives notice of a
 * part that tests nothing.
 */
export async function consultOn({ assignment, cases }: Suite, options: HostOptions): Promise<void> {
  const reference = referenceOf(assignment);
  if (reference === undefined) return;
  const host = await findHost(assignment, { ...options, onNotice: undefined });
  await reference.consult(cases, host);
  const problem = await oracleOf(assignment).unseen?.load(host);
  if (problem !== undefined) options.onNotice?.(`Warning: ${problem}`);
  const slow = (await reference.timedCases(cases, host)).filter(({ share }) => share > MOST_SHARE_OF_TIME);
  if (slow.length > 0)
    options.onNotice?.(
      `Warning: your solution takes over a third of the time limit in ${oneLine(someOf(slow.map(({ name, share }) => `"${name}" (${Math.round(100 * share)}%)`)))}. A right program may run out of time on a slower machine. Raise cpu_seconds.`,
    );
  try {
    for (const [part, own] of groupBy(cases, ({ part }) => part)) {
      const passes = await Promise.all(own.map(({ scenario }) => reference.passesIdle(scenario)));
      if (!passes.includes(false))
        options.onNotice?.(
          `Warning: an empty program, which does nothing, would pass every case of ${assignment.name}, part ${part.id}. Add a case that prints, returns or writes something, and run: grade expect --write`,
        );
    }
  } catch (error) {
    if (!(error instanceof GradeError)) throw error;
    options.onNotice?.(`Warning: this is what happens when a student prints nothing. ${error.message}`);
  }
}
