import { defineGrammar } from '../../source/define-grammar.js';
import { descendants, type Syntax } from '../../source/syntax.js';

const has = (node: Syntax, word: string): boolean => descendants(node).some(({ text }) => text === word);

export const grammar = defineGrammar({
  name: 'java',
  nodes: {
    function: /constructor_declaration/,
    call: /method_invocation/,
    block: /constructor_body/,
    control: /enhanced_for_statement|switch_expression/,
    label: /switch_block_statement_group|switch_label/,
    declaration: /local_variable_declaration/,
    effect: /object_creation_expression|explicit_constructor_invocation/,
    number: /\w+_(integer|floating_point)_literal/,
    type: /integral_type|floating_point_type/,
    noise: /package_declaration|modifiers|throws|type_arguments/,
  },
  bans: {
    constructs: { arrays: /^array_(creation_expression|access|type)$/ },
    globalsIn: ({ nodes }) =>
      nodes.filter((node) => node.type === 'field_declaration' && has(node, 'static') && !has(node, 'final')),
  },
  similarity: {
    isCalledUnseen: ({ type, children }, name) =>
      type === 'constructor_declaration' || name === 'main' || /@Override/.test(children[0]?.text ?? ''),
    programStart: /\b(int|void)\s+main\s*\(/,
    importedFiles: /(?<=^import )\w+/gm,
  },
});
