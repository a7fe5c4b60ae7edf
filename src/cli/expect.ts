import { createTwoFilesPatch } from 'diff';
import { consultOn, expectationsIn, isStale } from '../jobs/expect.js';
import { referenceOf } from '../oracle/index.js';
import { count, oneLine, visible } from '../shared/text.js';
import type { Expectation } from '../suite/case-form.js';
import { assignmentFor, loadSuite, readCaseFiles } from '../suite/cases.js';
import { storeExpectations } from '../suite/write-cases.js';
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
    const stale = expectations.filter(isStale);
    const absent = expectations.filter(({ stored }) => stored === undefined);
    const staleness = ({ at, caseName, fields }: Expectation): string =>
      `${file.locate([...at, Object.keys(fields())[0] ?? ''])}: the stored output of "${caseName}" is stale.`;
    if (flags.write) {
      const changes = [...stale, ...absent];
      if (changes.length > 0) storeExpectations(file, changes);
      notify(
        `${file.path}: ${changes.length === 0 ? 'up to date' : `stored ${count(absent.length, 'new output')}, replaced ${stale.length} stale`}`,
      );
    } else if (flags.check) {
      for (const expectation of stale) print(visible(`${staleness(expectation)}\n${diffOf(expectation)}\n`));
      const unstored = absent.length === 0 ? '' : ` (${count(absent.length, 'run')} with no stored output)`;
      notify(
        `${file.path}: ${stale.length === 0 ? `up to date${unstored}` : `${stale.length} stale. Update with: grade expect --write`}`,
      );
      if (stale.length > 0) process.exitCode = EXIT.marksLost;
    } else {
      print(
        expectations
          .map(({ caseName, fresh }) => `# ${oneLine(caseName)}\n${visible(fresh.replaceAll('\t', '  '))}`)
          .join(''),
      );
      for (const expectation of stale) notify(`${staleness(expectation)} Update it with --write.`);
    }
    if (referenceOf(assignmentFor(file, flags.assignment)))
      await consultOn(loadSuite({ assignment: flags.assignment, cases: file.path }), { onNotice: notify });
  }
}

function diffOf({ stored = '', fresh }: Expectation): string {
  const patch = createTwoFilesPatch('stored', 'reference', stored, fresh);
  return patch.replace(/^=+\n/, '');
}
