import { type Literal, valueIn } from '../../shared/literals.js';
import { bytesOf } from '../../shared/text.js';
import { areNearWholes, findDifference, type Leniency, WHOLE } from './compare.js';

/** Two right ways to work out a fraction can differ in their last digits, and a float has only seven. */
const RELATIVE_ERROR = 1e-6;
/** All that may part a fraction from a whole number: the last digits of a double, and never much. */
const ROUNDING = { relative: 1e-14, most: 1e-3 };

export function isSameValue(expected: string, actual: string, leniency: Leniency): boolean {
  if (expected === actual) return true;
  return [actual, withPlainNumbers(actual)].some((form) => isSame(valueIn(expected), valueIn(form), leniency));
}

/** A Fraction and a Decimal equal the numbers that they stand for. Strings stay as they are. */
function withPlainNumbers(value: string): string {
  return value.replace(
    /"(?:\\.|[^"\\])*"|\bFraction\((-?\d+), (\d+)\)|\bDecimal\('([-\d.E+]+)'\)/g,
    (whole, top: string | undefined, bottom: string, decimal: string | undefined) =>
      top === undefined ? (decimal ?? whole) : bottom === '1' ? top : String(Number(top) / Number(bottom)),
  );
}

function isSame(expected: Literal, actual: Literal, leniency: Leniency): boolean {
  const [right, yours] = [numberIn(expected), numberIn(actual)];
  if (right !== undefined && yours !== undefined)
    return areNearWholes(right, yours, leniency) ?? isNear(right, yours, leniency);
  if (expected.kind === 'text' && actual.kind === 'text') {
    // A space at the end of a string is part of its value.
    const exactly = { ...leniency, exact: true, tolerance: undefined };
    return findDifference(bytesOf(expected.text), bytesOf(actual.text), exactly) === undefined;
  }
  if (expected.kind === 'word') return actual.kind === 'word' && actual.word === expected.word;
  if (
    !('items' in expected && 'items' in actual) ||
    expected.kind !== actual.kind ||
    expected.items.length !== actual.items.length
  )
    return false;
  if (expected.kind === 'list' || expected.kind === 'tuple')
    return expected.items.every((item, index) => isSame(item, actual.items[index] ?? item, leniency));
  const members = membersOf(actual);
  return membersOf(expected).every((member) => members.some((other) => isSame(member, other, leniency)));
}

/** Some languages have 1 and 0 where others have True and False. */
function numberIn(literal: Literal): string | undefined {
  if (literal.kind === 'word' && literal.word !== 'None') return literal.word === 'True' ? '1' : '0';
  return literal.kind === 'number' ? literal.text : undefined;
}

function isNear(expected: string, actual: string, { tolerance = 0 }: Leniency): boolean {
  const [right, yours] = [Number(expected), Number(actual)];
  if (Number.isNaN(right)) return expected.replace('-nan', 'nan') === actual.replace('-nan', 'nan');
  const whole = [expected, actual].find((number) => WHOLE.test(number));
  // A double cannot hold every long whole number.
  if (whole !== undefined && right === yours)
    return Number.isFinite(right) && (BigInt(whole) === BigInt(right) || tolerance > 0);
  const error =
    whole === undefined
      ? RELATIVE_ERROR * Math.abs(right)
      : Math.min(ROUNDING.relative * Math.abs(right), ROUNDING.most);
  return right === yours || (Number.isFinite(right) && Math.abs(right - yours) <= Math.max(tolerance, error));
}

/** Those of a set, or the pairs of a dictionary. */
function membersOf({ kind, items }: Extract<Literal, { items: Literal[] }>): Literal[] {
  if (kind !== 'dict') return items;
  return items.flatMap((_, index) =>
    index % 2 === 0 ? [{ kind: 'tuple', items: items.slice(index, index + 2) }] : [],
  );
}
