import { grammar } from '../../src/languages/c/grammar.js';
import { loadParser } from '../../src/source/parser.js';
import { leavesOf } from '../../src/source/shapes.js';
import { childOf, descendants } from '../../src/source/syntax.js';

const parse = await loadParser(grammar);

/** Applies [start, end, text] edits that do not overlap. */
const patched = (text, edits) =>
  edits
    .sort((left, right) => right[0] - left[0])
    .reduce((sofar, [start, end, added]) => sofar.slice(0, start) + added + sofar.slice(end), text);
const nodes = (text) => descendants(parse(text));
const statementsIn = (text) =>
  nodes(text).flatMap(({ type, children }) =>
    type === 'compound_statement' ? children.filter((child) => /^(?!case).*_statement$/.test(child.type)) : [],
  );

const DEAD = [
  (n) => `int spare${n} = ${n};`,
  (n) => `int pad${n} = 0; pad${n} += ${n}; pad${n}++; (void)pad${n};`,
  (n) => `if (0) { printf("never ${n}"); }`,
  (n) => `int idle${n} = 1; if (idle${n} > 5) { idle${n} = 0; }`,
  (n) => `for (int turn${n} = 0; turn${n} < 2; turn${n}++) { }`,
  () => 'do { } while (0); ;',
];

/** What copiers do to C source. */
export const DISGUISES = {
  renamed(text) {
    const all = nodes(text);
    const own = all.filter(
      ({ type, field, text: name }) =>
        type.endsWith('identifier') && /^(declarator|name)$/.test(field ?? '') && name !== 'main',
    );
    const names = [...new Set(own.map((node) => node.text))];
    const uses = all.filter((node) => node.type.endsWith('identifier') && names.includes(node.text));
    return patched(
      text,
      uses.map((node) => [node.start, node.end, `other_${names.indexOf(node.text)}`]),
    );
  },
  commented: (text) =>
    patched(text, [
      ...nodes(text).flatMap(({ type, start, end }) => (type === 'comment' ? [[start, end, '']] : [])),
      ...statementsIn(text).map(({ start }, n) => [start, start, `/* step ${n} */ `]),
    ]),
  reflowed: (text) =>
    patched(
      text,
      leavesOf(parse(text), grammar).flatMap(({ type, end }) => (/^[;{,]$/.test(type) ? [[end, end, '\n\t']] : [])),
    ),
  reordered(text) {
    const functions = nodes(text).filter(({ type }) => type === 'function_definition');
    return patched(
      text,
      functions.map(({ start, end }, at) => [start, end, functions.at(-1 - at).text]),
    );
  },
  rebraced: (text) =>
    patched(
      text,
      nodes(text).flatMap((node) => {
        const body = /^(if|for|while)_/.test(node.type) && (childOf(node, 'body') ?? childOf(node, 'consequence'));
        if (!body) return [];
        const { type, start, end, children } = body;
        if (type !== 'compound_statement')
          return [
            [start, start, '{ '],
            [end, end, ' }'],
          ];
        const isSingle = children.length === 3 && /^(expression|return)_/.test(children[1].type);
        return isSingle ? [[start, end, children[1].text]] : [];
      }),
    ),
  padded: (text) =>
    `${patched(
      text,
      statementsIn(text).map(({ start }, n) => [start, start, `${DEAD[n % DEAD.length](n)}\n`]),
    )}\nint never_called(int x) { while (x > 3) { x = x / 2 + printf("%d", x); } return x; }\n`,
  whiles(text) {
    const loops = nodes(text).filter(
      (node) => node.type === 'for_statement' && childOf(node, 'update') && !/continue/.test(node.text),
    );
    const edits = loops.flatMap((loop) => {
      const [first, condition, update, body] = ['initializer', 'condition', 'update', 'body'].map((field) =>
        childOf(loop, field),
      );
      const step = update.text.replace(/^(\w+)([+-])\2$/, '$1 = $1 $2 1');
      return [
        [loop.start, body.start, `{ ${first?.text.replace(/;$/, '') ?? ''}; while (${condition?.text ?? 1}) { `],
        [body.end, body.end, ` ${step}; } }`],
      ];
    });
    return patched(text, edits);
  },
  turned(text) {
    const MIRRORED = { '<': '>', '>': '<', '<=': '>=', '>=': '<=' };
    const mirrored = patched(
      text,
      nodes(text).flatMap(({ type, start, end, children: [left, operator, right] }) =>
        type === 'binary_expression' && MIRRORED[operator.type]
          ? [[start, end, `${right.text} ${MIRRORED[operator.type]} ${left.text}`]]
          : [],
      ),
    );
    const innermost = nodes(mirrored).filter(
      (node) =>
        node.type === 'if_statement' && node.text.match(/\belse\b/g)?.length === 1 && childOf(node, 'alternative'),
    );
    return patched(
      mirrored,
      innermost.map((node) => {
        const [condition, yes, no] = ['condition', 'consequence', 'alternative'].map((field) => childOf(node, field));
        return [node.start, node.end, `if (!${condition.text}) { ${no.children.at(-1).text} } else { ${yes.text} }`];
      }),
    );
  },
  /** The body of each outermost loop becomes a function. It need not compile. */
  extracted(text) {
    const bodies = nodes(text)
      .filter(({ type }) => type === 'function_definition')
      .flatMap((node) => childOf(node, 'body').children.filter(({ type }) => /^(for|while)_/.test(type)))
      .map((loop) => childOf(loop, 'body'))
      .filter((body) => body.type === 'compound_statement' && !/return|break|continue/.test(body.text));
    const calls = bodies.map(({ start, end }, n) => [start, end, `{ piece${n}(board); }`]);
    return patched(text, calls) + bodies.map((body, n) => `\nvoid piece${n}(Board board) ${body.text}\n`).join('');
  },
  refactored: (text) =>
    ['extracted', 'turned', 'whiles', 'renamed'].reduce((sofar, name) => DISGUISES[name](sofar), text),
  everything: (text) =>
    ['renamed', 'rebraced', 'padded', 'reordered', 'commented', 'reflowed'].reduce(
      (sofar, name) => DISGUISES[name](sofar),
      text,
    ),
};
