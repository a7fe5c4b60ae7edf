import { asFunction, standIn } from '../../source/shapes.js';
import { childOf, descendants, type Syntax } from '../../source/syntax.js';
import { namesIn } from './declarations.js';

const SAME_SIGNS: Readonly<Record<string, string>> = { not_eq: '!=', struct: 'class', auto: 'primitive_type' };

/** For similarity: one form for what can be written in several, under the names that C gives its nodes. */
export function simplify(node: Syntax): Syntax {
  const { type, children } = node;
  if (Object.hasOwn(SAME_SIGNS, type)) return standIn(node, SAME_SIGNS[type] ?? type);
  switch (type) {
    case 'qualified_identifier':
    case 'template_function':
      return childOf(node, 'name') ?? node;
    case 'field_expression':
      return childOf(node, 'argument')?.type === 'this' ? (childOf(node, 'field') ?? node) : node;
    case 'condition_clause':
      return children.length === 3 ? standIn(node, 'parenthesized_expression', children) : node;
    case 'reference_declarator':
    case 'field_declaration_list':
      return { ...node, children: children.filter((child) => !/^(&&?|:)$/.test(child.type)) };
    case 'identifier':
      return node.text === 'endl' ? { ...node, type: 'string_literal', text: '"\\n"' } : node;
    case 'binary_expression':
      return isStreaming(node) ? standIn(node, 'stream_expression', children) : node;
    case 'for_range_loop':
      return withReferencesUsed(
        standIn(
          node,
          'for_range_statement',
          children.filter(({ field }) => field !== 'type'),
        ),
      );
    case 'function_definition':
    case 'lambda_expression':
      return withReferencesUsed(node);
    case 'declaration':
      return asNamedLambda(node) ?? node;
    default:
      return node;
  }
}

function isStreaming({ children: [left, sign] }: Syntax): boolean {
  return (sign?.type === '<<' || sign?.type === '>>') && left?.type !== 'number_literal';
}

function asNamedLambda(declaration: Syntax): Syntax | undefined {
  const declarator = childOf(declaration, 'declarator');
  const lambda = childOf(declarator, 'value');
  if (lambda?.type !== 'lambda_expression') return undefined;
  const parameters = childOf(childOf(lambda, 'declarator'), 'parameters');
  return asFunction(declaration, {
    name: childOf(declarator, 'declarator'),
    parameters,
    body: childOf(lambda, 'body'),
  });
}

/** To write to a reference changes something else, so that is never dead code. */
function withReferencesUsed(node: Syntax): Syntax {
  const references = descendants(node).filter(({ type }) => type === 'reference_declarator');
  const names = references.flatMap(namesIn).map(({ text }) => text);
  const marked = (one: Syntax): Syntax => {
    const children = one.children.map(marked);
    const target = childOf(one, 'left') ?? childOf(one, 'argument');
    if (!/^(assignment|update)_expression$/.test(one.type) || !names.includes(target?.text ?? ''))
      return { ...one, children };
    return standIn(one, 'reference_write', [{ ...one, field: null, children }]);
  };
  return names.length === 0 ? node : marked(node);
}
