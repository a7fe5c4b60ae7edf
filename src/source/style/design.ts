import type { Breach, Parsed, StyleRule, StyleRules } from '../grammar.js';
import { holdersOf, leavesOf, namedFunctions, statementsOf, walk } from '../shapes.js';
import { descendants, isComment, lastLineOf, type Syntax } from '../syntax.js';

const LEAVES = /^(return|break|continue|goto)_statement$/;

export const longFunction: StyleRule = {
  advice: 'Move each of its jobs into a function of its own.',
  check(subject) {
    const { root, grammar, limit } = subject;
    const isFunction = ({ type }: Syntax): boolean =>
      grammar.nodes.function.test(type) || grammar.nodes.lambda.test(type);
    return descendants(root)
      .filter(isFunction)
      .flatMap((node) => {
        const lines = new Set(leavesOf(node, grammar).flatMap((leaf) => (isComment(leaf) ? [] : [leaf.line]))).size;
        if (lines <= limit || (node.isBroken && descendants(node).filter(isFunction).length > 1)) return [];
        const name = namedFunctions(subject).get(node);
        if (name === undefined && holdersOf(node, root).some(isFunction)) return [];
        const reason = `${name ?? 'This function'} has ${lines} lines of code, and the limit is ${limit}.`;
        return [{ line: node.line, until: lastLineOf(node), reason }];
      });
  },
};

export const nesting: StyleRule = {
  advice: 'Move the inner part into a function, or return early.',
  check({ root, grammar: { nodes }, limit }) {
    const found: Breach[] = [];
    walk(root, (node, holders) => {
      if (!nodes.control.test(node.type)) return;
      const path = [...holders, node];
      const isLevel = (one: Syntax, at: number): boolean =>
        nodes.control.test(one.type) &&
        !(one.type === 'if_statement' && (one.field === 'alternative' || path[at - 1]?.type === 'else_clause'));
      const levels = path.filter(isLevel);
      if (levels.length === limit + 1 && levels.at(-1) === node && !levels.some((level) => level.isBroken))
        found.push({ line: node.line, reason: `This is nested ${limit + 1} deep, and the limit is ${limit}.` });
    });
    return found;
  },
};

export function globalVariable(globalsIn: (file: Parsed) => readonly { name: string; line: number }[]): StyleRule {
  return {
    advice: 'Declare it in a function, and pass it to those that need it.',
    check: (subject) => globalsIn(subject).map(({ name, line }) => ({ line, reason: `${name} is a global variable.` })),
  };
}

/** The rules that are each against one kind of statement or expression. */
export const discouraged: StyleRules = {
  goto: discouraging('goto_statement', 'goto', 'Use a loop, or a function that returns.'),
  switch: discouraging('switch_statement', 'switch', 'Use if and else if.'),
  'do-while': discouraging('do_statement', 'do', 'Use a while loop.'),
  ternary: discouraging('ternary', '?:', 'Use if and else.'),
  break: discouraging('break_statement', 'break', "Put the reason to stop in the loop's condition."),
  continue: discouraging('continue_statement', 'continue', 'Put the rest of the loop inside an if.'),
};

function discouraging(kind: string, what: string, advice: string): StyleRule {
  return {
    advice,
    check({ root, grammar: { nodes } }) {
      const endsCase = (node: Syntax): boolean =>
        node.type === 'break_statement' &&
        holdersOf(node, root).findLast(({ type }) => nodes.control.test(type) && type !== 'if_statement')?.type ===
          'switch_statement';
      return descendants(root)
        .filter((node) => (kind === 'ternary' ? nodes.ternary.test(node.type) : node.type === kind) && !endsCase(node))
        .map(({ line }) => ({ line, reason: `This course discourages ${what}.` }));
    },
  };
}

/** `findNames` gives the names that nothing uses. Code that never runs is found in the same way in any language. */
export function unused(findNames: StyleRule['check']): StyleRule {
  return { advice: 'Delete it.', check: (subject) => [...findNames(subject), ...unreachable(subject)] };
}

function unreachable({ root, grammar: { nodes } }: Parsed): Breach[] {
  const isHarmless = ({ type, text }: Syntax): boolean =>
    nodes.label.test(type) || nodes.function.test(type) || type === 'break_statement' || text === ';';
  return descendants(root).flatMap((block) => {
    const statements = nodes.block.test(block.type) && !block.isBroken ? statementsOf(block) : [];
    const at = statements.findIndex(({ type }) => LEAVES.test(type));
    const next = at < 0 ? undefined : statements[at + 1];
    return next && !isHarmless(next)
      ? [{ line: next.line, reason: `This never runs, as it follows a ${statements[at]?.children[0]?.text}.` }]
      : [];
  });
}
