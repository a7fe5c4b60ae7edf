// With no generator, inputs to try are made from the cases. Each has one word or number changed, and keeps its shape.
import type { Random } from '../../../reference/game.js';
import { glibcRandom, pick } from '../../../reference/random.js';
import { parseCall } from '../../suite/calls.js';
import type { ProgramInput } from '../../suite/scenario.js';

const TOKEN = /-?\d+(\.\d+)?|[A-Za-z]+/g;
const LONGEST_VARIED = 2000;

/** The numbers and the words that the reference knows. */
interface Constants {
  numbers: readonly number[];
  words: readonly string[];
}

export function variationsOf(inputs: readonly ProgramInput[], source: string, count: number): ProgramInput[] {
  const random = glibcRandom(1);
  const quoted = source.match(/"[A-Za-z]{1,20}"|'[A-Za-z]{1,20}'/g) ?? [];
  const numbers = (source.match(/\b\d{1,9}(\.\d+)?\b/g) ?? []).map(Number);
  const constants = {
    numbers: [...new Set([0, 1, ...numbers])],
    words: [...new Set(quoted.map((word) => word.slice(1, -1)))],
  };
  const short = inputs.filter(({ stdin, matches }) => stdin.length <= LONGEST_VARIED && matches === undefined);
  return Array.from({ length: short.length === 0 ? 0 : count }, (_, index) => {
    const once = varied(pick(random, short), constants, random);
    return index % 3 === 2 ? varied(once, constants, random) : once;
  });
}

function varied(input: ProgramInput, constants: Constants, random: Random): ProgramInput {
  const { call, stdin, args, files, stored } = input;
  const bare = { ...input, caseName: '', stored: { stderr: stored.stderr && '' } };
  const vary = (text: string, counts = countsIn(text)): string => withOneChange(text, counts, constants, random);
  if (call !== undefined) {
    const lengths = call.args.flatMap((one) =>
      'items' in one ? [one.items.length] : one.kind === 'text' ? [one.text.length] : [],
    );
    return { ...bare, call: parseCall(call.name + vary(call.text.slice(call.name.length), lengths)) ?? call };
  }
  const plain = args.flatMap((word, index) =>
    word in files || word.includes('.') || /^-\D/.test(word) ? [] : [index],
  );
  const ways = [
    ...(stdin === '' ? [] : [() => ({ stdin: vary(stdin) })]),
    ...plain.map((index) => () => ({ args: args.with(index, vary(args[index] ?? '')) })),
    ...Object.entries(files).map(([name, text]) => () => ({ files: { ...files, [name]: vary(text) } })),
  ];
  return ways.length === 0 ? bare : { ...bare, ...pick(random, ways)() };
}

/** A number in the first line that could say how much follows. */
function countsIn(text: string): number[] {
  const [head = '', ...lines] = text.trim().split('\n');
  const words = text.trim().split(/\s+/).length;
  const sizes = [
    words - 1,
    words - 2,
    lines.length,
    lines.length - 1,
    ...lines.map((line) => line.trim().split(/\s+/).length),
  ];
  return head
    .split(/\s+/)
    .slice(0, lines.length === 0 ? 1 : undefined)
    .map(Number)
    .filter((number) => words > 1 && sizes.includes(number));
}

function withOneChange(text: string, counts: readonly number[], { numbers, words }: Constants, random: Random): string {
  const all = [...text.matchAll(TOKEN)];
  const isEscape = (index: number): boolean => text[index - 1] === '\\';
  const firstOf = (count: number): RegExpExecArray | undefined =>
    text.startsWith('(')
      ? all.findLast(([word]) => Number(word) === count)
      : all.find(([word]) => Number(word) === count);
  const tokens = all.filter((token) => !isEscape(token.index) && !counts.some((count) => firstOf(count) === token));
  if (tokens.length === 0) return text;
  const { 0: word, index } = pick(random, tokens);
  const isNumber = /\d/.test(word);
  const like = tokens.map(([other]) => other).filter((other) => /\d/.test(other) === isNumber);
  const at = random() % word.length;
  const near = pick(random, numbers) + pick(random, [-1, 0, 0, 1]);
  const choices = isNumber
    ? [near, near, near, Number(word) + pick(random, [-1, 1]), -Number(word), pick(random, like)].map((number) =>
        word.includes('.') ? String(number) : String(Math.trunc(Number(number))),
      )
    : [
        word.toUpperCase(),
        word.toLowerCase(),
        word.charAt(at),
        word + word,
        pick(random, like),
        pick(random, [...words, word]),
        word.slice(0, at) + pick(random, [...'azAZ']) + word.slice(at + 1),
      ];
  return text.slice(0, index) + pick(random, choices) + text.slice(index + word.length);
}
