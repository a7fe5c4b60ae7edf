import { appendFileSync, writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import { FORMATS, type Format, render, reportFormat } from '../report/formats.js';
import { toAnnotations } from '../report/github.js';
import { uncheckedIn } from '../report/unchecked.js';
import type { Result } from '../shapes/result.js';
import { GradeError, reasonOf } from '../shared/errors.js';
import { MIB, statOf, writeAtomically } from '../shared/files.js';
import { visible } from '../shared/text.js';
import { notify, print, stdoutColours } from './terminal.js';

export interface Output {
  format: Format;
  /** Standard output when absent. */
  path?: string;
}

/** `--format F=FILE` names its own file. The other formats take the `--output` files in order. */
export function chooseOutputs(formats: readonly string[], paths: readonly string[]): Output[] {
  const spare = [...paths];
  const implied = paths.length === 0 ? ['text'] : paths.map(formatOfFile);
  const outputs = (formats.length > 0 ? formats : implied).map((typed) => {
    const [, name, path] = /^([^=]*)(?:=(.+))?$/s.exec(typed) ?? [];
    const format = FORMATS.find((known) => known === name);
    if (format === undefined) throw new GradeError(`There is no format "${typed}". Use one of: ${FORMATS.join(', ')}.`);
    const chosen = path ?? spare.shift();
    return { format, path: chosen === '-' ? undefined : chosen };
  });
  if (spare.length > 0) throw new GradeError(`--output ${spare[0]} has no --format of its own. Add one.`);
  if (new Set(outputs.map(({ path }) => path)).size < outputs.length) {
    throw new GradeError(
      'Two formats would go to the same place. Give each a file, as in: --format text --format junit=report.xml',
    );
  }
  return outputs;
}

function formatOfFile(path: string): Format {
  return FORMATS.find((name) => reportFormat(name).ending === extname(path)) ?? 'text';
}

export function writeResult(result: Result, outputs: readonly Output[], verbose: boolean): void {
  for (const output of outputs) {
    write(
      output,
      render(result, output.format, { verbose, colours: output.path === undefined ? stdoutColours() : undefined }),
    );
  }
  if (outputs.every(({ path }) => path !== undefined))
    notify(`${result.assignment}: ${result.score}/${result.max}${uncheckedIn(result)}`);
  if (process.env.GITHUB_ACTIONS !== 'true') return;
  // The runner reads both streams, and a format that a program will parse must stay clean.
  const isText = outputs.some(({ format, path }) => format === 'text' && path === undefined);
  (isText ? process.stdout : process.stderr).write(toAnnotations(result));
  const summary = process.env.GITHUB_STEP_SUMMARY;
  try {
    if (summary) appendFileSync(summary, render(result, 'markdown').slice(0, MIB / 4));
  } catch (error) {
    notify(`The step summary was not written: ${reasonOf(error)}.`);
  }
}

/** A hosted platform shows nothing but its results file, so that file must say what happened. */
export function writeFailure(error: unknown, outputs: readonly Output[]): void {
  const message = `The grader could not do its job, so this is not a mark. Tell the course staff if you cannot fix the cause yourself.\n${visible(reasonOf(error))}`;
  for (const output of outputs) {
    const report = reportFormat(output.format).renderError?.(message);
    if (report !== undefined) write(output, report);
  }
}

function write({ path }: Output, text: string): void {
  const stats = path === undefined ? undefined : statOf(path);
  if (path === undefined) print(text);
  // A device or a pipe, such as /dev/stdout, must not be replaced by a file.
  else if (path.startsWith('/dev/') || (stats && !stats.isFile() && !stats.isDirectory())) writeFileSync(path, text);
  else writeAtomically(path, text);
}
