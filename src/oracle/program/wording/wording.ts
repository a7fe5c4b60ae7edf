import { compact, uniq } from 'es-toolkit';
import type { Rewording } from '../../../run/aids.js';
import { KIB } from '../../../shared/files.js';
import { isText, showBytes } from '../../../shared/text.js';
import type { ProgramScenario } from '../../../suite/scenario.js';
import type { WordingReader } from '../../capabilities.js';
import { signOfEnding } from '../../describe-ending.js';
import { endedByChoice } from '../../endings.js';
import type { Evidence } from '../../evidence.js';
import type { CaseExpectation } from '../mismatch.js';
import { slipsAgainst } from '../mismatch.js';
import { withoutPrompts } from '../prompts.js';
import type { WordedRun } from './learn.js';
import { learnWording } from './learn.js';
import type { Exchange } from './lexicon.js';
import { Lexicon } from './lexicon.js';
import type { Phrase } from './phrases.js';
import { hasWord, isNumeral, isProse, phrasesOf, REST, tokensIn, VALUE } from './phrases.js';
import type { Parting } from './put-right.js';
import { putRight } from './put-right.js';

/** Longer output is data, and not a conversation. */
const MOST_BYTES = 256 * KIB;
const TEXT_SHOWN = 60;

export function createWording(
  expectationFor: (scenario: ProgramScenario) => CaseExpectation,
): WordingReader<ProgramScenario> {
  const exchangeOf = (scenario: ProgramScenario): Exchange => {
    const { input, answer } = expectationFor(scenario);
    const given = [...input.args, input.stdin, input.call?.text ?? '', ...Object.values(input.files)];
    return {
      given: given.map((text) => text.slice(0, MOST_BYTES)).join('\n'),
      expected: answer.stdout.slice(0, MOST_BYTES),
    };
  };
  /** Nothing unless its output is compared, as text and in order, with the solution's. */
  const runOf = ({ scenario, transcripts: [transcript] }: Evidence<ProgramScenario>): WordedRun | undefined => {
    const { input, answer, leniency, answerLines } = expectationFor(scenario);
    if (transcript === undefined || transcript.checked !== undefined || input.matches !== undefined) return undefined;
    const actual = leniency.ignore.includes('prompts')
      ? withoutPrompts(transcript, answerLines).text
      : transcript.stdout;
    const isReadable = [answer.stdout, actual].every((text) => text.length <= MOST_BYTES) && isText(answer.stdout);
    if (!isReadable || actual.trim() === '' || leniency.exact || leniency.ignore.includes('order')) return undefined;
    return { ...exchangeOf(scenario), actual, leniency };
  };
  const isWrong = ({ scenario, transcripts }: Evidence<ProgramScenario>): boolean =>
    slipsAgainst(expectationFor(scenario), transcripts[0]).length > 0;

  return {
    learn(parts, scope) {
      const lexicon = new Lexicon(parts.flat().map(({ scenario }) => exchangeOf(scenario)));
      const ended = parts.map((part) => part.filter(({ transcripts }) => transcripts.every(endedByChoice)));
      return learnWording(
        ended.map((part) => compact(part.map(runOf))),
        lexicon,
        scope,
      );
    },
    putRight(evidence, rewordings) {
      const [run, [transcript]] = [isWrong(evidence) ? runOf(evidence) : undefined, evidence.transcripts];
      const { text = '', uses = [] } = run ? putRight(run, rewordings) : {};
      if (transcript === undefined || uses.length === 0) return evidence.transcripts;
      return [
        { ...transcript, stdout: text, reads: undefined, reworded: uniq(uses.map(({ rewording }) => rewording)) },
      ];
    },
    withNewText(scenarios, earlier) {
      const known = new Set(earlier.flatMap((scenario) => tokensIn(exchangeOf(scenario).expected)));
      return scenarios.filter((scenario) => {
        const { given, expected } = exchangeOf(scenario);
        const givenTokens = new Set(tokensIn(given).filter(hasWord));
        return tokensIn(expected).some((token) => !known.has(token) && !isNumeral(token) && !givenTokens.has(token));
      });
    },
    differenceIn(evidence) {
      const [transcript] = evidence.transcripts;
      if (transcript !== undefined && !endedByChoice(transcript)) return signOfEnding(transcript);
      const run = runOf(evidence);
      const parting = run && putRight(run, []).parting;
      return parting && signOfParting(parting);
    },
    habitOf,
    describe,
  };
}

/** The last sentence that was due, and what came in its place. Rows of a picture are all alike. */
function signOfParting({ phrases, index, rest }: Parting): string {
  const shapeOf = (text = ''): string => text.replace(/-?\d+/g, VALUE);
  const isSentence = ({ text }: Phrase): boolean => hasWord(text) && isProse(text);
  const due = phrases.slice(0, index + 1).findLast(isSentence);
  const printed = due === phrases[index] ? phrasesOf(rest.slice(0, 4 * TEXT_SHOWN))[0] : undefined;
  return JSON.stringify([shapeOf(due?.text), shapeOf(printed?.text)]);
}

function habitOf({ expected, actual }: Rewording): string {
  const withoutSpace = (text: string): string => text.replace(/\s/g, '');
  if (withoutSpace(expected) === withoutSpace(actual)) return 'spacing';
  if (expected === '') return 'stray text';
  return expected.toLowerCase() === actual.toLowerCase() ? 'letter case' : 'punctuation';
}

function describe({ expected, actual }: Rewording): string {
  const quoted = (template: string): string =>
    `"${showBytes(template.replaceAll(VALUE, '...').replace(REST, '...').replace(/\r?\n/g, '\\n'), TEXT_SHOWN)}"`;
  if (expected === '') return `the extra text ${quoted(actual)}`;
  return actual === '' ? `the missing text ${quoted(expected)}` : `${quoted(actual)} in place of ${quoted(expected)}`;
}
