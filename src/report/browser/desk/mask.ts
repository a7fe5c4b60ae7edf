const BLANK = '\u2588\u2588\u2588';
const LABELLED = /(?<=@author:? +|\b(?:authors?|names?|students?|by) *: *)\p{L}.*/giu;
const CONTACTS = /[\w.+-]{1,64}@[\w.-]+|\b[a-z]?\d{7,}\b/giu;
/** "By" at the start of a comment, or after a word such as "written", and the words that follow it. */
const CREDIT =
  /(^[\s/*#"'-]*|\b(?:written|made|created|completed|coded|programmed|submitted|modified|edited|done)\s+)(by\s+)([\p{L}\p{M}\p{N}_'\u2019. ,&-]+)(\(?)/giu;
const NOT_A_NAME =
  /^(a|an|the|this|that|each|our|my|hand|default|now|then|reference|value|design|convention|\p{Ll}+ing)$/u;
const LIKE_CODE = /_|^\p{Ll}+\p{Lu}|\d/u;

/** Where a piece of text stands. */
export interface TextContext {
  /** In the comment at the top of a file, where a name may be in lower case. */
  isHeader?: boolean;
  /** The words of the file's code, which are no person's name. */
  identifiers?: ReadonlySet<string>;
}

export type Mask = (text: string, setting?: TextContext) => string;

/** Takes out the words of these names, e-mail addresses, student numbers, and whoever a comment gives credit to. */
export function maskOf(aliases: readonly string[]): Mask {
  const words = aliases.flatMap((alias) => alias.match(/[\p{L}\p{N}]{2,}/gu) ?? []);
  const known = new RegExp(`(?<![\\p{L}\\p{N}])(?:${words.join('|') || '(?!)'})(?![\\p{L}\\p{N}])`, 'giu');
  return (text, setting = {}) =>
    text
      .replace(CONTACTS, BLANK)
      .replace(LABELLED, BLANK)
      .replace(CREDIT, (whole, lead: string, by: string, named: string, bracket: string) =>
        isName(named, bracket, setting) ? `${lead}${by}${BLANK}${bracket && ` ${bracket}`}` : whole,
      )
      .replace(known, BLANK);
}

function isName(named: string, bracket: string, { isHeader = false, identifiers }: TextContext): boolean {
  const first = named.split(/[ ,]|\.$|\. /)[0] ?? '';
  const isCalled = bracket !== '' && named === first;
  const isCode = isCalled || LIKE_CODE.test(first) || identifiers?.has(first);
  if (first === '' || isCode || NOT_A_NAME.test(first)) return false;
  return isHeader || !/^\p{Ll}/u.test(first);
}
