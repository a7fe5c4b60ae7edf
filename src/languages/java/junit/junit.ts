import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  type Framework,
  TESTS,
  type TestBench,
  type TestJob,
  withOwnFrames,
  withTestData,
} from '../../../project/framework.js';
import { type FileSet, withSpace } from '../../../project/space.js';
import { dataFiles, readText, type Submitted } from '../../../project/submitted.js';
import { runTests } from '../../../project/test-runs.js';
import { SubmissionError } from '../../../shared/errors.js';
import { decodeText } from '../../../shared/files.js';
import { memoised } from '../../../shared/memo.js';
import { descendants } from '../../../source/syntax.js';
import { withNameChanged } from '../names.js';
import { buildJava, type JavaBuild } from '../project/build.js';
import { missingJavaLibraries, packagesNotFound } from '../project/missing-libraries.js';
import { findJavaProject, type JavaProject } from '../project/project.js';
import { newerRelease } from '../project/release.js';
import { isJava, type JavaSource, NOT_DATA, readJava, simpleName, sourceOf, uses } from '../project/sources.js';
import { NEEDS } from '../toolchain.js';
import { junitLauncher, withCompilerErrors, withoutRepeats } from './launch.js';
import { missingClassesOf, whyClassIsMissing } from './missing-classes.js';
import { signsInJava } from './tampering.js';

/** Added to the name of a student's class that one of the teacher's helpers has too. */
const OWN_SUFFIX = '_OfStudent';

export const JUNIT: Framework = {
  name: 'JUnit',
  tools: ['javac', 'java'],
  // A student's classes may use JavaFX, though the tests do not.
  packages: [NEEDS.java.packages, NEEDS.junit.packages, NEEDS.javafx.packages],
  needs: [NEEDS.java, NEEDS.junit, NEEDS.javafx],
  settings: [],
  whatATestIs: 'A test is a method with @Test.',
  howToInstall: (libraries) =>
    libraries.some((name) => /^(javafx|org\.junit)/.test(name))
      ? 'Run grade doctor to see what to install, or list the jar under "libraries" in the assignment file.'
      : 'The teacher can list its jar under "libraries" in the assignment file.',
  classOf: ({ definedIn }) => definedIn.split(/[.$]/).at(-1),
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
    const files = withTestData(dataFiles(project, project.home, NOT_DATA), job, isJava);
    return use({
      code: own.map(({ file }) => file),
      errors: build.errors,
      whyNotBuilt: (error) => whyClassIsMissing(error, missingClassesOf(project, names, tests)),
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

const sourcesIn: (files: FileSet) => JavaSource[] = memoised((files) =>
  [...files]
    .filter(([file]) => isJava(file) && !file.endsWith('module-info.java'))
    .map(([file, content]) => readJava(file, decodeText(content))),
);

function notesOn(project: JavaProject, { errors, release }: JavaBuild): string[] {
  const asked = errors.some(({ set }) => set === 'code') ? newerRelease(project, release) : undefined;
  return [
    ...project.passedOver.map(
      ({ file, chosen }) => `${chosen} was marked, and not ${file}, which holds the same class.`,
    ),
    ...(asked ? [`The project asks for Java ${asked.release}, and it was compiled with Java ${release}.`] : []),
  ];
}
