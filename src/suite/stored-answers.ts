import { mapValues, omitBy } from 'es-toolkit';
import { isNoValue, toText, valueIn } from '../shared/literals.js';
import { byCodePoint, isText, textOf } from '../shared/text.js';
import { storedForm } from './calls.js';
import type { Answer } from './scenario.js';

/** How a case file holds bytes. */
export function storedBytes(bytes: string): string | { base64: string } {
  return isText(bytes) ? textOf(bytes) : { base64: Buffer.from(bytes, 'latin1').toString('base64') };
}

/** The same, for the bytes of one field of a case, which may lie in a file of their own. */
export type StoreBytes = (bytes: string, ...field: string[]) => unknown;

export function answerFields(
  { returns, changes, stdout, exit, writes, stderr }: Partial<Answer>,
  store: StoreBytes,
): Record<string, unknown> {
  const fields = {
    returns: returns && storedForm(returns),
    changes: changes && mapValues(changes, storedForm),
    stdout: stdout === undefined ? undefined : store(stdout, 'stdout'),
    exit: exit?.toString(),
    writes: writes && mapValues(writes, (bytes, name) => store(bytes, 'writes', name)),
    stderr: stderr === undefined ? undefined : store(stderr, 'stderr'),
  };
  return omitBy(fields, (value) => value === undefined);
}

/** For a teacher to read. Answers that read the same are the same. */
export function shownAnswer({
  returns = 'None',
  changes = {},
  stdout = '',
  exit = 0,
  writes = {},
  stderr = '',
}: Partial<Answer>): string {
  const inOrder = (named: Readonly<Record<string, string>>): [string, string][] =>
    Object.entries(named).sort(([left], [right]) => byCodePoint(left, right));
  const value = toText(valueIn(returns));
  return [
    shownBytes(stdout),
    isNoValue(value) ? '' : `(returns ${value})\n`,
    ...inOrder(changes).map(([place, literal]) => `(argument ${place} becomes ${toText(valueIn(literal))})\n`),
    ...inOrder(writes).map(([name, bytes]) => `(writes ${name})\n${shownBytes(bytes)}`),
    stderr === '' ? '' : `(standard error)\n${shownBytes(stderr)}`,
    exit === 0 ? '' : `(exit code ${exit})\n`,
  ].join('');
}

function shownBytes(bytes: string): string {
  const stored = storedBytes(bytes);
  if (typeof stored !== 'string') return `(not text; in base64: ${stored.base64})\n`;
  return stored + (/(^|\n)$/.test(bytes) ? '' : '\n(no line end)\n');
}
