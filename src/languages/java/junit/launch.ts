import { type BuildError, eventsOf } from '../../../project/events.js';
import { lackOf } from '../../../project/installed.js';
import type { FileSet, Limits, Space } from '../../../project/space.js';
import { backstop, orderFor, type TestLauncher, type TestResult } from '../../../project/test-runs.js';
import type { Tool } from '../../../run/interpreters.js';
import { GradeError } from '../../../shared/errors.js';
import { MIB } from '../../../shared/files.js';
import { oneLine } from '../../../shared/text.js';
import type { JavaBuild } from '../project/build.js';
import { addDriver } from '../project/drivers.js';
import { onScreen } from '../project/screen.js';
import { type JavaSource, sourceOf } from '../project/sources.js';
import { NEEDS } from '../toolchain.js';

/** What Java and JUnit need beside the heap. */
const JVM_BYTES = 384 * MIB;
/** What Compile.java makes a method throw, in place of a body that does not compile. */
const COMPILER_ERROR = /^grade: compiler error (\d+)$/;

interface LaunchOptions {
  /** For one test. */
  limits: Limits;
  files: FileSet;
  /** For Java itself. */
  options?: readonly string[];
  screen?: Tool;
  /** For one process, with all its tests. */
  mostMs?: number;
  watchesFolder?: boolean;
}

/** Starts JUnit on a build. */
export async function junitLauncher(
  space: Space,
  build: JavaBuild,
  { limits, files, options = [], screen, mostMs, watchesFolder }: LaunchOptions,
): Promise<TestLauncher> {
  if (build.junit === undefined) throw lackOf(NEEDS.junit);
  const driver = await addDriver(space, 'RunTests', build.junit);
  const java = [...build.options, ...options, '-ea', `-Xmx${limits.memoryBytes}`, `-Djava.awt.headless=${!screen}`];
  const classPath = [driver, ...build.classPath('classes/tests', 'test-resources')].join(':');
  const args = [space.inside('classes/tests'), String(limits.cpuMs), String(limits.wallMs)];
  return async (tests) => {
    const start = { tool: build.java, args: [...java, '-cp', classPath, 'grade.RunTests', ...args] };
    const whole = mostMs === undefined ? backstop(limits, tests) : { ...limits, cpuMs: 2 * mostMs, wallMs: mostMs };
    const ended = await space.run({
      ...(screen ? onScreen(screen, start) : start),
      orders: tests.map(orderFor),
      watchesFolder,
      files,
      limits: { ...whole, memoryBytes: limits.memoryBytes + JVM_BYTES },
    });
    if (eventsOf(ended.events, 'ready').length > 0) return ended;
    const said = (ended.stderr || ended.stdout).split('\n', 1).join().slice(0, 200);
    throw new GradeError(`JUnit cannot start here (${oneLine(said)}). Run: grade doctor`);
  };
}

/** A test that was kept from running by an error of the compiler gets that error as its outcome. */
export function withCompilerErrors(
  { test, outcome }: TestResult,
  { errors }: JavaBuild,
  tests: readonly JavaSource[],
): TestResult {
  if (outcome.kind === 'failed') {
    const [, number] = COMPILER_ERROR.exec(outcome.failure.message) ?? [];
    const error = number === undefined ? undefined : errors[Number(number)];
    // A method that the test imports from a class that did not compile is unknown too.
    const cause = errors.find((one) => one.followsFromCode && one.file === error?.file && isStaticImport(one, tests));
    const isStaticCall = /symbol:\s+method/.test(error?.message ?? '') && cause !== undefined;
    return {
      test,
      outcome: error === undefined ? outcome : { kind: 'not built', error: isStaticCall ? cause : error },
    };
  }
  if (outcome.kind !== 'missing') return { test, outcome };
  const files = [test.holder, test.definedIn].map((name) => sourceOf(name, tests)?.file);
  const inTests = errors.filter(({ set }) => set === 'tests');
  const own = inTests.filter(({ file }) => files.includes(file));
  // The errors of the last round are those that left the file out.
  const last = own.filter(({ round }) => round === own.at(-1)?.round);
  const error = own.find(({ followsFromCode }) => followsFromCode) ?? last[0] ?? inTests[0];
  return { test, outcome: error === undefined ? outcome : { kind: 'not built', error } };
}

/** JUnit 4 finds a test in its own class, and again in each suite that lists the class. */
export function withoutRepeats(results: readonly TestResult[]): TestResult[] {
  const isDirect = ({ test }: TestResult): boolean => test.id.includes(`[runner:${test.holder}]`);
  const direct = new Set(results.filter(isDirect).map(({ test }) => test.holder));
  return results.filter(
    (result) => isDirect(result) || !result.test.id.includes('[runner:') || !direct.has(result.test.holder),
  );
}

function isStaticImport({ file, line }: BuildError, tests: readonly JavaSource[]): boolean {
  const text = tests.find((source) => source.file === file)?.text.split('\n')[line - 1];
  return /^\s*import\s+static\b/.test(text ?? '');
}
