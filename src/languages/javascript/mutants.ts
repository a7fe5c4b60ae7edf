import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../shared/package.js';
import { BRACE_WRITER } from '../../source/mutate/braces.js';
import { presumedNumbers } from '../../source/mutate/numbers.js';
import type { Idiom, MutantPlacer, Replacement } from '../../source/mutate/placer.js';
import { childOf, descendants, type Syntax } from '../../source/syntax.js';

const RUNTIME = 'src/languages/javascript/native/grade-mutants.js';
/** In these, the end of a line may end a statement, or be part of a string. */
const NEEDS_ITS_LINES = /^(statement_block|class_body|template_string|string)$/;
const isNumber = presumedNumbers(/^(string|template_string|array|object|null)$/);

const idiom: Idiom = {
  types: {
    function: /^function_declaration$/,
    block: /^(program|statement_block|switch_case|switch_default)$/,
    statement: /^(?!import_|export_)\w+_statement$|^(lexical|variable)_declaration$/,
    fixed: /^(formal_parameters|empty_statement)$/,
    binary: /^binary_expression$/,
    unary: /^unary_expression$/,
    number: /^number$/,
    variable: /^(identifier|subscript_expression)$/,
    assignment: /^(assignment_expression|variable_declarator)$/,
    effect: /^(call|new|assignment|augmented_assignment|update|await|yield)_expression$|^(delete|spread_element)$/,
  },
  truths: ['true', 'false'],
  spellings: { '==': '===', '!=': '!==' },
  forgettableCall: /^Math\.(abs|floor|trunc|min|max)(?=\()/,
  pureCall: /^Math\.abs\(/,
  infinity: /^-?\s*(Infinity|Number\.(M(AX|IN)_SAFE_INTEGER|\w+_INFINITY))$/,
};

export const mutants: MutantPlacer = {
  runtime: [],
  idiom,
  runsTopLevel: true,
  factsOf: () => ({
    isNumber,
    canChangeOperator: ({ operator, left, right }) => operator !== '+' || (isNumber(left) && isNumber(right)),
    refuses,
  }),
  roleOf({ type, field, children }, [parent]) {
    const isDirective = type === 'expression_statement' && children[0]?.type === 'string';
    const isKey = type === 'number' && /^(key|name|property)$/.test(field ?? '');
    if (isDirective || isKey) return 'fixed';
    // `continue` needs its label on the loop itself.
    return parent.type === 'labeled_statement' ? 'expression' : undefined;
  },
  isMain(node) {
    if (node.type === 'variable_declarator') return childOf(node, 'name')?.text === 'main';
    return node.type === 'if_statement' && /require\.main|import\.meta/.test(childOf(node, 'condition')?.text ?? '');
  },
  writer: {
    ...BRACE_WRITER,
    // Functions are hoisted, so at the end they serve a module of either kind, and leave its first lines as they are.
    file: (text) => Buffer.from(`${text}\n${readFileSync(join(PACKAGE_ROOT, RUNTIME), 'utf8')}`),
  },
};

/** No compiler finds a mutant that is not valid, so none may be written. */
function refuses({ to }: Replacement, node: Syntax): boolean {
  const isNoValue = /^\(\s*(\.\.\.|\)(?!\s*=>))/.test(to);
  const needsItsLines = ({ type, text }: Syntax): boolean => NEEDS_ITS_LINES.test(type) && text.includes('\n');
  return isNoValue || (to.includes('\n') && descendants(node).some(needsItsLines));
}
