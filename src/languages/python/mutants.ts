import { presumedNumbers } from '../../source/mutate/numbers.js';
import type { Idiom, MutantPlacer, MutantWriter } from '../../source/mutate/placer.js';
import { childOf, type Syntax } from '../../source/syntax.js';
import { pythonInUtf8 } from './encoding.js';

const IMPORT = 'from grade_mutants import gradeBranch, gradeIs, gradePick, gradeReach\n';
const isNumber = presumedNumbers(/^(string|list|none)$/);

const idiom: Idiom = {
  types: {
    function: /^function_definition$/,
    block: /^(block|module)$/,
    statement: /^(?!future_|import_|global_|pass_)\w+_statement$/,
    fixed: /^(case_pattern|format_specifier|parameters|type|decorator)$/,
    binary: /^(binary|boolean|comparison)_operator$/,
    unary: /^unary_operator$/,
    number: /^(integer|float)$/,
    variable: /^(identifier|subscript)$/,
    assignment: /^assignment$/,
    effect: /^(call|named_expression)$/,
  },
  truths: ['True', 'False'],
  spellings: { '&&': 'and', '||': 'or' },
  wholeDivision: '//',
  variablesOutliveBlocks: true,
  forgettableCall: /^(f?abs|min|max|sorted|reversed)(?=\()/,
  pureCall: /^(len|abs|[\w.]+\.(length|size))\(/,
  infinity: /^-?\s*(float\(.-?inf.\)|math\.inf)$/,
};

const writer: MutantWriter = {
  copy: (code) => code,
  expression: ({ test, to }, own) => `((${to}) if ${test} else (${own}))`,
  statement({ node, reach, alternatives, own }, { text }) {
    const margin = marginOf(node, text);
    if (margin === undefined) return `${reach}; ${own}`;
    const branches = alternatives.map(
      ({ test, to }, index) => `${index === 0 ? 'if' : 'elif'} ${test}: ${to || 'pass'}`,
    );
    return [reach, ...branches, branches.length > 0 ? `else: ${own}` : own].join(`\n${margin}`);
  },
  file(text) {
    const [future = ''] = /^[\s\S]*^from __future__ .*\n/m.exec(text) ?? [];
    return pythonInUtf8(future + IMPORT + text.slice(future.length));
  },
};

export const mutants: MutantPlacer = {
  runtime: ['src/languages/python/native/grade_mutants.py'],
  idiom,
  runsTopLevel: true,
  factsOf: ({ text }) => ({
    isNumber,
    canChangeOperator({ operator, left, right }) {
      if (operator === '+') return isNumber(left) && isNumber(right);
      if (operator === '-') return isNumber(left) || isNumber(right);
      // A string is repeated with *, and filled in with %.
      return left.type !== 'string' || !/^[*/%]+$/.test(operator);
    },
    isBound: ({ type }, parent) =>
      /^(identifier|call)$/.test(type) && parent.type === 'argument_list' && text.endsWith('range', parent.start),
    // An `if` cannot share its line with another statement.
    refuses: (_, node) => idiom.types.statement.test(node.type) && marginOf(node, text) === undefined,
  }),
  roleOf(node, [parent]) {
    const isDocstring = node.type === 'expression_statement' && node.children[0]?.type === 'string';
    if (isDocstring) return 'fixed';
    return parent.type === 'conditional_expression' && parent.children[2] === node ? 'condition' : undefined;
  },
  isMain: (node) => node.type === 'if_statement' && /__main__/.test(childOf(node, 'condition')?.text ?? ''),
  writer,
};

/** Nothing for a statement that shares its line. */
function marginOf({ start, end }: Syntax, text: string): string | undefined {
  const margin = text.slice(text.lastIndexOf('\n', start - 1) + 1, start);
  return margin.trim() === '' && !/^[ \t]*;/.test(text.slice(end)) ? margin : undefined;
}
