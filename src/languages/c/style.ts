import { sumBy } from 'es-toolkit';
import { groupBy } from '../../shared/lists.js';
import { memoised } from '../../shared/memo.js';
import type { Breach, Grammar, Parsed, StyleRule, StyleRules, StyleSubject } from '../../source/grammar.js';
import { leavesOf, walk } from '../../source/shapes.js';
import { commentedOutCode, functionComment, headerComment, todo } from '../../source/style/comments.js';
import { discouraged, globalVariable, unused } from '../../source/style/design.js';
import { namingRules } from '../../source/style/names.js';
import { childOf, descendants, isComment, type Syntax } from '../../source/syntax.js';
import { parametersOf, type Variable, variablesOf } from './names.js';
import { type CDeclared, macroConstantsIn, numberRules } from './numbers.js';

/** A whole statement, or the head of one. Prose seldom ends like this, and has longer runs of words. */
export const CODE =
  /^([\w*][\w.>[\]*-]*\s*(\(.*\)|[-+*/]?=[^=].*|\+\+|--);|(if|for|while|switch)\s*\(.*\)\s*(\{|.*;)?|(int|char|float|double|long)\s[\w\s*,=[\]()]+;|return\b\s*\S*;|\}\s*else\b.*|#include\s*[<"].*)$/;
const WORD = /[\w$]+/g;

/** Variables, parameters and defined functions. */
const declaredIn = memoised((root: Syntax): readonly CDeclared[] => {
  const found: CDeclared[] = [];
  walk(root, (node, holders) => {
    const add = (variables: readonly Variable[], scope: Syntax): number =>
      found.push(...variables.map((variable) => ({ ...variable, line: node.line, scope, node })));
    if (node.type === 'declaration')
      add(
        variablesOf(node).filter(({ type }) => !type.includes('()')),
        holders.at(-1) ?? root,
      );
    if (node.type !== 'function_definition') return;
    add(variablesOf(node), root);
    add(parametersOf(node), node);
  });
  return found;
});

const constantName: StyleRule = {
  advice: 'Write it in capitals, so that it cannot be taken for a variable.',
  check: ({ root }) =>
    descendants(root).flatMap((node) => {
      const name = childOf(node, 'name')?.text ?? '';
      const isConstant = node.type === 'preproc_def' && /^[-('"\d]/.test(childOf(node, 'value')?.text.trim() ?? '');
      return isConstant && /[a-z]/.test(name) && !/^(true|false)$/.test(name)
        ? [{ line: node.line, reason: `The constant ${name} has small letters.` }]
        : [];
    }),
};

export const style: StyleRules = {
  'header-comment': headerComment,
  'function-comment': functionComment(
    (node) => (/^(function_definition|declaration)$/.test(node.type) ? variablesOf(node).map(({ name }) => name) : []),
    (definition) => variablesOf(definition).length > 0,
  ),
  todo,
  'commented-out-code': commentedOutCode(CODE),
  unused: unused((subject) => unusedNames(subject, declaredIn(subject.root))),
  ...numberRules({
    advice: 'Give it a name with #define, and use that.',
    declaredIn,
    constantsIn: macroConstantsIn,
    isNamedBy: (holders) => /\bconst\b/.test(holders.findLast(({ type }) => type === 'declaration')?.text ?? ''),
  }),
  'constant-name': constantName,
  ...namingRules(declaredIn),
  'global-variable': globalVariable(globalsIn),
  'static-local': staticLocal(declaredIn, /^static\b(?!.*\bconst\b)/),
  ...discouraged,
};

/** After a brace too many, a function's own variables would seem to be outside it. */
export function hasStrayCode(root: Syntax): boolean {
  return root.type === 'ERROR' || root.children.some(({ type }) => type === 'ERROR' || type.endsWith('_statement'));
}

function globalsIn({ root }: Parsed): CDeclared[] {
  return (hasStrayCode(root) ? [] : declaredIn(root)).filter(
    ({ scope, node }) =>
      node.type === 'declaration' && scope === root && !node.isBroken && !/\b(const|extern)\b/.test(node.text),
  );
}

export function staticLocal(namesIn: (root: Syntax) => readonly CDeclared[], declaration: RegExp): StyleRule {
  return {
    advice: 'Let the caller keep it, and pass it in.',
    check: ({ root }) =>
      namesIn(root)
        .filter(({ scope, node }) => node.type === 'declaration' && scope.type === 'compound_statement')
        .filter(({ node }) => declaration.test(node.text))
        .map(({ name, line }) => ({ line, reason: `${name} is static, so it lasts from call to call.` })),
  };
}

const wordCountsBy = memoised((grammar: Grammar) =>
  memoised((node: Syntax) => {
    const code = leavesOf(node, grammar).filter((leaf) => !isComment(leaf) && leaf.type !== 'string_literal');
    return groupBy(
      code.flatMap(({ text }) => text.match(WORD) ?? []),
      (word) => word,
    );
  }),
);

export function unusedNames(
  { root, text, file, grammar, all }: StyleSubject,
  declared: readonly CDeclared[],
): Breach[] {
  const macros = descendants(root).flatMap((node) =>
    node.type === 'preproc_arg' ? (node.text.match(WORD) ?? []) : [],
  );
  const mentions = (name: string, node: Syntax, by: Grammar): number => wordCountsBy(by)(node).get(name)?.length ?? 0;
  const allMentions = (name: string): number => sumBy(all, (one) => mentions(name, one.root, one.grammar));
  // Only a whole program shows what nothing calls.
  const isProgram = /\bmain\s*\(/.test(text) && !root.isBroken;
  const prototypes = root.children.flatMap((node) => (node.type === 'declaration' ? variablesOf(node) : []));
  const named = declared.flatMap(({ name, line, scope, node }): Breach[] => {
    if (node.type === 'declaration')
      return scope !== root && !scope.isBroken && mentions(name, scope, grammar) === 1 && !macros.includes(name)
        ? [{ line, reason: `The variable ${name} is never used.` }]
        : [];
    const isCalled = allMentions(name) > 1 + prototypes.filter((one) => one.name === name).length;
    return scope === root && isProgram && name !== 'main' && !isCalled && !/__attribute__/.test(node.text)
      ? [{ line, reason: `The function ${name} is never called.` }]
      : [];
  });
  const constants = descendants(root).flatMap((node) => {
    const name = node.type === 'preproc_def' && childOf(node, 'value') ? (childOf(node, 'name')?.text ?? '_') : '_';
    return isProgram && !/\.h$/i.test(file) && !name.startsWith('_') && allMentions(name) === 1
      ? [{ line: node.line, reason: `The constant ${name} is never used.` }]
      : [];
  });
  return [...named, ...constants];
}
