import type { Example, FailedTest } from '../shapes/result.js';

const INPUT_LINES = 12;

export interface Block {
  title: string;
  lines: string[];
}

/** What a program was given, and where its output went wrong. */
export function blocksOf(
  { args, keys, replay, input, files = {}, isCutDown, terminal, output, difference, test }: Example,
  mostLines = INPUT_LINES,
): Block[] {
  const block = (title: string, text: string): Block => {
    const lines = text.replace(/\n$/, '').split('\n');
    return { title, lines: lines.length > mostLines ? [...lines.slice(0, mostLines - 1), '...'] : lines };
  };
  const cut = isCutDown ? ' (a shorter form of the input of a case)' : '';
  const given = [
    ...(args.length > 0 && keys === '' && replay === undefined ? [block('Arguments', args.join(' '))] : []),
    ...(input === undefined ? [] : [block(`Input${cut}`, input)]),
    ...Object.entries(files).map(([name, text]) => block(`File ${name}${input === undefined ? cut : ''}`, text)),
    ...(terminal === undefined
      ? []
      : [{ title: 'Your program in a terminal, with that input typed', lines: terminal.split('\n') }]),
    ...(output === undefined ? [] : [block('Your answer', output)]),
    ...(test?.source ? [sourceBlock(test.source)] : []),
    ...(test?.says ? [block('What the test says', test.says)] : []),
    ...(test?.printed ? [block('What your code printed', test.printed)] : []),
  ];
  if (difference === undefined) return given;
  const { line, before, expected = '(no more output)', actual = '(no more output)', caret } = difference;
  const signs = Object.entries({ '\u00b7': 'a space', '\u2192': 'a tab', '\u21b5': 'the end of a line' }).filter(
    ([sign]) => (expected + actual).includes(sign),
  );
  const legend = signs.length === 0 ? '' : ` (${signs.map(([sign, meaning]) => `${sign} is ${meaning}`).join(', ')})`;
  const lines = [
    ...before.map((text) => `          ${text}`),
    `expected  ${expected}`,
    `yours     ${actual}`,
    `          ${' '.repeat(caret)}^`,
  ];
  return [...given, { title: `Line ${line} of ${difference.in ?? 'the output'}${legend}`, lines }];
}

function sourceBlock({ file, line, firstLine, lines }: NonNullable<FailedTest['source']>): Block {
  const marked = lines.map((text, index) => `${firstLine + index === line ? '>' : ' '} ${text}`.trimEnd());
  return { title: `The test, which stops at ${file}:${line}`, lines: marked };
}
