import { dirname, join } from 'node:path';
import type { FileSet } from '../../../project/space.js';
import { foldersOf } from '../../../project/submitted.js';
import type { Parsed } from '../../../source/grammar.js';
import { childOf, descendants, type Syntax } from '../../../source/syntax.js';

/** The files of the tests that one of them loads: the modules that it imports, and the packages that those and it lie in. */
export function importedPythonFiles({ file, root }: Parsed, tests: FileSet): string[] {
  const modules = descendants(root)
    .flatMap(modulesNamedBy)
    .flatMap((name) => placesOf(name, file, tests));
  const found = modules.flatMap((path) => [`${path}.py`, join(path, '__init__.py')]).filter((path) => tests.has(path));
  const packages = foldersOf([file, ...found]).map((folder) => join(folder, '__init__.py'));
  return [...found, ...packages.filter((path) => tests.has(path))];
}

/** In `from a import b`, b may be a module too. */
function modulesNamedBy(node: Syntax): string[] {
  if (node.type !== 'import_statement' && node.type !== 'import_from_statement') return [];
  const names = node.children
    .filter(({ field }) => field === 'name')
    .map((name) => (childOf(name, 'name') ?? name).text);
  const from = childOf(node, 'module_name')?.text;
  return from === undefined
    ? names
    : [from, ...names.map((name) => (from.endsWith('.') ? from + name : `${from}.${name}`))];
}

/** pytest puts the folder of a test on the path, or else the one above its package. */
function placesOf(module: string, importer: string, tests: FileSet): string[] {
  const dots = /^\.*/.exec(module)?.[0].length ?? 0;
  const parts = module.slice(dots).split('.');
  if (dots > 0) return [join(dirname(importer), '../'.repeat(dots - 1), ...parts)];
  const throughOwnName = tests.has('__init__.py') && parts.length > 1 ? [join(...parts.slice(1))] : [];
  return [...foldersOf([importer]).map((folder) => join(folder, ...parts)), ...throughOwnName];
}
