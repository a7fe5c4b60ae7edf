// Tests that are pairs of files, such as 1.in and 1.out, in.1.txt and out.1.txt, or input/a.txt and output/a.txt.
import { join } from 'node:path';
import { listFiles } from '../../build/submission.js';
import { unusedName } from '../../suite/write-cases.js';
import { type Imported, readData } from './imported.js';

const INPUT = 'inputs?|stdin|in|inp';
const OUTPUT = 'expected[_.-]?(?:output|stdout|out)|outputs?|stdout|out|answers?|ans|expected|exp|ok';
const ROLE = new RegExp(`(?<![a-z])(?:(${INPUT})|${OUTPUT})(?![a-z])`, 'gi');
const HIDDEN = /(^|\/)(secret|hidden|private)\//i;
/** Nobody would miss these among the tests. */
const BESIDE_TESTS = /\.(desc|md|c|h|cc|cpp|java|py|ya?ml|json)$/i;

export function importPairs(folder: string): Imported {
  const files = listFiles(folder)
    .filter((file) => !BESIDE_TESTS.test(file))
    .sort(new Intl.Collator('en', { numeric: true }).compare);
  const outputs = new Map(
    files
      .filter((file) => roleOf(file) === 'output')
      .reverse()
      .map((file) => [keyOf(file), file]),
  );
  const inputs = files.filter((file) => roleOf(file) === 'input');
  const names = new Set<string>();
  const cases = inputs.map((input) => {
    const output = outputs.get(keyOf(input));
    const name = unusedName(nameOf(input), names);
    names.add(name);
    const hidden = HIDDEN.test(input) ? ('true' as const) : undefined;
    return { name, stdin: readData(join(folder, input)), stdout: output && readData(join(folder, output)), hidden };
  });
  const used = new Set(inputs.flatMap((input) => [input, outputs.get(keyOf(input))]));
  return {
    cases,
    left: files.filter((file) => !used.has(file)).map((file) => `${join(folder, file)}: it belongs to no input file.`),
  };
}

/** The last such word decides, as in `big_input.out`. */
function roleOf(file: string): 'input' | 'output' | undefined {
  const last = [...file.matchAll(ROLE)].at(-1);
  return last && (last[1] ? 'input' : 'output');
}

function keyOf(file: string): string {
  return file.replace(ROLE, '#').replace(/\.txt$/i, '');
}

function nameOf(file: string): string {
  const bare = /\.in$/i.test(file) ? file.slice(0, -'.in'.length) : file.replace(/\.txt$/i, '').replace(ROLE, '');
  return bare.replace(/^[/._-]+|[/._-]+$/g, '').replace(/\/[/._-]+/g, '/') || file;
}
