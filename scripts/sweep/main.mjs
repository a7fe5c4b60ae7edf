// npm run sweep [-- OPTION...]. Makes seeded mistakes in right solutions, marks them, and checks what must always hold.
import { Command, InvalidArgumentError, Option } from 'commander';
import { figuresOf, table } from './figures.mjs';
import { keep, remarksOn, summaryOf } from './keep.mjs';
import { KINDS, subjectsOf } from './subjects.mjs';
import { sweep } from './sweep.mjs';

const atLeast = (least) => (text) => {
  if (!/^\d+$/.test(text) || Number(text) < least) throw new InvalidArgumentError(`Give a whole number from ${least}.`);
  return Number(text);
};

const options = new Command('npm run sweep --')
  .option('--seed <seed>', 'chooses the mistakes', '1')
  .option('--count <n>', 'mistakes that lose marks, for each subject', atLeast(1), 8)
  .addOption(new Option('--kind <kind...>', 'the subjects; a language means its labs').choices(KINDS))
  .option('--solutions <file...>', 'other right solutions of 0x800')
  .option('--stages <folder...>', 'other assignments in stages, each with a solution.c')
  .option('--pairs <n>', 'the most pairs of those, for each subject (default: 2, or 0 with lines)', atLeast(0))
  .addOption(
    new Option('--checks <which>', 'lines marks each program only once').choices(['all', 'lines']).default('all'),
  )
  .option('--jobs <n>', 'how many programs are marked at once', atLeast(1), 2)
  .option('--keep <folder>', 'save each program, its mistake and its result, and list those that are worth a look')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse()
  .opts();

function onProgram(subject, program) {
  if (options.keep) keep(options.keep, subject, program);
  const remarks = [
    ...program.broken.map((one) => `BROKEN: ${one}`),
    ...(options.keep ? remarksOn(subject, program) : []),
  ];
  if (remarks.length > 0) console.log(summaryOf(subject, program, remarks));
}

try {
  const kinds =
    options.kind ?? (options.solutions && ['source', 'executable']) ?? (options.stages && ['stages', 'wording']);
  const pairs = options.pairs ?? (options.checks === 'all' ? 2 : 0);
  const rows = (
    await sweep(subjectsOf(kinds, options.solutions, options.stages), { ...options, pairs, onProgram })
  ).map(figuresOf);
  console.log(`\n${table(rows)}`);
  process.exitCode = rows.some(({ broke }) => broke > 0) ? 1 : 0;
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
