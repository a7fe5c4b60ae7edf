import { basename, join } from 'node:path';
import { readSource } from './submission.js';
import type { Listed } from './target.js';

const STANDARD_MODULES = new Set(
  'bisect collections csv dataclasses datetime decimal enum fractions functools heapq io itertools json math operator os pathlib random re statistics string sys time typing'.split(
    ' ',
  ),
);
const IMPORT = /^\s*(?:from\s+(\S+)\s+import|import\s+([^#;\n]+))/gm;
/** These come with the module that looks for packages. */
const NEEDS_SITE = /(?<![.\w])(exit|quit|__import__)\b/;

/**
 * Python can spend most of a short run looking for installed packages. A teacher's program runs thousands of times, so one
 * that needs no package is started without that.
 */
export function withQuickStart(listed: Listed): Listed {
  const { folder, files, recipe } = listed;
  const [tool, ...args] = recipe?.run ?? [];
  if (recipe === undefined || tool !== 'python3') return listed;
  const paths = [...files.map((file) => join(folder, file)), ...recipe.always_add].filter((path) =>
    path.endsWith('.py'),
  );
  const text = paths.map(readSource).join('\n');
  const modules = [...text.matchAll(IMPORT)]
    .flatMap(([, one, several = '']) => (one ?? several).split(','))
    .map((name) => /\w*/.exec(name.trim())?.[0] ?? '');
  const isAtHand = (name: string): boolean =>
    STANDARD_MODULES.has(name) || paths.some((path) => basename(path) === `${name}.py`);
  return modules.every(isAtHand) && !NEEDS_SITE.test(text)
    ? { ...listed, recipe: { ...recipe, run: [tool, '-S', ...args] } }
    : listed;
}
