import type { BuildError } from '../../../project/events.js';
import type { JavaProject } from '../project/project.js';
import { type JavaSource, simpleName, sourceOf } from '../project/sources.js';

/** An error about a whole package names no class, so the first missing one stands for it. */
export function whyClassIsMissing({ message }: BuildError, reasons: ReadonlyMap<string, string>): string | undefined {
  const [, named] = /symbol:\s+(?:class|variable) (\w+)/.exec(message) ?? [];
  if (named !== undefined) return reasons.get(named);
  return /^package |symbol:\s+(class|variable)/.test(message) ? [...reasons.values()][0] : undefined;
}

/** Each class that the tests need and do not find, by its simple name, with the reason in the student's words. */
export function missingClassesOf(
  { code }: JavaProject,
  names: readonly string[],
  tests: readonly JavaSource[],
): Map<string, string> {
  const missing = names.filter(
    (name) => !sourceOf(name, code) && tests.some(({ words }) => words.has(simpleName(name))),
  );
  return new Map(missing.map((name) => [simpleName(name), describeMissingClass(name, code)]));
}

function describeMissingClass(missing: string, code: readonly JavaSource[]): string {
  const name = simpleName(missing);
  const elsewhere = code.find(({ classes }) => classes.some((own) => simpleName(own) === name));
  if (elsewhere === undefined) return `The tests need a class called ${name}, and your code has none.`;
  const needed = missing.slice(0, -name.length - 1);
  const place = needed === '' ? 'no package, so it must have no package line' : `the package ${needed}`;
  return `The tests need the class ${name} to be in ${place}. Look at the top of ${elsewhere.file}.`;
}
