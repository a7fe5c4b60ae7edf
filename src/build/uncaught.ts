import { basename } from 'node:path';
import type { SourceLine, Transcript, UncaughtError } from '../run/types.js';
import { showBytes } from '../shared/text.js';

/** The student's files, by the names that they run under. Unknown for a command. */
type Names = ReadonlyMap<string, string> | undefined;

/** A syntax error in the first file has no heading. */
const PYTHON = {
  start: /^Traceback \(most recent call last\):$|^ {2}File ".*", line \d+$/m,
  error: /^(?:\w+\.)*([A-Z]\w*|error)(?:: (.*))?$/gm,
  line: /^ {2}File "(.*)", line (\d+)(?:, in (\w+))?/gm,
};
const JAVA = {
  start: /^Exception in thread "/m,
  error: /^(?:Exception in thread ".*?"|Caused by:) (?:\w+\.)*([\w$]+)(?:: (.*))?/gm,
  line: /^\tat (?![\w.]+\/)[\w.$]*\.([\w$<>]+)\((\S+\.java):(\d+)\)/gm,
};
const NO_MAIN = /^Error: ((?:Could not find or load main class|Main method) .*)/m;
const WINDOW = /HeadlessException|AWTError|libawt|no display name|connect to display|video (system|device)/;

/** Takes what Python or Java prints for an error that is not caught out of standard error, and reads it. */
export function readUncaught({ stderr, ending }: Transcript, names: Names): Pick<Transcript, 'stderr' | 'uncaught'> {
  const noMain = ending.kind === 'exit' && ending.code !== 0 ? NO_MAIN.exec(stderr) : null;
  if (noMain)
    return {
      stderr: stderr.slice(0, noMain.index),
      uncaught: { name: 'NoMain', detail: noMain[1] ?? '', needsWindow: false },
    };
  const language = [JAVA, PYTHON].find(({ start }) => start.test(stderr));
  const start = language?.start.exec(stderr)?.index;
  if (language === undefined || start === undefined || ending.kind !== 'exit') return { stderr };
  const report = stderr.slice(start).replaceAll('\r', '');
  const needsWindow = WINDOW.test(report);
  const [, name, detail = ''] = [...report.matchAll(language.error)].at(-1) ?? [];
  // With exit code 0, the program caught it and only printed it. A window's own thread leaves the code alone.
  if (name === undefined || (ending.code === 0 && !needsWindow)) return { stderr };
  const at = language === JAVA ? javaLines(report, names)[0] : pythonLines(report, names).at(-1);
  const uncaught: UncaughtError = { name, detail, at, needsWindow };
  return { stderr: stderr.slice(0, start), uncaught };
}

function pythonLines(report: string, names: Names): SourceLine[] {
  return [...report.matchAll(PYTHON.line)].flatMap(([, path = '', line, name]) =>
    /^<|\/lib\/python/.test(path) ? [] : lineIn(path, line, name, names),
  );
}

/** The first cause is printed last. */
function javaLines(report: string, names: Names): SourceLine[] {
  const causes = report.split(/^Caused by:/m).reverse();
  return causes.flatMap((cause) =>
    [...cause.matchAll(JAVA.line)].flatMap(([, name, file = '', line]) => lineIn(file, line, name, names)),
  );
}

function lineIn(path: string, line: string | undefined, name: string | undefined, names: Names): SourceLine[] {
  const text = Buffer.from(path, 'latin1').toString();
  const own = [...(names ?? [])].find(([staged]) => `/${text}`.endsWith(`/${staged}`) || staged.endsWith(`/${text}`));
  const file = names === undefined ? showBytes(basename(path), 100) : own?.[1];
  return file === undefined ? [] : [{ file, line: Number(line), inFunction: /^\w+$/.exec(name ?? '')?.[0] }];
}
