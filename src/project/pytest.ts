import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { findTool, type Tool } from '../run/interpreters.js';
import { SubmissionError } from '../shared/errors.js';
import { MIB } from '../shared/files.js';
import { compareRanks } from '../shared/text.js';
import { eventsOf } from './events.js';
import { type Framework, TESTS, type TestJob, type TestRun, withOwnFrames, withTestData } from './framework.js';
import { lackOf } from './installed.js';
import { NATIVE_FOLDER } from './java-drivers.js';
import { knownPythonLibraries, modulesNotFound } from './missing-libraries.js';
import { type Command, type Ended, type FileSet, type Space, withSpace } from './space.js';
import { dataFiles, filesBelow, foldersOf, readText, type Submitted } from './submitted.js';
import { backstop, runTests } from './test-runs.js';

export const PYTEST_NEED = { name: 'pytest', packages: 'python3-pytest' } as const;

/** What Python and pytest need for themselves. */
const PYTEST_BYTES = 64 * MIB;
const UNKNOWN_COUNT = 200;
const OWN_TESTS = /(^|\/)(test_[^/]*|[^/]*_test|conftest)\.py$|(^|\/)(tests?|venv|site-packages)\//;
const ENV = { PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1', USER: 'student' };

export const PYTEST: Framework = {
  name: 'pytest',
  language: 'python',
  packages: [PYTEST_NEED.packages],
  isSource: isPython,
  namesIn: ({ files }) => [...new Set(files.filter(isCode).flatMap(modulesOf))],
  isSolution: (file, _, names) => isCode(file) && modulesOf(file).some((name) => names.includes(name)),
  fileOf: ({ definedIn }, tests) => (tests.has(definedIn) ? definedIn : undefined),
  run,
};

/** The path of a Python that has pytest outside the user's own folder, which a sandbox does not show. */
export async function findPytest(): Promise<string | undefined> {
  const { execa } = await import('execa');
  for (const { path } of await findPythons())
    if (!(await execa(path, ['-I', '-c', 'import pytest'], { reject: false })).failed) return path;
  return undefined;
}

/** The first on the PATH, and then the system's, which is the one that Debian's pytest is for. */
async function findPythons(): Promise<Tool[]> {
  const tools = await Promise.all(['python3', '/usr/bin/python3'].map(findTool));
  return tools.filter((tool) => tool !== undefined);
}

async function run(work: Submitted, job: TestJob): Promise<TestRun> {
  const { root, code } = findCode(work, job.names);
  return withSpace(job.host, async (space) => {
    const data = dataFiles(work, root);
    for (const [path, content] of data) space.write(join('code', path), content);
    for (const [path, file] of code) space.write(join('code', path), readFileSync(join(work.folder, file)));
    for (const [path, content] of job.tests) space.write(join('tests', path), content);
    space.write('driver/run_tests.py', readFileSync(join(NATIVE_FOLDER, 'run_tests.py')));
    const files = withTestData(data, job, isPython);
    const found = await runTests((ids) => launch(space, commandFor(space, job, ids, files)), job.asked);
    const paths = new Map([
      ...[...code].map(([path, file]) => [space.inside(join('code', path)), file] as const),
      ...[...job.tests.keys()].map((path) => [space.inside(join('tests', path)), TESTS + path] as const),
    ]);
    const results = found.map((result) => withOwnFrames(result, (path) => paths.get(path)));
    const failures = results.flatMap(({ outcome }) => (outcome.kind === 'failed' ? [outcome.failure] : []));
    for (const failure of failures) failure.message = withoutPlaces(failure.message, space);
    const notFound = modulesNotFound(failures).filter((name) => !job.names.includes(name));
    return {
      results,
      code: [...code.values()],
      errors: [],
      missingLibraries: knownPythonLibraries(notFound, work),
      missingClasses: new Map(),
      notes: notFound.map(
        (name) =>
          `The code imports ${name}, which is not one of its files, and is not installed here. If it is a library that the course allows, the teacher can install it.`,
      ),
    };
  });
}

function commandFor(
  space: Space,
  { names, limits }: TestJob,
  ids: readonly string[],
  files: FileSet,
): Omit<Command, 'tool'> {
  const places = ['driver/run_tests.py', 'tests', 'code'].map(space.inside);
  return {
    args: ['-s', '-B', ...places, names.join(','), String(limits.cpuMs), String(limits.wallMs)],
    orders: ids,
    env: ENV,
    files,
    limits: { ...backstop(limits, ids.length || UNKNOWN_COUNT), memoryBytes: limits.memoryBytes + PYTEST_BYTES },
  };
}

async function launch(space: Space, command: Omit<Command, 'tool'>): Promise<Ended> {
  for (const tool of await findPythons()) {
    const ended = await space.run({ ...command, tool });
    if (eventsOf(ended.events, 'ready').length > 0) return ended;
  }
  throw lackOf(PYTEST_NEED);
}

function withoutPlaces(message: string, space: Space): string {
  return message.replaceAll(space.inside('code/'), '').replaceAll(space.inside('tests/'), '');
}

function isPython(file: string): boolean {
  return file.endsWith('.py');
}

function isCode(file: string): boolean {
  return isPython(file) && !OWN_TESTS.test(file);
}

/** What a file can be imported through. A project may keep its modules in `src`. */
function modulesOf(file: string): string[] {
  const names = file.replace(/\.py$/, '').split('/');
  return names.slice(0, names[0] === 'src' ? 2 : 1);
}

/** The folder that has the most of the task's modules, and its source files by their paths from there. */
function findCode(work: Submitted, names: readonly string[]): { root: string; code: Map<string, string> } {
  const sources = { ...work, files: work.files.filter(isCode) };
  const [best, rival] = foldersOf(sources.files)
    .map((root) => {
      const wanted = filesBelow(sources, root).filter((file) => modulesOf(file).some((name) => names.includes(name)));
      return { root, wanted, rank: [-new Set(wanted.flatMap(modulesOf)).size, foldersOf([join(root, 'file')]).length] };
    })
    .sort((left, right) => compareRanks(left.rank, right.rank));
  if (best === undefined) throw new SubmissionError('No Python source file was found. Give the file, or its folder.');
  const { root, wanted } = best;
  const [only, another] = sources.files;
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
