// Beginners' mistakes of one line. They share no code with the grader's own mutators, whose work they test.
import { countBy, sortBy, uniq, uniqBy } from 'es-toolkit';
import { LANGUAGES } from './languages.mjs';
import { draw } from './random.mjs';
import { declaredIn, descendants, field, functionsIn, isMember, lineOf, parse } from './syntax.mjs';

const OTHER_OPERATORS = {
  '<': ['>'],
  '>': ['<'],
  '<=': ['>=', '=='],
  '>=': ['<=', '=='],
  '==': ['!='],
  '!=': ['=='],
  '===': ['!=='],
  '!==': ['==='],
  '+': ['-'],
  '-': ['+'],
  '*': ['+'],
  '/': ['%', '*'],
  '//': ['%', '/'],
  '%': ['/'],
  '&&': ['||'],
  '||': ['&&'],
  and: ['or'],
  or: ['and'],
  '+=': ['=', '-='],
  '-=': ['=', '+='],
  '*=': ['+='],
  '++': ['--'],
  '--': ['++'],
};
const OTHER_BOUND = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };
const OPPOSITE = { TRUE: 'FALSE', FALSE: 'TRUE', true: 'false', false: 'true', True: 'False', False: 'True' };
const OPERATIONS = /^(binary_|comparison_|boolean_|augmented_|assignment_|update_)/;
const INDEXINGS = ['subscript_expression', 'subscript', 'array_access'];
const STATEMENTS = ['expression_statement', 'break_statement', 'continue_statement'];
const DECLARATORS = ['init_declarator', 'variable_declarator', 'assignment'];

const operatorOf = (node) => (OPERATIONS.test(node.type) ? node.children.find((one) => !one.isNamed) : undefined);
const isNumber = (node) => /^\d+$/.test(node.text) && /number|integer/.test(node.type);
const isStart = ({ id, parent }) => DECLARATORS.includes(parent.type) && parent.lastNamedChild.id === id;
const neighbours = (node) => [Number(node.text) + 1, Number(node.text) - 1].filter((one) => one >= 0).map(String);
const changes = (node, texts = []) => texts.map((to) => ({ node, to }));

function isVisible(declaration, use) {
  let scope = declaration.parent;
  while (
    !/^(compound_statement|block|statement_block|for_|list_comp|function_def|function_declaration|method_)/.test(
      scope.type,
    )
  )
    scope = scope.parent;
  return declaration.endIndex < use.startIndex && use.endIndex <= scope.endIndex;
}

/** Each gives the changes that it can make at a node. */
const KINDS = {
  operator(node) {
    const operator = operatorOf(node);
    return changes(operator, OTHER_OPERATORS[operator?.text]);
  },
  'off by one'(node) {
    if (isNumber(node)) return isStart(node) ? [] : changes(node, neighbours(node));
    if (node.type === 'call' && field(node, 'function').text === 'range') {
      const end = field(node, 'arguments').namedChildren.slice(0, 2).at(-1);
      return changes(end, [`${end.text} - 1`, `${end.text} + 1`]);
    }
    const operator = operatorOf(node);
    if (!(operator?.text in OTHER_BOUND)) return [];
    const bound = node.lastNamedChild;
    const isShort = operator.text === '<' && !isNumber(bound);
    return [
      ...changes(operator, [OTHER_BOUND[operator.text]]),
      ...changes(bound, isShort ? [`${bound.text} - 1`] : []),
    ];
  },
  variable(node, { declared, indexed }) {
    if (node.type !== 'identifier' || isMember(node)) return [];
    if (declared.some(({ id }) => id === node.id) || !declared.some(({ text }) => text === node.text)) return [];
    const others = declared
      .filter((one) => one.text !== node.text && indexed.has(one.text) === indexed.has(node.text))
      .filter((one) => isVisible(one, node));
    return changes(node, uniq(others.map(({ text }) => text)));
  },
  'swapped indexes'(node) {
    const [inner, second] = node.namedChildren;
    if (!INDEXINGS.includes(node.type) || !INDEXINGS.includes(inner.type)) return [];
    const [array, first] = inner.namedChildren;
    return changes(node, [`${array.text}[${second.text}][${first.text}]`]);
  },
  'half a condition'(node) {
    if (!['&&', '||', 'and', 'or'].includes(operatorOf(node)?.text)) return [];
    return changes(node, [field(node, 'left').text, field(node, 'right').text]);
  },
  'left out'(node, { language }) {
    if (!STATEMENTS.includes(node.type) || node.parent.type === 'for_statement') return [];
    const hasOthers = /block|compound|case/.test(node.parent.type) && node.parent.namedChildCount > 1;
    return changes(node, [hasOthers ? '' : LANGUAGES[language].nothing]);
  },
  'start value'(node) {
    if (!isStart(node)) return [];
    if (isNumber(node)) return changes(node, neighbours(node));
    return Object.hasOwn(OPPOSITE, node.text) ? changes(node, [OPPOSITE[node.text]]) : [];
  },
};

const isPrinted = ({ type, parent }) =>
  type === 'string_literal' && /^(printf|puts)\b/.test(parent.parent.text) && parent.firstNamedChild.type === type;
/** Changes the first match in a message, if it has words. */
const rewording = (pattern, to) => (node) =>
  isPrinted(node) && /[a-z]{3}/i.test(node.text) ? changes(node, [node.text.replace(pattern, to)]) : [];

/** Mistakes in what a C program says, and not in what it does. */
export const WORDING = {
  'letter case': rewording(/(?<=[" ])[A-Z]/, (letter) => letter.toLowerCase()),
  punctuation: rewording(/(?<=[\w)])[.!:?,](?=\\n|[" ])/, ''),
  spacing: rewording(/(?<=\w) (?=\w)/, '  '),
  spelling: rewording(/(?<=[" ][A-Za-z][a-z])([a-z])([a-z])/, '$2$1'),
  'line end': rewording(/\\n/, ''),
  'debugging line'(node) {
    if (node.type !== 'expression_statement' || node.parent.type !== 'compound_statement') return [];
    return changes(node, [`printf("DEBUG: here %d\\n", __LINE__); ${node.text}`]);
  },
};

/** Every mistake that can be made inside a function, off the `given` lines. Each is an edit for `edited`. */
export function mistakesIn(source, language, given = new Set(), kinds = KINDS) {
  const all = functionsIn(parse(source, language)).flatMap(({ name, node: whole }) => {
    const indexed = new Set(whole.descendantsOfType(INDEXINGS).map((one) => one.firstNamedChild.text));
    const context = { language, declared: declaredIn(whole), indexed };
    return descendants(field(whole, 'body')).flatMap((at) =>
      Object.entries(kinds).flatMap(([kind, make]) =>
        make(at, context).map(({ node, to }) => ({
          kind,
          function: name,
          line: lineOf(node),
          start: node.startIndex,
          end: node.endIndex,
          from: node.text,
          to,
        })),
      ),
    );
  });
  const allowed = all.filter(({ line, from, to }) => !given.has(line) && from !== to && !from.includes('\n'));
  return uniqBy(allowed, ({ start, end, to }) => `${start} ${end} ${to}`);
}

/** A seeded order, in which a rare kind comes up about as often as a common one until it runs out. */
export function shuffled(mistakes, seed) {
  const sizes = countBy(mistakes, ({ kind }) => kind);
  const placed = mistakes.map((one) => ({ one, place: sizes[one.kind] * draw(seed, one.start, one.end, one.to) }));
  return sortBy(placed, ['place']).map(({ one }) => one);
}

export function describe({ line, kind, function: name, from, to }) {
  return `line ${line} in ${name}, ${kind}: \`${from}\`${kind === 'left out' ? '' : ` to \`${to}\``}`;
}
