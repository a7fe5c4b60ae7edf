import { sum } from 'es-toolkit';
import { ownSources } from '../build/entries.js';
import type { Target } from '../build/prepare.js';
import type { Source } from '../build/stage.js';
import type { Listed } from '../build/target.js';
import { diagnose } from '../diagnose/diagnose.js';
import { gotRoundIn } from '../diagnose/got-round.js';
import { collectNotes, findOtherLeak, methodNotes, whyUnchecked } from '../diagnose/notes.js';
import { type Judgement, judge } from '../judge/judge.js';
import { scoreParts } from '../judge/score.js';
import { variesByRun } from '../judge/variance.js';
import { isFailure, type Remark, type Result } from '../shapes/result.js';
import { GradeError } from '../shared/errors.js';
import { statOf } from '../shared/files.js';
import { endingOf } from '../shared/recipe.js';
import { count, oneLine, roundMark } from '../shared/text.js';
import { parserNotices } from '../source/parser.js';
import { testRulesOf } from '../suite/assignment.js';
import { type Case, loadSuite, type Suite, type SuiteOptions } from '../suite/cases.js';
import { findBannedUses, ownCodeOf, toBanFinding } from './bans.js';
import { chooseCases } from './choose-cases.js';
import { lacksOfBuild, modulesNotFound } from './lacks.js';
import { type HostOptions, type Opened, withCandidate } from './open.js';
import { styleOf } from './remarks.js';
import { shownCodeOf, withSources } from './sources.js';
import { toCaseResults, toPartResult } from './to-result.js';
import { type Marked, unbuilt } from './unrun.js';
import { tryUnseen } from './unseen.js';
import { refuseOlderLanguage } from './versions.js';
import { doubtOfImport, withhold } from './withhold.js';

export interface MarkOptions extends HostOptions {
  /** Demands the reference's very bytes. */
  exact?: boolean;
  onProgress?: (done: number, total: number) => void;
  /** Hears, once the cases start, how to ask for the time that the runs in hand will take. */
  onForecast?: (secondsLeft: () => number) => void;
  /** The ids of the parts to run. The default is all of them. */
  parts?: readonly string[];
  /** The names of the cases to run. The default is all of them. */
  caseNames?: readonly string[];
  /** Includes the details of hidden cases. */
  showHidden?: boolean;
}

export type GradeOptions = MarkOptions & SuiteOptions;

/** Marks a program, a source file or a folder; or, given an array, a command with its arguments. */
export async function grade(target: string | readonly string[], options: GradeOptions = {}): Promise<Result> {
  const suite = loadSuite(options);
  for (const notice of suite.notices) options.onNotice?.(notice);
  return gradeSuite(target, suite, options);
}

/** As `grade`, for a suite that is already loaded. */
export async function gradeSuite(target: Target, suite: Suite, options: MarkOptions = {}): Promise<Result> {
  if (suite.assignment.parts.length === 0)
    throw new GradeError(
      `${suite.assignment.name} has no automatic part. For remarks on style, give your source files to grade style. A teacher uses: grade mark`,
    );
  if (testRulesOf(suite.assignment)) return (await import('./unit-tests/mark.js')).markTests(target, suite, options);
  const cases = chooseCases(suite, options.parts, options.caseNames);
  const hide = [...suite.paths, ...(options.hide ?? [])];
  let remarking: Promise<Remark[] | undefined> | undefined;
  const whileBuilding = (source: Listed): void => {
    remarking = styleOf(source, suite.assignment);
    // It is awaited only if the build gets far enough.
    remarking.catch(() => undefined);
  };
  return withCandidate(
    target,
    suite.assignment,
    { ...options, hide, cases, suite: suite.cases, whileBuilding },
    async (opened) => {
      const { buildFailure } = opened.programs.asWritten;
      const [marked, warnings, remarks] = await Promise.all([
        buildFailure ? unbuilt(suite, cases, buildFailure) : mark(opened, suite, cases, options),
        // After an error, a compiler warns of things that are not so.
        buildFailure ? [] : opened.warnings(),
        remarking,
      ]);
      for (const notice of parserNotices()) options.onNotice?.(notice);
      const { source } = opened.programs.asWritten;
      const { missingModules = [], doubts = [], ...rest } = marked;
      const lacks = buildFailure ? lacksOfBuild(buildFailure.log) : missingModules;
      const result: Result = {
        version: 1,
        assignment: oneLine(suite.assignment.name),
        entry: source && oneLine(source.entry),
        score: roundMark(sum(marked.parts.map(({ score }) => score))),
        max: roundMark(sum(marked.parts.map(({ max }) => max))),
        sandboxed: opened.sandboxed,
        ...rest,
        lacks: lacks.length > 0 ? lacks.map(oneLine) : undefined,
        notes: [...entryNotes(target, source), ...marked.notes],
        ...withSources(shownCodeOf(opened.programs.asWritten), target, {
          findings: marked.findings,
          warnings,
          remarks,
        }),
        styleRemarks: remarks?.length,
        display: opened.oracle.explainer.display,
      };
      if (source && result.score < result.max) await refuseOlderLanguage(suite.assignment, endingOf(source.entry));
      return withhold(result, [...doubts, ...missingModules.map(doubtOfImport)]);
    },
  );
}

async function mark(opened: Opened, suite: Suite, cases: readonly Case[], options: MarkOptions): Promise<Marked> {
  const { programs, sandboxed } = opened;
  const { showHidden = false, onProgress } = options;
  const { noLeakCheck } = programs;
  const chosen = new Set(cases);
  options.onForecast?.(programs.secondsLeft);
  const [judgement, otherLeak, { uses: bannedUses, doubts }] = await Promise.all([
    judge(opened, cases, { others: suite.cases.filter((testCase) => !chosen.has(testCase)), onProgress }),
    findOtherLeak(opened, noLeakCheck ? [] : cases.filter(({ hidden }) => !hidden)),
    findBannedUses(ownCodeOf(programs.asWritten), suite.assignment),
  ]);
  // The marks are settled here. What follows only explains them.
  const ended = Date.now();
  const parts = scoreParts(suite.assignment, judgement, bannedUses.length > 0);
  const ban = bannedUses.length > 0 ? toBanFinding(bannedUses, suite.assignment) : undefined;
  const lostMarks = parts.some(({ score, max }) => score < max);
  const findings = lostMarks
    ? await diagnose(opened, judgement, showHidden ? [] : suite.cases.filter(({ hidden }) => hidden))
    : [];
  const reasons = judgement.decisions.map(({ reason }) => reason.rule);
  const memorised = reasons.filter((rule) => rule === 'twins').length;
  const varies = lostMarks && (await variesByRun(opened, judgement, ended));
  const passesAll =
    cases.length === suite.cases.length && judgement.decisions.every(({ verdict }) => !isFailure(verdict));
  const unseen = passesAll ? await tryUnseen(opened, cases) : undefined;
  const method = methodNotes(judgement);
  const flags = [
    ...(memorised > 0
      ? [`passes ${count(memorised, 'case')} and fails their unseen twins, so it may have memorised them`]
      : []),
    ...(unseen ? [`passes every case and fails on the unseen input ${unseen.input}`] : []),
    ...(varies ? ['plays differently on each run, so its mark varies'] : []),
  ];
  return {
    memoryUnchecked:
      programs.asWritten.lacksSanitizers === true ||
      (reasons.includes('leak-unchecked') && (noLeakCheck?.missing ?? isSilenced(judgement))),
    parts: parts.map(toPartResult),
    cases: toCaseResults(opened, parts, {
      showHidden,
      whyUnchecked: whyUnchecked(programs),
      gotRound: gotRoundIn(judgement),
      banMessage: ban?.message,
    }),
    findings: ban ? [ban, ...findings] : findings,
    unseen,
    doubts,
    missingModules: modulesNotFound(judgement, programs.asWritten),
    notes: [
      ...endlessReadNotes(judgement, programs.asWritten.source),
      ...(unseen
        ? [
            `The program passes every case, but is wrong for the input ${unseen.input}, which no case has. ${unseen.message} This costs no marks.`,
          ]
        : []),
      ...(varies
        ? ['The program draws different random numbers on each run, so this mark varies a little from run to run.']
        : []),
      ...collectNotes(judgement, { programs, sandboxed, showHidden, otherLeak }),
    ],
    methodNotes: method.length > 0 ? method : undefined,
    flags: flags.length > 0 ? flags : undefined,
  };
}

function endlessReadNotes({ decisions }: Judgement, source: Source | undefined): string[] {
  const lines = decisions.flatMap(({ attempt }) =>
    attempt.evidence.transcripts.flatMap(({ loading }) => loading?.endlessReads ?? []),
  );
  return [...new Set(lines)].map(
    (line) =>
      `${oneLine(source?.entry ?? '')}:${line}: line ${line} reads input as soon as the file is loaded, and asks again when there is none. grade left that code out in order to call your functions. Put your main program under: if __name__ == "__main__":`,
  );
}

/** Where grade chose among several files, it says which. */
function entryNotes(target: Target, source: Source | undefined): string[] {
  const wasNamed = typeof target === 'string' && statOf(target)?.isFile();
  if (source === undefined || wasNamed || ownSources(source.files, source.recipe).length < 2) return [];
  return [`The program that was marked is the one in ${oneLine(source.entry)}.`];
}

/** The program quit, and the leak checker, which had started, said nothing. */
function isSilenced({ decisions }: Judgement): boolean {
  return decisions.some(({ reason, attempt }) => reason.rule === 'leak-unchecked' && attempt.comparison.wasToldToEnd);
}
