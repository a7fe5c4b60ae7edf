import { compact } from 'es-toolkit';
import { describeOutcome } from '../../../project/describe-outcome.js';
import { eventsOf, firstErrors } from '../../../project/events.js';
import type { Space } from '../../../project/space.js';
import { dataFiles } from '../../../project/submitted.js';
import { runTests, type TestResult } from '../../../project/test-runs.js';
import type { TestsEvidence } from '../../../shapes/project-evidence.js';
import { MIB } from '../../../shared/files.js';
import { count, oneLine } from '../../../shared/text.js';
import { junitLauncher, withCompilerErrors, withoutRepeats } from '../junit/launch.js';
import type { JavaBuild } from '../project/build.js';
import { missingJavaLibraries } from '../project/missing-libraries.js';
import type { JavaProject } from '../project/project.js';
import { findScreen, playsSound, usesWindows } from '../project/screen.js';
import type { JavaSource } from '../project/sources.js';
import { NOT_DATA, simpleName } from '../project/sources.js';
import { whyJavaIsTooOld } from './build.js';
import { addAgent, coverageOf } from './coverage.js';
import { startFolderOf } from './paths.js';
import { NO_TESTS } from './unchecked.js';

const LIMITS = { memoryBytes: 512 * MIB, fileBytes: 16 * MIB, processes: 32, cpuMs: 3000, wallMs: 4000 };
/** For all the tests of one student together. */
const MOST_MS = 20000;
const MOST_FAILURES = 20;

/** `isUnbuildable` says that this machine may be why the code has errors. */
export async function runOwnTests(
  space: Space,
  project: JavaProject,
  build: JavaBuild,
  isUnbuildable: boolean,
): Promise<TestsEvidence> {
  if (project.tests.length === 0) return { ...NO_TESTS, summary: 'It has no JUnit tests.' };
  const sources = [...project.code, ...project.tests];
  const screen = usesWindows(sources) ? await findScreen() : undefined;
  const launch = await junitLauncher(space, build, {
    limits: LIMITS,
    files: dataFiles(project, startFolderOf(project), NOT_DATA),
    options: addAgent(space, project),
    screen,
    mostMs: MOST_MS,
  });
  const { results: found, processes } = await runTests(launch, undefined, Date.now() + MOST_MS / 2);
  const records = processes.flatMap(({ events }) => eventsOf(events, 'coverage').map(({ data }) => data));
  const results = withoutRepeats(found).map((result) =>
    result.outcome.kind === 'missing' ? result : withCompilerErrors(result, build, project.tests),
  );
  const errors = firstErrors(build.errors, 'tests');
  const libraries = missingJavaLibraries(build.errors, project);
  const isWhole = firstErrors(build.errors, 'code').length === 0;
  const tooOld =
    errors.length > 0 && isWhole && libraries.length === 0 ? whyJavaIsTooOld(project, build, errors) : undefined;
  const isUnchecked = isUnbuildable || libraries.length > 0 || tooOld !== undefined;
  const isFailed = ({ outcome }: TestResult): boolean =>
    outcome.kind === 'not built'
      ? !isUnchecked && !outcome.error.followsFromCode
      : ['failed', 'stopped'].includes(outcome.kind);
  const failed = results.filter(isFailed);
  const passed = results.filter(({ outcome }) => outcome.kind === 'passed').length;
  const notRun = results.length - passed - failed.length;
  const { coverage, sentence } = passed + failed.length > 0 ? await coverageOf(space, build, records) : {};
  const unbuilt = [...new Set(errors.map(({ file }) => file))];
  const failures = [
    ...failed.map(({ test, outcome }) => ({
      name: `${simpleName(test.holder)}.${test.method}`,
      message: `It ${describeOutcome(outcome)}.`,
    })),
    ...(isWhole ? unbuilt : []).map((file) => ({
      name: file,
      message: errors.find((error) => error.file === file)?.message.replace(/\s+/g, ' ') ?? '',
    })),
  ];
  const doubts = doubtsAbout(failed, sources, screen !== undefined);
  const said = [
    results.length === 0
      ? `It has ${count(project.tests.length, 'file')} of tests, but JUnit could run none.`
      : `Of ${unbuilt.length > 0 ? `the ${count(results.length, 'test')} that JUnit found` : `its ${count(results.length, 'test')}`}, ${passed} passed and ${failed.length} failed.`,
    sentence,
    ...doubts,
    notRun > 0 && `${notRun} did not run.`,
    unbuilt.length > 0 && whyUnbuilt(unbuilt, isWhole, libraries),
    tooOld,
    failures.length > MOST_FAILURES && `The list below has the first ${MOST_FAILURES} of ${failures.length}.`,
  ];
  return {
    summary: oneLine(said.filter((words) => words).join(' ')),
    // Tests that do not compile are there all the same.
    isUnchecked: isUnchecked || doubts.length > 0 || (results.length === 0 && build.errors.length > 0) || undefined,
    passed,
    failed: failed.length,
    notRun,
    failures: failures
      .slice(0, MOST_FAILURES)
      .map(({ name, message }) => ({ name: oneLine(name), message: oneLine(message) })),
    coverage,
  };
}

function whyUnbuilt(files: readonly string[], isCodeWhole: boolean, libraries: readonly string[]): string {
  if (libraries.length > 0)
    return `Tests in ${count(files.length, 'file')} could not be built. This machine lacks ${libraries.join(' and ')}.`;
  return isCodeWhole
    ? `There are compiler errors in ${count(files.length, 'file')} of tests.`
    : 'Some need code that does not build here.';
}

/** Why a test that fails here may pass on the student's own computer. */
function doubtsAbout(failed: readonly TestResult[], sources: readonly JavaSource[], hasScreen: boolean): string[] {
  const isCutOff = ({ outcome }: TestResult): boolean =>
    outcome.kind === 'stopped' && !['exit', 'crash'].includes(outcome.cause);
  const doubts = [
    playsSound(sources) && 'There is no sound here, so a test that plays any may fail.',
    usesWindows(sources) && !hasScreen && 'This machine has no Xvfb, so a test that needs a screen fails.',
    failed.some(isCutOff) && 'A test that reached a limit here may pass with more time or memory.',
  ];
  return failed.length === 0 ? [] : compact(doubts);
}
