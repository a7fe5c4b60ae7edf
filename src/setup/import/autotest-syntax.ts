// The syntax of the tests.txt of UNSW's autotest: labels, and assignments of bare words or Python literals.
import { type Literal, readLiteral, toText } from '../../shared/literals.js';

export interface Setting {
  value: Literal;
  line: number;
}

export interface Test {
  label: string;
  line: number;
  settings: Map<string, Setting>;
}

type Token = Literal | '=';

const BARE_WORD = /[^\s=[\]{}"'#]+/y;
const OPENS_LITERAL = /[[{]|[rbfu]{0,2}["']/iy;
const GAP = /[ \t]*(#.*)?/y;

/** An assignment with no label holds for every test that starts after it. */
export function parseTests(text: string): { tests: Test[]; unread: number[] } {
  const tests = new Map<string, Test>();
  const globals = new Map<string, Setting>();
  const unread: number[] = [];
  for (let [at, line] = [0, 1]; at < text.length; ) {
    const { tokens, end } = readLine(text, at);
    const statement = tokens && toStatement(tokens);
    if (statement === undefined) unread.push(line);
    const label = statement?.label;
    if (label !== undefined && !tests.has(label)) tests.set(label, { label, line, settings: new Map(globals) });
    const settings = (label === undefined ? undefined : tests.get(label)?.settings) ?? globals;
    for (const [name, value] of statement?.assignments ?? [])
      settings.set(name, { value: filledIn(value, globals), line });
    line += text.slice(at, end + 1).split('\n').length - 1;
    at = end + 1;
  }
  return { tests: [...tests.values()], unread };
}

export function wordOf(literal: Literal): string {
  return literal.kind === 'text' ? literal.text : toText(literal);
}

/** A literal may run on over several lines. There are no tokens if one cannot be read. */
function readLine(text: string, start: number): { tokens?: Token[]; end: number } {
  const matchAt = (pattern: RegExp, at: number): string | undefined =>
    Object.assign(pattern, { lastIndex: at }).exec(text)?.[0];
  const tokens: Token[] = [];
  const isCompilerArgs = text.startsWith('compiler_args=', start);
  for (let at = start; ; ) {
    at += matchAt(GAP, at)?.length ?? 0;
    if (at >= text.length || text[at] === '\n') return { tokens, end: at };
    const read = matchAt(OPENS_LITERAL, at) ? readLiteral(text, at) : undefined;
    // There alone, a bare word may hold a =.
    const word = matchAt(isCompilerArgs && tokens.length > 1 ? /[^\s"'[]+/y : BARE_WORD, at);
    const token =
      read?.literal ??
      (word === undefined ? text[at] === '=' && '=' : { kind: 'text' as const, text: word, prefix: '' });
    if (token === false) return { end: text.includes('\n', at) ? text.indexOf('\n', at) : text.length };
    tokens.push(token);
    at = read?.end ?? at + (word?.length ?? 1);
  }
}

function toStatement(tokens: readonly Token[]): { label?: string; assignments: [string, Literal][] } | undefined {
  const labels: Literal[] = [];
  const assigned: [string, Literal[]][] = [];
  for (const [index, token] of tokens.entries()) {
    if (token === '=') continue;
    if (tokens[index + 1] === '=') assigned.push([wordOf(token), []]);
    else (assigned.at(-1)?.[1] ?? labels).push(token);
  }
  if (labels.length > 1 || tokens[0] === '=' || assigned.some(([, values]) => values.length === 0)) return undefined;
  const assignments = assigned.map(([name, items]): [string, Literal] => [
    name,
    items.length === 1 && items[0] ? items[0] : { kind: 'list', items },
  ]);
  const label = labels[0] ?? assignments.find(([name]) => name === 'label')?.[1];
  return { label: label && wordOf(label), assignments };
}

/** Only plain names are put into an f-string. One that holds any other code keeps its prefix. */
function filledIn(value: Literal, known: ReadonlyMap<string, Setting>): Literal {
  if ('items' in value) return { ...value, items: value.items.map((item) => filledIn(item, known)) };
  if (value.kind !== 'text' || !value.prefix.includes('f')) return value;
  let holdsCode = false;
  const text = value.text.replace(/\{\{|\}\}|\{([^{}]*)\}/g, (whole, name: string | undefined) => {
    const found = name === undefined ? undefined : known.get(name.trim())?.value;
    holdsCode ||= name !== undefined && (found?.kind !== 'text' || found.prefix.includes('f'));
    return name === undefined ? whole.charAt(0) : found ? wordOf(found) : whole;
  });
  return holdsCode ? value : { kind: 'text', text, prefix: '' };
}
