// Tests that are pairs of files, such as 1.in and 1.out, in.1.txt and out.1.txt, or input/a.txt and output/a.txt.

import { join } from 'node:path';
import { languageOf } from '../../languages/index.js';
import { byNumbers } from '../../shared/text.js';
import { unusedName } from '../../suite/write-cases.js';
import { filesBelow, readData } from './files.js';
import { isHidden } from './hidden.js';
import type { Imported, ImportedCase } from './imported.js';
import { asLeftOut, LeftOut } from './left-out.js';

const INPUT = 'inputs?|stdin|in|inp';
const OUTPUT = 'expected[_.-]?(?:output|stdout|out)|outputs?|stdout|out|answers?|ans|expected|exp|ok';
const ROLE = new RegExp(`(?<![a-z])(?:(${INPUT})|${OUTPUT})(?![a-z])`, 'gi');
/** Nobody would miss these, or source files, among the tests. */
const BESIDE_TESTS = /\.(desc|md)$/i;
const SETTINGS = /\.(ya?ml|json)$/i;
/** After the name of a test, these give it more than its standard input. */
const MORE_INPUT = /^(.*?)\.(args$|files\/)/;

type Filter = (file: string) => boolean;

export function importPairs(folder: string, isTest?: Filter): Imported {
  const { cases, left, unused } = pairsIn(folder, isTest);
  const notes = unused.map((file) => {
    const why = SETTINGS.test(file) ? 'check the lab against what this sets.' : 'it is no input or output of a test.';
    return `${join(folder, file)}: ${why}`;
  });
  return { cases, left: [...left, ...notes] };
}

/** Lists only the tests that are left out, as the folder may be there for more than tests. */
export function pairsIn(folder: string, isTest: Filter = () => true): Imported & { unused: string[] } {
  const files = filesBelow(folder)
    .filter((file) => !BESIDE_TESTS.test(file) && !languageOf(file))
    .sort(byNumbers);
  const candidates = files.filter((file) => isTest(file) && !SETTINGS.test(file) && !MORE_INPUT.test(file));
  const outputs = new Map(
    candidates
      .filter((file) => roleOf(file) === 'output')
      .reverse()
      .map((file) => [keyOf(file), file]),
  );
  const inputs = candidates.filter((file) => roleOf(file) === 'input');
  const moreInput = new Map(files.map((file) => [MORE_INPUT.exec(file)?.[1], file]));
  const names = new Set<string>();
  const cases: ImportedCase[] = [];
  const left: string[] = [];
  for (const input of inputs) {
    const output = outputs.get(keyOf(input));
    const name = unusedName(nameOf(input), names);
    names.add(name);
    try {
      const more = moreInput.get(nameOf(input));
      if (more !== undefined) throw new LeftOut(`it may need ${more}. Write its case by hand, with "args" or "files".`);
      const [stdin, stdout] = [input, output].map((file) => file && readData(join(folder, file)));
      cases.push({ name, stdin, stdout, hidden: isHidden(input) ? 'true' : undefined });
    } catch (error) {
      left.push(`${join(folder, input)}: the test ${name} is left out: ${asLeftOut(error).message}`);
    }
  }
  const used = new Set(inputs.flatMap((input) => [input, outputs.get(keyOf(input))]));
  return { cases, left, unused: files.filter((file) => !used.has(file)) };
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
