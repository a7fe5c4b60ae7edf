// Finds the fixed text that a program prints in another way, one first difference at a time.

import { range } from 'es-toolkit';
import type { Rewording } from '../../../run/aids.js';
import type { WordingScope } from '../../capabilities.js';
import type { Exchange, Lexicon } from './lexicon.js';
import { hasWord, phrasesOf, wordsOnly } from './phrases.js';
import { proposals } from './propose.js';
import type { Outputs } from './put-right.js';
import { appliesAt, putRight } from './put-right.js';

/** A program with more than this in one part is not a right one in other words. */
const MOST_REWORDINGS = 24;

export type WordedRun = Outputs & Exchange;

/** Takes the runs of each part in order, and gives the rewordings that each is the first to show. */
export function learnWording(
  parts: readonly (readonly WordedRun[])[],
  lexicon: Lexicon,
  scope: WordingScope,
): Rewording[][] {
  const learnt: Rewording[][] = [];
  for (const runs of parts) learnt.push(learnFrom(runs, learnt.flat(), lexicon, scope));
  // Messages that two stages leave out are not two answers to one question.
  const rivalsOf = (one: Rewording, own: Rewording[]): Rewording[] => (one.actual === '' ? own : learnt.flat());
  return learnt.map((own) =>
    own.filter((one) => !rivalsOf(one, own).some((other) => losesAnAnswer(one, other, lexicon))),
  );
}

function learnFrom(
  runs: readonly WordedRun[],
  earlier: readonly Rewording[],
  lexicon: Lexicon,
  scope: WordingScope,
): Rewording[] {
  const found: Rewording[] = [];
  const tried = new Set<string>();
  const holds = (rewording: Rewording): boolean => {
    // One message may be printed in two places, and its form says nothing, so one wrong place is enough.
    if (rewording.isForm) return true;
    return scope.fixedText && isAlways(rewording, runs, [...earlier, ...found, rewording]);
  };
  const learnNext = (run: WordedRun): boolean => {
    const { parting } = putRight(run, [...earlier, ...found]);
    const proposed = parting ? proposals(parting, lexicon, run.given) : [];
    for (const rewording of proposed) {
      const key = JSON.stringify(rewording);
      const isUsed = (): boolean =>
        putRight(run, [...earlier, ...found, rewording]).uses.some((use) => use.rewording === rewording);
      if (tried.has(key) || !isUsed()) continue;
      tried.add(key);
      if (!holds(rewording)) continue;
      // A line end may belong to the message after it, which a later stage prints after new text.
      const ofNext = proposed.filter(
        (other) =>
          rewording.after !== undefined &&
          other.before !== undefined &&
          isAlways(other, runs, [...earlier, ...found, other]),
      );
      found.push(rewording, ...ofNext.slice(0, 1));
      return true;
    }
    return false;
  };
  // What one run teaches may let another be read further.
  for (let before = -1; before < found.length; ) {
    before = found.length;
    for (const run of runs) while (found.length < MOST_REWORDINGS && learnNext(run));
  }
  return found.filter(holds).map((one) => (isLeftOutAnswer(one, runs) ? { ...one, hidesAnswer: true } : one));
}

/** Whether the program never prints that text in the right way, as far as its runs can be followed. */
function isAlways(rewording: Rewording, runs: readonly WordedRun[], all: readonly Rewording[]): boolean {
  return runs.every((run) => {
    const { uses, rightPhrases } = putRight(run, all);
    const used = new Set(uses.map(({ index }) => index));
    const phrases = phrasesOf(run.expected);
    return range(rightPhrases).every((at) => used.has(at) || !appliesAt(rewording, phrases, at));
  });
}

/** A message that only some cases call for says something by being there. */
function isLeftOutAnswer(rewording: Rewording, runs: readonly WordedRun[]): boolean {
  const isIn = ({ expected }: WordedRun): boolean => {
    const phrases = phrasesOf(expected);
    return phrases.some((_, index) => appliesAt(rewording, phrases, index));
  };
  return !rewording.isForm && !hasWord(rewording.actual) && !runs.every(isIn);
}

/** Whether two things that the solution says have become one. */
function losesAnAnswer(one: Rewording, other: Rewording, lexicon: Lexicon): boolean {
  if (one.isSymbol && other.isSymbol) return one.actual === other.actual && one.expected !== other.expected;
  if (!hasWord(one.expected) || !hasWord(other.expected)) return false;
  const areOneNow = wordsOnly(one.actual) === wordsOnly(other.actual);
  const wereTwo = wordsOnly(one.expected) !== wordsOnly(other.expected);
  return areOneNow && wereTwo && lexicon.areAlternatives(one.expected, other.expected);
}
