import { basename, join } from 'node:path';
import { isInside, statOf } from '../../shared/files.js';
import type { Literal } from '../../shared/literals.js';
import { bytesOf } from '../../shared/text.js';
import { type Test, wordOf } from './autotest-syntax.js';
import { type Command, fromWords, readCommand } from './command.js';
import { type ImportedCase, readData } from './imported.js';

/** A test that would mean something else here. */
export class Untranslatable extends Error {
  constructor(
    readonly line: number,
    why: string,
  ) {
    super(why);
  }
}

/** With any of these, a right program could fail the test as grade would run it. */
const ESSENTIAL = ['postprocess_output_command', 'setup_command', 'environment_set', 'environment', 'environment_base'];

/** One test of a tests.txt, and the folder that it lies in. */
export class AutotestTest {
  /** The files that hold its input or expected output. */
  readonly dataFiles = new Set<string>();

  constructor(
    readonly test: Test,
    readonly folder: string,
  ) {}

  /** The source files that a student hands in. */
  sources(): string[] {
    const files = this.words('files');
    const program = files.length > 0 ? '' : basename(this.words('program')[0] ?? this.#command()?.program ?? '');
    return program === '' ? files : [program.includes('.') ? program : `${program}.c`];
  }

  toCase(): ImportedCase {
    const { label, settings, line } = this.test;
    for (const [name, setting] of settings) {
      if (ESSENTIAL.includes(name)) throw new Untranslatable(setting.line, `it needs ${name}`);
      if (!name.startsWith('_') && holdsCode(setting.value))
        throw new Untranslatable(setting.line, `its ${name} is worked out by Python code`);
    }
    const command = this.#command();
    const stems = [...this.words('program'), ...this.sources()].flatMap((name) => [
      basename(name),
      basename(name).replace(/\.\w+$/, ''),
    ]);
    if (settings.has('command') && !stems.includes(command?.program ?? ''))
      throw new Untranslatable(
        settings.get('command')?.line ?? line,
        "its command does more than start the student's program",
      );
    const [written] = this.words('expected_file_name');
    const isOn = (name: string): boolean => this.isOn(name) === true;
    const stderr = this.#content('expected_stderr', ['expected_stderr', 'stderr']);
    return {
      name: label,
      args: command?.args ?? this.words('arguments'),
      stdin:
        command?.stdin ??
        (command?.stdinFile ? this.#read(command.stdinFile, line) : this.#content('stdin', ['stdin'])),
      stdout: this.#content('expected_stdout', ['expected_stdout']),
      writes: {
        ...this.#expectedFiles(),
        ...(written && { [written]: this.#content('expected_file_contents', ['expected_file']) ?? '' }),
      },
      stderr: stderr ?? (isOn('allow_unexpected_stderr') ? undefined : ''),
      ignore: [...(isOn('ignore_case') ? ['case'] : []), ...(isOn('ignore_blank_lines') ? ['blank_lines'] : [])],
      // autotest's white space does not take in line ends.
      ignore_characters:
        this.words('ignore_characters').join('') + (isOn('ignore_whitespace') ? ' \t' : '') || undefined,
      only_characters: this.words('compare_only_characters').join('') || undefined,
    };
  }

  words(name: string): string[] {
    const value = this.test.settings.get(name)?.value;
    return value === undefined ? [] : ('items' in value ? value.items : [value]).map(wordOf);
  }

  isOn(name: string): boolean | undefined {
    return this.test.settings.has(name) ? /^[^0fF]/.test(this.words(name)[0] ?? '') : undefined;
  }

  #command(): Command | undefined {
    const value = this.test.settings.get('command')?.value;
    return value && ('items' in value ? fromWords(this.words('command')) : readCommand(wordOf(value)));
  }

  /** An older tests.txt keeps it in NAME_file, or in a file that is named after the test. */
  #content(name: string, endings: readonly string[]): string | undefined {
    const { settings, label, line } = this.test;
    const setting = settings.get(name);
    if (setting !== undefined) return this.#bytesIn(setting.value, setting.line);
    const beside = endings.map((ending) => `${label}.${ending}`).find((file) => statOf(join(this.folder, file)));
    const file = this.words(`${name}_file`)[0] ?? beside;
    return file && this.#read(file, line);
  }

  #expectedFiles(): Record<string, string> {
    const setting = this.test.settings.get('expected_files');
    if (setting?.value.kind !== 'dict') return {};
    const { items } = setting.value;
    return Object.fromEntries(
      items.flatMap((item, index) =>
        index % 2 === 1 ? [[wordOf(items[index - 1] ?? item), this.#bytesIn(item, setting.line)]] : [],
      ),
    );
  }

  /** A list names files. */
  #bytesIn(value: Literal, line: number): string {
    if ('items' in value) return value.items.map((item) => this.#read(wordOf(item), line)).join('');
    return value.kind === 'text' && value.prefix.includes('b') ? value.text : bytesOf(wordOf(value));
  }

  #read(name: string, line: number): string {
    const path = join(this.folder, name);
    if (!isInside(path, this.folder) || !statOf(path)?.isFile())
      throw new Untranslatable(line, `${name} is not in the folder of the tests`);
    this.dataFiles.add(name);
    return readData(path);
  }
}

function holdsCode(value: Literal): boolean {
  return 'items' in value ? value.items.some(holdsCode) : value.kind === 'text' && value.prefix.includes('f');
}
