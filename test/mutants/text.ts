// Text in, text out. The parsers come from node_modules, so that no build is needed.
import { createRequire } from 'node:module';
import { Language, Parser } from 'web-tree-sitter';
import { LANGUAGES, languageOf } from '../../src/languages/index.js';
import { withMutants } from '../../src/source/mutate/rewrite.js';
import { parseBy } from '../../src/source/syntax-tree.js';

const { resolve } = createRequire(import.meta.url);
await Parser.init();
const parsers = new Map();
for (const { grammar } of LANGUAGES.filter(({ mutants }) => mutants)) {
  const name = `tree-sitter-${grammar.name}`;
  parsers.set(grammar, new Parser().setLanguage(await Language.load(resolve(`${name}/${name}.wasm`))));
}

export const parserOf = (file) => (text) =>
  parseBy(Number.POSITIVE_INFINITY, parsers.get(languageOf(file).grammar), text);

export function place(file, text, options = {}) {
  const { grammar, mutants } = languageOf(file);
  const rewriting = { points: [], purpose: 'mistake', skipsMain: false, isSkipped: () => false, ...options };
  const written = withMutants({ file, text, grammar, root: parserOf(file)(text) }, mutants, rewriting).toString();
  return { text: written, points: rewriting.points, mutants: rewriting.points.filter(({ kind }) => kind === 'mutant') };
}

/** Each as `old => new`, in the order of their numbers. */
export const mutantsOf = (file, text, options) =>
  place(file, text, options).mutants.map(({ code, to }) => `${code} => ${to}`.trim());
