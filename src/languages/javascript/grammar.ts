import { defineGrammar } from '../../source/define-grammar.js';
import { childOf } from '../../source/syntax.js';
import { importsOf, isBanned, runs } from './bans.js';
import { globalsIn, LAMBDA, nameOf } from './declarations.js';
import { simplify } from './simplify.js';
import { style } from './style.js';

export const grammar = defineGrammar({
  name: 'javascript',
  nodes: {
    function: /generator_function_declaration/,
    lambda: LAMBDA,
    import: /hash_bang_line/,
    control: /for_in_statement/,
    declaration: /lexical_declaration/,
    binding: /formal_parameters|for_in_statement/,
    effect: /(await|yield)_expression/,
    string: /template_string|regex/,
    noise: /const|let|var|export/,
  },
  nameOf,
  isInWebPages: true,
  style,
  bans: {
    constructs: { arrays: /^array$/, lambda: LAMBDA },
    globalsIn: ({ root, nodes }) => globalsIn(root).flatMap(({ token }) => (nodes.includes(token) ? [token] : [])),
    importsOf,
    isBanned,
    runs,
    // As keywords, these are no use of the methods of the same names.
    expand: ({ type }) => (/^(from|get|set)$/.test(type) ? [] : undefined),
    mainGuard: /require\.main\b|import\.meta\.(main|url|filename)\b/,
  },
  similarity: {
    simplify,
    // A method of any other object may be the library's.
    calleeOf(call) {
      const callee = childOf(call, 'function');
      return childOf(callee, 'object')?.type === 'this' ? childOf(callee, 'property') : callee;
    },
    isCalledUnseen: (_, name) => /^(main|constructor|toString|toJSON|valueOf|next|\[.*)$/.test(name),
    importedFiles: /(?<=(require\(|from )['"]\.\/)\w+/g,
  },
});
