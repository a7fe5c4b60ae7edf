import { sum } from 'es-toolkit';
import { groupBy } from '../../shared/lists.js';
import type { Breach, Grammar, StyleRule } from '../grammar.js';
import { leavesOf, statementsOf } from '../shapes.js';
import { descendants, isComment, lastLineOf, type Syntax } from '../syntax.js';

const TOKENS_PER_LINE = 8;

export const repetition: StyleRule = {
  advice: 'Write it once, as a function or a loop, with what differs as parameters.',
  check({ root, grammar, limit }) {
    const { nodes } = grammar;
    const bodies = descendants(root).filter(({ type }) => nodes.function.test(type) || nodes.lambda.test(type));
    const leaves = [...new Set(bodies.flatMap((body) => leavesOf(body, grammar)))].filter(
      (leaf) => !isComment(leaf) && !/^[{}]$/.test(leaf.type),
    );
    const lines = [...groupBy(leaves, ({ line }) => line)].map(([line, own]) => ({
      line,
      size: own.length,
      shape: own.map((leaf, at) => shapeOf(leaf, own[at + 1], grammar)).join(' '),
    }));
    const firstAt = new Map<string, number>();
    const found: Breach[] = [];
    for (let at = 0; at + limit <= lines.length; at++) {
      const window = lines.slice(at, at + limit);
      const key = window.map(({ shape }) => shape).join('\n');
      const earlier = firstAt.get(key) ?? at;
      firstAt.set(key, earlier);
      // Like lines in a row are a table, or the business of unrolled-loop.
      if (
        earlier + limit > at ||
        sum(window.map(({ size }) => size)) < limit * TOKENS_PER_LINE ||
        new Set(window.map(({ shape }) => shape)).size === 1
      )
        continue;
      let length = limit;
      while (earlier + length < at && lines[at + length]?.shape === lines[earlier + length]?.shape) length++;
      const [line = 0, until, from, to] = [at, at + length - 1, earlier, earlier + length - 1].map(
        (index) => lines[index]?.line,
      );
      found.push({
        line,
        until,
        reason: `Lines ${line} to ${until} repeat lines ${from} to ${to}, but for names and values.`,
      });
      at += length - 1;
    }
    return found;
  },
};

export const unrolledLoop: StyleRule = {
  advice: 'Write a loop, or a table.',
  check: ({ root, grammar, limit }) =>
    descendants(root).flatMap((block) => {
      const runs: Syntax[][] = [];
      const statements = grammar.nodes.block.test(block.type) ? statementsOf(block) : [];
      const forms = statements.map((statement) => withoutNumbers(statement, grammar));
      for (const [at, statement] of statements.entries()) {
        if (forms[at] !== undefined && forms[at] === forms[at - 1]) runs.at(-1)?.push(statement);
        else runs.push([statement]);
      }
      return runs.flatMap((run) => {
        const [first, last] = [run[0], run.at(-1)];
        return first && last && run.length >= limit
          ? [
              {
                line: first.line,
                until: lastLineOf(last),
                reason: `${run.length} statements in a row differ only in their numbers.`,
              },
            ]
          : [];
      });
    }),
};

/** What is called keeps its name, as two calls of different functions are no repetition. */
function shapeOf(leaf: Syntax, next: Syntax | undefined, { nodes }: Grammar): string {
  if (nodes.number.test(leaf.type) || nodes.string.test(leaf.type)) return '0';
  return leaf.type === 'identifier' && next?.type !== '(' ? 'v' : leaf.text;
}

function withoutNumbers(statement: Syntax, grammar: Grammar): string | undefined {
  const { number } = grammar.nodes;
  const leaves = leavesOf(statement, grammar).filter((leaf) => !isComment(leaf));
  return leaves.some(({ type }) => number.test(type))
    ? leaves.map(({ type, text }) => (number.test(type) ? '0' : text)).join(' ')
    : undefined;
}
