// The syntax of the tests.txt of UNSW's autotest: labels, and assignments of bare words or Python literals.
import { type Literal, toText } from '../../../shared/literals.js';
import { readPythonLiteral } from '../python-literal.js';

export interface AutotestSetting {
  value: Literal;
  line: number;
}

export interface AutotestTest {
  label: string;
  line: number;
  settings: Map<string, AutotestSetting>;
  /** A line that bears on it, and cannot be read. */
  unreadLine?: number;
}

type AutotestToken = Literal | '=';
type SettingsScope = Pick<AutotestTest, 'settings' | 'unreadLine'>;
type ReadLiteral = { literal: Literal; end: number };

const GAP = /[ \t]*(#.*)?/y;
const OPENS_TEXT = /[rbfu]{0,2}["']/iy;
const BARE_PIECE = /\w+|[^\s="'#\\]/y;
const COMPILER_PIECE = /\w+|[^\s"'#\\]/y;

/** An assignment with no label holds for every test that starts after it. */
export function parseTests(text: string): { tests: AutotestTest[]; unread: number[] } {
  const tests = new Map<string, AutotestTest>();
  const globals: SettingsScope = { settings: new Map() };
  const scopeOf = (label: string | undefined, line: number): SettingsScope => {
    if (label === undefined) return globals;
    const test = tests.get(label) ?? { ...globals, label, line, settings: new Map(globals.settings) };
    tests.set(label, test);
    return test;
  };
  const unread: number[] = [];
  for (let [at, line] = [0, 1]; at < text.length; ) {
    const { tokens, isWhole, end } = readLine(text, at, globals.settings);
    const statement = isWhole ? toStatement(tokens) : undefined;
    const scope = scopeOf(statement ? statement.label : leadingLabel(tokens), line);
    if (statement === undefined) {
      unread.push(line);
      scope.unreadLine ??= line;
    }
    for (const [name, value] of statement?.assignments ?? []) scope.settings.set(name, { value, line });
    line += text.slice(at, end + 1).split('\n').length - 1;
    at = end + 1;
  }
  return { tests: [...tests.values()], unread };
}

export function wordOf(literal: Literal): string {
  return literal.kind === 'text' ? literal.text : toText(literal);
}

/** An f-string keeps its prefix only if it cannot be filled in. */
export function holdsCode(value: Literal): boolean {
  return 'items' in value ? value.items.some(holdsCode) : value.kind === 'text' && value.prefix.includes('f');
}

/** A literal may run on over several lines. */
function readLine(
  text: string,
  start: number,
  known: SettingsScope['settings'],
): { tokens: AutotestToken[]; isWhole: boolean; end: number } {
  const tokens: AutotestToken[] = [];
  const isCompilerArgs = text.startsWith('compiler_args=', start);
  for (let at = start; ; ) {
    at += matchAt(GAP, text, at)?.length ?? 0;
    if (at >= text.length || text[at] === '\n') return { tokens, isWhole: true, end: at };
    if (text[at] === '=') {
      tokens.push('=');
      at++;
      continue;
    }
    // There alone, a bare word may hold a =.
    const barePiece = isCompilerArgs && tokens.length > 1 ? COMPILER_PIECE : BARE_PIECE;
    const opensCollection = tokens.at(-1) === '=' && '[{'.includes(text.charAt(at));
    const read = opensCollection ? readPythonLiteral(text, at) : readWord(text, at, barePiece, known);
    if (read === undefined) return { tokens, isWhole: false, end: endOfLine(text, at) };
    tokens.push(read.literal);
    at = read.end;
  }
}

/** As in a shell, bare and quoted pieces that touch are one word. */
function readWord(
  text: string,
  start: number,
  barePiece: RegExp,
  known: SettingsScope['settings'],
): ReadLiteral | undefined {
  let word: Extract<Literal, { kind: 'text' }> | undefined;
  for (let at = start; ; ) {
    const isQuoted = matchAt(OPENS_TEXT, text, at) !== undefined;
    const bare = matchAt(barePiece, text, at) ?? '';
    if (!isQuoted && bare === '') return word && { literal: word, end: at };
    const read = isQuoted ? readPythonLiteral(text, at) : { literal: plainText(bare), end: at + bare.length };
    const piece = read && filledIn(read.literal, known);
    if (read === undefined || piece?.kind !== 'text') return undefined;
    word = { kind: 'text', text: (word?.text ?? '') + piece.text, prefix: (word?.prefix ?? '') + piece.prefix };
    at = read.end;
  }
}

function toStatement(
  tokens: readonly AutotestToken[],
): { label?: string; assignments: [string, Literal][] } | undefined {
  const labels: Literal[] = [];
  const assigned: [string, Literal[]][] = [];
  for (const [index, token] of tokens.entries()) {
    if (token === '=') {
      if (index === 0 || tokens[index - 1] === '=') return undefined;
    } else if (tokens[index + 1] === '=') assigned.push([wordOf(token), []]);
    else (assigned.at(-1)?.[1] ?? labels).push(token);
  }
  if (labels.length > 1 || assigned.some(([, values]) => values.length === 0)) return undefined;
  const assignments = assigned.map(([name, items]): [string, Literal] => [
    name,
    items.length === 1 && items[0] ? items[0] : { kind: 'list', items },
  ]);
  const label = labels[0] ?? assignments.find(([name]) => name === 'label')?.[1];
  return { label: label && wordOf(label), assignments };
}

function leadingLabel([first, second]: readonly AutotestToken[]): string | undefined {
  return first === undefined || first === '=' || second === '=' ? undefined : wordOf(first);
}

/** Only plain names are put into an f-string. */
function filledIn(value: Literal, known: SettingsScope['settings']): Literal {
  if (value.kind !== 'text' || !holdsCode(value)) return value;
  let isCode = false;
  const text = value.text.replace(/\{\{|\}\}|\{([^{}]*)\}/g, (whole, name: string | undefined) => {
    if (name === undefined) return whole.charAt(0);
    const found = known.get(name.trim())?.value;
    isCode ||= found?.kind !== 'text' || /[fb]/.test(found.prefix);
    return found ? wordOf(found) : whole;
  });
  return isCode ? value : plainText(text);
}

function plainText(text: string): Literal {
  return { kind: 'text', text, prefix: '' };
}

function endOfLine(text: string, from: number): number {
  return text.includes('\n', from) ? text.indexOf('\n', from) : text.length;
}

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}
