// Which settings a test may have and still be carried over.
import type { Literal } from '../../../shared/literals.js';
import { LeftOut } from '../left-out.js';
import { DATA_SETTING } from './folder.js';
import { isLimit } from './limits.js';
import type { Settings } from './settings.js';
import { holdsCode } from './syntax.js';

const CARRIED = [
  ...['label', 'program', 'files', 'optional_files', 'compilers', 'compiler_args', 'command', 'shell', 'arguments'],
  ...['stdin', 'stdin_file', 'expected_stdout', 'expected_stdout_file', 'expected_stderr', 'expected_stderr_file'],
  ...['expected_files', 'expected_file_name', 'expected_file_contents', 'allow_unexpected_stderr'],
  ...['unicode_stdin', 'unicode_stdout', 'unicode_stderr', 'unicode_files', 'compare_only_characters'],
  ...['ignore_case', 'ignore_whitespace', 'ignore_trailing_whitespace', 'ignore_blank_lines', 'ignore_characters'],
  DATA_SETTING,
];

/** These change what autotest shows, where it reports to or how it confines a run, and no verdict. */
const HARMLESS = [
  ...['description', 'debug', 'colorize_output', 'max_lines_shown', 'max_line_length_shown', 'max_core_size'],
  ...['show_actual_output', 'show_expected_output', 'show_diff', 'show_stdout_if_errors', 'show_stdin'],
  ...['show_reproduce_command', 'show_compile_command', 'show_all_lines', 'no_replace_semicolon_reproduce_command'],
  ...['no_actual_output', 'no_expected_output', 'no_diff', 'no_reproduce_command'],
  ...['dcc_output_checking', 'check_hash_bang_line', 'pre_compile_command_shell', 'setup_command_shell'],
  ...['upload_url', 'upload_max_bytes', 'upload_fields', 'sandbox'],
];

const ADVICE = new Map([
  ['checkers', 'For what students must not use, put "banned" in the assignment file in its place.'],
  ['postprocess_output_command', 'Give the lab a "checker" in its place.'],
  ['setup_command', `To give a test files, name them in ${DATA_SETTING} in its place.`],
]);

/** Python writes any other number in another way than it was typed. */
const PLAIN_NUMBER = /^(0|-?[1-9]\d*|-?(0|[1-9]\d{0,8})\.(0|\d{0,3}[1-9]))$/;

export function checkAllowed(settings: Settings): void {
  for (const [name, { value, line }] of settings.all) {
    const isCarried = CARRIED.includes(name) || isLimit(name);
    const isVariable = name.startsWith('_') && !name.startsWith('__');
    if (isCarried && (holdsCode(value) || holdsOddNumber(value)))
      throw new LeftOut(`${name} is worked out by Python, which grade does not run. Write it out, in quotes.`, line);
    const isEmpty = settings.words(name).join('') === '';
    if (isCarried || isVariable || isEmpty || HARMLESS.includes(name)) continue;
    const advice = ADVICE.get(name) ?? 'If the test can do without it, remove it and import again.';
    throw new LeftOut(`${name} could change a verdict, and grade cannot carry it over. ${advice}`, line);
  }
}

function holdsOddNumber(value: Literal): boolean {
  return 'items' in value
    ? value.items.some(holdsOddNumber)
    : value.kind === 'number' && !PLAIN_NUMBER.test(value.text);
}
