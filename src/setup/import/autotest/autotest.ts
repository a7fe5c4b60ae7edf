import { dirname, extname, join } from 'node:path';
import { uniq } from 'es-toolkit';
import { isHeader } from '../../../languages/index.js';
import { readTextFile } from '../../../shared/files.js';
import { groupBy } from '../../../shared/lists.js';
import { MAX_FILE_BYTES } from '../../../suite/yaml.js';
import { isCompiled, isSource } from '../compiler-words.js';
import type { Imported, ImportedCase } from '../imported.js';
import { asLeftOut, LeftOut } from '../left-out.js';
import { checkAllowed } from './allowed.js';
import { type Support, supportOf } from './build.js';
import { toCase } from './case.js';
import { namesIn, TestFolder } from './folder.js';
import { checkLimits, DEFAULT_LIMITS_NOTE, limitsOf } from './limits.js';
import { commandOf, handedInFiles, requiredFiles, startedFile } from './program.js';
import { Settings } from './settings.js';
import { filesOf, type Streams, streamsOf } from './streams.js';
import { parseTests } from './syntax.js';

interface CarriedTest extends Support {
  settings: Settings;
  imported: ImportedCase;
  file: string;
  stdinFile?: string;
}

interface Note {
  line: number;
  text: string;
  /** The test that it leaves out. */
  label?: string;
}

interface ReadTest {
  settings: Settings;
  streams: Streams;
  unreadLine?: number;
}

/** autotest runs either of these if it is there: the first before the tests, and the second in their place. */
const HOOKS = ['compile.sh', 'runtests.pl'];
const UNREAD = 'this line cannot be read. Correct it.';

export async function importAutotest(path: string): Promise<Imported> {
  const parsed = parseTests(readTextFile(path, MAX_FILE_BYTES).text);
  const tests = parsed.tests.map((test): ReadTest => {
    const settings = new Settings(test);
    return { settings, streams: streamsOf(settings, dirname(path)), unreadLine: test.unreadLine };
  });
  const folder = new TestFolder(
    path,
    uniq(tests.flatMap(({ settings }) => handedInFiles(settings))),
    new Set(tests.flatMap(({ streams }) => filesOf(streams.stdout, streams.stderr, ...Object.values(streams.writes)))),
  );
  const { carried, leftOut } = await carryAll(tests, folder);
  const { limits, notes: ofLimits } = limitsOf(carried.map(({ settings }) => settings));
  const ofLines = listed(path, [...parsed.unread.map((line) => ({ line, text: UNREAD })), ...leftOut, ...ofLimits]);
  const [first] = carried;
  if (first === undefined) return { cases: [], left: ofLines };

  const { file, driver, provided } = first;
  const support = driver === undefined ? provided : [driver, ...provided];
  const used = new Set([
    ...support,
    ...tests.flatMap(({ streams }) => filesOf(streams.stdin)),
    ...carried.flatMap(({ imported, stdinFile }) => [...Object.keys(imported.files ?? {}), stdinFile ?? '']),
  ]);
  return {
    cases: carried.map(({ imported }) => imported),
    rules: {
      // An ending that is a pattern allows several languages, and a header tells none.
      file: /^(\.\w+)?$/.test(extname(file)) && !isHeader(file) ? file : undefined,
      driver,
      provided: provided.length > 0 ? provided : undefined,
      // autotest does not look at the exit code.
      ignore: ['exit_code'],
    },
    limits,
    copies: support.map((name) => join(folder.path, name)),
    left: [...ofLines, ...notesOnStudentsData(path, carried), ...folder.notesOnRest(used)],
    remarks: [DEFAULT_LIMITS_NOTE],
    // A file in which no test expects anything has yet to be filled in from a solution.
    expectsSilence: tests.some(
      ({ streams }) => (streams.stdout ?? streams.stderr ?? Object.keys(streams.writes)[0]) !== undefined,
    ),
  };
}

async function carryAll(
  tests: readonly ReadTest[],
  folder: TestFolder,
): Promise<{ carried: CarriedTest[]; leftOut: Note[] }> {
  const carried: CarriedTest[] = [];
  const leftOut: Note[] = [];
  const writtenEarlier = new Set<string>();
  for (const { settings, streams, unreadLine } of tests) {
    try {
      if (unreadLine !== undefined) throw new LeftOut(UNREAD, unreadLine);
      const test = await carry(settings, folder);
      checkStandsAlone(test, writtenEarlier);
      const [own, labs] = [test, carried[0] ?? test].map(programOf);
      if (own !== labs) throw new LeftOut(`it is for ${own}, and this lab is ${labs}. Make it a lab of its own.`);
      carried.push(test);
    } catch (error) {
      const { message, line = settings.line } = asLeftOut(error);
      leftOut.push({ line, text: message, label: settings.label });
    }
    for (const name of Object.keys(streams.writes)) writtenEarlier.add(name);
  }
  return { carried, leftOut };
}

async function carry(settings: Settings, folder: TestFolder): Promise<CarriedTest> {
  const hook = HOOKS.find((name) => folder.has(name));
  if (hook !== undefined)
    throw new LeftOut(`autotest runs the ${hook} beside this file, and grade cannot. If it is not needed, move it.`, 1);
  checkAllowed(settings);
  checkLimits(settings);
  const command = commandOf(settings);
  const support = await supportOf(settings, folder);
  const file = startedFile(settings, command, support.outputs);
  return { ...support, settings, file, stdinFile: command.stdinFile, imported: toCase(settings, command, folder) };
}

/** autotest runs all its tests in one folder, and each case has a new one. */
function checkStandsAlone({ imported, stdinFile = '' }: CarriedTest, writtenEarlier: ReadonlySet<string>): void {
  const { args = [], stdin = '', writes = {} } = imported;
  const shared = namesIn([...args, stdinFile], stdin).find((name) => writtenEarlier.has(name) && !(name in writes));
  if (shared !== undefined)
    throw new LeftOut(`it names ${shared}, which an earlier test writes. Give it a file of its own.`);
}

/** All that goes into it, as a lab has one program. */
function programOf({ settings, file, driver, provided }: CarriedTest): string {
  const compiled = requiredFiles(settings).filter(isCompiled).sort();
  return uniq([file, ...compiled, driver ?? [], provided.toSorted()].flat()).join(' + ');
}

function notesOnStudentsData(path: string, carried: readonly CarriedTest[]): string[] {
  const others = carried.flatMap(({ settings, file }) =>
    handedInFiles(settings).filter((name) => name !== file && !isSource(name)),
  );
  return uniq(others).map(
    (name) =>
      `${path}: a student's ${name} is not in the folder where a case runs. Right code that opens it will fail.`,
  );
}

/** Each cause once, in the order of the file, with the tests that it leaves out. */
function listed(path: string, notes: readonly Note[]): string[] {
  const inOrder = notes.toSorted((left, right) => left.line - right.line);
  return [...groupBy(inOrder, ({ line, text }) => `${path}:${line}: ${text}`)].map(([cause, alike]) => {
    const labels = alike.flatMap(({ label }) => label ?? []);
    return labels.length > 0 ? `${cause} Left out: ${labels.join(', ')}.` : cause;
  });
}
