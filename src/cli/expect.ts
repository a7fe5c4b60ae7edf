import { createTwoFilesPatch } from 'diff';
import { count, oneLine, visible } from '../shared/text.js';
import { assignmentFor, casesOf, type Expectation, expectationsOf, isStale, readCaseFiles } from '../suite/cases.js';
import { storeExpectations } from '../suite/write-cases.js';
import { EXIT, notify, print } from './terminal.js';

interface ExpectFlags {
  assignment?: string;
  write?: boolean;
  check?: boolean;
}

export function expectCommand(paths: string[], flags: ExpectFlags): void {
  // Every file is checked before any is written.
  const files = paths.flatMap(readCaseFiles).map((file) => {
    const assignment = assignmentFor(file, flags.assignment);
    const notices: string[] = [];
    const expectations = casesOf(file, assignment, notices).flatMap((_, index) =>
      expectationsOf(file, assignment, index),
    );
    for (const notice of notices) notify(notice);
    return {
      file,
      expectations,
      stale: expectations.filter(isStale),
      absent: expectations.filter(({ stored }) => stored === undefined),
    };
  });
  for (const { file, expectations, stale, absent } of files) {
    const staleness = ({ at, caseName }: Expectation): string =>
      `${file.locate([...at, 'expect'])}: the stored output of "${caseName}" is stale.`;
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
      print(expectations.map(({ caseName, frames }) => `# ${oneLine(caseName)}\n${frames.join('\n')}\n`).join(''));
      for (const expectation of stale) notify(`${staleness(expectation)} Update it with --write.`);
    }
  }
}

function diffOf({ stored = [], frames }: Expectation): string {
  const patch = createTwoFilesPatch('stored', 'reference', `${stored.join('\n')}\n`, `${frames.join('\n')}\n`);
  return patch.replace(/^=+\n/, '');
}
