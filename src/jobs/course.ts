import { join, resolve } from 'node:path';
import { findEntries } from '../build/entries.js';
import { listFiles } from '../build/submission.js';
import { languageOf } from '../languages/index.js';
import { findProject } from '../marking/find-project.js';
import { withCases } from '../marking/index.js';
import type { MarkOptions } from '../marking/marker.js';
import { toResult, totalOf, unlessEmpty } from '../marking/result.js';
import { joinedVersion } from '../marking/suite-version.js';
import { unrun } from '../marking/unrun.js';
import type { Result } from '../shapes/result.js';
import { SubmissionError } from '../shared/errors.js';
import { oneLine } from '../shared/text.js';
import type { Assignment } from '../suite/assignment.js';
import type { Suite } from '../suite/cases.js';
import { labNamed, labOf } from '../suite/course.js';
import { recipesOf } from '../suite/recipes.js';
import { gradeSuite } from './grade.js';

type LabResult = Result & { lab: string };

/** Marks each lab in a student's folder, as one result. A part's id is then `LAB/PART`. */
export async function gradeCourse(folder: string, suites: readonly Suite[], options: MarkOptions): Promise<Result> {
  const results: LabResult[] = [];
  const labs = suites.map(({ assignment }) => assignment);
  const hide = labs.map((one) => one.folder);
  for (const bare of suites.filter(({ assignment }) => assignment.parts.length > 0)) {
    const suite = await withCases(bare, options);
    const lab = suite.assignment;
    try {
      results.push({
        lab: oneLine(lab.name),
        ...(await gradeSuite(workFor(suite.assignment, folder, labs), suite, { ...options, hide })),
      });
    } catch (error) {
      if (!(error instanceof SubmissionError)) throw error;
      results.push({ lab: oneLine(lab.name), ...(await withoutWork(suite, folder, error.message)) });
    }
  }
  return joined(results);
}

function withoutWork(suite: Suite, folder: string, reason: string): Promise<Result> {
  const { assignment, cases } = suite;
  const part = assignment.parts.find((one) => cases.some((testCase) => testCase.part === one));
  const finding = {
    message: oneLine(reason),
    part: part && oneLine(part.id),
    isUnwritten: true,
    explains: cases.length,
  };
  // Nothing ran, so nothing ran outside a sandbox.
  return toResult(
    suite,
    folder,
    unrun(assignment, cases, 'there is nothing to run', { sandboxed: true, findings: [finding] }),
  );
}

/** The folder or the file that has the lab's name. */
function workFor(lab: Assignment, folder: string, labs: readonly Assignment[]): string {
  const course = { labs, root: resolve(folder) };
  const files = listFiles(folder).filter((file) => labOf(join(folder, file), course)?.path === lab.path);
  if (!files.some((file) => languageOf(file) ?? findEntries(folder, [file], recipesOf(lab))[0]))
    throw new SubmissionError(`There is no work for it yet. Give your file or its folder the name ${lab.name}.`);
  const { entry } = findProject({ folder, files }, lab, []);
  // Unit tests need no program to start, so any source file shows where the work is.
  const names = (entry || (files.find((file) => languageOf(file)) ?? '')).split('/');
  return join(folder, ...names.slice(0, names.findIndex((name) => labNamed(name, labs)) + 1));
}

function joined(results: readonly LabResult[]): Result {
  const parts = results.flatMap(({ lab, parts: own }) => own.map((part) => ({ ...part, id: `${lab}/${part.id}` })));
  const findings = results.flatMap(({ lab, findings: own }) =>
    own.map((finding) => ({
      ...finding,
      message: `${lab}: ${finding.message}`,
      part: finding.part && `${lab}/${finding.part}`,
    })),
  );
  const flags = results.flatMap(({ lab, flags: own = [] }) => own.map((flag) => `${lab}: ${flag}`));
  const withheld = results.flatMap(({ lab, withheld: own = [] }) =>
    own.map((doubt) => ({ ...doubt, reason: `${lab}: ${doubt.reason}` })),
  );
  return {
    version: 1,
    assignment: 'all labs',
    suiteVersion: joinedVersion(results.map(({ suiteVersion }) => suiteVersion)),
    ...totalOf(parts),
    sandboxed: results.every(({ sandboxed }) => sandboxed),
    memoryUnchecked: results.some(({ memoryUnchecked }) => memoryUnchecked),
    parts,
    cases: results.flatMap(({ lab, cases }) => cases.map((one) => ({ ...one, part: `${lab}/${one.part}` }))),
    findings: findings.toSorted(
      (left, right) => Number(left.isUnwritten ?? false) - Number(right.isUnwritten ?? false),
    ),
    notes: results.flatMap(({ lab, notes }) => notes.map((note) => `${lab}: ${note}`)),
    warnings: results.flatMap(({ warnings = [] }) => warnings),
    sources: results.flatMap(({ sources = [] }) => sources),
    flags: unlessEmpty(flags),
    withheld: unlessEmpty(withheld),
    display: results.find(({ display }) => Object.keys(display?.labels ?? {}).length > 0)?.display ?? {
      labels: {},
      fields: [],
    },
  };
}
