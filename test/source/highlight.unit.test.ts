import { expect, test } from 'vitest';
import { highlight } from '../../src/source/highlight.js';
import { parseAll } from '../../src/source/parse.js';

test.each([
  [
    'a.cpp',
    'using Row = int; auto s = R"(if)";',
    ['using keyword', 'Row type', 'int type', 'auto keyword', 'R"(if)" string'],
  ],
  [
    'a.js',
    'let n = f(`if`, /if/, 1); // if',
    ['let keyword', '`if` string', '/if/ string', '1 number', '// if comment'],
  ],
])('%s is coloured by its own grammar', async (file, text, coloured) => {
  const [spans] = highlight((await parseAll([{ file, text }]))[0]);
  expect(spans.map(([piece]) => piece).join('')).toBe(text);
  expect(spans.filter(([, kind]) => kind).map((span) => span.join(' '))).toEqual(coloured);
});
