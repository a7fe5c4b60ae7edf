import { chmodSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { once } from 'es-toolkit';
import { createRunner, environment, type Host } from '../run/host.js';
import { createWorkspace, type Workspace } from '../run/tools.js';
import type { FixedLimits, Request, RunMode, Runner, Seams, Transcript } from '../run/types.js';
import { findHeapLibrary, type HeapLibrary, sanitizerSettings } from './checkers.js';
import { fingerprintOf } from './fingerprint.js';
import { LANGUAGES_ENV } from './invocations.js';
import { prepare, seenAs, type Target } from './prepare.js';
import type { Program } from './program.js';
import { Runs } from './runs.js';
import { stage } from './submission.js';
import type { Traced } from './traced.js';
import { stageTypingLibrary } from './typing.js';
import { variantsOf } from './variants.js';

const TOOLS_FOLDER = '/grade';

/** The builds of one submission, and the one runner that they share. */
export interface Programs {
  /** As the student wrote it. */
  asWritten: Program;
  /** Why leaks cannot be checked, if they cannot. `missing` when the cause is this machine and not the program. */
  noLeakCheck?: { reason: string; missing: boolean };
  /** The same for the same work, wherever it lies and whatever it is called. */
  fingerprint(): string;
  /** This makes the build with seams, as a run with aids does. */
  seams(): Promise<Seams>;
  canBeLenient(): Promise<boolean>;
  /** This makes the traced build, if there can be one. */
  traced(): Promise<Omit<Traced, 'withChecks'> | undefined>;
  /** Runs the requests one after another in one fresh folder. */
  run(requests: readonly Request[], mode?: RunMode): Promise<Transcript[]>;
  /** How long the runs in hand will take. */
  secondsLeft(): number;
  /** Closes its sandboxes until the next run, and keeps the builds. */
  rest(): Promise<void>;
  close(): Promise<void>;
}

export async function openBuilds(
  target: Exclude<Target, string>,
  limits: FixedLimits,
  host: Host,
  structureFinder?: string,
): Promise<Programs> {
  const workspace = createWorkspace();
  try {
    if (host.uid !== undefined || host.sandbox?.identity === 'drop-first') chmodSync(workspace.path, 0o711);
    const asWritten = await prepare(target, host, workspace.path);
    const { allocator } = asWritten;
    const heap = allocator.kind === 'unknown' ? allocator : await findHeapLibrary(allocator.kind, structureFinder);
    return programsOf(asWritten, heap, workspace, host, limits);
  } catch (error) {
    workspace.remove();
    throw error;
  }
}

function programsOf(
  asWritten: Program,
  heap: HeapLibrary,
  workspace: Workspace,
  host: Host,
  limits: FixedLimits,
): Programs {
  const { allocator, source } = asWritten;
  const tools = { source: join(workspace.path, 'tools'), target: TOOLS_FOLDER };
  // The cache is private, so the program gets a copy.
  stage(dirname(heap.path ?? '.'), heap.path === undefined ? [] : [basename(heap.path)], tools.source);
  const variants = variantsOf(asWritten, host, tools);
  let open: Runner | undefined;
  let isClosed = false;
  const runs = new Runs({
    variants,
    runner() {
      // After an error, runs that were already on their way must not open sandboxes that no one will close.
      if (isClosed) throw new RangeError('The programs are closed.');
      open ??= createRunner(host, { mounts: [...asWritten.mounts, tools] }, limits);
      return open;
    },
    env: {
      ...environment(host, asWritten.toolFolders),
      ...LANGUAGES_ENV,
      ...(allocator.kind === 'glibc' ? {} : sanitizerSettings()),
    },
    preload: heap.path === undefined ? undefined : { LD_PRELOAD: join(seenAs(tools, host), basename(heap.path)) },
    typingLibrary: once(async () => join(seenAs(tools, host), await stageTypingLibrary(tools.source))),
  });
  const rest = async (): Promise<void> => {
    const closing = open?.close();
    open = undefined;
    await closing;
  };

  return {
    asWritten,
    noLeakCheck: heap.path === undefined ? { reason: heap.reason, missing: allocator.kind !== 'unknown' } : undefined,
    fingerprint: () => fingerprintOf(asWritten, workspace.path),
    seams: async () => (await variants.withSeams()) ?? { functions: [], hasGlobals: false },
    canBeLenient: async () =>
      source ? (await variants.lenient()) !== undefined : allocator.kind !== 'sanitizer' && heap.path !== undefined,
    traced: variants.traced,
    run: (requests, mode) => runs.run(requests, mode),
    secondsLeft: () => runs.workload.secondsLeft(),
    rest,
    async close() {
      isClosed = true;
      await rest();
      workspace.remove();
    },
  };
}
