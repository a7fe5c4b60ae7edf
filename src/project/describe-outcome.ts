import type { Failure } from './events.js';
import type { TestOutcome } from './test-runs.js';

const LONGEST_QUOTE = 200;
/** A first line that is empty, a label in brackets or ends in a colon, as AssertJ's and Hamcrest's are. The values follow it. */
const OPENS_A_BLOCK = /^(\[.*\]|.*:)?[ \r]*\n/;

const STOPS: Readonly<Record<(TestOutcome & { kind: 'stopped' })['cause'], string>> = {
  cpu: 'runs for too long, and is stopped',
  wall: 'waits for too long, and is stopped',
  memory: 'uses too much memory, and is stopped',
  output: 'prints too much, and is stopped',
  files: 'writes too much to files, and is stopped',
  processes: 'starts too many processes or threads, and is stopped',
  exit: 'cannot finish, as the code ends the whole program',
  crash: 'cannot finish, as the program crashes',
};

/** Words that follow "The test". They are not yet safe to print. */
export function describeOutcome(outcome: TestOutcome): string {
  switch (outcome.kind) {
    case 'passed':
      return 'passes';
    case 'skipped':
      return 'is skipped with this code, so it does not pass';
    case 'missing':
      return 'is not found with this code, so it does not pass';
    case 'stopped':
      return STOPS[outcome.cause];
    case 'not built':
      return `does not compile with this code: ${outcome.error.message.replace(/\n\s*/g, '; ').replace(/\s+/g, ' ')}`;
    case 'failed':
      return describeFailure(outcome.failure);
  }
}

function describeFailure({ name, message, isAssertion }: Failure): string {
  const lines = message.trim().split(/\s*\n\s*/);
  const line = OPENS_A_BLOCK.test(message) ? lines.join(' ') : (lines[0] ?? '');
  const quote = line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}...` : line;
  if (isAssertion) return quote === '' ? 'fails' : `fails with "${quote}"`;
  return `stops with the error "${quote === '' ? name : `${name}: ${quote}`}"`;
}
