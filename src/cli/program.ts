import { Argument, Command, Option } from 'commander';
import wrap from 'word-wrap';
import { languagesWith } from '../languages/index.js';
import { FORMATS } from '../report/formats.js';
import { GradeError } from '../shared/errors.js';
import { VERSION } from '../shared/package.js';
import * as shared from './options.js';
import { assignmentOption, casesOption, jobsOption, partOption, withOptions } from './options.js';
import { notify } from './terminal.js';

/** Each command's code is loaded only when it runs. */
export async function runProgram(argv: readonly string[]): Promise<void> {
  // What follows -- is a command to mark, except after `reference`, whose own arguments they are.
  const split = argv[0] === 'reference' ? -1 : argv.indexOf('--');
  const command = split < 0 ? undefined : argv.slice(split + 1);
  const targetOf = (path: string | undefined): string | string[] => {
    if (path !== undefined && command === undefined) return path;
    if (path === undefined && command?.length) return command;
    throw new GradeError(
      'Name one thing to mark: a program, a source file, a folder, or -- and a command. See: grade --help',
    );
  };

  const program = new Command('grade')
    .exitOverride()
    .configureOutput({
      outputError: (message) => notify(`grade: ${message.replace(/^error: /, '').trim()} See: grade --help`),
    })
    .enablePositionalOptions()
    .helpCommand(false);
  addGrading(program, targetOf);
  addTools(program, targetOf);
  addClassroom(program);
  // A student's folder knows its assignment. A class is never marked by what a student's folder says.
  program.hook('preAction', async (_, action) => {
    const name = action.name();
    if (TAKES_DEFAULT.includes(name) && action.opts().assignment === undefined)
      action.setOptionValue('assignment', (await import('./own-assignment.js')).defaultAssignment(action.opts()));
    if (!FOR_STUDENTS.includes(name)) return;
    const work = (/^(grade|fuzz|style)$/.test(name) && command === undefined && action.args[0]) || '.';
    const { chooseAssignment } = await import('./own-assignment.js');
    const { assignment, course } = chooseAssignment(work, action.opts());
    action.setOptionValue('assignment', assignment);
    action.setOptionValue('course', course);
    if (course !== undefined && !FOR_ANY_LAB.includes(name))
      throw (await import('../suite/course.js')).whichLab(work, course);
  });
  program.hook('preSubcommand', (_, subcommand) => {
    if (argv[0] !== subcommand.name())
      throw new GradeError(`Put the command first: grade ${subcommand.name()} [options]`);
  });
  await program.parseAsync(split < 0 ? argv : argv.slice(0, split), { from: 'user' });
}

const FOR_STUDENTS = ['grade', 'play', 'fuzz', 'reference', 'style', 'doctor'];
const TAKES_DEFAULT = ['init', 'audit', 'mark', 'similar', 'ci'];
const FOR_ANY_LAB = ['grade', 'style', 'doctor'];

type TargetOf = (path: string | undefined) => string | string[];

const shortHelp = (): string => `Usage: grade <program | source file | folder> [options]
       grade [options] -- COMMAND [ARG]...

  -p, --part <id>          mark only this part (repeatable)
  -a, --assignment <name>  0x800 (default), 2048, 2048-nxm, 15-puzzle, or a path
                           (GRADE_ASSIGNMENT sets another default)
  -c, --cases <path>       your own case file or folder
  -f, --format <format>    ${wrap(FORMATS.join(', '), { width: 53, indent: ' '.repeat(27), trim: true }).trimStart()}
  -o, --output <file>      write the report to a file
  -v, --verbose            show every failed case in full
  --help-all               every option; grade COMMAND --help for a command's

  init, play, fuzz   set up a folder; play the game; hunt a bug at random
  style              remark on the style of source files
  reference, expect  run the reference; store its output in case files
  generate, audit    write the cases; check that they catch mistakes
  mark, merge        mark a class on one lab or a course; join its shards
  review, similar    mark code by hand; rank pairs of submissions by likeness
  ci                 set up Classroom 50, GitHub, GitLab or Gradescope
  doctor             check this machine, and say what to install

Exit code: 0 full marks, 1 marks lost, 2 could not mark.
`;

function addGrading(program: Command, targetOf: TargetOf): void {
  const fullHelp = program.helpInformation.bind(program);
  program.helpInformation = shortHelp;
  program.on('option:help-all', () => {
    program.helpInformation = fullHelp;
    program.help();
  });
  withOptions(
    program.argument('[program]', 'an executable, a source file or a folder').version(VERSION),
    [partOption('mark only this part (repeatable)'), assignmentOption(), casesOption()],
    new Option('-f, --format <format[=file]>', `${FORMATS.join(', ')} (repeatable)`).argParser(shared.collect),
    new Option('-o, --output <file>', 'where the format in the same position goes').argParser(shared.collect),
    new Option('-v, --verbose', 'show every failed case in full'),
    new Option('--min-score <mark>', 'exit 0 at this mark or above').argParser(shared.mark),
    new Option('--exact', "demand the reference's very bytes, and show a diff"),
    new Option('--show-hidden', 'include the details of hidden cases'),
    new Option('--case <name>', 'run only the case with this name (repeatable)').argParser(shared.collect),
    new Option('--keys <keys>', 'run one case of your own, with these keys'),
    shared.setupOptions(),
    shared.candidateOptions(),
    new Option('--help-all', 'show this list'),
  ).action(async (path, flags) => (await import('./grade.js')).gradeCommand(targetOf(path), flags));
}

function addTools(program: Command, targetOf: TargetOf): void {
  const add = (usage: string, about: string, ...options: (Option | Option[])[]): Command =>
    withOptions(program.command(usage).description(about), ...options);

  add('init [folder]', "set up a student's folder, or copy an assignment to edit", assignmentOption())
    .option('--teacher', 'copy the assignment file, cases and kit')
    .addOption(new Option('--with-grader', 'put the grader in too, so students need only Node').conflicts('teacher'))
    .option('--reference <file>', 'with --teacher: make an assignment from your own program')
    .option(
      '-c, --cases <path>',
      'with --teacher: bring in a tests.txt, a .cs50.yaml, or a folder of input and output files',
    )
    .action(async (folder, flags) => (await import('./init.js')).initCommand(folder ?? '.', flags));
  add('generate <folder>', "write an assignment's cases, from its rules or its generator")
    .addOption(jobsOption())
    .option('--from <marks>', 'only add cases for the unseen inputs that students with full marks fail on')
    .action(async (folder, flags) => (await import('./generate.js')).generateCommand(folder, flags));
  add(
    'style <files...>',
    `remark on the style of ${languagesWith(({ grammar }) => grammar)} source`,
    assignmentOption(),
  )
    .option('-v, --verbose', 'show every remark in full')
    .addOption(new Option('-f, --format <format>', 'how to print the remarks').choices(['text', 'json']))
    .action(async (files, flags) => (await import('./style.js')).styleCommand(files, flags));
  add('play', 'play the game in the terminal', assignmentOption(), shared.setupOptions())
    .option('--record <file>', 'add the game to this case file')
    .action(async (flags) => (await import('./play.js')).playCommand(flags));
  add('fuzz [program]', 'look for a bug with random games or inputs', assignmentOption(), shared.candidateOptions())
    .option('--seed <n>', 'repeat an earlier search', shared.wholeNumber(0, 2 ** 31 - 1))
    .option('--runs <n>', 'how many to try (default: 500)', shared.wholeNumber(1, 1e7))
    .option('--save <file>', 'add the example to this case file')
    .addOption(new Option('-f, --format <format>', 'how to print the outcome').choices(['text', 'json']))
    .action(async (path, flags) => (await import('./fuzz.js')).fuzzCommand(targetOf(path), flags));
  add('reference [args...]', 'run the text-only reference', assignmentOption())
    .allowUnknownOption()
    .action(async (args, flags) => (await import('./reference.js')).referenceCommand(args, flags));
  add('expect <files...>', "print or store the reference's output for case files", assignmentOption())
    .addOption(new Option('--write', 'store it in the files').conflicts('check'))
    .option('--check', 'exit 1 if stored output is stale')
    .action(async (files, flags) => (await import('./expect.js')).expectCommand(files, flags));
  add(
    'audit',
    'check that a suite catches every known fault',
    assignmentOption(),
    casesOption(),
    partOption("audit only this part's faults (repeatable)"),
  )
    .addOption(jobsOption())
    .option('--visible-only', 'leave the hidden cases out')
    .option('-v, --verbose', 'list every case that catches each fault')
    .addOption(new Option('-f, --format <format>', 'how to print the outcome').choices(['text', 'json']))
    .action(async (flags) => (await import('./audit.js')).auditCommand(flags));
  add('doctor', 'check the sandbox, compiler and leak checker', assignmentOption()).action(async (flags) =>
    (await import('./doctor.js')).doctorCommand(flags),
  );
}

function addClassroom(program: Command): void {
  withOptions(
    program.command('mark [folder|zip]').description('mark a whole class, on one assignment or on a course'),
    shared.finishOptions(),
    assignmentOption(),
    casesOption(),
    shared.hostOptions(),
  )
    .option('--shard <i/n>', 'mark one share of the class, for grade merge', shared.shard)
    .option('--allow-no-leak-check', 'go on without a leak checker; leak cases then count neither way')
    .option('--show-hidden', "put the details of hidden cases in students' feedback")
    .action(async (source, flags) => (await import('./mark.js')).markCommand(source, flags));
  withOptions(
    program.command('merge <folders...>').description('join the shards of a class'),
    shared.finishOptions(),
  ).action(async (folders, flags) => (await import('./mark.js')).mergeCommand(folders, flags));
  program
    .command('review <folder>')
    .description('read and mark code by hand, in a folder that grade mark wrote')
    .option('--port <n>', 'the port to listen on, on this machine alone', shared.wholeNumber(0, 65535))
    .option('--tutor <name>', "start with this tutor's queue, and sign the reviews with the name")
    .option('--hide-names', 'start with names hidden')
    .option('--update', 'open no page: only bring the marks and feedback up to date with the reviews')
    .action(async (folder, flags) => (await import('./review.js')).reviewCommand(folder, flags));
  withOptions(
    program.command('similar <folder|zip>').description('rank pairs of submissions by likeness'),
    assignmentOption(),
  )
    .requiredOption('-o, --out <folder>', 'where similar.csv and similar.html go')
    .option(
      '--against <path>',
      'also compare with an earlier class, or a solution as a file, paste or folder (repeatable)',
      shared.collect,
    )
    .option('--starter <path>', 'more code that everyone was given (repeatable)', shared.collect)
    .option('--marks <folder>', 'their marks folder, to show the wrong output that a pair shares')
    .action(async (source, flags) => (await import('./similar.js')).similarCommand(source, flags));
  withOptions(
    program.command('ci').description('write a set-up for Classroom 50, GitHub, GitLab or Gradescope'),
    assignmentOption(),
    casesOption(),
  )
    .addArgument(new Argument('<platform>').choices(['classroom50', 'github', 'gitlab', 'gradescope']))
    .option('-o, --out <folder>', 'the repository, or where the zip goes', '.')
    .option('--min-score <mark>', 'the mark at which the job passes', shared.mark)
    .option('--classroom', 'report the mark to GitHub Classroom')
    .option('--with-hidden', 'put the hidden cases in the repository, where students can read them')
    .action(async (platform, flags) => (await import('./ci.js')).ciCommand(platform, flags));
  withOptions(
    program
      .command('gradescope <root>', { hidden: true })
      .description("what the Gradescope zip's run_autograder calls"),
    assignmentOption(),
  ).action(async (root, flags) => (await import('./ci.js')).gradescopeCommand(root, flags));
  withOptions(
    program.command('classroom50 <checkout>', { hidden: true }).description("what Classroom 50's autograder calls"),
    assignmentOption(),
  ).action(async (checkout, flags) => (await import('./ci.js')).classroom50Command(checkout, flags));
}
