import { sum } from 'es-toolkit';
import { groupBy } from '../../shared/lists.js';
import { memoised } from '../../shared/memo.js';
import { variablesOf } from '../c-names.js';
import { BLOCK, CONTROL, FUNCTION, leavesOf, nameOfFunction, statementsOf, walk } from '../shapes.js';
import { childOf, descendants, isComment, lastLineOf, type Syntax } from '../syntax.js';
import { declaredIn } from './names.js';
import type { Found, Rule } from './rule.js';

const LEAVES = /^(return|break|continue|goto)_statement$/;

const WORD = /[\w$]+/g;

const wordsIn = memoised((node: Syntax) =>
  groupBy(
    leavesOf(node).flatMap((leaf) =>
      isComment(leaf) || leaf.type === 'string_literal' ? [] : (leaf.text.match(WORD) ?? []),
    ),
    (word) => word,
  ),
);

export const longFunction: Rule = {
  isGeneral: true,
  advice: 'Move each of its jobs into a function of its own.',
  check: ({ root, limit }) =>
    descendants(root).flatMap((node) => {
      const lines = FUNCTION.test(node.type)
        ? new Set(leavesOf(node).flatMap((leaf) => (isComment(leaf) ? [] : [leaf.line]))).size
        : 0;
      const holdsOthers =
        lines > limit && node.isBroken && descendants(node).filter(({ type }) => FUNCTION.test(type)).length > 1;
      return lines > limit && !holdsOthers
        ? [
            {
              line: node.line,
              until: lastLineOf(node),
              reason: `${nameOfFunction(node)} has ${lines} lines of code, and the limit is ${limit}.`,
            },
          ]
        : [];
    }),
};

export const nesting: Rule = {
  isGeneral: true,
  advice: 'Move the inner part into a function, or return early.',
  check({ root, limit }) {
    const found: Found[] = [];
    walk(root, (node, holders) => {
      if (!CONTROL.test(node.type)) return;
      const path = [...holders, node];
      const isLevel = (one: Syntax, at: number): boolean =>
        CONTROL.test(one.type) &&
        !(one.type === 'if_statement' && (one.field === 'alternative' || path[at - 1]?.type === 'else_clause'));
      const levels = path.filter(isLevel);
      if (levels.length === limit + 1 && levels.at(-1) === node && !levels.some((level) => level.isBroken))
        found.push({ line: node.line, reason: `This is nested ${limit + 1} deep, and the limit is ${limit}.` });
    });
    return found;
  },
};

export const unused: Rule = {
  advice: 'Delete it.',
  check({ root, text, file, all }) {
    const macros = descendants(root).flatMap(({ type, text: body }) =>
      type === 'preproc_arg' ? (body.match(WORD) ?? []) : [],
    );
    const mentions = (name: string, within: readonly Syntax[]): number =>
      sum(within.map((node) => wordsIn(node).get(name)?.length ?? 0));
    const whole = all.map((one) => one.root);
    // Only a whole program shows what nothing calls.
    const isProgram = /\bmain\s*\(/.test(text) && !root.isBroken;
    const prototypes = root.children.flatMap((node) => (node.type === 'declaration' ? variablesOf(node) : []));
    const named = declaredIn(root).flatMap(({ name, line, scope, node }): Found[] => {
      if (node.type === 'declaration')
        return scope !== root && !scope.isBroken && mentions(name, [scope]) === 1 && !macros.includes(name)
          ? [{ line, reason: `The variable ${name} is never used.` }]
          : [];
      const isCalled = mentions(name, whole) > 1 + prototypes.filter((one) => one.name === name).length;
      return scope === root && isProgram && name !== 'main' && !isCalled && !/__attribute__/.test(node.text)
        ? [{ line, reason: `The function ${name} is never called.` }]
        : [];
    });
    const constants = descendants(root).flatMap((node) => {
      const name = node.type === 'preproc_def' && childOf(node, 'value') ? (childOf(node, 'name')?.text ?? '_') : '_';
      return isProgram && !/\.h$/i.test(file) && !name.startsWith('_') && mentions(name, whole) === 1
        ? [{ line: node.line, reason: `The constant ${name} is never used.` }]
        : [];
    });
    return [...named, ...constants, ...unreachable(root)];
  },
};

export const globalVariable: Rule = {
  advice: 'Declare it in a function, and pass it to those that need it.',
  check: ({ root }) =>
    declaredIn(root).flatMap(({ name, line, scope, node }) =>
      // After a brace too many, a function's own variables would seem to be outside it.
      node.type === 'declaration' &&
      scope === root &&
      root.type !== 'ERROR' &&
      !node.isBroken &&
      !/\b(const|extern)\b/.test(node.text) &&
      !root.children.some(({ type }) => type === 'ERROR' || type.endsWith('_statement'))
        ? [{ line, reason: `${name} is a global variable.` }]
        : [],
    ),
};

export const staticLocal: Rule = {
  advice: 'Let the caller keep it, and pass it in.',
  check: ({ root }) =>
    declaredIn(root).flatMap(({ name, line, scope, node }) =>
      node.type === 'declaration' && BLOCK.test(scope.type) && /^static\b(?!.*\bconst\b)/.test(node.text)
        ? [{ line, reason: `${name} is static, so it lasts from call to call.` }]
        : [],
    ),
};

/** A rule against one kind of statement or expression. */
export function discouraging(type: string, what: string, advice: string): Rule {
  return {
    advice,
    check({ root }) {
      const found: Found[] = [];
      if (!descendants(root).some((node) => node.type === type)) return found;
      walk(root, (node, holders) => {
        const endsCase =
          type === 'break_statement' &&
          holders.findLast((one) => CONTROL.test(one.type) && one.type !== 'if_statement')?.type === 'switch_statement';
        if (node.type === type && !endsCase)
          found.push({ line: node.line, reason: `This course discourages ${what}.` });
      });
      return found;
    },
  };
}

function unreachable(root: Syntax): Found[] {
  return descendants(root).flatMap((block) => {
    const statements = BLOCK.test(block.type) && !block.isBroken ? statementsOf(block) : [];
    const at = statements.findIndex(({ type }) => LEAVES.test(type));
    const next = at < 0 ? undefined : statements[at + 1];
    return next && !/^(labeled|case|break)_|^preproc/.test(next.type) && next.text !== ';'
      ? [{ line: next.line, reason: `This never runs, as it follows a ${statements[at]?.children[0]?.text}.` }]
      : [];
  });
}
