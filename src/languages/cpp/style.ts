import { memoised } from '../../shared/memo.js';
import type { StyleRules } from '../../source/grammar.js';
import { commentedOutCode, functionComment } from '../../source/style/comments.js';
import { globalVariable, unused } from '../../source/style/design.js';
import { indentationRules } from '../../source/style/layout.js';
import { namingRules } from '../../source/style/names.js';
import { childOf, descendants, type Syntax } from '../../source/syntax.js';
import { type CDeclared, macroConstantsIn, numberIn, numberRules } from '../c/numbers.js';
import { CODE, hasStrayCode, style as ofC, staticLocal, unusedNames } from '../c/style.js';
import { type CppDeclaration, declarationsIn, nameIn, pathTo } from './declarations.js';

const MORE_CODE =
  /^((std::)?c(out|in|err)\s*(<<|>>).*;|(auto|bool|(std::)?(string|vector<.*>))\s+\w+\s*([=({].*)?;|std::\w+\(.*\);)$/;
/** To make a variable of any other type may be its whole purpose, as with a lock. */
const PLAIN_TYPE = /^(std::)?(string|vector|array|(unordered_)?(map|set))\b/;
const GIVES_VALUE = /^(field_declaration|optional_parameter_declaration|field_initializer)$/;

const isConstant = ({ children }: Syntax): boolean => children.some(({ text }) => /^const(expr)?$/.test(text));

/** As C's rules want them: variables, and the functions that are defined, with their parameters. */
const declaredIn = memoised((root: Syntax): readonly CDeclared[] =>
  declarationsIn(root)
    .filter(({ node, parameters }) => (parameters ? node.type === 'function_definition' : true))
    .filter(({ node, scope }) => !node.type.endsWith('parameter_declaration') || !scope.type.endsWith('declaration'))
    .map(({ name, token, node, scope, declarator }) => {
      const depth = pathTo(declarator).filter(({ type }) => /^(pointer|array)_declarator$/.test(type)).length;
      return { name, line: token.line, node, scope, type: `${childOf(node, 'type')?.text}${'*'.repeat(depth)}` };
    }),
);

export function globalsIn(root: Syntax): CppDeclaration[] {
  return (hasStrayCode(root) ? [] : declarationsIn(root)).filter(
    ({ node, declarator, scope, owner, parameters }) =>
      node.type === 'declaration' &&
      /^(translation_unit|declaration_list)$/.test(scope.type) &&
      !(owner || parameters || node.isBroken || isConstant(node) || /^extern\b/.test(node.text)) &&
      !descendants(declarator).some(({ type, text }) => type === 'lambda_expression' || text === 'const'),
  );
}

export const style: StyleRules = {
  ...ofC,
  ...indentationRules('everywhere'),
  'function-comment': functionComment(
    (node) => {
      const declaration = node.type === 'template_declaration' ? node.children.at(-1) : node;
      const isHead = /^(function_definition|(field_)?declaration)$/.test(declaration?.type ?? '');
      return isHead ? [nameIn(childOf(declaration, 'declarator')) ?? ''] : [];
    },
    (definition, { root }) => isOrdinaryFunction(definition) && !isMethodOfOneLine(definition, root),
  ),
  'commented-out-code': commentedOutCode(new RegExp(`${CODE.source}|${MORE_CODE.source}`), '/**'),
  unused: unused((subject) => unusedNames(subject, declaredIn(subject.root).filter(mayGoUnused))),
  ...numberRules({
    advice: 'Give it a name with constexpr, and use that.',
    declaredIn,
    constantsIn: (root) => [...macroConstantsIn(root), ...constantsIn(root)],
    isNamedBy: (holders) =>
      holders.some(({ type }, at) => GIVES_VALUE.test(type) && at >= holders.length - 2) ||
      holders.some((holder) => /^(field_)?declaration$/.test(holder.type) && isConstant(holder)),
  }),
  ...namingRules(declaredIn),
  'global-variable': globalVariable(({ root }) =>
    globalsIn(root).map(({ name, token }) => ({ name, line: token.line })),
  ),
  'static-local': staticLocal(declaredIn, /^static\b(?!.*\bconst(expr)?\b)/),
};

/** No constructor, destructor, operator or override, each of which has a meaning already. */
export function isOrdinaryFunction(definition: Syntax): boolean {
  const path = pathTo(childOf(definition, 'declarator'));
  return (
    childOf(definition, 'type') !== undefined &&
    path.at(-1)?.type.endsWith('identifier') === true &&
    !path.some(({ children }) => children.some(({ type }) => type === 'virtual_specifier'))
  );
}

function isMethodOfOneLine(definition: Syntax, root: Syntax): boolean {
  return (
    !definition.text.includes('\n') && declarationsIn(root).some(({ node, owner }) => node === definition && owner)
  );
}

function mayGoUnused({ node, scope, type }: CDeclared): boolean {
  if (node.children.some((child) => child.type === 'attribute_declaration')) return false;
  if (node.type === 'function_definition')
    return isOrdinaryFunction(node) && !childOf(node, 'declarator')?.text.split('(')[0]?.includes('::');
  const isPlain =
    /^(primitive_type|sized_type_specifier)$/.test(childOf(node, 'type')?.type ?? '') || PLAIN_TYPE.test(type);
  return node.type === 'declaration' && scope.type === 'compound_statement' && isPlain;
}

function constantsIn(root: Syntax): { name: string; value: number }[] {
  return declarationsIn(root).flatMap(({ name, node, declarator, scope }) => {
    const value = childOf(declarator, 'value') ?? childOf(node, 'default_value');
    const isShared = isConstant(node) && scope.type !== 'compound_statement';
    return isShared && value?.type === 'number_literal' ? [{ name, value: numberIn(value.text) }] : [];
  });
}
