import { execFileSync } from 'node:child_process';
import type { HostOptions } from '../marking/host.js';
import { GradeError } from '../shared/errors.js';
import type { RunFlags } from './options.js';
import { notify } from './terminal.js';

export function toHostOptions(flags: RunFlags): HostOptions {
  if (flags.requireSandbox && !flags.sandbox)
    throw new GradeError('--require-sandbox and --no-sandbox contradict each other. Leave one out.');
  return {
    jobs: flags.jobs,
    sandbox: !flags.sandbox ? 'off' : flags.requireSandbox ? 'required' : 'auto',
    allowRead: flags.allowRead,
    runAs: userId(flags.runAs),
    onNotice: notify,
  };
}

/** Only root can become another user; for anyone else the program is already unprivileged. */
export function userId(name: string | undefined): number | undefined {
  if (name === undefined || process.getuid?.() !== 0) return undefined;
  try {
    return Number(execFileSync('id', ['-u', '--', name], { encoding: 'utf8', stdio: 'pipe' }));
  } catch {
    throw new GradeError(`There is no user "${name}". Give --run-as an unprivileged one, such as nobody.`);
  }
}
