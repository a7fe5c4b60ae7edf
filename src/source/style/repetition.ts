import { sum } from 'es-toolkit';
import { groupBy } from '../../shared/lists.js';
import { BLOCK, FUNCTION, leavesOf, NUMBER, STRING, statementsOf } from '../shapes.js';
import { descendants, isComment, lastLineOf, type Syntax } from '../syntax.js';
import type { Found, Rule } from './rule.js';

const TOKENS_PER_LINE = 8;

export const repetition: Rule = {
  isGeneral: true,
  advice: 'Write it once, as a function or a loop, with what differs as parameters.',
  check({ root, limit }) {
    const bodies = descendants(root).filter(({ type }) => FUNCTION.test(type));
    const leaves = [...new Set(bodies.flatMap((body) => leavesOf(body)))].filter(
      (leaf) => !isComment(leaf) && !/^[{}]$/.test(leaf.type),
    );
    const lines = [...groupBy(leaves, ({ line }) => line)].map(([line, own]) => ({
      line,
      size: own.length,
      shape: own.map((leaf, at) => shapeOf(leaf, own[at + 1])).join(' '),
    }));
    const firstAt = new Map<string, number>();
    const found: Found[] = [];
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

export const unrolledLoop: Rule = {
  isGeneral: true,
  advice: 'Write a loop, or a table.',
  check: ({ root, limit }) =>
    descendants(root).flatMap((block) => {
      const runs: Syntax[][] = [];
      const statements = BLOCK.test(block.type) ? statementsOf(block) : [];
      const forms = statements.map(withoutNumbers);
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
function shapeOf(leaf: Syntax, next: Syntax | undefined): string {
  if (NUMBER.test(leaf.type) || STRING.test(leaf.type)) return '0';
  return leaf.type === 'identifier' && next?.type !== '(' ? 'v' : leaf.text;
}

function withoutNumbers(statement: Syntax): string | undefined {
  const leaves = leavesOf(statement).filter((leaf) => !isComment(leaf));
  return leaves.some(({ type }) => NUMBER.test(type))
    ? leaves.map(({ type, text }) => (NUMBER.test(type) ? '0' : text)).join(' ')
    : undefined;
}
