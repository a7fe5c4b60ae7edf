// A test's input and expected output, which can be text, a list of files, or a file that is named after the test.
import { join, normalize } from 'node:path';
import { mapValues } from 'es-toolkit';
import { statOf } from '../../../shared/files.js';
import type { Literal } from '../../../shared/literals.js';
import { bytesOf } from '../../../shared/text.js';
import { readData } from '../files.js';
import type { TestFolder } from './folder.js';
import type { Settings } from './settings.js';
import { wordOf } from './syntax.js';

/** Bytes, or the files that hold them. */
type StreamContent = string | readonly string[];

export interface Streams {
  stdin?: StreamContent;
  stdout?: StreamContent;
  stderr?: StreamContent;
  writes: Record<string, StreamContent>;
}

export function streamsOf(settings: Settings, folder: string): Streams {
  const contentOf = (name: string, endings: readonly string[]): StreamContent | undefined => {
    const value = settings.value(name);
    const stated = value && contentIn(value);
    // An empty value counts as none.
    if (stated?.length) return stated;
    const labelled = endings.map((ending) => `${settings.label}.${ending}`);
    const file = settings.words(`${name}_file`)[0] || labelled.find((one) => statOf(join(folder, one)));
    return file === undefined ? stated : [normalize(file)];
  };
  const writes = expectedFiles(settings.value('expected_files'));
  const [written] = settings.words('expected_file_name');
  if (written) writes[normalize(written)] = contentOf('expected_file_contents', ['expected_file']) ?? '';
  return {
    stdin: contentOf('stdin', ['stdin']),
    stdout: contentOf('expected_stdout', ['stdout', 'expected_stdout']),
    stderr: contentOf('expected_stderr', ['stderr', 'expected_stderr']),
    writes,
  };
}

export function filesOf(...contents: readonly (StreamContent | undefined)[]): string[] {
  return contents.flatMap((content) => (typeof content === 'object' ? content : []));
}

export function readStreams(
  { stdin, stdout, stderr, writes }: Streams,
  folder: TestFolder,
): { stdin: string; stdout?: string; stderr: string; writes: Record<string, string> } {
  const read = (content: StreamContent = ''): string =>
    typeof content === 'string' ? content : content.map((file) => readData(folder.pathOf(file))).join('');
  return {
    stdin: read(stdin),
    stdout: stdout === undefined ? undefined : read(stdout),
    stderr: read(stderr),
    writes: mapValues(writes, read),
  };
}

function expectedFiles(value: Literal | undefined): Record<string, StreamContent> {
  const items = value?.kind === 'dict' ? value.items : [];
  const files: Record<string, StreamContent> = {};
  for (const [index, item] of items.entries()) {
    const name = index % 2 === 1 ? items[index - 1] : undefined;
    if (name !== undefined) files[normalize(wordOf(name))] = contentIn(item);
  }
  return files;
}

function contentIn(value: Literal): StreamContent {
  if ('items' in value) return value.items.map((item) => normalize(wordOf(item)));
  return value.kind === 'text' && value.prefix.includes('b') ? value.text : bytesOf(wordOf(value));
}
