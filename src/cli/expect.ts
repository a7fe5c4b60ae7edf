import { createTwoFilesPatch } from 'diff';
import { consultOn, expectationsIn, isStale } from '../jobs/expect.js';
import { referenceOf } from '../oracle/index.js';
import { count, oneLine, visible } from '../shared/text.js';
import type { Expectation } from '../suite/case-form.js';
import type { CaseFile } from '../suite/case-schema.js';
import { assignmentFor, loadSuite, readCaseFiles } from '../suite/cases.js';
import { storeExpectations } from '../suite/write-cases.js';
import type { YamlFile } from '../suite/yaml.js';
import { EXIT, notify, print } from './terminal.js';

interface ExpectFlags {
  assignment?: string;
  write?: boolean;
  check?: boolean;
}

export async function expectCommand(paths: string[], flags: ExpectFlags): Promise<void> {
  // Every file is checked before any is written.
  const files = [];
  for (const file of paths.flatMap(readCaseFiles))
    files.push({
      file,
      expectations: await expectationsIn(file, assignmentFor(file, flags.assignment), { onNotice: notify }),
    });
  for (const { file, expectations } of files) {
    if (flags.write) storeOutput(file, expectations);
    else if (flags.check) checkOutput(file, expectations);
    else printOutput(file, expectations);
    if (referenceOf(assignmentFor(file, flags.assignment)))
      await consultOn(loadSuite({ assignment: flags.assignment, cases: file.path }), { onNotice: notify });
  }
}

function storeOutput(file: YamlFile<CaseFile>, expectations: readonly Expectation[]): void {
  const [stale, absent] = [expectations.filter(isStale), expectations.filter(isAbsent)];
  const changes = [...stale, ...absent];
  if (changes.length > 0) storeExpectations(file, changes);
  const done = `stored ${count(absent.length, 'new output')}, replaced ${stale.length} stale`;
  notify(`${file.path}: ${changes.length === 0 ? 'up to date' : done}`);
}

function checkOutput(file: YamlFile<CaseFile>, expectations: readonly Expectation[]): void {
  const [stale, absent] = [expectations.filter(isStale), expectations.filter(isAbsent)];
  for (const expectation of stale) print(visible(`${staleness(file, expectation)}\n${diffOf(expectation)}\n`));
  const unstored = absent.length === 0 ? '' : ` (${count(absent.length, 'run')} with no stored output)`;
  notify(
    `${file.path}: ${stale.length === 0 ? `up to date${unstored}` : `${stale.length} stale. Update with: grade expect --write`}`,
  );
  if (stale.length > 0) process.exitCode = EXIT.marksLost;
}

function printOutput(file: YamlFile<CaseFile>, expectations: readonly Expectation[]): void {
  const shown = expectations.map(
    ({ caseName, fresh }) => `# ${oneLine(caseName)}\n${visible(fresh.replaceAll('\t', '  '))}`,
  );
  print(shown.join(''));
  for (const expectation of expectations.filter(isStale))
    notify(`${staleness(file, expectation)} Update it with --write.`);
}

function isAbsent({ stored }: Expectation): boolean {
  return stored === undefined;
}

function staleness(file: YamlFile<CaseFile>, { at, caseName, fields }: Expectation): string {
  return `${file.locate([...at, Object.keys(fields())[0] ?? ''])}: the stored output of "${caseName}" is stale.`;
}

function diffOf({ stored = '', fresh }: Expectation): string {
  const patch = createTwoFilesPatch('stored', 'reference', stored, fresh);
  return patch.replace(/^=+\n/, '');
}
