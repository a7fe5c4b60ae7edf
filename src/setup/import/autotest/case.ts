// What one test gives a program, and what it demands.
import { isAbsolute } from 'node:path';
import { KIB } from '../../../shared/files.js';
import { textOf } from '../../../shared/text.js';
import { MOST_STDERR_BYTES } from '../../../suite/program-cases.js';
import type { TestCommand } from '../command.js';
import { readBytes } from '../files.js';
import { checkArguments, type ImportedCase } from '../imported.js';
import { LeftOut } from '../left-out.js';
import { DATA_SETTING, type TestFolder } from './folder.js';
import type { Settings } from './settings.js';
import { readStreams, streamsOf } from './streams.js';

type ImportedLeniency = Pick<ImportedCase, 'ignore' | 'ignore_characters' | 'only_characters'>;

/** To autotest, a line end is no white space. */
const WHITE_SPACE = ' \t\v\f';

export function toCase(settings: Settings, command: TestCommand, folder: TestFolder): ImportedCase {
  const { stdout, writes, ...streams } = readStreams(streamsOf(settings, folder.path), folder);
  const { args, stdinFile } = command;
  const stdin = stdinFile === undefined ? (command.stdin ?? streams.stdin) : readBytes(folder.pathOf(stdinFile));
  // This wins even over an expected_stderr.
  const stderr = settings.isOn('allow_unexpected_stderr') ? undefined : streams.stderr;
  checkArguments(args);
  checkWrites(writes);
  if ((stderr?.length ?? 0) > MOST_STDERR_BYTES)
    throw new LeftOut(`a case compares at most ${MOST_STDERR_BYTES / KIB} KB of standard error. Shorten it.`);

  const { ignore = [], ...characters } = forgivenBy(settings, [stdout, stderr, ...Object.values(writes)].join(''));
  // Such a case would otherwise take the files that a reference writes for a demand.
  const isOnlyOutput = stderr === undefined && Object.keys(writes).length === 0;
  return {
    name: settings.label,
    args,
    stdin,
    files: folder.dataFor(settings.words(DATA_SETTING), args, stdin),
    stdout,
    writes,
    stderr,
    ignore: isOnlyOutput ? [...ignore, 'files'] : ignore,
    ...characters,
  };
}

function checkWrites(writes: Readonly<Record<string, string>>): void {
  for (const [name, content] of Object.entries(writes)) {
    if (isAbsolute(name) || name.startsWith('../'))
      throw new LeftOut(`it expects ${name}, and a case sees only its own folder. Name a file in there.`);
    if (content === '')
      throw new LeftOut(`it expects ${name} to be empty or missing, and a case cannot allow both. Write it by hand.`);
  }
}

function forgivenBy(settings: Settings, expected: string): ImportedLeniency {
  if (settings.isOff('ignore_trailing_whitespace'))
    throw new LeftOut(
      'trailing space can count only in a whole lab. Remove this, import again, and add "exact: true" to the rules.',
      settings.lineOf('ignore_trailing_whitespace'),
    );
  const ignoresCase = settings.isOn('ignore_case');
  const ignore = [...(ignoresCase ? ['case'] : []), ...(settings.isOn('ignore_blank_lines') ? ['blank_lines'] : [])];
  const only = settings.text('compare_only_characters');
  const ignored = settings.text('ignore_characters') + (settings.isOn('ignore_whitespace') ? WHITE_SPACE : '');

  const binary = ['unicode_stdout', 'unicode_stderr', 'unicode_files'].find((name) => settings.isOff(name));
  if (binary !== undefined && (ignore.length > 0 || only !== '' || ignored !== ''))
    throw new LeftOut(
      `with ${binary} off, autotest forgives nothing in that output alone. Turn off what the test ignores.`,
      settings.lineOf(binary),
    );

  // autotest lowers the output first, so a capital in either set then meets nothing.
  const effective = (characters: string): string => (ignoresCase ? characters.replace(/\p{Lu}/gu, '') : characters);
  if (only === '') return { ignore, ignore_characters: effective(ignored) || undefined };
  // It overrides the characters to ignore, and never drops one beyond Latin-1.
  const beyondLatin1 = new Set([...textOf(expected)].filter((character) => character > '\xff'));
  return { ignore, only_characters: effective(only) + [...beyondLatin1].join('') || '\n' };
}
