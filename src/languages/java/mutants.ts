import { BRACE_WRITER } from '../../source/mutate/braces.js';
import { declaredNumbers } from '../../source/mutate/numbers.js';
import type { Idiom, MutantPlacer } from '../../source/mutate/placer.js';
import { childOf, descendants, type Syntax } from '../../source/syntax.js';

const idiom: Idiom = {
  types: {
    function: /^(method|constructor)_declaration$/,
    block: /^(block|constructor_body|switch_block_statement_group)$/,
    statement: /^\w+_statement$|^local_variable_declaration$/,
    fixed: /^(switch_label|modifiers)$/,
    binary: /^binary_expression$/,
    unary: /^unary_expression$/,
    number: /^decimal_(integer|floating_point)_literal$/,
    variable: /^(identifier|array_access)$/,
    assignment: /^(assignment_expression|variable_declarator)$/,
    effect: /^(method_invocation|(assignment|update)_expression)$/,
  },
  truths: ['true', 'false'],
  forgettableCall: /^(Math\.)?(f?abs|min|max|sorted|reversed)(?=\()/,
  pureCall: /^(len|abs|[\w.]+\.(length|size|charAt))\(/,
};
const NUMBERS = { type: /^(short|long|int|float|double)\s*(\[\])*$/, length: /\.(length|length\(\)|size\(\))$/ };
const CONSTANT = /\bfinal\s+(?:static\s+)?(?:int|long)\s+(\w+)\s*=\s*-?\d+\s*;/g;

export const mutants: MutantPlacer = {
  runtime: ['src/languages/java/native/GradeMutants.java'],
  idiom,
  factsOf({ root }) {
    const isNumber = declaredNumbers(root, idiom, NUMBERS);
    return {
      isNumber,
      constants: new Set([...root.text.matchAll(CONSTANT)].map(([, name = '']) => name)),
      // Strings are joined with + and +=.
      canChangeOperator: ({ node, operator, left, right }) =>
        operator === '+' ? isNumber(left) && isNumber(right) : idiom.types.binary.test(node.type) || isNumber(left),
      // The compiler refuses a variable that may not have been set.
      refuses: ({ to }, node) => to === '' && setsVariable(node),
    };
  },
  roleOf(node, [parent, , , holderOfSwitch]) {
    // The variable of a pattern is in scope only where the compiler sees that the test was true.
    if (node.field === 'condition' && descendants(node).some(({ type }) => type === 'instanceof_expression'))
      return 'fixed';
    // What follows an arrow is a statement, unless the switch gives a value.
    const { statement, block } = idiom.types;
    const followsArrow = parent.type === 'switch_rule' && statement.test(node.type);
    return followsArrow && block.test(holderOfSwitch?.type ?? '') ? 'statement' : undefined;
  },
  writer: { ...BRACE_WRITER, qualifier: 'grademutants.GradeMutants.' },
};

function setsVariable({ children: [expression] }: Syntax): boolean {
  const target = childOf(expression, 'left')?.text ?? '';
  return childOf(expression, 'operator')?.text === '=' && /^(this\.)?\w+$/.test(target);
}
