import { basename, dirname, isAbsolute, join, normalize } from 'node:path';
import { isInside, isSystemClutter, statOf } from '../../../shared/files.js';
import { someOf, textOf } from '../../../shared/text.js';
import { isSource } from '../compiler-words.js';
import { filesBelow, readBytes } from '../files.js';
import { LeftOut } from '../left-out.js';
import { fitsPattern } from './program.js';

/** Names the data files that a test opens without being told to. autotest takes it for a variable. */
export const DATA_SETTING = '_grade_files';

/** The folder of a tests.txt. autotest runs a program among all its files; a case gets those that its test names. */
export class TestFolder {
  readonly path: string;

  constructor(
    readonly testsFile: string,
    /** Names and patterns, from every test. A file that fits one is a model answer. */
    readonly handedIn: readonly string[],
    /** The files that hold some test's expected output. */
    readonly answers: ReadonlySet<string>,
  ) {
    this.path = dirname(testsFile);
  }

  has(name: string): boolean {
    return this.#isInside(name) && statOf(join(this.path, name))?.isFile() === true;
  }

  isStudents(name: string): boolean {
    return this.handedIn.some((pattern) => fitsPattern(name, pattern) || basename(name) === pattern);
  }

  /** Of a file that may go into a case, and so to students. */
  pathOf(name: string): string {
    const file = normalize(name);
    if (this.isStudents(file))
      throw new LeftOut(`it reads ${file}, which is the student's, and no case can hold that.`);
    if (file === basename(this.testsFile))
      throw new LeftOut(`it reads ${file}, which would give students every test. Give it another file.`);
    if (!this.has(file)) throw new LeftOut(`${name} is not in the folder of the tests. Put it there.`);
    return join(this.path, file);
  }

  /** The data that a test declares, or names in its arguments or input. */
  dataFor(declared: readonly string[], args: readonly string[], stdin: string): Record<string, string> {
    const inArguments = namesIn(args, '').flatMap((name) => this.#named(name));
    const inInput = namesIn([], stdin).filter((name) => this.#isRead(name));
    const ofDeclared = declared.map(normalize).flatMap((name) => (this.#isFolder(name) ? this.#named(name) : name));
    const files = new Set([...ofDeclared, ...inArguments, ...inInput]);
    return Object.fromEntries([...files].map((file) => [file, readBytes(this.pathOf(file))]));
  }

  /** What to tell the teacher of the files that are not `used`. */
  notesOnRest(used: ReadonlySet<string>): string[] {
    const rest = filesBelow(this.path).filter(
      (file) => file !== basename(this.testsFile) && !used.has(file) && !this.answers.has(file),
    );
    const models = rest.filter((file) => this.isStudents(file));
    const code = rest.filter((file) => !models.includes(file) && isSource(file));
    const data = rest.filter((file) => !models.includes(file) && !isSource(file));
    const note = (files: readonly string[], text: string): string[] =>
      files.length > 0 ? [`${this.path}: ${someOf(files, 50)}: ${text}`] : [];
    return [
      ...note(
        models,
        'students hand in their own, and theirs are marked. autotest prefers a copy that lies beside tests.txt. If one ' +
          'is really your code, copy it to the lab and name it as the "driver" or under "provided".',
      ),
      ...note(
        code,
        'no test builds with these, so students do not get them. Right code that includes or imports one will fail ' +
          'until you copy it to the lab and list it under "provided".',
      ),
      ...note(
        data,
        'no case names these, so none has them. Right code that opens one will fail until you add ' +
          `${DATA_SETTING}=NAME to its tests, or above them all, and import again. Students can then read it.`,
      ),
    ];
  }

  #named(name: string): string[] {
    if (isAbsolute(name) && statOf(name)?.isFile())
      throw new LeftOut(`it names ${name}, which a case cannot reach. Copy that beside the tests, and name the copy.`);
    if (!this.#isFolder(name)) return this.#isRead(name) ? [name] : [];
    const files = filesBelow(join(this.path, name), isSystemClutter).map((file) => join(name, file));
    const answer = files.find((file) => this.answers.has(file));
    if (answer !== undefined)
      throw new LeftOut(`it names the folder ${name}, which holds the expected output ${answer}. Move that out.`);
    if (files.length === 0) throw new LeftOut(`it names the empty folder ${name}, and a case holds only files.`);
    return files;
  }

  #isRead(name: string): boolean {
    return this.has(name) || this.handedIn.includes(name);
  }

  #isFolder(name: string): boolean {
    return !/^\.\/?$/.test(name) && this.#isInside(name) && statOf(join(this.path, name))?.isDirectory() === true;
  }

  #isInside(name: string): boolean {
    return !isAbsolute(name) && isInside(join(this.path, name), this.path) && !normalize(name).startsWith('../');
  }
}

/** Each argument, option's value, line and word, as a path. */
export function namesIn(args: readonly string[], stdin: string): string[] {
  const values = args.map((word) => word.slice(word.indexOf('=') + 1));
  const input = textOf(stdin);
  const names = new Set([...args, ...values, ...input.split(/\r?\n/), ...input.split(/\s+/)]);
  return [...names].filter((name) => name !== '').map(normalize);
}
