import { argumentsOf, asFunction, standIn } from '../../source/shapes.js';
import { childOf, type Syntax } from '../../source/syntax.js';
import { LAMBDA, moduleIn } from './declarations.js';

const SAME_TYPES: Readonly<Record<string, string>> = {
  '===': '==',
  '!==': '!=',
  undefined: 'null',
  property_identifier: 'field_identifier',
  private_property_identifier: 'field_identifier',
  shorthand_property_identifier: 'identifier',
  shorthand_property_identifier_pattern: 'identifier',
};

/** For similarity: one form for what can be written in several. */
export function simplify(node: Syntax): Syntax {
  if (Object.hasOwn(SAME_TYPES, node.type)) return { ...node, type: SAME_TYPES[node.type] ?? node.type };
  if (LAMBDA.test(node.type)) return asPlainLambda(node);
  switch (node.type) {
    case 'template_string':
      return asSum(node);
    case 'variable_declarator':
      return moduleIn(childOf(node, 'value'))
        ? standIn(node, 'import_statement')
        : asNamed(node, childOf(node, 'name'));
    case 'pair':
    case 'field_definition':
      return asNamed(node, childOf(node, 'key') ?? childOf(node, 'property'));
    case 'assignment_expression':
      return asNamed(node, childOf(childOf(node, 'left'), 'property'));
    case 'call_expression':
      return asLoop(node) ?? node;
    default:
      return node;
  }
}

/** `x => x + 1` is `function (x) { return x + 1; }`. */
function asPlainLambda(lambda: Syntax): Syntax {
  const { children } = lambda;
  const parts = children.flatMap((child): Syntax[] => {
    if (child.field === 'parameter') return [{ ...standIn(child, 'formal_parameters', [child]), field: 'parameters' }];
    if (child.field !== 'body' || child.type === 'statement_block') return child.field ? [child] : [];
    const result = standIn(child, 'return_statement', [standIn(child, 'return'), { ...child, field: null }]);
    return [standIn(child, 'statement_block', [{ ...result, field: null }])];
  });
  return standIn(lambda, 'arrow_function', parts);
}

/** A lambda that is given a name is a function like any other. */
function asNamed(node: Syntax, name: Syntax | undefined): Syntax {
  const lambda = childOf(node, 'value') ?? childOf(node, 'right');
  if (name === undefined || lambda?.type !== 'arrow_function') return node;
  return asFunction(node, { name, parameters: childOf(lambda, 'parameters'), body: childOf(lambda, 'body') });
}

/** `items.forEach((item) => {})` is `for (const item of items) {}`. */
function asLoop(call: Syntax): Syntax | undefined {
  const callee = childOf(call, 'function');
  const [lambda] = argumentsOf(call);
  const [left, right, body] = [childOf(lambda, 'parameters'), childOf(callee, 'object'), childOf(lambda, 'body')];
  if (childOf(callee, 'property')?.text !== 'forEach' || !left || !right || !body) return undefined;
  return standIn(call, 'for_in_statement', [standIn(call, 'for'), left, standIn(call, 'of'), right, body]);
}

/** A template is its pieces, joined by `+`. */
function asSum(template: Syntax): Syntax {
  const pieces: Syntax[] = [];
  let at = 1;
  const addText = (end: number): void => {
    if (end > at) pieces.push({ ...standIn(template, 'string'), text: `"${template.text.slice(at, end)}"` });
  };
  for (const child of template.children.filter(({ type }) => type === 'template_substitution')) {
    addText(child.start - template.start);
    pieces.push(...child.children.slice(1, -1));
    at = child.end - template.start;
  }
  addText(template.text.length - 1);
  const sum = pieces.flatMap((piece) => [standIn(piece, '+'), piece]).slice(1);
  return sum.length === 0 ? { ...standIn(template, 'string'), text: '""' } : standIn(template, 'sum', sum);
}
