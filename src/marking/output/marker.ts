import type { BuildFailure } from '../../build/compiler.js';
import { ownSources } from '../../build/entries.js';
import type { Target } from '../../build/prepare.js';
import type { Source } from '../../build/stage.js';
import type { Listed } from '../../build/target.js';
import { findOtherLeak } from '../../diagnose/notes.js';
import { judge } from '../../judge/judge.js';
import { markOf, partsPayingForForm } from '../../judge/score.js';
import { LANGUAGES, sourceLanguageOf } from '../../languages/index.js';
import { oracleOf, referenceOf } from '../../oracle/index.js';
import type { Finding, Remark, Result } from '../../shapes/result.js';
import { statOf } from '../../shared/files.js';
import { oneLine } from '../../shared/text.js';
import type { Case, Suite } from '../../suite/cases.js';
import { recipesOf } from '../../suite/recipes.js';
import { toolsOf } from '../assignment-inputs.js';
import { ownCodeOf } from '../bans.js';
import { chooseCases } from '../choose-cases.js';
import type { Marker, MarkOptions, Marks } from '../marker.js';
import { styleOf } from '../remarks.js';
import { shownCodeOf } from '../sources.js';
import { unrun } from '../unrun.js';
import { detailsOf } from './details.js';
import { explainJudgement } from './explain.js';
import { lacksOfBuild } from './lacks.js';
import { type Opened, withCandidate } from './open.js';
import { markSolutionFirst } from './solution.js';

const PACKAGE_OF: Readonly<Record<string, string>> = Object.assign(
  { make: 'make' },
  ...LANGUAGES.map(({ toolchain }) => toolchain?.packages),
);

/** Runs a program on each case, and asks an oracle whether its output is right. */
export const byOutput: Marker = {
  mark,
  withCases: async (suite) => suite,
  markSolutionFirst,
  faultTitles: (assignment) => oracleOf(assignment).explainer.faultTitles,
  packages: (assignment) => toolsOf(assignment).flatMap((tool) => PACKAGE_OF[tool] ?? []),
  mainLanguage(assignment) {
    const [only, another] = recipesOf(assignment);
    return sourceLanguageOf((another === undefined ? only?.source : referenceOf(assignment)?.solution()?.entry) ?? '');
  },
};

function mark(
  target: Target,
  suite: Suite,
  options: MarkOptions,
  use: (marks: Marks) => Promise<Result>,
): Promise<Result> {
  const { assignment } = suite;
  const cases = chooseCases(suite, options.parts, options.caseNames);
  const hide = [...suite.paths, ...(options.hide ?? [])];
  let remarks: Promise<Remark[] | undefined> | undefined;
  const whileBuilding = (source: Listed): void => {
    remarks = styleOf(source, assignment);
    // It is awaited only if the build gets far enough.
    remarks.catch(() => undefined);
  };
  return withCandidate(
    target,
    assignment,
    { ...options, hide, cases, suite: suite.cases, whileBuilding },
    async (opened) => {
      const { buildFailure, source } = opened.programs.asWritten;
      const language = source && sourceLanguageOf(source.entry);
      const marks = buildFailure
        ? unrun(assignment, cases, 'the program does not compile', {
            sandboxed: opened.sandboxed,
            findings: [buildFinding(buildFailure, cases.length)],
            lacks: lacksOfBuild(buildFailure.log, language),
          })
        : await markCases(opened, suite, cases, options);
      const explain: Marks['explain'] = async (hasLostMarks) => {
        const said = await marks.explain(hasLostMarks);
        return {
          ...said,
          entry: source?.entry,
          notes: [...entryNotes(target, source), ...(said.notes ?? [])],
          code: shownCodeOf(opened.programs.asWritten),
          remarks: await remarks,
          display: opened.oracle.explainer.display,
        };
      };
      return use({ ...marks, language, explain });
    },
  );
}

async function markCases(opened: Opened, suite: Suite, cases: readonly Case[], options: MarkOptions): Promise<Marks> {
  const { programs } = opened;
  const { showHidden = false, onProgress } = options;
  const chosen = new Set(cases);
  // Another language's runtime may keep memory of its own to the end.
  const { source } = programs.asWritten;
  // What a teacher's driver leaves is not the student's.
  const freesItsOwn =
    source === undefined ||
    (sourceLanguageOf(source.entry)?.compiler !== undefined && source.recipe.driver === undefined);
  options.onForecast?.(programs.secondsLeft);
  const [judgement, otherLeak, warnings] = await Promise.all([
    judge(opened, cases, { others: suite.cases.filter((testCase) => !chosen.has(testCase)), onProgress }),
    findOtherLeak(opened, freesItsOwn && !programs.noLeakCheck ? cases.filter(({ hidden }) => !hidden) : []),
    opened.warnings(),
  ]);
  const judged = { opened, suite, cases, judgement, otherLeak, showHidden, ended: Date.now() };
  const marks = new Map(judgement.decisions.map((decision) => [decision, markOf(decision)]));
  return {
    cases: [...marks.values()],
    forForm: partsPayingForForm(judgement),
    ownCode: ownCodeOf(programs.asWritten),
    explain: async (hasLostMarks) => ({
      ...(await explainJudgement(judged, hasLostMarks)),
      details: detailsOf(opened, judgement, marks, showHidden),
      warnings,
    }),
  };
}

function buildFinding({ log, errors, hint }: BuildFailure, explains: number): Finding {
  const locations = errors.map(({ file, line, inFunction = '', message }) => ({
    file,
    line,
    function: inFunction,
    basis: 'seen' as const,
    message,
  }));
  const message = 'The program does not compile, so it could not be tested.';
  return { fault: 'build-failed', message, hint, explains, log, locations };
}

/** Where grade chose among several files, it says which. */
function entryNotes(target: Target, source: Source | undefined): string[] {
  const wasNamed = typeof target === 'string' && statOf(target)?.isFile();
  if (source === undefined || wasNamed || ownSources(source.files, source.recipe).length < 2) return [];
  return [`The program that was marked is the one in ${oneLine(source.entry)}.`];
}
