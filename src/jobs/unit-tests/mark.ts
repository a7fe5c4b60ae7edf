import pLimit from 'p-limit';
import type { Target } from '../../build/prepare.js';
import { LIMIT_VERDICTS } from '../../judge/rules.js';
import { afterCost, scorePart } from '../../judge/score.js';
import type { TestRun } from '../../project/framework.js';
import { firstErrors } from '../../project/java-build.js';
import type { Submitted } from '../../project/submitted.js';
import type { TestOutcome } from '../../project/test-runs.js';
import type { CaseResult, Result, RuleId, Verdict } from '../../result.js';
import type { Host } from '../../run/host.js';
import { GradeError } from '../../shared/errors.js';
import { count, oneLine, roundMark, shellQuote, someOf, sum } from '../../shared/text.js';
import { parserNotices } from '../../source/parse.js';
import type { Assignment } from '../../suite/assignment.js';
import type { Suite } from '../../suite/cases.js';
import type { TestCase } from '../../suite/test-cases.js';
import { findBannedUses, toBanFinding } from '../bans.js';
import { chooseCases } from '../choose-cases.js';
import type { MarkOptions } from '../grade.js';
import { findHost } from '../open.js';
import { styleOf } from '../remarks.js';
import { asWord, optionsFor } from '../rerun.js';
import { withSources } from '../sources.js';
import { BAN_CASE, HIDDEN_MESSAGE, toPartResult } from '../to-result.js';
import { findWork } from './find-work.js';
import { buildFinding, type CaseRun, type Details, explainFailures, needsUnbuiltCode } from './findings.js';
import { type ListedTests, listTests } from './list.js';
import { lackOfLibraries } from './reference-faults.js';

/** Runs the teacher's unit tests on a student's code. */
export async function markTests(target: Target, suite: Suite, options: MarkOptions): Promise<Result> {
  const { assignment } = suite;
  const listed = await listTests(suite, options);
  if (listed === undefined) throw new RangeError('This assignment has no unit tests.');
  const chosen = new Set(chooseCases(listed.suite, options.parts, options.caseNames).map(({ name }) => name));
  const work = findWork(target, listed);
  const host = await findHost(assignment, options);
  const { run, results } = await runApart(
    work,
    listed,
    listed.cases.filter(({ name }) => chosen.has(name)),
    host,
  );
  const unbuilt = results.filter(needsUnbuiltCode).length;
  const lacksLibrary = run.missingLibraries.length > 0 && (unbuilt > 0 || run.errors.length === 0);
  if (lacksLibrary)
    throw new GradeError(
      `There is no mark yet, as the code needs ${lackOfLibraries(run.missingLibraries, listed.framework)}`,
    );

  const code = { folder: work.folder, files: run.code };
  const bannedUses = await findBannedUses({ ...code, hasOwnMain: true }, assignment);
  const ban = bannedUses.length > 0 ? toBanFinding(bannedUses, assignment) : undefined;
  const shown = results.filter(({ testCase }) => options.showHidden || !testCase.hidden);
  const { details, findings } = await explainFailures({
    work,
    run,
    results: shown,
    files: options.showHidden ? listed.tests : listed.visible,
    parts: assignment.parts.map(({ id }) => oneLine(id)),
    commandFor: (name) => commandFor(target, assignment, name),
  });
  const scored = score(assignment, results, details, ban?.message);
  const remarks = await styleOf(code, assignment);
  for (const notice of parserNotices()) options.onNotice?.(notice);
  const first = [...(ban ? [ban] : []), ...(unbuilt > 0 ? [buildFinding(run, unbuilt, results.length)] : [])];
  const hiddenFailures = results.filter(
    (one) => !shown.includes(one) && one.outcome.kind !== 'passed' && !needsUnbuiltCode(one),
  );
  return {
    version: 1,
    assignment: oneLine(assignment.name),
    score: roundMark(sum(scored.parts.map(({ score }) => score))),
    max: roundMark(sum(scored.parts.map(({ max }) => max))),
    sandboxed: host.sandbox !== undefined,
    memoryUnchecked: false,
    ...scored,
    notes: [...notesOn(run, unbuilt, findings.length === 0 ? hiddenFailures.length : 0), ...notesOnCopy(listed)].map(
      oneLine,
    ),
    ...withSources(code, target, { findings: [...first, ...findings], warnings: [], remarks }),
    styleRemarks: remarks?.length,
    flags: run.notes.length > 0 ? run.notes.map(oneLine) : undefined,
    display: { labels: {}, fields: [] },
  };
}

/** Hidden and visible tests never share a process. With no sandbox, the visible end before a hidden one is written out. */
async function runApart(
  work: Submitted,
  listed: ListedTests,
  cases: readonly TestCase[],
  host: Host,
): Promise<{ run: TestRun; results: CaseRun[] }> {
  const jobs = [false, true]
    .map((isHidden) => ({
      tests: isHidden ? listed.tests : listed.visible,
      asked: cases.filter(({ hidden }) => hidden === isHidden).map(({ test }) => test),
    }))
    .filter(({ asked }) => asked.length > 0);
  const limit = pLimit(host.sandbox === undefined ? 1 : host.jobs);
  const settled = await Promise.allSettled(
    jobs.map((job) => limit(() => listed.framework.run(work, { ...listed, host, ...job }))),
  );
  const runs = settled.map((one) => {
    if (one.status === 'rejected') throw one.reason;
    return one.value;
  });
  const [run] = runs;
  if (run === undefined)
    throw new GradeError('There is no test to run. Get a new copy of the assignment from your teacher.');
  const outcomes = new Map(runs.flatMap(({ results }) => results).map(({ test, outcome }) => [test.id, outcome]));
  return {
    run: { ...run, missingLibraries: [...new Set(runs.flatMap(({ missingLibraries }) => missingLibraries))] },
    results: cases.map((testCase) => ({
      testCase,
      test: testCase.test,
      outcome: outcomes.get(testCase.test.id) ?? { kind: 'missing' },
    })),
  };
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
      const said = outcome.kind === 'passed' ? {} : (details.get(testCase) ?? { message: HIDDEN_MESSAGE });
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

function decide(outcome: TestOutcome): { verdict: Verdict; rule: RuleId } {
  if (outcome.kind === 'passed') return { verdict: 'passed', rule: 'passed' };
  if (outcome.kind === 'not built') return { verdict: 'failed', rule: 'not-built' };
  if (outcome.kind !== 'stopped' || outcome.cause === 'exit') return { verdict: 'failed', rule: 'own-mistake' };
  return { verdict: outcome.cause === 'crash' ? 'crashed' : LIMIT_VERDICTS[outcome.cause], rule: 'own-mistake' };
}

function notesOn({ errors, notes }: TestRun, unbuilt: number, hiddenFailures: number): string[] {
  const broken = unbuilt > 0 ? [] : [...new Set(firstErrors(errors, 'code').map(({ file }) => file))];
  return [
    ...notes,
    ...(broken.length > 0 ? [`These files do not compile here, but no test needs them: ${someOf(broken, 5)}.`] : []),
    ...(hiddenFailures > 0
      ? [
          `The code fails ${count(hiddenFailures, 'hidden test')}. Read the handout again, and think of what the other tests do not try.`,
        ]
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
