import { basename, join } from 'node:path';
import type { Source } from './stage.js';
import { readSource } from './submission.js';

const STANDARD_MODULES = new Set(
  '__future__ atexit bisect collections csv dataclasses datetime decimal enum fractions functools heapq io itertools json math operator os pathlib posix random re statistics string sys time typing'.split(
    ' ',
  ),
);
const IMPORT = /\b(?:from\s+(\S+)\s+import|import\s+([^#;\n]+))/g;
/** These come with the module that looks for packages, or could hide an import. */
const NEEDS_SITE = /(?<![.\w])(exit|quit|help|__import__|eval|exec)\b/;

/** Python can spend most of a short run looking for installed packages. A program that needs none is started without that. */
export function withQuickStart({ folder, files, recipe }: Source): readonly string[] {
  const [tool, ...args] = recipe.run;
  if (tool !== 'python3' || recipe.definedAt !== undefined) return recipe.run;
  const paths = [...files.map((file) => join(folder, file)), ...recipe.always_add].filter((path) =>
    path.endsWith('.py'),
  );
  const text = paths.map(readSource).join('\n');
  const modules = [...text.matchAll(IMPORT)]
    .flatMap(([, one, several = '']) => (one ?? several).split(','))
    .map((name) => /\w*/.exec(name.trim())?.[0] ?? '');
  const isAtHand = (name: string): boolean =>
    STANDARD_MODULES.has(name) || paths.some((path) => basename(path) === `${name}.py`);
  // A NUL means UTF-16, in which no pattern here would match.
  return modules.every(isAtHand) && !NEEDS_SITE.test(text) && !text.includes('\0') ? [tool, '-S', ...args] : recipe.run;
}
