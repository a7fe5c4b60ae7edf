import { sum } from 'es-toolkit';
import type { Target } from '../../build/prepare.js';
import { LIMIT_VERDICTS } from '../../judge/rules.js';
import { afterCost, scorePart } from '../../judge/score.js';
import type { TestBench } from '../../project/framework.js';
import { firstErrors } from '../../project/java-build.js';
import type { TestOutcome } from '../../project/test-runs.js';
import type { CaseResult, Result, RuleId, Verdict } from '../../shapes/result.js';
import { GradeError } from '../../shared/errors.js';
import { count, oneLine, roundMark, shellQuote, someOf, visible } from '../../shared/text.js';
import { parserNotices } from '../../source/parser.js';
import type { Assignment } from '../../suite/assignment.js';
import type { Suite } from '../../suite/cases.js';
import type { TestCase } from '../../suite/test-cases.js';
import { findBannedUses, toBanFinding } from '../bans.js';
import { chooseCases } from '../choose-cases.js';
import { findProject } from '../find-project.js';
import type { MarkOptions } from '../grade.js';
import { findHost } from '../open.js';
import { styleOf } from '../remarks.js';
import { asWord, optionsFor } from '../rerun.js';
import { withSources } from '../sources.js';
import { BAN_CASE, HIDDEN_MESSAGE, toPartResult } from '../to-result.js';
import { refuseOlderLanguage } from '../versions.js';
import { withhold } from '../withhold.js';
import { doubtsOf } from './doubts.js';
import { buildFinding, type CaseRun, type Details, explainFailures, needsUnbuiltCode } from './findings.js';
import { type ListedTests, listTests } from './list.js';
import { lackOfLibraries } from './reference-faults.js';
import { runOpenTests, shownRuns } from './shown-runs.js';
import { decideTests } from './verdicts.js';

const CLOSED_MESSAGE = 'This test uses a file that only the teacher has, so its details are not shown.';

/** Runs the teacher's unit tests on a student's code. */
export async function markTests(target: Target, suite: Suite, options: MarkOptions): Promise<Result> {
  const { assignment } = suite;
  const listed = await listTests(suite, options);
  if (listed === undefined) throw new RangeError('This assignment has no unit tests.');
  const chosen = new Set(chooseCases(listed.suite, options.parts, options.caseNames).map(({ name }) => name));
  const cases = listed.cases.filter(({ name }) => chosen.has(name));
  if (cases.length === 0)
    throw new GradeError(
      `Your teacher has kept every test of ${assignment.name}, so there is none that you can run here.`,
    );
  if (typeof target !== 'string' && !('folder' in target))
    throw new GradeError(
      'Unit tests need your source, and not a command. Give the folder of your project, or its source file.',
    );
  const work = typeof target === 'string' ? findProject(target, assignment, []) : target;
  const host = await findHost(assignment, options);
  // With no sandbox, code could leave what it reads of a hidden test where a later run finds it.
  const isExposed = host.sandbox === undefined && listed.closed.size > 0 && !options.showHidden;
  const early = isExposed ? await runOpenTests(work, listed, cases, host) : undefined;
  const { bench, verdicts } = await listed.framework.open(work, { ...listed, host }, async (opened) => ({
    bench: opened,
    verdicts: await decideTests(
      opened,
      cases.map(({ test }) => test),
    ),
  }));
  const results = cases.map((testCase): CaseRun => {
    const result = verdicts.results.find(({ test }) => test.id === testCase.test.id);
    return { testCase, test: testCase.test, outcome: { kind: 'missing' }, ...result };
  });
  const unbuilt = results.filter(needsUnbuiltCode).length;
  if (verdicts.missingLibraries.length > 0 && (unbuilt > 0 || bench.errors.length === 0))
    throw new GradeError(
      `There is no mark yet, as the code needs ${lackOfLibraries(verdicts.missingLibraries, listed.framework)}`,
    );

  const code = { folder: work.folder, files: bench.code };
  const { uses: bannedUses, doubts } = await findBannedUses({ ...code, hasOwnMain: true }, assignment);
  const ban = bannedUses.length > 0 ? toBanFinding(bannedUses, assignment) : undefined;
  const shown = options.showHidden ? results : await shownRuns(work, listed, results, { host, early });
  const { details, findings } = await explainFailures({
    work,
    bench,
    results: shown,
    files: options.showHidden ? listed.tests : listed.open,
    parts: assignment.parts.map(({ id }) => oneLine(id)),
    commandFor: (name) => commandFor(target, assignment, name),
  });
  const scored = score(assignment, results, details, ban?.message);
  const remarks = await styleOf(code, assignment);
  for (const notice of parserNotices()) options.onNotice?.(notice);
  const first = [...(ban ? [ban] : []), ...(unbuilt > 0 ? [buildFinding(bench, unbuilt, results.length)] : [])];
  const unexplained = results.filter(
    (one) => one.outcome.kind !== 'passed' && !details.has(one.testCase) && !needsUnbuiltCode(one),
  );
  const result: Result = {
    version: 1,
    assignment: oneLine(assignment.name),
    score: roundMark(sum(scored.parts.map(({ score }) => score))),
    max: roundMark(sum(scored.parts.map(({ max }) => max))),
    sandboxed: host.sandbox !== undefined,
    memoryUnchecked: false,
    ...scored,
    notes: [...notesOn(bench, unbuilt, findings.length === 0 ? unexplained : []), ...notesOnCopy(listed)].map(oneLine),
    ...withSources(code, target, { findings: [...first, ...findings], warnings: [], remarks }),
    styleRemarks: remarks?.length,
    flags: bench.notes.length > 0 ? bench.notes.map(oneLine) : undefined,
    lacks: verdicts.missingImports.length > 0 ? verdicts.missingImports.map(oneLine) : undefined,
    display: { labels: {}, fields: [] },
  };
  if (result.score < result.max) await refuseOlderLanguage(assignment, listed.framework.ending);
  return withhold(result, [...(await doubtsOf(verdicts, results, listed)), ...doubts]);
}

function score(
  { parts, ban_share = 1 }: Assignment,
  results: readonly CaseRun[],
  details: ReadonlyMap<TestCase, Details>,
  banMessage: string | undefined,
): Pick<Result, 'parts' | 'cases'> {
  const scored = parts.flatMap((part) => {
    const own = results.filter(({ testCase }) => testCase.part === part.id);
    if (own.length === 0) return [];
    const earned = {
      part,
      ...scorePart(
        part.marks,
        own.map(({ outcome, testCase: { weight } }) => ({ ...decide(outcome), weight })),
      ),
    };
    const left = banMessage === undefined || ban_share === 0 ? undefined : afterCost(earned, ban_share);
    const cases = own.map(({ testCase, outcome }, index): CaseResult => {
      const { score = 0, max = 0 } = (left ?? earned).cases[index] ?? {};
      const { name, weight, hidden } = testCase;
      const said = outcome.kind === 'passed' ? {} : (details.get(testCase) ?? withoutDetails(testCase));
      return {
        name: oneLine(name),
        part: oneLine(part.id),
        ...decide(outcome),
        weight,
        hidden,
        score: roundMark(score),
        max: roundMark(max),
        ...said,
      };
    });
    const banned = left && { ...BAN_CASE, part: oneLine(part.id), score: 0, max: left.cost, message: banMessage };
    return [{ part: toPartResult({ ...earned, ...left }), cases: banned ? [...cases, banned] : cases }];
  });
  return { parts: scored.map(({ part }) => part), cases: scored.flatMap(({ cases }) => cases) };
}

function withoutDetails({ hidden, hint }: TestCase): Details {
  return hidden ? { message: HIDDEN_MESSAGE } : { message: CLOSED_MESSAGE, hint: hint && visible(hint.trim()) };
}

function decide(outcome: TestOutcome): { verdict: Verdict; rule: RuleId } {
  if (outcome.kind === 'passed') return { verdict: 'passed', rule: 'passed' };
  if (outcome.kind === 'not built') return { verdict: 'failed', rule: 'not-built' };
  if (outcome.kind !== 'stopped' || outcome.cause === 'exit') return { verdict: 'failed', rule: 'own-mistake' };
  return { verdict: outcome.cause === 'crash' ? 'crashed' : LIMIT_VERDICTS[outcome.cause], rule: 'own-mistake' };
}

function notesOn({ errors, notes }: TestBench, unbuilt: number, unexplained: readonly CaseRun[]): string[] {
  const which = unexplained.every(({ testCase }) => testCase.hidden)
    ? count(unexplained.length, 'hidden test')
    : `${count(unexplained.length, 'test')} whose details are not shown`;
  const broken = unbuilt > 0 ? [] : [...new Set(firstErrors(errors, 'code').map(({ file }) => file))];
  return [
    ...notes,
    ...(broken.length > 0 ? [`These files do not compile here, but no test needs them: ${someOf(broken, 5)}.`] : []),
    ...(unexplained.length > 0
      ? [`The code fails ${which}. Read the handout again, and think of what the other tests do not try.`]
      : []),
  ];
}

function notesOnCopy({ leftOut }: ListedTests): string[] {
  return leftOut > 0 ? [`Your teacher also has ${count(leftOut, 'hidden test')}, so your real mark may differ.`] : [];
}

/** A student's feedback must not show where the teacher keeps things. */
function commandFor(target: Target, assignment: Assignment, caseName: string): string {
  const isTyped = typeof target === 'string';
  const path = isTyped ? (target.startsWith('-') ? asWord(target) : target) : '.';
  return oneLine(['grade', path, ...optionsFor(assignment, isTyped), '--case', caseName].map(shellQuote).join(' '));
}
