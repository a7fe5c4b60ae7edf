import { dirname, join } from 'node:path';
import type { WindowEvidence } from '../../../shapes/project-evidence.js';
import { oneLine } from '../../../shared/text.js';
import type { JavaProject } from '../project/project.js';
import { pathsIn, whyNotFound } from './paths.js';

const ERROR = /^(?:Exception in thread ".*?" |Caused by: )?(?:[\w$]+\.)*([\w$]*(?:Exception|Error))(?:: (.*))?$/;
const FRAME = /^\s+at (?:\S+\/)?([\w$.]+)\.[\w$<>]+\((\S+\.java):(\d+)\)/;
const ABOUT_A_FILE = /File|IOException|URL|URI|NullPointer|Location is|MEDIA_UNAVAILABLE|MEDIA_INACCESSIBLE|null/;
/** JavaFX needs a sound card and codecs to play anything, and cannot always find them. */
const NO_SOUND =
  /Could not create player|LineUnavailable|No line matching|jfxmedia.* in java\.library\.path|NativeMediaManager/;
const NO_SCREEN = /HeadlessException|libawt_xawt|Unable to open DISPLAY|Unable to load glass|no suitable pipeline/;
const LONGEST_QUOTE = 200;

type Reason = Pick<WindowEvidence, 'summary' | 'isUnchecked' | 'at'>;

interface Thrown {
  text: string;
  /** The student's own lines, the innermost first. */
  stack: { file: string; line: number }[];
}

/** From what a program printed. `start` is the folder that it started in. */
export function whyNoWindow(printed: string, isRunning: boolean, project: JavaProject, start: string): Reason {
  if (NO_SCREEN.test(printed))
    return {
      summary: "No window opened, as this machine's Java cannot draw one. Run: grade doctor",
      isUnchecked: true,
    };
  const errors = errorsIn(printed, project);
  const last = errors.findLast(({ stack }) => stack.length > 0) ?? errors.at(-1);
  if (last === undefined)
    return {
      summary: isRunning
        ? 'No window opened in the time allowed, and the program gave no error.'
        : 'The program ended by itself, with no window open and no error.',
      isUnchecked: isRunning || undefined,
    };
  const [frame] = last.stack;
  const quote = oneLine((errors.at(-1) ?? last).text.slice(0, LONGEST_QUOTE));
  const at = frame && {
    file: oneLine(frame.file),
    line: frame.line,
    message: `The program stops here with "${quote}".`,
  };
  if (NO_SOUND.test(errors.at(-1)?.text ?? ''))
    return {
      summary:
        "No window opened, as the program plays sound or video, which this machine cannot. That is not the student's error.",
      isUnchecked: true,
      at,
    };
  // A file that could not be read is often reported first, and a null that comes of it ends the program later.
  const [path] = errors
    .filter(({ text }) => ABOUT_A_FILE.test(text))
    .reverse()
    .flatMap(({ text, stack }) => {
      const named = pathsIn(project);
      const onStack = stack.flatMap(({ file, line }) => named.filter((one) => one.file === file && one.line === line));
      const quoted = named.filter(({ path }) => /[/\\]/.test(path) && text.includes(path));
      return [...onStack, ...quoted].flatMap((one) => whyNotFound(one, project, start) ?? []);
    });
  const summary = `No window opened. The program stops with "${quote}".`;
  return path === undefined ? { summary, at } : { summary: `${summary} ${path.message}`, at: path };
}

/** In the order printed, in which a cause follows what it caused. */
function errorsIn(printed: string, { code }: JavaProject): Thrown[] {
  const errors: Thrown[] = [];
  for (const text of printed.split(/\r?\n/)) {
    const [, name, detail] = ERROR.exec(text.slice(0, 1000)) ?? [];
    if (name !== undefined) errors.push({ text: detail ? `${name}: ${detail}` : name, stack: [] });
    const [, className, fileName = '', line] = FRAME.exec(text.slice(0, 1000)) ?? [];
    const place = className && join(dirname(className.replaceAll('.', '/')), fileName);
    const file = code.find((source) => source.place === place)?.file;
    if (file !== undefined) errors.at(-1)?.stack.push({ file, line: Number(line) });
  }
  return errors;
}
