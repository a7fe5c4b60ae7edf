// The ways in which wording alone could account for the place where two outputs part.

import { uniq } from 'es-toolkit';
import type { Rewording } from '../../../run/aids.js';
import { pairs } from '../../../shared/lists.js';
import { linesOf } from '../smaller.js';
import type { Lexicon } from './lexicon.js';
import type { Phrase } from './phrases.js';
import { hasLongWord, hasWord, isProse, matchStart, phrasesOf, REST, tokensIn, wordsOnly } from './phrases.js';
import type { Parting } from './put-right.js';

/** How far ahead the outputs may come together again. */
const LOOK_AHEAD = { bytes: 400, lines: 3, phrases: 8 };

interface WordingPlace extends Parting {
  lexicon: Lexicon;
  given: string;
}

/** None of them changes a value, or puts one of the solution's answers in place of another. The likeliest come first. */
export function proposals(parting: Parting, lexicon: Lexicon, given: string): Rewording[] {
  const place = { ...parting, rest: parting.rest.slice(0, LOOK_AHEAD.bytes), lexicon, given };
  const ownPhrase = phrasesOf(place.rest)[0]?.text ?? '';
  const isOneForOne = place.rest.startsWith(ownPhrase + (place.phrases[place.index + 1]?.text ?? ''));
  const replacements = uniq([
    ...(isOneForOne ? [ownPhrase] : textsBefore(place, 1)),
    ownPhrase,
    ...(skipsAhead(place) ? [''] : []),
  ]);
  return [
    ...strayLines({ ...place, rest: parting.rest }, 0),
    ...textsBefore(place, 0).flatMap((text) => added(place, text)),
    ...replacements.flatMap((text) => replaced(place, text)),
    ...otherSymbol(place),
    ...strayLines({ ...place, rest: parting.rest }, place.offset),
  ];
}

/** What the program prints before it comes to the phrase that is this far on, if it soon does. */
function textsBefore({ phrases, index, rest }: WordingPlace, ahead: number): string[] {
  const next = phrases[index + ahead]?.text;
  // The last line need not have its end.
  const end = ahead === 0 ? rest.length : rest.replace(/(?<=\n)\s+$/, '').length;
  const at = next === undefined ? end : `${rest}\n`.indexOf(next);
  const text = rest.slice(0, at);
  return at >= 0 && at < LOOK_AHEAD.bytes && linesOf(text).length <= LOOK_AHEAD.lines ? [text] : [];
}

function skipsAhead({ phrases, index, rest }: WordingPlace): boolean {
  const later = phrases.slice(index + 1, index + LOOK_AHEAD.phrases);
  return rest.trim() === '' || later.some(({ text }) => hasWord(text) && rest.startsWith(text));
}

function added(place: WordingPlace, text: string): Rewording[] {
  const { lexicon, given } = place;
  const [line = ''] = linesOf(text);
  if (line === '') return [];
  const rewording = { expected: '', isForm: true };
  // Before a row of a picture, a space moves all that is in it.
  const movesNothing =
    line.endsWith('\n') || isProse(lexicon.templateOf(place.phrases[place.index]?.text ?? '', given));
  if (line.trim() === '') return movesNothing ? besideNeighbours(place, { ...rewording, actual: line }, 0) : [];
  const template = lexicon.templateOf(line, given);
  // A row of a picture may have a letter in it too.
  const hasWords = hasLongWord(template) || (hasWord(template) && isProse(template));
  if (!hasWords || phrasesOf(template).some((phrase) => lexicon.says(phrase.text))) return [];
  if (!line.endsWith('\n')) return [{ ...rewording, actual: template }];
  // One line of code prints many lines, which start alike.
  const opening = /^.*?[A-Za-z]+/.exec(template)?.[0] ?? template;
  return [{ ...rewording, actual: lexicon.says(opening) ? template : opening + REST }];
}

/** Any number of lines that start alike, after which the phrase goes on. */
function strayLines(place: WordingPlace, from: number): Rewording[] {
  const { phrases, index, rest } = place;
  const [next = ''] = tokensIn((phrases[index]?.text ?? '').slice(from));
  return added(place, rest.slice(from, from + LOOK_AHEAD.bytes)).filter(({ actual }) => {
    let left = rest.slice(from);
    for (let found = matchStart(actual, left); found; found = matchStart(actual, left)) left = left.slice(found.length);
    return actual.endsWith(REST) && left.startsWith(next);
  });
}

function replaced(place: WordingPlace, text: string): Rewording[] {
  const { phrases, index, lexicon, given } = place;
  const own = phrases[index]?.text ?? '';
  const valuesOf = (one: string): string[] => tokensIn(one).filter((token) => lexicon.isValue(token, given));
  if (own === '' || own === text || `${valuesOf(own)}` !== `${valuesOf(text)}`) return [];
  const [expected, actual] = [lexicon.templateOf(own, given), lexicon.templateOf(text, given)];
  const isForm = wordsOnly(expected) === wordsOnly(actual);
  const rewording = { expected, actual, isForm };
  if (own.trim() === '') return text.trim() === '' ? besideNeighbours(place, rewording, 1) : [];
  if (!isProse(expected) || lexicon.variesLayout(expected)) return [];
  const isAnotherAnswer = ({ text: said }: Phrase): boolean =>
    lexicon.says(said) && !wordsOnly(expected).startsWith(wordsOnly(said));
  if (!isForm && phrasesOf(actual).some(isAnotherAnswer)) return [];
  return hasWord(expected) ? [rewording] : besideNeighbours(place, rewording, 1).slice(0, 1);
}

/** Text with no word could be anywhere, so it is known by the phrase before it, or by the one that is `ahead`. */
function besideNeighbours(
  { phrases, index, lexicon, given }: WordingPlace,
  rewording: Rewording,
  ahead: number,
): Rewording[] {
  const templateAt = (at: number): string => lexicon.templateOf(phrases[at]?.text ?? '', given);
  return [
    { ...rewording, after: templateAt(index - 1) },
    { ...rewording, before: templateAt(index + ahead) },
  ];
}

/** One word or sign for another wherever it stands, such as the letter for a player on a map. */
function otherSymbol({ phrases, index, rest, lexicon, given }: WordingPlace): Rewording[] {
  const both = pairs(tokensIn(phrases[index]?.text ?? ''), tokensIn(rest));
  const [expected = '', actual = ''] = both.find(([one, other]) => one !== other) ?? [];
  if ([expected, actual].some((token) => token.trim() === '' || lexicon.isValue(token, given))) return [];
  const isForm = expected.toLowerCase() === actual.toLowerCase();
  const isAnotherAnswer = lexicon.prints(actual) && !(isForm && actual.length > 1);
  return isAnotherAnswer ? [] : [{ expected, actual, isForm, isSymbol: true }];
}
