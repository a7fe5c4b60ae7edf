import type { Result } from '../shapes/result.js';

/** What goes beside a mark that was made without some of the checks, and so may differ from the teacher's. */
export function uncheckedIn({ sandboxed, memoryUnchecked, parts }: Result): string {
  const lacks = [
    ...(memoryUnchecked ? ['memory was not checked'] : []),
    ...(sandboxed || parts.length === 0 ? [] : ['no sandbox, so access to files and the network was not checked']),
  ];
  return lacks.length === 0 ? '' : ` (${lacks.join('; ')})`;
}

export function versionLines({ suiteVersion }: Pick<Result, 'suiteVersion'>): string[] {
  return suiteVersion === undefined ? [] : [`Version of the tests: ${suiteVersion}`];
}
