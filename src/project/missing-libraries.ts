// Tells what this machine lacks from what a student got wrong.
import { basename } from 'node:path';
import type { JavacError } from './events.js';
import { NEEDS } from './installed.js';
import type { JavaProject } from './java-project.js';
import type { JavaSource } from './java-sources.js';
import { readText, type Submitted } from './submitted.js';

/** Libraries are named after their makers' web addresses. The others were once part of Java, or are well known. */
const JAVA_LIBRARY =
  /^((com|org|net|io|edu|eu|de|ch|uk|jakarta|sun|jdk)\.\w+|javafx|javazoom|jfxtras|animatefx|lombok|junit|processing|javax\.(annotation|inject|xml\.bind|json|media|mail|persistence|servlet|validation))\b/;
const PYTHON_LIBRARY =
  /^(numpy|pandas|scipy|matplotlib|sympy|sklearn|networkx|requests|PIL|pygame|yaml|pydantic|attrs?|regex|tkinter|_tkinter|polars|seaborn|statsmodels|tabulate|termcolor|colorama|rich|tqdm|more_itertools)$/;
const ASKED_RELEASE = /(?:<(?:maven\.compiler\.)?(?:release|source)>|JavaLanguageVersion\.of\(|VERSION_)(\d+)/g;

/** `known` are classes that are the course's own, though the project may lack them. */
export function missingJavaLibraries(
  errors: readonly JavacError[],
  { code, tests }: JavaProject,
  known: readonly string[] = [],
): string[] {
  const maker = (name: string): string | undefined => JAVA_LIBRARY.exec(name)?.[0];
  const own = [...[...code, ...tests].map(({ packageName }) => packageName), ...known].map(maker);
  // A name that is missing from a library that is here is a slip of the pen.
  const present = [...own, NEEDS.javafx.find() && 'javafx'];
  const names = errors.flatMap(({ message }) => /^package (\S+) does not exist/.exec(message)?.[1] ?? []);
  const missing = [...new Set(names)].filter((name) => maker(name) !== undefined && !present.includes(maker(name)));
  return missing.sort().filter((name, index) => maker(name) !== maker(missing[index - 1] ?? ''));
}

/** The version of Java that its build file asks for, if that is newer than this machine's. */
export function newerRelease({ buildFiles }: JavaProject, release: number): number | undefined {
  return [...buildFiles.matchAll(ASKED_RELEASE)].map(([, asked]) => Number(asked)).find((asked) => asked > release);
}

/** Those that the student's code imports, and that are neither Java's nor the task's. */
export function packagesNotFound(
  errors: readonly JavacError[],
  code: readonly JavaSource[],
  known: readonly string[],
): string[] {
  const names = errors.flatMap(({ message }) => /^package (\S+) does not exist/.exec(message)?.[1] ?? []);
  const holds = (qualified: readonly string[], name: string): boolean =>
    qualified.some((one) => `${one}.`.startsWith(`${name}.`));
  const [imported, own] = [code.flatMap(({ imports }) => imports), code.flatMap(({ classes }) => classes)];
  return [...new Set(names)].filter(
    (name) => holds(imported, name) && !/^javax?\./.test(name) && !holds([...known, ...own], name),
  );
}

/** The name of the module, if that is what an error of Python is about. */
export function moduleNotFoundIn(errorName: string, message: string): string | undefined {
  return errorName === 'ModuleNotFoundError' ? /^No module named '(\w+)'/.exec(message)?.[1] : undefined;
}

/** Any other may as well be a slip of the pen, or a file that was not handed in. */
export function knownPythonLibraries(names: readonly string[], work: Submitted): string[] {
  if (names.length === 0) return [];
  const listed = work.files
    .filter((file) => basename(file) === 'requirements.txt')
    .flatMap((file) => readText(work, file).toLowerCase().match(/^\w+/gm) ?? []);
  return names.filter((name) => PYTHON_LIBRARY.test(name) || listed.includes(name.toLowerCase()));
}
