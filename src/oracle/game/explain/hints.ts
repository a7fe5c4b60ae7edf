import type { Slip, Topic } from '../../oracle.js';

const TRACE_IT = 'Follow your code by hand with this example.';

const BY_TOPIC: Readonly<Record<Topic, string>> = {
  start: 'Print each cell just after the board is made, and again after the first tiles are added.',
  populate: 'Print the row, the column and the tile for each character of this populate string.',
  move: `${TRACE_IT} Write down the row or column after each slide and each merge.`,
  score: 'Print the score each time that you change it. When does it change in this example?',
  ending:
    'Look at the board in the example. What does your test for the end of the game say about it, and when is it asked?',
  restart: 'A restart begins in the same way as the program did. Compare the two pieces of code, step by step.',
  undo: 'Print your saved boards after each key of the example. Are they right when you save them? Are they still right later?',
  best: 'Print the best score when you load it, change it and save it.',
  chance: 'List every outcome that your random choice can give, and count the ways to each.',
  other: 'Any other key changes nothing, and the board is still printed after it.',
  quit: 'After the key that quits, read exactly one more. Only a yes ends the game, and the board is printed after any answer.',
};

/** For a slip whose cause is not known: how to find it. */
export function generalHint(slip: Slip | undefined): string {
  if (slip?.kind === 'wrong-refusal')
    return 'Check the input before you use any of it. If it is wrong, print the exact message, and then end the program.';
  if (slip?.kind === 'stopped')
    return 'Look at each return and exit that this example can reach, and at what ends your main loop.';
  return slip?.topics[0] === undefined ? TRACE_IT : BY_TOPIC[slip.topics[0]];
}
