import { defineGrammar } from '../../source/define-grammar.js';
import { childOf } from '../../source/syntax.js';
import { definition as c, headersOf } from '../c/grammar.js';
import { isBanned, runs } from './bans.js';
import { nameIn } from './declarations.js';
import { simplify } from './simplify.js';
import { globalsIn, isOrdinaryFunction, style } from './style.js';

export const grammar = defineGrammar({
  name: 'cpp',
  nodes: {
    ...c.nodes,
    lambda: /lambda_expression/,
    control: /for_range_loop/,
    binding: /for_range_statement|optional_parameter_declaration/,
    effect: /(class|struct|enum|union)_specifier|delete_expression|stream_expression|reference_write/,
    noise: new RegExp(`${c.nodes.noise.source}|using_declaration|access_specifier|template_(argument|parameter)_list`),
  },
  nameOf(node, holder) {
    if (node.type !== 'lambda_expression') return nameIn(node) ?? '';
    return holder?.type === 'init_declarator' ? nameIn(holder) : undefined;
  },
  style,
  bans: {
    ...c.bans,
    // An index may be of a vector, a string or a map, so only to make an array counts.
    constructs: { ...c.bans.constructs, arrays: /^(array|new)_declarator$/, lambda: /^lambda_expression$/ },
    globalsIn: ({ root }) => globalsIn(root).map(({ token }) => token),
    importsOf: (node) => headersOf(node).flatMap(withOtherName),
    isBanned,
    runs,
    // `= delete` frees nothing.
    expand: (node, parse) => (node.type === 'delete_method_clause' ? [] : c.bans.expand(node, parse)),
  },
  similarity: {
    ...c.similarity,
    simplify,
    isCalledUnseen: (definition, name) =>
      /^(main|begin|end)$/.test(name) || !(childOf(definition, 'name') || isOrdinaryFunction(definition)),
  },
});

/** `string.h` and `cstring` are one header, and `string` is another. */
function withOtherName(header: string): string[] {
  return [header, header.endsWith('.h') ? `c${header.slice(0, -2)}` : header.replace(/^c(\w+)$/, '$1.h')];
}
