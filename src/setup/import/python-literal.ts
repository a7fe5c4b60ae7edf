import { type Literal, readLiteral } from '../../shared/literals.js';

const ESCAPE = /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|[\s\S])/g;
/** Malformed escapes, and those for a character by its name or by eight digits. */
const UNREAD_ESCAPES = ['x', 'u', 'U', 'N'];

/** Nothing where Python would refuse the literal, or read it differently. */
export function readPythonLiteral(text: string, start: number): { literal: Literal; end: number } | undefined {
  const read = readLiteral(text, start);
  if (read === undefined) return undefined;
  const source = text.slice(start, read.end);
  const isText = read.literal.kind === 'text';
  const isRaw = read.literal.kind === 'text' && read.literal.prefix.includes('r');
  const hasUnreadEscape = [...source.matchAll(ESCAPE)].some(([, code = '']) => UNREAD_ESCAPES.includes(code));
  const runsPastItsLine = isText && !/^\w*("""|''')/.test(source) && /[\r\n]/.test(source.replace(ESCAPE, ''));
  return (hasUnreadEscape && !isRaw) || runsPastItsLine ? undefined : read;
}
