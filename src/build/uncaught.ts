import { basename } from 'node:path';
import { compact } from 'es-toolkit';
import type { ErrorReport } from '../languages/errors.js';
import { LANGUAGES, sourceLanguageOf } from '../languages/index.js';
import type { SourceLine, Transcript } from '../run/types.js';
import { showBytes, textOf } from '../shared/text.js';
import type { Program, StagedNames } from './program.js';

const WINDOW = /HeadlessException|AWTError|libawt|no display name|connect to display|video (system|device)/;

/** Takes what a language prints for an error that is not caught out of standard error, and reads it. */
export function readUncaught(
  { stderr, ending }: Transcript,
  { names, source }: Program,
): Pick<Transcript, 'stderr' | 'uncaught'> {
  // An executable or a command may be in any language.
  const languages = source === undefined ? LANGUAGES : compact([sourceLanguageOf(source.entry)]);
  const [report] = languages.flatMap(({ name: language, errors }) => {
    const read = errors?.read(stderr);
    return read ? [{ ...read, language }] : [];
  });
  if (report === undefined || ending.kind !== 'exit') return { stderr };
  const { start, stack, ...error } = report;
  const needsWindow = WINDOW.test(stderr.slice(start));
  // With exit code 0, the program caught it and only printed it. A window's own thread leaves the code alone.
  if (ending.code === 0 && !needsWindow) return { stderr };
  const [at] = stack.flatMap((frame) => ownLine(frame, names));
  return { stderr: stderr.slice(0, start), uncaught: { ...error, at, needsWindow } };
}

function ownLine({ path, line, inFunction = '' }: ErrorReport['stack'][number], names: StagedNames): SourceLine[] {
  const text = textOf(path);
  const own = [...(names ?? [])].find(([staged]) => `/${text}`.endsWith(`/${staged}`) || staged.endsWith(`/${text}`));
  const file = names === undefined ? showBytes(basename(path), 100) : own?.[1];
  return file === undefined ? [] : [{ file, line, inFunction: /^\w+$/.exec(inFunction)?.[0] }];
}
