import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { once } from 'es-toolkit';
import { costOfRun } from '../../build/cost.js';
import { checkHost, refuseBrokenBuild } from '../../build/host-check.js';
import type { Target } from '../../build/prepare.js';
import { openPrograms, type Programs } from '../../build/programs.js';
import { readSource } from '../../build/submission.js';
import type { Listed } from '../../build/target.js';
import type { Context } from '../../diagnose/context.js';
import type { Candidate, Code } from '../../judge/candidate.js';
import { languageOf, sourceLanguageOf } from '../../languages/index.js';
import { oracleOf } from '../../oracle/index.js';
import type { Oracle } from '../../oracle/oracle.js';
import { SubmissionError } from '../../shared/errors.js';
import { statOf } from '../../shared/files.js';
import { loadParser } from '../../source/parser.js';
import { givenSites } from '../../source/trace/given.js';
import { type Assignment, fixedLimits } from '../../suite/assignment.js';
import type { Case } from '../../suite/cases.js';
import { whySourceIsNeeded } from '../../suite/recipes.js';
import { findProject } from '../find-project.js';
import { findHost, type HostOptions } from '../host.js';
import { rerunOf } from '../rerun.js';

const MOST_PREPARED = 500;

/** A candidate that is ready to be played, on a host that has passed its check. */
export interface Opened extends Context {
  programs: Programs;
  sandboxed: boolean;
}

interface OpenOptions extends HostOptions {
  exact?: boolean;
  /** The teacher's own may be an executable, whatever is asked of students. */
  isSolution?: boolean;
  cases?: readonly Case[];
  suite?: readonly Case[];
  /** Starts work on the source that can go on beside the compiler and the cases. */
  whileBuilding?: (source: Listed) => void;
}

export async function withCandidate<Value>(
  target: Target,
  assignment: Assignment,
  options: OpenOptions,
  use: (opened: Opened) => Promise<Value>,
): Promise<Value> {
  const host = await findHost(assignment, options);
  const limits = fixedLimits(assignment);
  const listed = typeof target === 'string' ? findProject(target, assignment, host.hidden) : target;
  const recipe = 'folder' in listed ? listed.recipe : undefined;
  if (recipe === undefined && !options.isSolution) refuseExecutable(assignment);
  const { cases = [] } = options;
  const oracle = oracleOf(assignment);
  // The host's check and the oracle have a processor to themselves while the compiler works on the submission.
  const programs = await whenAllReady(openPrograms(listed, limits, host, oracle.structureFinder), [
    recipe !== undefined || cases.some(({ check }) => check === 'leaks') ? checkHost(recipe, limits, host) : {},
    oracle.reference?.consult(options.suite ?? [], host),
    oracle.unseen?.load(host),
    recipe !== undefined && oracle.reference === undefined && prepareFor(oracle, cases),
    'folder' in listed && recipe !== undefined && options.whileBuilding?.(listed),
  ]);
  try {
    const { buildFailure, source } = programs.asWritten;
    if (buildFailure !== undefined) refuseBrokenBuild(await checkHost(recipe, limits, host, true), buildFailure);
    return await use({
      assignment,
      oracle,
      candidate: { ...candidateOf(programs, oracle), code: once(() => readCode(programs, assignment)) },
      exact: options.exact ?? false,
      rerun: rerunOf(target, assignment, programs.asWritten),
      language: source && sourceLanguageOf(source.entry),
      isSource: source !== undefined,
      costOfRun: costOfRun(programs.asWritten),
      warnings: once(async () => (await programs.asWritten.warnings?.()) ?? []),
      programs,
      sandboxed: host.sandbox !== undefined,
    });
  } finally {
    await programs.close();
  }
}

/** Waits for all, so that nothing is still running when the first error is thrown. */
async function whenAllReady(opening: Promise<Programs>, steps: readonly unknown[]): Promise<Programs> {
  const outcomes = await Promise.allSettled([opening, ...steps]);
  const programs = await opening;
  const failure = outcomes.find((outcome) => outcome.status === 'rejected');
  if (failure === undefined) return programs;
  await programs.close();
  throw failure.reason;
}

function refuseExecutable(assignment: Assignment): void {
  const need = whySourceIsNeeded(assignment);
  if (need !== undefined)
    throw new SubmissionError(`${assignment.name} ${need}, so it needs your source file, and not an executable.`);
}

async function readCode(programs: Programs, { kit, folder }: Assignment): Promise<Code | undefined> {
  const traced = await programs.traced();
  const language = languageOf(programs.asWritten.source?.entry ?? '');
  if (traced === undefined || !language?.grammar) return undefined;
  const { sites, gaps, tracer, program } = traced;
  const starters = kit.student
    .map((name) => join(folder, name))
    .filter((path) => sourceLanguageOf(path) === language && statOf(path));
  const parse = await loadParser(language.grammar);
  const given = givenSites(sites, starters.map(readSource).join('\n'), tracer, parse);
  return { sites, gaps, given, costOfRun: costOfRun(programs.asWritten), isCompiled: program.executable !== undefined };
}

async function prepareFor(oracle: Oracle, cases: readonly Case[]): Promise<void> {
  for (const { scenario } of cases.slice(0, MOST_PREPARED)) {
    await setImmediate();
    oracle.expected(scenario);
  }
}

function candidateOf({ run, seams, canBeLenient, fingerprint, asWritten }: Programs, oracle: Oracle): Candidate {
  return {
    async play(scenario, mode) {
      const evidence = { scenario, transcripts: await run(oracle.requests(scenario), mode) };
      // An experiment prints anything at all, and there are thousands of them.
      const checked = await oracle.reference?.withVerdicts(evidence, mode?.tracing === undefined);
      const judged = { scenario, transcripts: checked ?? evidence.transcripts };
      const rewordings = mode?.aids?.rewordings;
      const reworded = rewordings && oracle.wording?.putRight(judged, rewordings);
      return oracle.abridge({ scenario, transcripts: reworded ?? judged.transcripts }, 'verdict');
    },
    seams,
    canBeLenient,
    fingerprint,
    reportsMemoryErrors: asWritten.allocator.kind !== 'glibc',
  };
}
