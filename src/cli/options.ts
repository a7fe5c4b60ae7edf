import { type Command, InvalidArgumentError, Option } from 'commander';

export interface RunFlags {
  assignment?: string;
  jobs?: number;
  sandbox: boolean;
  requireSandbox?: boolean;
  allowRead?: string[];
  runAs?: string;
}

export const assignmentOption = (): Option =>
  new Option('-a, --assignment <name|path>', '0x800 (default), 2048, 2048-nxm, 15-puzzle, or yours');

export const casesOption = (): Option => new Option('-c, --cases <path>', 'your own case file or folder');

export const partOption = (about: string): Option =>
  new Option('-p, --part <id>', about).argParser((id, earlier: string[] = []) => [...earlier, ...id.split(',')]);

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(least: number, most: number): (typed: string) => number {
  return (typed) => {
    if (/^\d+$/.test(typed) && Number(typed) >= least && Number(typed) <= most) return Number(typed);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function mark(typed: string): number {
  if (/^\d+(\.\d+)?$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError('Give a mark, such as 60 or 37.5.');
}

export function shard(typed: string): { index: number; count: number } {
  const [index = 0, count = 0] = /^\d+\/\d+$/.test(typed) ? typed.split('/').map(Number) : [];
  if (index >= 1 && index <= count && count <= 10000) return { index, count };
  throw new InvalidArgumentError('Give I/N with I from 1 to N, such as 2/8.');
}

export function jobsOption(): Option {
  return new Option('-j, --jobs <n>', 'how many run at once (default: enough for every processor)').argParser(
    wholeNumber(1, 256),
  );
}

/** The options that few people need. `grade --help` leaves them out so that it fits a screen. */
export function hostOptions(): Option[] {
  return [
    jobsOption(),
    new Option('--no-sandbox', 'run with no sandbox'),
    new Option('--run-as <user>', 'as root with no sandbox, run the program as this user'),
  ];
}

export function candidateOptions(): Option[] {
  return [
    ...hostOptions(),
    new Option('--require-sandbox', 'stop if there is no usable sandbox'),
    new Option('--allow-read <path>', 'let the program read this too').argParser(collect),
  ];
}

export function finishOptions(): Option[] {
  return [
    new Option('-o, --out <folder>', 'where the marks and feedback go').makeOptionMandatory(),
    new Option('--roster <csv>', 'times, extensions, manual marks, groups and appeals (repeatable)').argParser(collect),
    new Option('--due <time>', 'the due time, such as "2027-04-23 20:00", or none. The folder keeps it'),
    new Option('--time-zone <zone>', "the zone of times with no offset (default: the assignment's)"),
    new Option('--gradebook <csv>', 'your Moodle worksheet or Canvas export, to be read and filled in'),
    new Option('--gradebook-column <title>', 'the Canvas assignment to fill'),
    new Option('--no-similarity', 'do not compare the sources'),
  ];
}

export function setupOptions(): Option[] {
  return [
    new Option('--populate <board>', 'start from this board'),
    new Option('--seed <seed>', 'the seed argument'),
    new Option('--size <size>', 'the board size, such as 4x5'),
  ];
}

export function withOptions(command: Command, ...options: (Option | Option[])[]): Command {
  for (const option of options.flat()) command.addOption(option);
  return command;
}
