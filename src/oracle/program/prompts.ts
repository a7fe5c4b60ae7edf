// A prompt is what a program prints in order to ask for input, so it is known by when it is printed. A line that the
// solution prints as an answer, in any case, is never one.
import type { Transcript } from '../../run/types.js';
import { type Excerpt, type Range, without } from './excerpt.js';

const ASKS = /[:?>]\s*$|^\s*(please|enter|type|input|give|choose)\b/i;
const LETTER = /[a-z\x80-\xff]/i;
const LETTER_OR_DIGIT = /[a-z\d\x80-\xff]/i;
const NUMBER = /-?\d+(\.\d+)?/g;
const WORD = /[\w\x80-\xff]+/g;

/** A line that stands where a prompt could. */
interface PossiblePrompt {
  text: string;
  range: Range;
  /**
   * `opening`: it comes before the first read. `repeated`: it did that too, and now comes just before a later read, as a menu
   * does. The others are the last line before a later read, which `asks`, is left `open` for the reply, or is just `words`.
   */
  sign: 'opening' | 'repeated' | 'asks' | 'open' | 'words';
}

/** The lines that the solution prints as answers, apart from the values in them. */
export class AnswerLines {
  readonly #forms = new Set<string>();
  readonly #formsWithoutInput = new Set<string>();

  add(answer: string, stdin: string): void {
    const given = new Set(stdin.match(WORD));
    for (const line of answer.split('\n').filter((text) => LETTER_OR_DIGIT.test(text))) {
      this.#forms.add(formOf(line));
      this.#formsWithoutInput.add(formOf(withoutWords(line, given)));
    }
  }

  has(line: string): boolean {
    return this.#forms.has(formOf(line));
  }

  /** Also if it differs from one only in words of the input. */
  hasLike(line: string, given: ReadonlySet<string>): boolean {
    return this.has(line) || this.#formsWithoutInput.has(formOf(withoutWords(line, given)));
  }
}

/** The output of the solution, as `expect` stores it. */
export function withoutPrompts(transcript: Transcript, answers: AnswerLines): Excerpt {
  return leavingOut(transcript, promptsIn(transcript, answers));
}

export function promptsIn(transcript: Transcript, answers: AnswerLines): Pick<PossiblePrompt, 'text' | 'range'>[] {
  return possiblePromptsIn(transcript).filter(({ sign, text }) => sign !== 'words' && !answers.has(text));
}

/** Each way in which a student's output can be read. The first is the way that the solution's is. */
export function readingsOf(transcript: Transcript, stdin: string, answers: AnswerLines): Excerpt[] {
  const given = new Set(stdin.match(WORD));
  const lines = possiblePromptsIn(transcript);
  const isLikeAnswer = ({ sign, text }: PossiblePrompt): boolean =>
    (sign === 'open' || sign === 'words') && answers.hasLike(text, given);
  // A program that does not prompt at its first read, or after an answer, has shown that its other lines are no prompts.
  const promptsInWords =
    lines.some(({ sign, text }) => sign === 'opening' && LETTER.test(text)) && !lines.some(isLikeAnswer);
  const possible = lines.filter((one) => !isLikeAnswer(one) && (one.sign !== 'words' || promptsInWords));
  const keptIn: PossiblePrompt['sign'][][] = [['opening', 'repeated'], ['repeated'], []];
  const choices = keptIn.map((signs) =>
    possible.filter(({ sign, text }) => !signs.includes(sign) || !answers.has(text)),
  );
  const withWordsKept = choices.map((prompts) => prompts.filter(({ sign }) => sign !== 'words'));
  return [promptsIn(transcript, answers), ...withWordsKept, ...choices, []].map((prompts) =>
    leavingOut(transcript, prompts),
  );
}

function leavingOut({ stdout }: Transcript, prompts: readonly Pick<PossiblePrompt, 'range'>[]): Excerpt {
  return without(
    stdout,
    prompts.map(({ range }) => range),
  );
}

function possiblePromptsIn({ stdout, reads = [] }: Transcript): PossiblePrompt[] {
  const [opening = [], ...later] = reads.map(({ at }, index) => linesIn(stdout, reads[index - 1]?.at ?? 0, at));
  const openingTexts = new Set(opening.map(({ text }) => text.trim()));
  const isRepeated = (text: string): boolean => text.trim() === '' || openingTexts.has(text.trim());
  const beforeLaterReads = later.flatMap((lines, index): PossiblePrompt[] => {
    const last = lines.pop();
    const sign = last && signOf(last.text, reads[index + 1]?.startsLine ?? true, isRepeated(last.text));
    if (last === undefined || sign === undefined) return [];
    const menu = lines.slice(lines.findLastIndex(({ text }) => !isRepeated(text)) + 1);
    return [...menu.map((line) => ({ ...line, sign: 'repeated' as const })), { ...last, sign }];
  });
  return [...opening.map((line) => ({ ...line, sign: 'opening' as const })), ...beforeLaterReads];
}

function signOf(last: string, startsLine: boolean, isRepeated: boolean): PossiblePrompt['sign'] | undefined {
  if (ASKS.test(last)) return 'asks';
  if (!LETTER.test(last)) return undefined;
  if (isRepeated) return 'repeated';
  return startsLine && !last.includes('\n') ? 'open' : 'words';
}

/** Each takes in the blank lines that follow it. */
function linesIn(stdout: string, start: number, end: number): Omit<PossiblePrompt, 'sign'>[] {
  return [...stdout.slice(start, end).matchAll(/[^\n]*\n\s*(?<=\n)|[^\n]+/g)].map(({ 0: text, index }) => ({
    text,
    range: [start + index, start + index + text.length],
  }));
}

function formOf(line: string): string {
  return line.trim().replace(NUMBER, '0').replace(/\s+/g, ' ');
}

function withoutWords(line: string, words: ReadonlySet<string>): string {
  return line.replace(WORD, (word) => (words.has(word) ? '0' : word));
}
