import { findHeapLibrary } from '../build/checkers.js';
import { findSandbox } from '../run/sandbox.js';
import { GradeError } from '../shared/errors.js';
import type { Suite } from '../suite/cases.js';

export interface MachineOptions {
  /** Unlike a single run, a class is never marked without a sandbox unless this is `off`. */
  sandbox?: 'required' | 'off';
  allowNoLeakCheck?: boolean;
}

/** Refuses a machine that would mark unsafely or unequally. Returns what about it can change a mark. */
export async function checkMachine({ cases }: Suite, options: MachineOptions): Promise<object> {
  if (cases.length === 0) return {};
  const search = options.sandbox === 'off' ? undefined : await findSandbox();
  if (search !== undefined && search.sandbox === undefined) {
    throw new GradeError(
      `There is no usable sandbox: ${search.reason}. Run: grade doctor. To run unread code with no protection, add --no-sandbox.`,
    );
  }
  const heap = await findHeapLibrary('glibc');
  if (heap.path === undefined && !options.allowNoLeakCheck && cases.some(({ check }) => check === 'leaks')) {
    throw new GradeError(
      `This assignment marks leaks, but ${heap.reason}. Run: grade doctor. To leave those cases out, add --allow-no-leak-check.`,
    );
  }
  return {
    sandboxed: search !== undefined,
    checksLeaks: heap.path !== undefined,
    allowNoLeakCheck: options.allowNoLeakCheck ?? false,
    compiler: process.env.CC ?? '',
  };
}
