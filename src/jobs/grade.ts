import { setTimeout } from 'node:timers/promises';
import type { BuildFailure } from '../build/compiler.js';
import type { Target } from '../build/prepare.js';
import type { Listed } from '../build/target.js';
import { diagnose } from '../diagnose/diagnose.js';
import { gotRoundIn } from '../diagnose/got-round.js';
import { collectNotes, findOtherLeak, methodNotes, whyUnchecked } from '../diagnose/notes.js';
import { type Judgement, judge } from '../judge/judge.js';
import { scoreParts } from '../judge/score.js';
import { variesByRun } from '../judge/variance.js';
import type { Finding, Remark, Result } from '../result.js';
import { GradeError } from '../shared/errors.js';
import { count, oneLine, roundMark, sum } from '../shared/text.js';
import { canParse, parserNotices } from '../source/parse.js';
import { readSources } from '../source/read.js';
import { type Assignment, refuseUnknownPart } from '../suite/assignment.js';
import { type Case, loadSuite, type Suite, type SuiteOptions } from '../suite/cases.js';
import { startersOf } from '../suite/kit.js';
import { type HostOptions, type Opened, withCandidate } from './open.js';
import { withSources } from './sources.js';
import { toCaseResults, toPartResult } from './to-result.js';

const STYLE_DELAY_MS = 30;

export interface MarkOptions extends HostOptions {
  /** Demands the reference's very bytes. */
  exact?: boolean;
  onProgress?: (done: number, total: number) => void;
  /** Hears, once the cases start, how to ask for the time that the runs in hand will take. */
  onForecast?: (secondsLeft: () => number) => void;
  /** The ids of the parts to run. The default is all of them. */
  parts?: readonly string[];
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
  const cases = chooseCases(suite, options.parts ?? []);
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
      const { buildFailure } = opened.programs.first;
      const [marked, warnings, remarks] = await Promise.all([
        buildFailure ? unbuilt(suite, cases, buildFailure) : mark(opened, suite, cases, options),
        // After an error, a compiler warns of things that are not so.
        buildFailure ? [] : opened.warnings(),
        remarking,
      ]);
      for (const notice of parserNotices()) options.onNotice?.(notice);
      return {
        version: 1,
        assignment: oneLine(suite.assignment.name),
        score: roundMark(sum(marked.parts.map(({ score }) => score))),
        max: roundMark(sum(marked.parts.map(({ max }) => max))),
        sandboxed: opened.sandboxed,
        ...marked,
        ...withSources(opened.programs.first, target, { findings: marked.findings, warnings, remarks }),
        styleRemarks: remarks?.length,
        display: opened.oracle.explainer.display,
      };
    },
  );
}

async function styleOf({ folder, files }: Listed, assignment: Assignment): Promise<Remark[] | undefined> {
  if (assignment.style === false) return undefined;
  // The compiler starts first.
  await setTimeout(STYLE_DELAY_MS);
  const { remarksOn } = await import('../source/style/style.js');
  const sources = readSources(folder, files);
  if (sources.length === 0 || !(await canParse())) return undefined;
  return remarksOn(sources, startersOf(assignment), assignment.style);
}

type Marked = Pick<Result, 'memoryUnchecked' | 'parts' | 'cases' | 'findings' | 'notes' | 'methodNotes' | 'flags'>;

async function mark(opened: Opened, suite: Suite, cases: readonly Case[], options: MarkOptions): Promise<Marked> {
  const { programs, sandboxed } = opened;
  const { showHidden = false, onProgress } = options;
  const { noLeakCheck } = programs;
  const chosen = new Set(cases);
  options.onForecast?.(programs.secondsLeft);
  const [judgement, otherLeak] = await Promise.all([
    judge(opened, cases, { others: suite.cases.filter((testCase) => !chosen.has(testCase)), onProgress }),
    findOtherLeak(opened, noLeakCheck ? [] : cases.filter(({ hidden }) => !hidden)),
  ]);
  // The marks are settled here. What follows only explains them.
  const ended = Date.now();
  const parts = scoreParts(suite.assignment, judgement);
  const lostMarks = parts.some(({ score, max }) => score < max);
  const findings = lostMarks
    ? await diagnose(opened, judgement, showHidden ? [] : suite.cases.filter(({ hidden }) => hidden))
    : [];
  const reasons = judgement.decisions.map(({ reason }) => reason.rule);
  const memorised = reasons.filter((rule) => rule === 'twins').length;
  const varies = lostMarks && (await variesByRun(opened, judgement, ended));
  const method = methodNotes(judgement);
  const flags = [
    ...(memorised > 0
      ? [`passes ${count(memorised, 'case')} and fails their unseen twins, so it may have memorised them`]
      : []),
    ...(varies ? ['plays differently on each run, so its mark varies'] : []),
  ];
  return {
    memoryUnchecked:
      programs.first.lacksSanitizers === true ||
      (reasons.includes('leak-unchecked') && (noLeakCheck?.missing ?? isSilenced(judgement))),
    parts: parts.map(toPartResult),
    cases: toCaseResults(opened, parts, {
      showHidden,
      whyUnchecked: whyUnchecked(programs),
      gotRound: gotRoundIn(judgement),
    }),
    findings,
    notes: [
      ...(varies
        ? ['The program draws different random numbers on each run, so this mark varies a little from run to run.']
        : []),
      ...collectNotes(judgement, { programs, sandboxed, showHidden, otherLeak }),
    ],
    methodNotes: method.length > 0 ? method : undefined,
    flags: flags.length > 0 ? flags : undefined,
  };
}

/** The program quit, and the leak checker, which had started, said nothing. */
function isSilenced({ decisions }: Judgement): boolean {
  return decisions.some(({ reason, attempt }) => reason.rule === 'leak-unchecked' && attempt.comparison.wasToldToEnd);
}

function unbuilt({ assignment }: Suite, cases: readonly Case[], { log, errors, hint }: BuildFailure): Marked {
  const parts = assignment.parts.filter((part) => cases.some((testCase) => testCase.part === part));
  const finding: Finding = {
    fault: 'build-failed',
    message: 'The program does not compile, so it could not be tested.',
    hint,
    explains: cases.length,
    log,
    locations: errors.map(({ file, line, inFunction = '', message }) => ({
      file,
      line,
      function: inFunction,
      message,
    })),
  };
  return {
    memoryUnchecked: false,
    parts: parts.map((part) => toPartResult({ part, score: 0, max: part.marks })),
    cases: parts.flatMap((part) => {
      const own = cases.filter((testCase) => testCase.part === part);
      const total = sum(own.map(({ weight }) => weight)) || 1;
      return own.map(({ name, weight, hidden }) => ({
        name: oneLine(name),
        part: oneLine(part.id),
        verdict: 'blocked' as const,
        rule: 'not-built' as const,
        weight,
        hidden,
        score: 0,
        max: roundMark((part.marks * weight) / total),
        message: 'Not run: the program does not compile.',
      }));
    }),
    findings: [finding],
    notes: [],
  };
}

function chooseCases({ assignment, cases }: Suite, ids: readonly string[]): readonly Case[] {
  for (const id of ids) {
    refuseUnknownPart(assignment, id);
    if (!cases.some(({ part }) => part.id === id))
      throw new GradeError(`There is no case for part ${id}. Check --part and --cases.`);
  }
  return ids.length === 0 ? cases : cases.filter(({ part }) => ids.includes(part.id));
}
