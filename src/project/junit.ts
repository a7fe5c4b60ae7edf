import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { withNameChanged } from '../build/java-names.js';
import type { Tool } from '../run/interpreters.js';
import { GradeError, SubmissionError } from '../shared/errors.js';
import { decodeText, MIB } from '../shared/files.js';
import { memoised } from '../shared/memo.js';
import { oneLine } from '../shared/text.js';
import { descendants } from '../source/syntax.js';
import { eventsOf, type FoundTest, type JavacError } from './events.js';
import { type Framework, TESTS, type TestBench, type TestJob, withOwnFrames, withTestData } from './framework.js';
import { lackOf, NEEDS } from './installed.js';
import { buildJava, type JavaBuild } from './java-build.js';
import { addDriver } from './java-drivers.js';
import { findJavaProject, type JavaProject } from './java-project.js';
import { isJava, type JavaSource, readJava, simpleName, uses } from './java-sources.js';
import { signsInJava } from './java-tampering.js';
import { missingJavaLibraries, newerRelease, packagesNotFound } from './missing-libraries.js';
import { onScreen } from './screen.js';
import { type FileSet, type Limits, type Space, withSpace } from './space.js';
import { dataFiles, readText, type Submitted } from './submitted.js';
import { backstop, type Launch, orderFor, runTests, type TestResult } from './test-runs.js';

/** What Java and JUnit need beside the heap. */
const JVM_BYTES = 384 * MIB;
const UNKNOWN_COUNT = 200;
/** Added to the name of a student's class that one of the teacher's helpers has too. */
const OWN_SUFFIX = '_OfStudent';
/** What Compile.java makes a method throw, in place of a body that does not compile. */
const COMPILER_ERROR = /^grade: compiler error (\d+)$/;

export const JUNIT: Framework = {
  name: 'JUnit',
  language: 'java',
  ending: '.java',
  tools: ['javac', 'java'],
  // A student's classes may use JavaFX, though the tests do not.
  packages: [NEEDS.java.packages, NEEDS.junit.packages, NEEDS.javafx.packages],
  isSource: isJava,
  namesIn: (solution) => findJavaProject(solution)?.code.flatMap(({ classes }) => classes) ?? [],
  isSolution: (file, content, names) =>
    isJava(file) && readJava(file, decodeText(content)).classes.some((name) => names.includes(name)),
  filesOf: ({ definedIn, holder, id }, tests) => {
    // A test whose runner does not say where it comes from lies in the class that its id starts with.
    const topClass = decodeURIComponent(/^[^/]*\/\[\w+:([^\]]*)/.exec(id)?.[1] ?? '');
    return [definedIn, holder, topClass].flatMap((name) => sourceOf(name, sourcesIn(tests))?.file ?? []);
  },
  importsOf: ({ file, root }, tests) => {
    const words = new Set(descendants(root).flatMap(({ type, text }) => (type.endsWith('identifier') ? [text] : [])));
    const user = sourcesIn(tests).find((source) => source.file === file);
    const isUsed = (used: JavaSource): boolean =>
      user !== undefined &&
      (uses({ ...user, words }, used) ||
        used.classes.some((name) => name.includes('.') && name.split('.').every((part) => words.has(part))));
    return sourcesIn(tests)
      .filter(isUsed)
      .map((used) => used.file);
  },
  rootOf: (path) => {
    const { packageName } = readJava(path, readText({ folder: dirname(path), files: [] }, basename(path)));
    const liesInPackage =
      packageName !== '' && realpathSync(dirname(path)).endsWith(`/${packageName.replaceAll('.', '/')}`);
    return liesInPackage ? join(dirname(path), ...packageName.split('.').map(() => '..')) : undefined;
  },
  filesBeside: (path, names) => {
    // The file may be another version of one of them.
    const { place } = readJava(path, readText({ folder: dirname(path), files: [] }, basename(path)));
    return names.map((name) => `${simpleName(name)}.java`).filter((file) => file !== basename(place));
  },
  open,
};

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
): Promise<Launch> {
  if (build.junit === undefined) throw lackOf(NEEDS.junit);
  const driver = await addDriver(space, 'RunTests', build.junit);
  const java = [...build.options, ...options, '-ea', `-Xmx${limits.memoryBytes}`, `-Djava.awt.headless=${!screen}`];
  const classPath = [driver, ...build.classPath('classes/tests', 'test-resources')].join(':');
  const args = [space.inside('classes/tests'), String(limits.cpuMs), String(limits.wallMs)];
  return async (tests) => {
    const start = { tool: build.java, args: [...java, '-cp', classPath, 'grade.RunTests', ...args] };
    const whole =
      mostMs === undefined
        ? backstop(limits, tests.length || UNKNOWN_COUNT)
        : { ...limits, cpuMs: 2 * mostMs, wallMs: mostMs };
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

async function open<Value>(work: Submitted, job: TestJob, use: (bench: TestBench) => Promise<Value>): Promise<Value> {
  const { names, libraries, limits } = job;
  const found = findJavaProject(work, names);
  if (found === undefined) throw new SubmissionError('No Java source file was found. Give the folder of the project.');
  const [tests, provided] = [sourcesIn(job.tests), sourcesIn(job.provided)];
  const unreplaced = found.code.filter(({ place }) => !provided.some((given) => given.place === place));
  const own = withNamesOfTheirOwn(unreplaced, tests);
  const project = { ...found, code: [...own, ...provided] };
  // A student's own class Test, or List, would take the place of the one that the tests import.
  const setAside = own
    .flatMap(({ classes }) => classes)
    .filter((name) => !names.includes(name) && tests.some(({ words }) => words.has(simpleName(name))));
  const paths = new Map([
    ...own.map(({ place, file }) => [place, file] as const),
    ...tests.map(({ place, file }) => [place, TESTS + file] as const),
  ]);
  return withSpace(job.host, async (space) => {
    for (const [file, content] of [...job.provided, ...job.tests])
      if (!isJava(file)) space.write(`test-resources/${file.replace(/^(.*\/)?(resources|java)\//, '')}`, content);
    const [build, signs] = await Promise.all([
      buildJava(space, project, { tests, libraries, processors: libraries, setAside }),
      signsInJava(unreplaced, tests),
    ]);
    for (const error of build.errors) error.message = error.message.replaceAll(OWN_SUFFIX, '');
    const files = withTestData(dataFiles(project, project.home), job, isJava);
    return use({
      code: own.map(({ file }) => file),
      errors: build.errors,
      missingClasses: missingClassesOf(project, names, tests),
      notes: notesOn(project, build),
      async run(asked, options) {
        const launch = await junitLauncher(space, build, { limits, files, ...options });
        const { results, processes } = await runTests(launch, asked);
        return {
          results: withoutRepeats(results).map((result) =>
            withOwnFrames({ ...result, ...withCompilerErrors(result, build, tests) }, (place) => paths.get(place)),
          ),
          missingImports: packagesNotFound(build.errors, own, names),
          missingLibraries: missingJavaLibraries(build.errors, project, names),
          signs,
          hasChangedFolder: processes.some(({ touched }) => touched.length > 0),
        };
      },
    });
  });
}

/** Two classes of one name cannot be in one program, and the tests know nothing of the student's. */
function withNamesOfTheirOwn(code: readonly JavaSource[], tests: readonly JavaSource[]): JavaSource[] {
  const taken = new Set(tests.flatMap(({ classes }) => classes));
  const shared = code.flatMap(({ classes }) => classes.filter((name) => taken.has(name)).map(simpleName));
  return code.map((source) => {
    const text = shared.reduce((changed, name) => withNameChanged(changed, name, name + OWN_SUFFIX), source.text);
    return text === source.text ? source : readJava(source.file, text);
  });
}

function isStaticImport({ file, line }: JavacError, tests: readonly JavaSource[]): boolean {
  const text = tests.find((source) => source.file === file)?.text.split('\n')[line - 1];
  return /^\s*import\s+static\b/.test(text ?? '');
}

const sourcesIn: (files: FileSet) => JavaSource[] = memoised((files) =>
  [...files]
    .filter(([file]) => isJava(file) && !file.endsWith('module-info.java'))
    .map(([file, content]) => readJava(file, decodeText(content))),
);

function sourceOf(className: FoundTest['holder'], sources: readonly JavaSource[]): JavaSource | undefined {
  return sources.find(({ classes }) => classes.includes(className.split('$', 1).join()));
}

function missingClassesOf(
  { code }: JavaProject,
  names: readonly string[],
  tests: readonly JavaSource[],
): Map<string, string> {
  const missing = names.filter(
    (name) => !sourceOf(name, code) && tests.some(({ words }) => words.has(simpleName(name))),
  );
  return new Map(missing.map((name) => [simpleName(name), describeMissingClass(name, code)]));
}

function describeMissingClass(missing: string, code: readonly JavaSource[]): string {
  const name = simpleName(missing);
  const elsewhere = code.find(({ classes }) => classes.some((own) => simpleName(own) === name));
  if (elsewhere === undefined) return `The tests need a class called ${name}, and your code has none.`;
  const needed = missing.slice(0, -name.length - 1);
  const place = needed === '' ? 'no package, so it must have no package line' : `the package ${needed}`;
  return `The tests need the class ${name} to be in ${place}. Look at the top of ${elsewhere.file}.`;
}

function notesOn(project: JavaProject, { errors, release }: JavaBuild): string[] {
  const asked = errors.some(({ set }) => set === 'code') ? newerRelease(project, release) : undefined;
  return [
    ...project.passedOver.map(
      ({ file, chosen }) => `${chosen} was marked, and not ${file}, which holds the same class.`,
    ),
    ...(asked ? [`The project asks for Java ${asked}, and it was compiled with Java ${release}.`] : []),
  ];
}
