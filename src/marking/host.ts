import { realpathSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { referenceOf } from '../oracle/index.js';
import type { Host } from '../run/host.js';
import { findSandbox } from '../run/sandbox.js';
import { GradeError } from '../shared/errors.js';
import { statOf } from '../shared/files.js';
import { PACKAGE_ROOT } from '../shared/package.js';
import { type Assignment, testRulesOf } from '../suite/assignment.js';

export interface HostOptions {
  /** How many cases run at once. The default is the number of processors. */
  jobs?: number;
  /** `auto`, the default, goes on without a sandbox when there is none, and says so. */
  sandbox?: 'auto' | 'required' | 'off';
  /** Files and folders that the program may read, beside its own. */
  allowRead?: readonly string[];
  /** More paths to keep from the program, even inside a folder that it may read. */
  hide?: readonly string[];
  /** The user id that runs the program when there is no sandbox. Only root can use this. */
  runAs?: number;
  onNotice?: (notice: string) => void;
}

export async function findHost(assignment: Assignment, options: HostOptions): Promise<Host> {
  const search = options.sandbox === 'off' ? undefined : await findSandbox();
  if (search !== undefined && search.sandbox === undefined) {
    if (options.sandbox === 'required')
      throw new GradeError(`There is no usable sandbox: ${search.reason}. Run: grade doctor`);
    options.onNotice?.(
      `Running without a sandbox: ${search.reason}. Run only code that you trust, or see: grade doctor`,
    );
  }
  const missing = options.allowRead?.find((path) => statOf(path) === undefined);
  if (missing !== undefined)
    throw new GradeError(`${missing} does not exist, so it cannot be shown to the program. Check the path.`);
  const own = ['cases', 'reference', 'dist', 'test'].map((folder) => join(PACKAGE_ROOT, folder));
  const folders = testRulesOf(assignment);
  const secrets = referenceOf(assignment)?.secrets() ?? [folders?.tests ?? [], folders?.reference ?? []].flat();
  return {
    sandbox: search?.sandbox,
    jobs: options.jobs ?? availableParallelism(),
    hidden: [...own, assignment.path, ...secrets, ...(options.hide ?? [])].flatMap((path) =>
      statOf(path) ? [realpathSync(path)] : [],
    ),
    shown: (options.allowRead ?? []).map((path) => realpathSync(path)),
    uid: search?.sandbox === undefined ? options.runAs : undefined,
  };
}
