// check50 reads its file as YAML 1.1, and pastes each value between double quotes in Python source.
import { type Document, visit } from 'yaml';
import { LeftOut } from '../left-out.js';
import { readPythonLiteral } from '../python-literal.js';

export const NO_VALUE = 'None';

const WORDS: readonly [typed: RegExp, inPython: string][] = [
  [/^(yes|Yes|YES|true|True|TRUE|on|On|ON)$/, 'True'],
  [/^(no|No|NO|false|False|FALSE|off|Off|OFF)$/, 'False'],
  [/^(~|null|Null|NULL|)$/, NO_VALUE],
];
const WHOLE = /^[-+]?(0|[1-9]\d*)$/;
const FRACTION = /^([-+]?\d+\.\d*|\.\d+)$/;
/** Numbers in other bases or with separators or exponents, and times. */
const OTHER_TYPES = [
  /^[-+]?(0[0-7_]+|0b[01_]+|0x[\da-fA-F_]+|[1-9][\d_]*(:[0-5]?\d)*)$/,
  /^([-+]?\d[\d_]*(:[0-5]?\d)*\.[\d_]*|\.\d[\d_]*)([eE][-+]\d+)?$/,
  /^[-+]?\.(inf|Inf|INF|nan|NaN|NAN)$/,
  /^\d{4}-\d\d?-\d\d?([Tt]|\s+)\d\d?:\d\d:\d\d/,
];

/** Every value is text, as Python would print it. One that we cannot print in that way is `{ unquoted }`. */
export function valuesIn(document: Document): unknown {
  const copy = document.clone();
  visit(copy, {
    Scalar(role, node) {
      if (role === 'key' || node.type !== 'PLAIN' || node.tag !== undefined) return;
      const unquoted = String(node.value ?? '');
      node.value = printed(unquoted) ?? { unquoted };
    },
  });
  return copy.toJS({ maxAliasCount: -1 });
}

/** The text that a step's `stdin` or `stdout` stands for. A list is its lines. */
export function linesOf(value: unknown): string {
  const typed = [value].flat().map(textIn).join('\n');
  return unescaped(typed.replaceAll('\n', '\\n').replaceAll('\t', '\\t'));
}

export function commandLineOf(value: unknown): string {
  return unescaped(textIn(value).trimEnd());
}

export function textIn(value: unknown): string {
  if (typeof value === 'string') return value;
  const what = value instanceof Object && 'unquoted' in value ? value.unquoted : 'one of its values';
  throw new LeftOut(`check50 does not read ${what} as the text that is typed. Put it in quotes.`);
}

function printed(unquoted: string): string | undefined {
  const word = WORDS.find(([typed]) => typed.test(unquoted));
  if (word !== undefined) return word[1];
  if (WHOLE.test(unquoted)) return String(BigInt(unquoted));
  if (!FRACTION.test(unquoted)) return OTHER_TYPES.some((typed) => typed.test(unquoted)) ? undefined : unquoted;
  const size = Math.abs(Number(unquoted));
  const needsExponent = size !== 0 && (size < 1e-4 || size >= 1e16);
  const digits = Number.isInteger(size) ? size.toFixed(1) : String(size);
  return needsExponent ? undefined : (unquoted.startsWith('-') ? '-' : '') + digits;
}

function unescaped(text: string): string {
  const source = `"${text}"`;
  const read = readPythonLiteral(source, 0);
  if (read?.literal.kind === 'text' && read.end === source.length) return read.literal.text;
  throw new LeftOut(
    'check50 makes a Python string of its text, and that cannot be read. Keep a command on one line, and put a \\ before each " and \\.',
  );
}
