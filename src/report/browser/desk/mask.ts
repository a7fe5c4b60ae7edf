import { BLANK, type HistoryNames, KnownNames } from './known-names.js';

const LABELLED =
  /(?<=@author:?[ \t]{1,8}|\b(?:authors?|names?|students?|by) {0,8}:[ \t]{0,20}|\bcopyright (?:\(c\) |\u00a9 )?\d{4},? )\p{L}.*/giu;
const CONTACTS = /[\p{L}\p{N}_.+-]{1,64}@[\w.-]+|(?<![a-z\d])[a-z]?\d{7,}(?![a-z\d])/giu;
/** A repository's address holds its owner's account, and a home folder its user's. */
const ACCOUNTS = [
  /(?<=^Merge [^\n]{0,200} of )\S+/g,
  /(?<![\w.-])(?:[\w-]{1,60}\.){0,4}(?:git|github\w{0,20}|gitlab|bitbucket)(?:\.[\w-]{1,60}){1,5}(?:[:/][^\s'")>\]]*)?/gi,
  /(?<=[\\/](?:Users|home)[\\/]{1,2})[^\\/"\n]+/g,
];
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
  /** In code itself, where a name such as Max is more likely a variable. */
  isCode?: boolean;
  /** The words of the file's code, which are no person's name. */
  identifiers?: ReadonlySet<string>;
}

export type Mask = (text: string, setting?: TextContext) => string;

export const NO_MASK: Mask = (text) => text;

/** Takes out these names, e-mail addresses, student numbers, accounts, and whoever a comment gives credit to. */
export function maskOf(aliases: readonly string[], inHistory?: HistoryNames): Mask {
  const known = new KnownNames(aliases, inHistory);
  return (text, setting = {}) => {
    if (setting.isCode) return known.blankInCode(text);
    const withoutCredits = [...ACCOUNTS, CONTACTS, LABELLED]
      .reduce((masked, form) => masked.replace(form, BLANK), text)
      .replace(CREDIT, (whole, lead: string, by: string, named: string, bracket: string) =>
        isName(named, bracket, setting) ? `${lead}${by}${BLANK}${bracket && ` ${bracket}`}` : whole,
      );
    return known.blankInProse(withoutCredits);
  };
}

/** A message about the marks folder can name any student's file. */
export function withoutKeys(text: string): string {
  return text.replace(/(?<=\b(?:reviews|students|handed-in)\/)[^\s/:]+/g, BLANK);
}

function isName(named: string, bracket: string, { isHeader = false, identifiers }: TextContext): boolean {
  const first = named.split(/[ ,]|\.$|\. /)[0] ?? '';
  const isCalled = bracket !== '' && named === first;
  const isCode = isCalled || LIKE_CODE.test(first) || identifiers?.has(first);
  if (first === '' || isCode || NOT_A_NAME.test(first)) return false;
  return isHeader || !/^\p{Ll}/u.test(first);
}
