import { groupBy } from '../../shared/lists.js';
import { BLOCK, CONTROL, FUNCTION, leavesOf, statementsOf, walk } from '../shapes.js';
import { childOf, descendants, isComment, type Syntax } from '../syntax.js';
import type { Found, Rule, Subject } from './rule.js';

/** A line is called misplaced only if it is so in any editor. */
const TAB_WIDTHS = [4, 8, 2];
const LABEL = /^(case_statement|labeled_statement|preproc_\w+|switch_block_statement_group|switch_label|ERROR)$/;

/** Statements that belong one step in from a line, and the brace that belongs below it. */
interface Body {
  opener: number;
  statements: Syntax[];
  brace?: { open: Syntax; close: Syntax };
}

export const longLine: Rule = {
  isGeneral: true,
  advice: 'Break it, or give a part of it a name.',
  check: ({ lines, limit }) =>
    lines.flatMap((text, index) => {
      const width = widthOf(text.trimEnd(), 4);
      return width > limit
        ? [{ line: index + 1, reason: `The line has ${width} columns, and the limit is ${limit}.` }]
        : [];
    }),
};

export const tabs: Rule = {
  isGeneral: true,
  advice: 'Set your editor to indent with spaces, and indent the file again.',
  check({ root, lines }) {
    const indented = [...new Set(leavesOf(root).map(({ line }) => line))].filter(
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

export const indentWidth: Rule = {
  isGeneral: true,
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
};

export const indentation: Rule = {
  isGeneral: true,
  advice: 'Each block goes one step in, and its lines start in one column.',
  check(subject) {
    const bodies = bodiesOf(subject);
    const widths = subject.text.includes('\t') ? TAB_WIDTHS : TAB_WIDTHS.slice(0, 1);
    const [found = [], ...others] = widths.map((tab) => bodies.flatMap((body) => misplaced(body, subject.lines, tab)));
    return found.filter(({ line }) => others.every((some) => some.some((other) => other.line === line)));
  },
};

export const braces: Rule = {
  isGeneral: true,
  advice: 'Put { and } round it, even for one statement.',
  check: ({ root, grammar }) =>
    descendants(root).flatMap((node) => {
      const bare =
        grammar.name === 'python' || node.isBroken ? [] : branchesOf(node).filter(({ body }) => !BLOCK.test(body.type));
      return bare.map(({ keyword }) => ({
        line: keyword.line,
        reason: `The body of this ${keyword.text} has no braces.`,
      }));
    }),
};

/** The bodies of a control statement, each with its keyword. An else-if is a statement of its own. */
function branchesOf(node: Syntax): { keyword: Syntax; body: Syntax }[] {
  if (!CONTROL.test(node.type) || node.type.startsWith('switch')) return [];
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

function bodiesOf({ root, text, grammar }: Subject): Body[] {
  const startsLine = ({ start }: Syntax): boolean =>
    /^[ \t]*$/.test(text.slice(start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1, start));
  const bodies: Body[] = [];
  const add = (opener: number, body: Syntax): void => {
    const [open, close] = [body.children[0], body.children.at(-1)];
    const isBlock = BLOCK.test(body.type);
    const statements = (isBlock ? statementsOf(body) : [body]).filter(
      (one) => startsLine(one) && !LABEL.test(one.type),
    );
    bodies.push({
      opener,
      statements,
      brace: isBlock && open && close?.type === '}' && startsLine(close) ? { open, close } : undefined,
    });
  };
  walk(root, (node, holders) => {
    const body = childOf(node, 'body');
    if (
      !FUNCTION.test(node.type) ||
      holders.some(({ type }) => FUNCTION.test(type) || type === 'ERROR') ||
      node.isBroken ||
      body === undefined
    )
      return;
    add(node.line, body);
    for (const inner of descendants(body).filter((one) => !isComment(one)))
      for (const { keyword, body: branch } of branchesOf(inner))
        if (grammar.name !== 'python' || BLOCK.test(branch.type)) add(keyword.line, branch);
  });
  return bodies;
}

function misplaced({ opener, statements, brace }: Body, lines: readonly string[], tab: number): Found[] {
  const columnOf = (line: number): number => widthOf(marginOf(lines, line), tab);
  const outer = columnOf(opener);
  const inside = statements.filter(({ line }) => columnOf(line) > outer);
  const [usual = []] = [...groupBy(inside, ({ line }) => columnOf(line)).values()].sort(
    (left, right) => right.length - left.length,
  );
  const found = statements.flatMap((statement): Found[] => {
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
