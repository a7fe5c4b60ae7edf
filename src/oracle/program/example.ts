import { canRun } from '../../run/packed-files.js';
import type { Transcript } from '../../run/types.js';
import type { Example } from '../../shapes/result.js';
import { pairs } from '../../shared/lists.js';
import { isText, oneLine, showBytes } from '../../shared/text.js';
import { dataAt } from '../../suite/case-data.js';
import type { ProgramInput, ProgramScenario } from '../../suite/scenario.js';
import { commandLine, pipeline, printing, shellWord, stderrOf } from '../commands.js';
import type { Rerun } from '../explainer.js';
import type { Evidence } from '../oracle.js';
import { nameOfPlace, shortened } from './describe-mismatch.js';
import { showDifference } from './difference.js';
import type { Mismatch } from './mismatch.js';
import { linesOf, originOf } from './smaller.js';

const INPUT_SHOWN = 2000;
const TERMINAL = { lines: 16, columns: 200 };

/** `mismatch` is left out when the way that the run ended matters more. */
export function toExample(
  { scenario, transcripts: [transcript] }: Evidence<ProgramScenario>,
  mismatch: Mismatch | undefined,
  rerun: Rerun,
): Example {
  const [input] = scenario;
  const { args, stdin, files, call } = input;
  const text = mismatch?.kind === 'text' && isText(mismatch.expected) ? mismatch : undefined;
  const isWholeOutputWrong = ['pattern', 'checker', 'lines'].includes(mismatch?.kind ?? '');
  const terminal = transcript && terminalOf(stdin, transcript, text?.printedAt);
  const shownFiles = Object.entries(files).map(([name, bytes]) => [oneLine(name), showBytes(bytes, INPUT_SHOWN)]);
  return {
    args: args.map(oneLine),
    keys: '',
    call: call && shortened(call.text),
    input: showBytes(stdin, INPUT_SHOWN) || undefined,
    files: shownFiles.length === 0 ? undefined : Object.fromEntries(shownFiles),
    isCutDown: originOf(scenario) !== scenario || undefined,
    command: commandFor(input, rerun, transcript),
    terminal,
    output: (isWholeOutputWrong && terminal === undefined && shownOutput(transcript)) || undefined,
    difference: text && { ...showDifference(text.expected, text.actual, text), in: nameOfPlace(text) },
    stderr: text?.place === 'stderr' ? undefined : stderrOf(transcript),
  };
}

function shownOutput(transcript: Transcript | undefined): string {
  const returned = transcript?.call?.kind === 'returned' ? transcript.call.value : undefined;
  return showBytes(transcript?.stdout ?? '', INPUT_SHOWN) + shortened(returned ?? '');
}

function commandFor(
  { caseName, args, stdin, files, call, data = [] }: ProgramInput,
  { byHand, grade, needsGrade }: Rerun,
  transcript: Transcript | undefined,
): string {
  const canBePasted =
    [stdin, ...Object.values(files)].every(({ length }) => length <= INPUT_SHOWN) &&
    !Object.entries(files).some(([name, bytes]) => canRun(name, bytes) || dataAt(data, 'files', name)?.isExecutable);
  if (!canBePasted || needsGrade || call !== undefined || transcript === undefined || onlyGradeShows(transcript))
    return commandLine(['grade', ...(caseName === '' ? [] : ['--case', caseName]), ...grade]);
  const command = [...byHand.program, ...args];
  const folders = new Set(Object.keys(files).flatMap((name) => /.*(?=\/)/.exec(name) ?? []));
  return [
    ...(byHand.build ? [commandLine(byHand.build)] : []),
    ...(folders.size > 0 ? [commandLine(['mkdir', '-p', '--', ...folders])] : []),
    ...Object.entries(files).map(([name, bytes]) => `${printing(bytes)} > ${shellWord(name)}`),
    stdin === '' ? `${commandLine(command)} < /dev/null` : pipeline(stdin, command),
  ].join(' && ');
}

/** A run by hand has no memory checker and no limits, and finds whatever files lie in the student's folder. */
function onlyGradeShows({ ending, memoryError, ledger = {}, uncaught, missingFile }: Transcript): boolean {
  const hasLeak = Object.values(ledger).some((leak) => leak !== undefined);
  const isAtLimit = ending.kind === 'limit' || uncaught?.name.endsWith('MemoryError') === true;
  return hasLeak || isAtLimit || memoryError !== undefined || missingFile !== undefined;
}

/** The screen of a terminal, up to the line that is wrong. Only for a program that prints before it has read all. */
function terminalOf(stdin: string, { stdout, reads = [] }: Transcript, wrongAt = stdout.length): string | undefined {
  const lines = linesOf(stdin);
  const typings = pairs(
    reads.filter(({ startsLine }) => startsLine),
    lines,
  );
  if (typings.every(([{ at }]) => at === 0)) return undefined;
  const end = stdout.indexOf('\n', wrongAt) < 0 ? stdout.length : stdout.indexOf('\n', wrongAt);
  let [screen, shown] = ['', 0];
  for (const [{ at }, line] of typings.filter(([read]) => read.at <= end)) {
    screen += stdout.slice(shown, at) + line.replace(/\n?$/, '\n');
    shown = at;
  }
  const rows = (screen + stdout.slice(shown, end)).replace(/\n$/, '').split('\n');
  const last = rows.length > TERMINAL.lines ? ['...', ...rows.slice(1 - TERMINAL.lines)] : rows;
  return last.map((row) => showBytes(row.replace(/\r$/, ''), TERMINAL.columns)).join('\n');
}
