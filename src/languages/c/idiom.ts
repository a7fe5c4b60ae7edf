import type { Idiom } from '../../source/mutate/placer.js';

export const idiom: Idiom = {
  types: {
    function: /^function_definition$/,
    block: /^(compound|case)_statement$/,
    statement: /^(?!compound_|case_)\w+_statement$|^declaration$/,
    fixed:
      /^(preproc_(def|function_def|call)|array_declarator|sizeof_expression|parameter_list|(enum|struct)_specifier|initializer_pair)$/,
    binary: /^binary_expression$/,
    unary: /^unary_expression$/,
    number: /^number_literal$/,
    variable: /^(identifier|subscript_expression)$/,
    assignment: /^(assignment_expression|init_declarator)$/,
    effect: /^(call|assignment|update)_expression$/,
  },
  truths: ['true', 'false'],
  // A program that has a max need not have a min.
  forgettableCall: /^(f?abs|sorted|reversed)(?=\()/,
  pureCall: /^(strlen|strcmp|len|abs)\(/,
};
