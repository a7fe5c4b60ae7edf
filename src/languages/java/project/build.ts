import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type BuildError, eventsOf } from '../../../project/events.js';
import { requiredTool } from '../../../project/installed.js';
import type { Space } from '../../../project/space.js';
import type { Tool } from '../../../run/interpreters.js';
import { GradeError } from '../../../shared/errors.js';
import { MIB } from '../../../shared/files.js';
import { oneLine } from '../../../shared/text.js';
import { JAVAFX_FOLDER, NEEDS } from '../toolchain.js';
import { addDriver, QUICK_JVM } from './drivers.js';
import type { JavaProject } from './project.js';
import { playsMedia } from './screen.js';
import { type JavaSource, simpleName } from './sources.js';

const LIMITS = { memoryBytes: 1024 * MIB, fileBytes: 64 * MIB, processes: 8, cpuMs: 60000, wallMs: 90000 };
const MOST_CHARACTERS = 600;
/** One jar that holds all of JUnit, for a machine that has no Debian packages. */
const WHOLE_JUNIT = /^junit-platform-console-standalone/;
const WITH_JAVAFX = [
  ...['-Dprism.order=sw', '--module-path', JAVAFX_FOLDER, '--add-modules', 'ALL-MODULE-PATH'],
  // TestFX reaches into this package.
  ...['--add-opens', 'javafx.graphics/com.sun.javafx.application=ALL-UNNAMED'],
];

/** Lombok reaches into the compiler. */
const OPEN_COMPILER = 'api code comp file jvm main model parser processing tree util'
  .split(' ')
  .map((name) => `--add-opens=jdk.compiler/com.sun.tools.javac.${name}=ALL-UNNAMED`);

export interface BuildOptions {
  tests: readonly JavaSource[];
  /** The paths of jars. */
  libraries: readonly string[];
  /** Those of them whose annotation processors run, as they do under javac. They are the teacher's. */
  processors: readonly string[];
  /** Classes of the code that the tests must not see. */
  setAside?: readonly string[];
}

export interface JavaBuild {
  java: Tool;
  /** In the order in which javac gave them. Each names its file by its path in the submission, or among the tests. */
  errors: BuildError[];
  /** The version of Java, such as 17. */
  release: number;
  /** JUnit's jars, where the grader finds them. Absent if it is not installed. */
  junit?: string[];
  /** JUnit and the libraries come first, so that no class of a student can take the place of theirs. */
  classPath(...testFolders: string[]): string[];
  /** What any start of the project's code needs. */
  options: string[];
}

/** Builds all that can be built into `classes/code` and `classes/tests`. Class files that came with it play no part. */
export async function buildJava(space: Space, project: JavaProject, options: BuildOptions): Promise<JavaBuild> {
  const { tests, libraries, processors, setAside = [] } = options;
  const java = await requiredTool('java', NEEDS.java);
  const sets = { code: project.code, tests };
  stageProject(space, project, sets);
  const given = libraries.map((path, index) => {
    space.write(`libraries/${index}.jar`, readFileSync(path));
    return space.inside(`libraries/${index}.jar`);
  });
  const ownJunit = libraries.filter((path) => WHOLE_JUNIT.test(basename(path)));
  const systemJunit = ownJunit.length > 0 ? undefined : NEEDS.junit.find();
  const jars = [...(systemJunit ?? []), ...given];
  const javafx = [...project.code, ...tests].some(({ words }) => words.has('javafx')) ? NEEDS.javafx.find() : undefined;

  const plays = javafx !== undefined && playsMedia(project.code);
  const silence = plays ? ['--patch-module', `javafx.media=${await addDriver(space, 'MediaManager', javafx)}`] : [];

  const driver = await addDriver(space, 'Compile');
  const compilerPath = [...jars, ...(javafx ?? []), driver].join(':');
  const processorPath = given.filter((_, index) => processors.includes(libraries[index] ?? '')).join(':');
  const { events, ending, stderr } = await space.run({
    tool: java,
    args: [
      ...QUICK_JVM,
      ...(processorPath === '' ? [] : OPEN_COMPILER),
      ...['-Xmx640m', '-Xss4m', '-cp', driver, 'grade.Compile', compilerPath, space.inside('sources'), processorPath],
    ],
    orders: setAside.map((name) => `${name.replaceAll('.', '/')}.class`),
    writesTo: 'classes',
    limits: LIMITS,
  });
  const release = eventsOf(events, 'done')[0]?.release;
  if (release === undefined) {
    const cause = ending.kind === 'limit' ? `it reached its ${ending.limit} limit` : stderr.split('\n', 1).join();
    throw new GradeError(`The Java compiler did not finish (${oneLine(cause.slice(0, 200))}). Run: grade doctor`);
  }
  const errors = eventsOf(events, 'error');
  const broken = project.code.filter(({ place }) => errors.some(({ set, file }) => set === 'code' && file === place));
  return {
    java,
    release,
    errors: errors.map(({ set, file, line, message, round }) => ({
      set,
      file: sets[set].find(({ place }) => place === file)?.file ?? file,
      line: Math.max(1, line),
      message: message.slice(0, MOST_CHARACTERS),
      round,
      followsFromCode: set === 'tests' && broken.some((source) => isMissed(source, message)),
    })),
    junit: ownJunit.length > 0 ? ownJunit : systemJunit,
    classPath: (...testFolders) => [...jars, ...[...testFolders, 'classes/code', 'resources'].map(space.inside)],
    options: [
      ...QUICK_JVM,
      ...['-Dfile.encoding=UTF-8', '-Duser.home=.', '-Djava.io.tmpdir=.', '-Duser.timezone=UTC'],
      ...(javafx ? [...WITH_JAVAFX, ...silence] : []),
    ],
  };
}

function stageProject(space: Space, project: JavaProject, sets: Record<string, readonly JavaSource[]>): void {
  for (const [set, sources] of Object.entries(sets))
    for (const { place, text } of sources) space.write(join('sources', set, place), text);
  for (const [path, file] of project.resources)
    space.write(join('resources', path), readFileSync(join(project.folder, file)));
}

/** Whether an error says that a class of this file, or its package, is not there. */
function isMissed({ classes, packageName }: JavaSource, message: string): boolean {
  const [, name] =
    /^(?:package|cannot access) (\S+)/.exec(message) ?? /symbol:\s+(?:class|variable) (\S+)/.exec(message) ?? [];
  return [packageName, ...classes, ...classes.map(simpleName)].includes(name ?? '.');
}
