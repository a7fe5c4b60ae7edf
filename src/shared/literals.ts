/** A value as a case writes it: a number, a string, a word such as True, or a collection in brackets. */
export type Literal =
  | { kind: 'number'; text: string }
  /** `prefix` stands before the quote. With `b` in it, the text holds one character for each byte. */
  | { kind: 'text'; text: string; prefix: string }
  | { kind: 'word'; word: 'True' | 'False' | 'None' }
  | { kind: 'list' | 'tuple' | 'set'; items: Literal[] }
  /** Keys and values by turns. */
  | { kind: 'dict'; items: Literal[] };

interface LiteralRead {
  literal: Literal;
  end: number;
}

const DEEPEST = 50;
const SPACE = /(\s|#.*)*/y;
const NUMBER = /[-+]?(0x[\da-f]+|(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf|nan)(?![\w.])/iy;
const WORD = /(?:(true)|(false)|none|null|undefined)\b/iy;
const TEXT = /([rbfu]{0,2})("{3}|'{3}|"|')((?:\\[\s\S]|[^\\])*?)\2/iy;
const ESCAPE = /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|[0-7]{1,3}|[\s\S])/g;
const ESCAPED: Readonly<Record<string, string>> = {
  n: '\n',
  t: '\t',
  r: '\r',
  a: '\x07',
  b: '\b',
  f: '\f',
  v: '\v',
  '\n': '',
};
const BRACKETS = { list: '[]', tuple: '()', set: '{}', dict: '{}' } as const;

/** Nothing unless the whole text is one literal. */
export function parseLiteral(text: string): Literal | undefined {
  const read = readLiteral(text.trim(), 0);
  return read?.end === text.trim().length ? read.literal : undefined;
}

export function readLiteral(text: string, start: number, depth = 0): LiteralRead | undefined {
  const [number, word, quoted] = [NUMBER, WORD, TEXT].map((pattern) => matchAt(pattern, text, start));
  if (number) return { literal: { kind: 'number', text: number[0] }, end: start + number[0].length };
  if (word)
    return {
      literal: { kind: 'word', word: word[1] ? 'True' : word[2] ? 'False' : 'None' },
      end: start + word[0].length,
    };
  if (quoted) {
    const [whole, prefix = '', , body = ''] = quoted;
    const literal: Literal = {
      kind: 'text',
      text: /r/i.test(prefix) ? body : unescaped(body),
      prefix: prefix.toLowerCase(),
    };
    return { literal, end: start + whole.length };
  }
  const kind = (['list', 'tuple', 'set'] as const).find((one) => BRACKETS[one][0] === text[start]);
  return kind && depth < DEEPEST ? readItems(text, start + 1, kind, depth) : undefined;
}

/** Text that is no literal stands for itself, as a string. */
export function valueIn(text: string): Literal {
  return parseLiteral(text) ?? { kind: 'text', text, prefix: '' };
}

/** Whether this is what a function gives when it has no `return`. */
export function isNoValue(returned = 'None'): boolean {
  return returned === 'None' || returned === 'undefined';
}

/** As a person would write it. */
export function toText(literal: Literal): string {
  if (literal.kind === 'number') return literal.text;
  if (literal.kind === 'word') return literal.word;
  if (literal.kind === 'text') return JSON.stringify(literal.text);
  const { kind, items } = literal;
  const separatorAt = (index: number): string => (kind === 'dict' && index % 2 === 1 ? ': ' : ', ');
  const written = items.map((item, index) => (index === 0 ? '' : separatorAt(index)) + toText(item));
  return BRACKETS[kind][0] + written.join('') + BRACKETS[kind][1];
}

/** For a language's caller, so it is simple to read: every item is followed by a comma, and every escape is like \x0a. */
export function toCallText(literal: Literal): string {
  if (literal.kind === 'number') return literal.text;
  if (literal.kind === 'word') return literal.word;
  if (literal.kind === 'text') {
    const escaped = literal.text.replace(
      /[^ -~\x80-\uffff]|["\\]/g,
      (one) => `\\x${one.charCodeAt(0).toString(16).padStart(2, '0')}`,
    );
    return `"${escaped}"`;
  }
  const { kind, items } = literal;
  const written = items.map((item, index) => toCallText(item) + (kind === 'dict' && index % 2 === 0 ? ':' : ','));
  return BRACKETS[kind][0] + written.join('') + BRACKETS[kind][1];
}

function readItems(
  text: string,
  start: number,
  opened: 'list' | 'tuple' | 'set',
  depth: number,
): LiteralRead | undefined {
  const past = (at: number): number => at + (matchAt(SPACE, text, at)?.[0].length ?? 0);
  const items: Literal[] = [];
  let separators = '';
  let at = past(start);
  while (text[at] !== BRACKETS[opened][1]) {
    const item = separators.length === items.length ? readLiteral(text, at, depth + 1) : undefined;
    if (item === undefined) return undefined;
    items.push(item.literal);
    at = past(item.end);
    if (text[at] !== ',' && text[at] !== ':') continue;
    separators += text[at];
    at = past(at + 1);
  }
  const isDict = opened === 'set' && items.length % 2 === 0 && /^(:,)*:?$/.test(separators);
  if (!isDict && separators.includes(':')) return undefined;
  return { literal: { kind: isDict ? 'dict' : opened, items }, end: at + 1 };
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function unescaped(body: string): string {
  return body.replace(ESCAPE, (whole, code: string) => {
    if (/^[xu]./.test(code)) return String.fromCharCode(Number.parseInt(code.slice(1), 16));
    if (/^[0-7]/.test(code)) return String.fromCharCode(Number.parseInt(code, 8));
    return ESCAPED[code] ?? (/['"\\]/.test(code) ? code : whole);
  });
}
