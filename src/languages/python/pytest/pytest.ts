import { chmodSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { reachable } from '../../../build/reachable.js';
import { eventsOf, type Failure, type FoundTest } from '../../../project/events.js';
import {
  type Framework,
  TESTS,
  type TestBench,
  type TestJob,
  type TestRun,
  withOwnFrames,
  withTestData,
} from '../../../project/framework.js';
import { lackOf } from '../../../project/installed.js';
import { type Command, type Ended, type Space, withSpace } from '../../../project/space.js';
import { dataFiles, filesBelow, foldersOf, readText, type Submitted } from '../../../project/submitted.js';
import { backstop, orderFor, runTests } from '../../../project/test-runs.js';
import { SubmissionError } from '../../../shared/errors.js';
import { MIB } from '../../../shared/files.js';
import { compareRanks } from '../../../shared/lists.js';
import { PACKAGE_ROOT } from '../../../shared/package.js';
import { forPython } from '../encoding.js';
import { missingModule } from '../errors.js';
import { imports, pythonImports } from '../imports.js';
import { findPythons, PYTEST_NEED, PYTHONS, toolchain } from '../toolchain.js';
import { hintFor, withoutAdvice } from './hints.js';
import { importedPythonFiles } from './imports.js';
import { knownPythonLibraries } from './libraries.js';
import { isPytestSettings, PYTEST_SETTINGS } from './settings.js';

/** What Python and pytest need for themselves. */
const PYTEST_BYTES = 64 * MIB;
const OWN_TESTS = /(^|\/)(test_[^/]*|[^/]*_test|conftest)\.py$|(^|\/)tests?\//;
const INSTALLED = /(^|\/)(venv|site-packages)\//;
const DRIVER_FILES = ['run_tests.py', 'grade_imports.py', 'grade_tampering.py'];
const ENV = { ...toolchain.env, PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1', PYTHONDONTWRITEBYTECODE: '1', USER: 'student' };
/** Where pytest keeps the folders that it makes for each test. */
const TEMPORARY = `pytest-of-${ENV.USER}/`;

export const PYTEST: Framework = {
  name: 'pytest',
  packages: [PYTEST_NEED.packages],
  tools: PYTHONS,
  needs: [],
  settings: PYTEST_SETTINGS,
  whatATestIs: 'A test is a function test_..., in a file test_*.py or *_test.py.',
  howToInstall: () => 'It can be installed for python3, for all users.',
  classOf: ({ holder }) => /::(\w+)$/.exec(holder)?.[1],
  hintFor,
  isSource: isPython,
  namesIn: ({ files }, testFiles) => {
    // A task may have a name such as prime_test.py.
    const isTask = (file: string): boolean =>
      isCode(file) || (isPython(file) && !file.includes('/') && !isPytestSettings(file) && !testFiles.includes(file));
    return [...new Set(files.filter(isTask).flatMap(modulesOf))];
  },
  isSolution: (file, _, names) => isCode(file) && modulesOf(file).some((name) => names.includes(name)),
  filesOf: ({ definedIn, id }, tests) => [definedIn, ...id.split('::', 1)].filter((file) => tests.has(file)),
  importsOf: importedPythonFiles,
  rootOf: () => undefined,
  // A file with another name is a version of one of the task's modules, and we cannot tell which.
  filesBeside: (path, names) => (names.includes(basename(path, '.py')) ? names.map((name) => `${name}.py`) : []),
  open,
};

async function open<Value>(work: Submitted, job: TestJob, use: (bench: TestBench) => Promise<Value>): Promise<Value> {
  const { root, code } = findCode(work, job.names);
  const provided = new Map([...job.provided].map(([path, content]) => [placeAmong([...code.keys()], path), content]));
  for (const path of provided.keys()) code.delete(path);
  const project = new Map([
    ...dataFiles(work, root, /\.pyc?$/i),
    ...[...code].map(([path, file]) => [path, forPython(readFileSync(join(work.folder, file)))] as const),
    ...provided,
  ]);
  const testsPlace = placeOfTests(job);
  const used = usedCode(work, [...code.values()], job.names);
  return withSpace(job.host, async (space) => {
    for (const [path, content] of project) space.write(join('code', path), content);
    for (const [path, content] of job.tests)
      space.write(join(testsPlace, path), isPython(path) ? forPython(content) : content);
    for (const name of DRIVER_FILES)
      space.write(join('driver', name), readFileSync(join(PACKAGE_ROOT, 'src/languages/python/native', name)));
    // pytest looks upwards for its settings, and must not go on into folders that are nobody's here.
    space.write('pytest.ini', '[pytest]\n');
    // Debian has only python3, which is the one that is running the tests.
    space.write('bin/python', '#!/bin/sh\nexec python3 "$@"\n');
    chmodSync(space.path('bin/python'), 0o755);
    const files = withTestData(project, job, isPython);
    const paths = new Map([
      ...[...code].map(([path, file]) => [space.inside(join('code', path)), file] as const),
      ...[...job.tests.keys()].map((path) => [space.inside(join(testsPlace, path)), TESTS + path] as const),
    ]);
    const run: TestBench['run'] = async (asked, options) => {
      const command = (tests: readonly FoundTest[]): Omit<Command, 'tool'> => ({
        ...commandFor(space, job, tests),
        files,
        ...options,
      });
      const { results: found, processes } = await runTests((tests) => launch(space, command(tests)), asked);
      const results = found.map((result) => withOwnFrames(result, (path) => paths.get(path)));
      const failures = results.flatMap(({ outcome }) => (outcome.kind === 'failed' ? [outcome.failure] : []));
      for (const failure of failures)
        for (const place of ['code', testsPlace])
          failure.message = withoutAdvice(failure.message).replaceAll(`${space.inside(place)}/`, '');
      const signs = processes.flatMap(({ events }) => eventsOf(events, 'sign'));
      return {
        results,
        ...missingIn(failures, work, used, job.names),
        signs: signs.map(({ kind, key, file, line }) => ({
          kind,
          key: paths.get(key) ?? key,
          file: paths.get(file) ?? '',
          line,
        })),
        hasChangedFolder: processes.some(({ touched }) => touched.some((file) => !file.startsWith(TEMPORARY))),
      };
    };
    return use({ code: used, errors: [], notes: [], run });
  });
}

/** A provided file joins the student's own package, whether or not they keep that in `src` as the solution does. */
function placeAmong(code: readonly string[], provided: string): string {
  const path = provided.replace(/^src\//, '');
  const [top] = path.split('/');
  const places = ['', 'src/'].filter((place) => code.some((file) => `${file}/`.startsWith(`${place}${top}/`)));
  return places.length === 1 ? places[0] + path : provided;
}

/** Deep enough in the teacher's folder for the settings that lie above the tests. */
function placeOfTests({ tests, testsPath }: TestJob): string {
  const depth = Math.max(1, ...[...tests.keys()].map((file) => file.split('../').length - 1));
  return join('teacher', 'in/'.repeat(depth - 1), basename(testsPath));
}

function commandFor(space: Space, job: TestJob, tests: readonly FoundTest[]): Omit<Command, 'tool'> {
  const { names, provided, limits } = job;
  const places = ['driver/run_tests.py', 'teacher', placeOfTests(job), 'code'].map(space.inside);
  const modules = [...names, ...[...provided.keys()].filter(isPython).flatMap(modulesOf)];
  return {
    args: ['-s', '-B', ...places, modules.join(','), String(limits.cpuMs), String(limits.wallMs)],
    orders: tests.map(orderFor),
    env: ENV,
    toolFolders: [space.inside('bin')],
    limits: { ...backstop(limits, tests), memoryBytes: limits.memoryBytes + PYTEST_BYTES },
  };
}

async function launch(space: Space, command: Omit<Command, 'tool'>): Promise<Ended> {
  for (const tool of await findPythons()) {
    const ended = await space.run({ ...command, tool });
    if (eventsOf(ended.events, 'ready').length > 0) return ended;
  }
  throw lackOf(PYTEST_NEED);
}

/** A name that no file of the student's imports may have come from a hidden test, so it is never repeated. */
function missingIn(
  failures: readonly Failure[],
  work: Submitted,
  code: readonly string[],
  taskModules: readonly string[],
): Pick<TestRun, 'missingImports' | 'missingLibraries'> {
  const notFound = [...new Set(failures.flatMap(({ name, message }) => missingModule(name, message) ?? []))].filter(
    (name) => !taskModules.includes(name),
  );
  return {
    missingImports: notFound.filter((name) => code.some((file) => pythonImports(readText(work, file)).has(name))),
    missingLibraries: knownPythonLibraries(notFound, work),
  };
}

/** A student's own tests are no part of the program, unless it imports them. */
function usedCode({ folder }: Submitted, files: readonly string[], names: readonly string[]): string[] {
  const starts = files.filter((file) => isCode(file) || names.includes(basename(file, '.py')));
  return reachable(folder, starts, files, imports);
}

function isPython(file: string): boolean {
  return file.endsWith('.py');
}

function isCode(file: string): boolean {
  return isPython(file) && !OWN_TESTS.test(file) && !INSTALLED.test(file);
}

/** What a file can be imported through. A project may keep its modules in `src`. */
function modulesOf(file: string): string[] {
  const names = file.replace(/\.py$/, '').split('/');
  return names.slice(0, names[0] === 'src' ? 2 : 1);
}

/** The folder that has the most of the task's modules, and its source files by their paths from there. */
function findCode(work: Submitted, names: readonly string[]): { root: string; code: Map<string, string> } {
  const sources = { ...work, files: work.files.filter((file) => isPython(file) && !INSTALLED.test(file)) };
  const [best, rival] = foldersOf(sources.files)
    .map((root) => {
      const wanted = filesBelow(sources, root).filter((file) => modulesOf(file).some((name) => names.includes(name)));
      return { root, wanted, rank: [-new Set(wanted.flatMap(modulesOf)).size, foldersOf([join(root, 'file')]).length] };
    })
    .sort((left, right) => compareRanks(left.rank, right.rank));
  if (best === undefined) throw new SubmissionError('No Python source file was found. Give the file, or its folder.');
  const { root, wanted } = best;
  const [only, another] = sources.files.filter(isCode);
  // A browser or an LMS renames a file that it has seen before.
  if (wanted.length === 0 && only !== undefined && another === undefined && names.length === 1)
    return { root: dirname(only), code: new Map([[`${names[0]}.py`, only]]) };
  const textOf = ({ root: folder, wanted: files }: typeof best): string =>
    files.map((file) => readText(work, join(folder, file))).join('\n');
  if (rival !== undefined && compareRanks(best.rank, rival.rank) === 0 && textOf(best) !== textOf(rival))
    throw new SubmissionError(
      `Both ${root} and ${rival.root} hold a version of ${basename(wanted[0] ?? '')}. Remove one.`,
    );
  return { root, code: new Map(filesBelow(sources, root).map((file) => [file, join(root, file)])) };
}
