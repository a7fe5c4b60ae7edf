import { groupBy } from '../../shared/lists.js';
import type { Breach, Grammar, StyleRule, StyleRules, StyleSubject } from '../grammar.js';
import { leavesOf, statementsOf, walk } from '../shapes.js';
import { childOf, descendants, isComment, lastLineOf, type Syntax } from '../syntax.js';

/** A line is called misplaced only if it is so in any editor. */
const TAB_WIDTHS = [4, 8, 2];

interface OpenedBody {
  /** What starts the line that it belongs under. */
  keyword: Syntax;
  body: Syntax;
}

/** Statements that belong one step in from a line, and the brace that belongs below it. */
interface Body {
  opener: number;
  statements: Syntax[];
  brace?: { open: Syntax; close: Syntax };
}

export const longLine: StyleRule = {
  advice: 'Break it, or give a part of it a name.',
  check: ({ lines, limit }) =>
    lines.flatMap((text, index) => {
      const width = widthOf(text.trimEnd(), 4);
      return width > limit
        ? [{ line: index + 1, reason: `The line has ${width} columns, and the limit is ${limit}.` }]
        : [];
    }),
};

export const tabs: StyleRule = {
  advice: 'Set your editor to indent with spaces, and indent the file again.',
  check({ root, grammar, lines }) {
    const indented = [...new Set(leavesOf(root, grammar).map(({ line }) => line))].filter(
      (line) => marginOf(lines, line) !== '',
    );
    const tabbed = indented.filter((line) => marginOf(lines, line).includes('\t'));
    const isMixed = indented.some((line) => /^ | \t/.test(marginOf(lines, line)));
    const reason = isMixed
      ? 'The file is indented with both tabs and spaces. A tab is here.'
      : 'The file is indented with tabs.';
    return tabbed.slice(0, 1).map((line) => ({ line, until: tabbed.at(-1), reason }));
  },
};

/** `in functions` looks only at the outermost functions, and the control statements in them. */
export function indentationRules(where: 'in functions' | 'everywhere'): StyleRules {
  const bodiesOf = (subject: StyleSubject): Body[] =>
    (where === 'everywhere' ? blocksEverywhere : blocksInFunctions)(subject).map((one) => bodyOf(one, subject));
  return { 'indent-width': indentWidth(bodiesOf), indentation: indentation(bodiesOf) };
}

const indentWidth = (bodiesOf: (subject: StyleSubject) => Body[]): StyleRule => ({
  advice: 'Set that in your editor, and indent the file again.',
  check(subject) {
    const { lines, limit } = subject;
    const steps = bodiesOf(subject).flatMap(({ opener, statements: [first] }) => {
      const [outer = '', inner = ''] = [opener, first?.line ?? opener].map((line) => marginOf(lines, line));
      return first && !(outer + inner).includes('\t') && inner.length > outer.length
        ? [{ line: first.line, step: inner.length - outer.length }]
        : [];
    });
    const [usual = []] = [...groupBy(steps, ({ step }) => step).values()].sort(
      (left, right) => right.length - left.length,
    );
    const [first] = usual;
    return first && first.step !== limit && usual.length > steps.length / 2
      ? [
          {
            line: first.line,
            until: usual.at(-1)?.line,
            reason: `Blocks are indented by ${first.step}, and the rule is ${limit} spaces.`,
          },
        ]
      : [];
  },
});

const indentation = (bodiesOf: (subject: StyleSubject) => Body[]): StyleRule => ({
  advice: 'Each block goes one step in, and its lines start in one column.',
  check(subject) {
    const bodies = bodiesOf(subject);
    const widths = subject.text.includes('\t') ? TAB_WIDTHS : TAB_WIDTHS.slice(0, 1);
    const [found = [], ...others] = widths.map((tab) => bodies.flatMap((body) => misplaced(body, subject.lines, tab)));
    return found.filter(({ line }) => others.every((some) => some.some((other) => other.line === line)));
  },
});

export const braces: StyleRule = {
  advice: 'Put { and } round it, even for one statement.',
  check: ({ root, grammar }) =>
    descendants(root).flatMap((node) => {
      const bare = node.isBroken
        ? []
        : branchesOf(node, grammar).filter(({ body }) => !grammar.nodes.block.test(body.type));
      return bare.map(({ keyword }) => ({
        line: keyword.line,
        reason: `The body of this ${keyword.text} has no braces.`,
      }));
    }),
};

/** The bodies of a control statement, each with its keyword. An else-if is a statement of its own. */
function branchesOf(node: Syntax, { nodes }: Grammar): OpenedBody[] {
  if (!nodes.control.test(node.type) || node.type.startsWith('switch')) return [];
  const other = childOf(node, 'alternative');
  const isClause = other?.type === 'else_clause';
  const branches = [
    { keyword: node.children[0], body: childOf(node, 'consequence') ?? childOf(node, 'body') },
    {
      keyword: (isClause ? other : node).children.find(({ type }) => type === 'else'),
      body: isClause ? other.children.at(-1) : other,
    },
  ];
  return branches.flatMap(({ keyword, body }) =>
    keyword && body && !(keyword.type === 'else' && body.type === 'if_statement') ? [{ keyword, body }] : [],
  );
}

function blocksInFunctions({ root, grammar }: StyleSubject): OpenedBody[] {
  const isFunction = ({ type }: Syntax): boolean => grammar.nodes.function.test(type);
  const found: OpenedBody[][] = [];
  walk(root, (node, holders) => {
    const body = isFunction(node) && !node.isBroken ? childOf(node, 'body') : undefined;
    if (body === undefined || holders.some((holder) => isFunction(holder) || holder.type === 'ERROR')) return;
    found.push([{ keyword: node, body }, ...descendants(body).flatMap((inner) => branchesOf(inner, grammar))]);
  });
  return found.flat();
}

function blocksEverywhere({ root, grammar, lines }: StyleSubject): OpenedBody[] {
  const { nodes } = grammar;
  const found: OpenedBody[] = [];
  walk(root, (node, holders) => {
    const body = childOf(node, 'body');
    if (node.isBroken || holders.some(({ type }) => type === 'ERROR')) return;
    found.push(...branchesOf(node, grammar));
    if (body === undefined || !nodes.block.test(body.type)) return;
    if (nodes.function.test(node.type)) found.push({ keyword: node, body });
    if (!nodes.lambda.test(node.type)) return;
    // The body of a lambda may go by its own line, or by the statement that it is in.
    const statement = holders.findLast(({ type }) => /(statement|declaration|definition)$/.test(type));
    const isUnderItself = marginOf(lines, lastLineOf(body)) === marginOf(lines, node.line);
    found.push({ keyword: isUnderItself ? node : (statement ?? node), body });
  });
  return found;
}

function bodyOf({ keyword, body }: OpenedBody, { text, grammar: { nodes } }: StyleSubject): Body {
  const startsLine = ({ start }: Syntax): boolean =>
    /^[ \t]*$/.test(text.slice(start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1, start));
  const [open, close] = [body.children[0], body.children.at(-1)];
  const isBlock = nodes.block.test(body.type);
  return {
    opener: keyword.line,
    statements: (isBlock ? statementsOf(body) : [body]).filter(
      (one) => startsLine(one) && !isComment(one) && !nodes.label.test(one.type),
    ),
    brace: isBlock && open && close?.type === '}' && startsLine(close) ? { open, close } : undefined,
  };
}

function misplaced({ opener, statements, brace }: Body, lines: readonly string[], tab: number): Breach[] {
  const columnOf = (line: number): number => widthOf(marginOf(lines, line), tab);
  const outer = columnOf(opener);
  const inside = statements.filter(({ line }) => columnOf(line) > outer);
  const [usual = []] = [...groupBy(inside, ({ line }) => columnOf(line)).values()].sort(
    (left, right) => right.length - left.length,
  );
  const found = statements.flatMap((statement): Breach[] => {
    const { line } = statement;
    if (usual.includes(statement)) return [];
    return [
      {
        line,
        reason: inside.includes(statement)
          ? `This is not in line with line ${usual[0]?.line}, which is in the same block.`
          : `This is inside line ${opener}, but is not indented further.`,
      },
    ];
  });
  const isAstray = brace && ![outer, columnOf(brace.open.line)].includes(columnOf(brace.close.line));
  return isAstray
    ? [
        ...found,
        { line: brace.close.line, reason: `This } is not below the start of line ${opener}, which it closes.` },
      ]
    : found;
}

function marginOf(lines: readonly string[], line: number): string {
  return /^[ \t]*/.exec(lines[line - 1] ?? '')?.[0] ?? '';
}

function widthOf(text: string, tab: number): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return [...text].reduce((width, character) => (character === '\t' ? width + tab - (width % tab) : width + 1), 0);
}
