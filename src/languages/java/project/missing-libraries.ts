import type { BuildError } from '../../../project/events.js';
import { NEEDS } from '../toolchain.js';
import type { JavaProject } from './project.js';
import type { JavaSource } from './sources.js';

/** Libraries are named after their makers' web addresses. The others were once part of Java, or are well known. */
const JAVA_LIBRARY =
  /^((com|org|net|io|edu|eu|de|ch|uk|jakarta|sun|jdk)\.\w+|javafx|javazoom|jfxtras|animatefx|lombok|junit|processing|javax\.(annotation|inject|xml\.bind|json|media|mail|persistence|servlet|validation))\b/;

/** `known` are classes that are the course's own, though the project may lack them. */
export function missingJavaLibraries(
  errors: readonly BuildError[],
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

/** Those that the student's code imports, and that are neither Java's nor the task's. */
export function packagesNotFound(
  errors: readonly BuildError[],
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
