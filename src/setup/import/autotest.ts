import { basename, dirname, join } from 'node:path';
import { listFiles, readSource } from '../../build/submission.js';
import { KIB, readTextFile, statOf } from '../../shared/files.js';
import { MAX_FILE_BYTES } from '../../suite/yaml.js';
import { parseTests } from './autotest-syntax.js';
import { AutotestTest, Untranslatable } from './autotest-test.js';
import { type Imported, type ImportedCase, readData } from './imported.js';

/** Settings that are carried over, and those that change only what autotest shows. */
const KNOWN =
  /^(_.*|label|program|files|optional_files|arguments|command|stdin(_file)?|expected_(stdout|stderr)(_file)?|expected_file(s|_name|_contents)|ignore_(case|whitespace|blank_lines|characters)|compare_only_characters|allow_unexpected_stderr|unicode_\w+|max_cpu_seconds|show_\w+|max_lines?_\w+|description|colorize_output|debug|dcc_output_checking)$/;
const ADVICE: Readonly<Record<string, string>> = {
  checkers: 'For what students must not use, add "banned" to the assignment file.',
  ignore_trailing_whitespace: 'To make trailing space count, add "exact: true" to the rules.',
  compiler_args: "A file with a main that it names is now the lab's driver.",
};
const CODE = /\.(c|h|cc|cpp|hpp|java|py|sh|pl|js)$/;
/** A larger file goes only to the cases that name it. */
const LARGEST_SHARED_BYTES = 16 * KIB;

export function importAutotest(path: string): Imported {
  const folder = dirname(path);
  const { tests: parsed, unread } = parseTests(readTextFile(path, MAX_FILE_BYTES).text);
  const notes = new Map<string, number>(unread.map((line) => [`${line}: this line cannot be read.`, line]));
  const carried: { test: AutotestTest; imported: ImportedCase }[] = [];
  const tests = parsed.map((test) => new AutotestTest(test, folder));
  for (const test of tests) {
    const { label, line, settings } = test.test;
    try {
      const imported = test.toCase();
      const sources = (carried[0]?.test ?? test).sources();
      if (test.sources()[0] !== sources[0])
        throw new Untranslatable(line, `it is for ${test.sources()[0]}, and this lab is ${sources[0]}`);
      carried.push({ test, imported });
    } catch (error) {
      if (!(error instanceof Untranslatable)) throw error;
      notes.set(`${error.line}: the test ${label} is left out, as ${error.message}.`, error.line);
      continue;
    }
    for (const [name, setting] of settings)
      if (!KNOWN.test(name) && !(name === 'ignore_trailing_whitespace' && test.isOn(name)))
        notes.set(`${setting.line}: ${name} is left out. ${ADVICE[name] ?? ''}`.trim(), setting.line);
  }
  const used = new Set([basename(path), ...tests.flatMap(({ dataFiles }) => [...dataFiles])]);
  const cases = withSuppliedFiles(
    carried.map(({ imported }) => imported),
    folder,
    used,
  );
  const seconds = Math.max(0, ...carried.map(({ test }) => Number(test.words('max_cpu_seconds')[0]) || 0));
  return {
    cases,
    ...buildOf(carried[0]?.test),
    limits: seconds > 0 ? { cpu_seconds: String(Math.min(seconds, 600)) } : undefined,
    left: [...notes].sort(([, left], [, right]) => left - right).map(([note]) => `${path}:${note}`),
  };
}

/** autotest copies its whole folder to where the program runs. A case gets the files that it names, and small ones that none does. */
function withSuppliedFiles(cases: readonly ImportedCase[], folder: string, used: ReadonlySet<string>): ImportedCase[] {
  const names = ({ args = [], stdin = '' }: ImportedCase, file: string): boolean =>
    [...args, ...stdin.split(/\s+/)].some((word) => word.replace(/^\.\//, '') === file);
  const files = listFiles(folder);
  const isShared = (file: string): boolean =>
    !used.has(file) &&
    !CODE.test(file) &&
    !file.includes('/') &&
    !/\.(ya?ml|json|md|expected_\w+|stdin|stderr)$/.test(file) &&
    (statOf(join(folder, file))?.size ?? 0) <= LARGEST_SHARED_BYTES &&
    !cases.some((one) => names(one, file));
  const shared = files.filter(isShared);
  return cases.map((one) => {
    const own = files.filter((file) => shared.includes(file) || names(one, file));
    return { ...one, files: Object.fromEntries(own.map((file) => [file, readData(join(folder, file))])) };
  });
}

/** A source file beside the tests is the teacher's, and replaces a student's of the same name. */
function buildOf(test: AutotestTest | undefined): Pick<Imported, 'rules' | 'copies'> {
  if (test === undefined) return {};
  const isSupplied = (name: string): boolean =>
    CODE.test(name) && basename(name) === name && statOf(join(test.folder, name)) !== undefined;
  const sources = test.sources();
  const file = sources.find((name) => !isSupplied(name)) ?? sources[0];
  const headers = listFiles(test.folder).filter((name) => /^[^/]*\.(h|hpp)$/.test(name));
  const supplied = [
    ...new Set([...sources, ...test.words('compiler_args').flatMap((word) => word.split(' ')), ...headers]),
  ].filter((name) => name !== file && isSupplied(name));
  const driver = supplied.find((name) => /\bmain\s*\(/.test(readSource(join(test.folder, name))));
  const provided = supplied.filter((name) => name !== driver);
  return {
    // autotest does not look at the exit code.
    rules: { file, driver, provided: provided.length > 0 ? provided : undefined, ignore: ['exit_code'] },
    copies: supplied.map((name) => join(test.folder, name)),
  };
}
