import { basename } from 'node:path';

const STANDARD_MODULES = new Set(
  '__future__ atexit bisect collections csv dataclasses datetime decimal enum fractions functools heapq io itertools json math operator os pathlib posix random re statistics string sys time typing'.split(
    ' ',
  ),
);
const IMPORT = /\b(?:from\s+(\S+)\s+import|import\s+([^#;\n]+))/g;
/** These come with the module that looks for packages, or could hide an import. */
const NEEDS_SITE = /(?<![.\w])(exit|quit|help|__import__|eval|exec)\b/;

/** Python can spend most of a short run looking for installed packages. A program that needs none is started without that. */
export function withQuickStart(run: readonly string[], sources: ReadonlyMap<string, string>): readonly string[] {
  const [tool = '', ...args] = run;
  const paths = [...sources.keys()];
  const text = [...sources.values()].join('\n');
  const modules = [...text.matchAll(IMPORT)]
    .flatMap(([, one, several = '']) => (one ?? several).split(','))
    .map((name) => /\w*/.exec(name.trim())?.[0] ?? '');
  const isAtHand = (name: string): boolean =>
    STANDARD_MODULES.has(name) || paths.some((path) => basename(path) === `${name}.py`);
  // A NUL means UTF-16, in which no pattern here would match.
  return modules.every(isAtHand) && !NEEDS_SITE.test(text) && !text.includes('\0') ? [tool, '-S', ...args] : run;
}
