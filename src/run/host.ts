import { type Sandbox, type View, WORK_FOLDER } from './bubblewrap.js';
import { createPortableRunner } from './portable-runner.js';
import { createSandboxRunner } from './sandbox-runner.js';
import { pathFolders } from './tools.js';
import type { FixedLimits, Invocation, Outcome, Runner } from './types.js';

/** Where and how a candidate is built and run. */
export interface Host {
  sandbox: Sandbox | undefined;
  jobs: number;
  /** Paths that a candidate must not see. */
  hidden: readonly string[];
  /** Paths that the user lets a candidate read. */
  shown: readonly string[];
  /** The user to run as when there is no sandbox. */
  uid?: number;
}

export function createRunner(host: Host, view: Omit<View, 'hidden'>, limits: FixedLimits): Runner {
  if (host.sandbox === undefined) {
    return createPortableRunner({ jobs: host.jobs, workFolder: view.workFolder, uid: host.uid });
  }
  const mounts = [...view.mounts, ...host.shown.map((path) => ({ source: path, target: path }))];
  return createSandboxRunner(host.sandbox, { ...view, mounts, hidden: host.hidden }, limits, host.jobs);
}

/** A fixed environment, so that no secret is inherited and no setting changes a mark. */
export function environment(host: Host, toolFolders: readonly string[]): Record<string, string> {
  const path = host.sandbox === undefined ? pathFolders() : ['/usr/local/bin', '/usr/bin', '/bin'];
  return {
    PATH: [...toolFolders, ...path].join(':'),
    HOME: WORK_FOLDER,
    TMPDIR: WORK_FOLDER,
    LANG: 'C.UTF-8',
  };
}

export function runJob(runner: Runner, invocations: () => Invocation[]): Promise<Outcome[]> {
  return new Promise((resolve, reject) => runner.submit({ invocations, resolve, reject }));
}
