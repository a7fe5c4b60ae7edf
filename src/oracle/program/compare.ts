import { textOf } from '../../shared/text.js';
import type { Forgiven } from '../../suite/leniency-schema.js';
import { type Excerpt, without } from './excerpt.js';

/** What a comparison forgives. Unless it is `exact`, that includes trailing space and the form of line ends. */
export interface Leniency extends Omit<Forgiven, 'ignore'> {
  ignore: Readonly<NonNullable<Forgiven['ignore']>>;
  tolerance?: number;
  tolerance_for_whole_numbers?: boolean;
  exact?: boolean;
  /** Numbers are equal if one is the other, rounded. Only for telling how near a miss was. */
  rounds?: boolean;
}

/** The first bytes that differ. */
export interface Difference {
  expectedAt: number;
  actualAt: number;
}

const CHARACTER = /[\xc2-\xf4][\x80-\xbf]{1,3}|[\s\S]/y;
const NUMBER = /[-+]?(\d+(\.\d+)?|\.\d+)(e[-+]?\d+)?/iy;
export const WHOLE: RegExp = /^[-+]?\d+$/;
const SPACE = /[ \t\r\n\f\v]*/y;
const TRAILING_SPACE = /[ \t\r]*(?=\n)/y;
const BLANK_LINES = /[ \t\r\n]*\n/y;

/** What the assignment forgives, and what one case adds to that. */
export function leniencyOf(rules: Leniency, { ignore = [], ignore_characters, only_characters }: Forgiven): Leniency {
  if (ignore.length === 0 && !rules.ignore.includes('prompts') && (ignore_characters ?? only_characters) === undefined)
    return rules;
  const ignored = [...rules.ignore, ...ignore];
  return {
    ...rules,
    exact: rules.exact && ignore.every((one) => one === 'exit_code' || one === 'files'),
    // Whether an empty line belongs to a prompt cannot be told.
    ignore: ignored.includes('prompts') ? [...ignored, 'blank_lines'] : ignored,
    ignore_characters: ignore_characters ?? rules.ignore_characters,
    only_characters: only_characters ?? rules.only_characters,
  };
}

/** Both hold one character for each byte. */
export function findDifference(expected: string, actual: string, leniency: Leniency): Difference | undefined {
  if (expected === actual) return undefined;
  const [right, shown] = [comparedPart(expected, leniency), comparedPart(actual, leniency)];
  const found = firstDifference(right.text, shown.text, leniency);
  return found && { expectedAt: right.wholeAt(found.expectedAt), actualAt: shown.wholeAt(found.actualAt) };
}

/** A line without what is forgiven, apart from the tolerance. */
export function plainForm(line: string, leniency: Leniency): string {
  const { text } = comparedPart(line, leniency);
  const spaced = leniency.ignore.includes('white_space') ? text.replace(/[ \t\r\f\v]+/g, '') : text;
  return leniency.ignore.includes('case') ? textOf(spaced).toLowerCase() : spaced;
}

function comparedPart(text: string, { ignore, ignore_characters = '', only_characters }: Leniency): Excerpt {
  if (ignore_characters === '' && only_characters === undefined) return without(text, []);
  const form = (characters: string): string => (ignore.includes('case') ? characters.toLowerCase() : characters);
  const isCompared = (character: string): boolean =>
    character === '\n' ||
    (!form(ignore_characters).includes(character) && form(only_characters ?? character).includes(character));
  const left = [...text.matchAll(new RegExp(CHARACTER.source, 'g'))].filter(
    ([bytes]) => !isCompared(form(textOf(bytes))),
  );
  return without(
    text,
    left.map(({ 0: bytes, index }) => [index, index + bytes.length]),
  );
}

function firstDifference(expected: string, actual: string, leniency: Leniency): Difference | undefined {
  const [right, shown] = [new Reader(expected, leniency), new Reader(actual, leniency)];
  right.at = shown.at = lengthOfSameLines(expected, actual);
  for (;;) {
    const [rightFrom, shownFrom] = [right.at, shown.at];
    const ended = [right.skip(), shown.skip()];
    if (ended.every(Boolean)) return undefined;
    if (ended.includes(true)) return atTheEnd(right, shown);
    if (passEqualPieces(right, shown, leniency)) continue;
    // A space that ends the expected line is forgiven, but it is not wrong to print it.
    const forgiven = expected.slice(rightFrom, right.at);
    const isPrinted = shown.at === shownFrom && actual.startsWith(forgiven, shownFrom);
    return { expectedAt: right.at, actualAt: shown.at + (isPrinted ? forgiven.length : 0) };
  }
}

/** Large outputs are mostly the same to the byte, and this is much quicker than reading them. It leaves the last such line. */
function lengthOfSameLines(one: string, other: string): number {
  let same = 0;
  while (same < one.length && one.charCodeAt(same) === other.charCodeAt(same)) same++;
  const lastWritten = one.slice(0, same).trimEnd().length;
  return lastWritten === 0 ? 0 : one.lastIndexOf('\n', lastWritten - 1) + 1;
}

/** Moves both past their next number or character, if those count as equal. */
function passEqualPieces(right: Reader, shown: Reader, leniency: Leniency): boolean {
  const numbers = leniency.tolerance === undefined ? [] : [right.match(NUMBER), shown.match(NUMBER)];
  const isNumber = numbers[0] && numbers[1];
  const [one = '', other = ''] = isNumber ? numbers : [right.match(CHARACTER), shown.match(CHARACTER)];
  const isSame =
    one === other ||
    (isNumber
      ? (areNearWholes(one, other, leniency) ?? isNear(one, other, leniency))
      : leniency.ignore.includes('case') && folded(one) === folded(other));
  if (!isSame) return false;
  right.at += one.length;
  shown.at += other.length;
  return true;
}

class Reader {
  at = 0;
  readonly #end: number;

  constructor(
    readonly text: string,
    readonly leniency: Leniency,
  ) {
    let end = text.length;
    while (!leniency.exact && end > 0 && ' \t\r\n'.includes(text.charAt(end - 1))) end--;
    this.#end = end;
  }

  match(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text)?.[0] ?? '';
  }

  /** Moves past what is forgiven. Returns whether nothing is left. */
  skip(): boolean {
    const { exact, ignore } = this.leniency;
    if (this.at >= this.#end) return true;
    if (ignore.includes('white_space')) this.at += this.match(SPACE).length;
    else if (!exact) {
      if (ignore.includes('blank_lines') && (this.at === 0 || this.text[this.at - 1] === '\n'))
        this.at += this.match(BLANK_LINES).length;
      this.at += this.match(TRAILING_SPACE).length;
    }
    return this.at >= this.#end;
  }
}

/** The space that both still have is no part of the difference. */
function atTheEnd(right: Reader, shown: Reader): Difference {
  for (;;) {
    for (const reader of [right, shown]) reader.at += reader.leniency.exact ? 0 : reader.match(TRAILING_SPACE).length;
    const next = right.text.charAt(right.at);
    if (next === '' || next !== shown.text.charAt(shown.at)) return { expectedAt: right.at, actualAt: shown.at };
    right.at++;
    shown.at++;
  }
}

/** Nothing unless both are whole. A double cannot tell long whole numbers apart. */
export function areNearWholes(expected: string, actual: string, leniency: Leniency): boolean | undefined {
  if (!WHOLE.test(expected) || !WHOLE.test(actual)) return undefined;
  const { tolerance = 0, tolerance_for_whole_numbers } = leniency;
  return Math.abs(Number(BigInt(expected) - BigInt(actual))) <= (tolerance_for_whole_numbers ? tolerance : 0);
}

function isNear(expected: string, actual: string, { tolerance = 0, rounds }: Leniency): boolean {
  const [right = 0, shown = 0] = [expected, actual].map((number) => /\.(\d+)$/.exec(number)?.[1]?.length ?? 0);
  // A whole number in place of a fraction is more often a wrong division than a format.
  const rounding = rounds && right !== shown && right > 0 && shown > 0 ? 0.5 * 10 ** -Math.min(right, shown) : 0;
  return (
    Math.abs(Number(expected) - Number(actual)) <=
    Math.max(tolerance, rounding) + 4 * Number.EPSILON * Math.abs(Number(expected))
  );
}

function folded(character: string): string {
  return Buffer.from(character, 'latin1').toString().toLowerCase().replace('\ufffd', character);
}
