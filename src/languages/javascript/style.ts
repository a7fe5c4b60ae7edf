import type { Breach, Parsed, StyleRules } from '../../source/grammar.js';
import { holdersOf, holds, namedFunctions, walk } from '../../source/shapes.js';
import { commentedOutCode, functionComment, headerComment, todo } from '../../source/style/comments.js';
import { discouraged, globalVariable, unused } from '../../source/style/design.js';
import { indentationRules } from '../../source/style/layout.js';
import { magicNumber, namingRules } from '../../source/style/names.js';
import { childOf, descendants, type Syntax } from '../../source/syntax.js';
import { ANY_FUNCTION, bindingsIn, globalsIn, moduleIn } from './declarations.js';

/** A whole statement, or the head of one. With no semicolon, only what prose never looks like. */
const CODE =
  /^([\w$][\w$.[\]]*\s*(\(.*\)|[-+*/]?=[^=].*|\+\+|--);|console\.\w+\(.*\)|(if|for|while|switch|function \w+)\s*\(.*\)\s*(\{|.*;)?|(const|let|var)\s+[\w$]+\s*=\s.*[;)]|return\b\s*\S*;|\}\s*else\b.*)$/;
/** A number that stands alone in one of these has a name, or is data. */
const NAMING = /^(variable_declarator|field_definition|pair|array|(object_)?assignment_pattern)$/;

export const style: StyleRules = {
  ...indentationRules('everywhere'),
  'header-comment': headerComment,
  'function-comment': functionComment(
    (node, file) =>
      [...namedFunctions(file)].flatMap(([one, name]) => (one.line === node.line && holds(node, one) ? [name] : [])),
    needsComment,
  ),
  todo,
  'commented-out-code': commentedOutCode(CODE, '/**'),
  unused: unused(unusedVariables),
  'magic-number': magicNumber({
    advice: 'Give it a name with const, and use that.',
    unnamedIn,
    constantsIn: (root) =>
      bindingsIn(root).flatMap(({ name, node, scope, value }) =>
        scope === root && isConstant(node) && value?.type === 'number' ? [{ name, value: numberIn(value) }] : [],
      ),
  }),
  // A name that is imported, or taken out of an object, is someone else's choice.
  ...namingRules((root) =>
    bindingsIn(root).filter(({ token, value }) => token.type === 'identifier' && !moduleIn(value)),
  ),
  'global-variable': globalVariable(({ root }) => globalsIn(root)),
  ...discouraged,
};

const isConstant = (declaration: Syntax): boolean => childOf(declaration, 'kind')?.text === 'const';
const numberIn = ({ text }: Syntax): number => Number(text.replace(/_|n$/g, ''));

function needsComment(definition: Syntax, { root }: Parsed): boolean {
  const isInner = holdersOf(definition, root).some(({ type }) => ANY_FUNCTION.test(type) || type === 'arguments');
  return !isInner && definition.text.includes('\n') && childOf(definition, 'name')?.text !== 'constructor';
}

/** What stands outside any function or block may be for the course to call. */
function unusedVariables({ root }: Parsed): Breach[] {
  return bindingsIn(root)
    .filter(({ node, scope, token }) => /_declaration$/.test(node.type) && token.field === 'name' && scope !== root)
    .filter(({ name, scope }) => !scope.isBroken && !name.startsWith('_'))
    .filter(
      ({ name, scope }) =>
        descendants(scope).filter(({ type, text }) => type.includes('identifier') && text === name).length === 1,
    )
    .map(({ name, line, node }) => ({
      line,
      reason: `The ${ANY_FUNCTION.test(node.type) ? 'function' : 'variable'} ${name} is never used.`,
    }));
}

function unnamedIn(root: Syntax): { node: Syntax; value: number }[] {
  const found: { node: Syntax; value: number }[] = [];
  walk(root, (node, holders) => {
    if (node.type !== 'number') return;
    const beyondSums = holders.findLastIndex(({ type }) => !/^(unary|binary|parenthesized)_expression$/.test(type));
    const isAllNumbers = !descendants(holders[beyondSums + 1] ?? node).some(({ type }) => type.endsWith('identifier'));
    const isNamed = isAllNumbers && NAMING.test(holders[beyondSums]?.type ?? '');
    const isRadix = /parseInt$/.test(childOf(holders.at(-2), 'function')?.text ?? '');
    if (!isNamed && !isRadix) found.push({ node, value: numberIn(node) });
  });
  return found;
}
