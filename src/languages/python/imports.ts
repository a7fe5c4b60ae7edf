import { basename, dirname } from 'node:path';
import { stemOf } from '../../shared/recipe.js';
import { wordsIn } from '../../shared/source-text.js';

const COMMENTS_AND_STRINGS = /#.*|("""|''')(?:\\[\s\S]|[^\\])*?\1|(["'])(?:\\[\s\S]|[^\\\n])*?\2/g;
const IMPORT = /(?:^|[;:])[ \t]*(?:from[ \t]+[\p{L}\p{N}_.]+[ \t]*)?\bimport\b(?:[ \t]*\([^)]*\)|(?:\\\n|[^\n;])*)/gmu;

/** The modules, and the names from them, in the import statements of Python source. */
export function pythonImports(text: string): Set<string> {
  const statements = text.replace(COMMENTS_AND_STRINGS, '""').match(IMPORT) ?? [];
  return wordsIn(statements.join('\n').replace(/\bas\s+\S+?\b/g, ''));
}

export function imports(_: string, text: string): (other: string) => boolean {
  const names = pythonImports(text);
  return (other) => /\.py$/i.test(other) && names.has(moduleOf(other));
}

function moduleOf(file: string): string {
  return basename(file) === '__init__.py' ? basename(dirname(file)) : stemOf(file);
}
