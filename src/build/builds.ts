import { chmodSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { AdaptiveLimits } from '../run/adaptive-limits.js';
import { createRunner, environment, type Host, runJob } from '../run/host.js';
import { createWorkspace } from '../run/tools.js';
import {
  type Allowance,
  type FixedLimits,
  NO_AIDS,
  type Outcome,
  type Request,
  type RunMode,
  type Runner,
  type Seams,
  type Tracing,
  type Transcript,
} from '../run/types.js';
import { Workload } from '../run/workload.js';
import { GradeError } from '../shared/errors.js';
import { findHeapLibrary, findSymbolTool, type HeapLibrary, SANITIZER_EXIT, sanitizerSettings } from './checkers.js';
import { fingerprintOf } from './fingerprint.js';
import { refuseHostTrouble } from './host-trouble.js';
import { type Environment, invocationOf, settingsOf, withFile, withObserved } from './invocations.js';
import { readMemoryReport } from './memory-report.js';
import { prepare, prepareSource, seenAs, type Target } from './prepare.js';
import type { Program } from './program.js';
import { buildSeamed, hasSeams, type Seamed } from './seams.js';
import { stage } from './submission.js';
import { Symbols } from './symbols.js';
import { buildTraced, readTrace, type Traced, traceSettings } from './traced.js';
import { stageTypingLibrary } from './typing.js';
import { readUncaught } from './uncaught.js';

const TOOLS_FOLDER = '/grade';
/** A traced run is stopped by its steps. Only one that loops in a library needs a limit on processor time. */
const TRACED_CPU_SHARE = 0.1;
const LOOK_UP_ALLOWANCE = { cpuMs: 20000, wallMs: 30000, outputBytes: 256 * 1024 };

/** The builds of one submission, and the one runner that they share. */
export interface Programs {
  /** As the student wrote it. */
  asWritten: Program;
  /** Why leaks cannot be checked, if they cannot. `missing` when the cause is this machine and not the program. */
  noLeakCheck?: { reason: string; missing: boolean };
  /** The same for the same work, wherever it lies and whatever it is called. */
  fingerprint(): string;
  /** This makes the second build, as a run with aids does. */
  seams(): Promise<Seams>;
  canBeLenient(): Promise<boolean>;
  /** This makes the traced build, if there can be one. */
  traced(): Promise<Pick<Traced, 'sites' | 'gaps'> | undefined>;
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
  const tools = { source: join(workspace.path, 'tools'), target: TOOLS_FOLDER };
  let first: Program;
  let heap: HeapLibrary;
  try {
    if (host.uid !== undefined || host.sandbox?.identity === 'drop-first') chmodSync(workspace.path, 0o711);
    first = await prepare(target, host, workspace.path);
    heap =
      first.allocator.kind === 'unknown'
        ? first.allocator
        : await findHeapLibrary(first.allocator.kind, structureFinder);
    // The cache is private, so the program gets a copy.
    stage(dirname(heap.path ?? '.'), heap.path === undefined ? [] : [basename(heap.path)], tools.source);
  } catch (error) {
    workspace.remove();
    throw error;
  }
  let open: Runner | undefined;
  let isClosed = false;
  const runner = (): Runner => {
    // After an error, runs that were already on their way must not open sandboxes that no one will close.
    if (isClosed) throw new RangeError('The programs are closed.');
    open ??= createRunner(host, { mounts: [...first.mounts, tools] }, limits);
    return open;
  };
  const rest = async (): Promise<void> => {
    const closing = open?.close();
    open = undefined;
    await closing;
  };
  const isSanitized = first.allocator.kind === 'sanitizer';
  const baseEnv = {
    ...environment(host, first.toolFolders),
    ...(first.allocator.kind === 'glibc' ? {} : sanitizerSettings()),
  };
  const preload = heap.path && { LD_PRELOAD: join(seenAs(tools, host), basename(heap.path)) };
  const adaptiveLimits = new AdaptiveLimits();
  const workload = new Workload();
  const symbolTool = findSymbolTool();
  const symbols = new Symbols(async (args) => {
    if (symbolTool === undefined) return '';
    const invocation = { argv: [symbolTool, ...args], env: {}, input: '', ...LOOK_UP_ALLOWANCE };
    return (await runJob(runner(), () => [invocation]))[0]?.stdout ?? '';
  });
  let seamed: Promise<Seamed | undefined> | undefined;
  const second = (): Promise<Seamed | undefined> => {
    const place = { source: join(tools.source, 'seamed'), target: join(tools.target, 'seamed') };
    seamed ??= first.source ? buildSeamed(first.source, host, place) : Promise.resolve(undefined);
    return seamed;
  };
  let traced: Promise<Traced | undefined> | undefined;
  const third = (): Promise<Traced | undefined> => {
    const place = { source: join(tools.source, 'traced'), target: join(tools.target, 'traced') };
    traced ??= first.source ? buildTraced(first.source, host, place) : Promise.resolve(undefined);
    return traced;
  };
  let recovering: Promise<Program | undefined> | undefined;
  // C++ and what a Makefile makes have no seams, but can still be built to go on past a misuse.
  const lenient = async (): Promise<Program | undefined> => {
    const { source } = first;
    if (source === undefined || hasSeams(source) || !isSanitized) return (await second())?.program;
    const place = { source: join(tools.source, 'lenient'), target: join(tools.target, 'lenient') };
    recovering ??= prepareSource(source, host, place, () => []).then((built) =>
      built.buildFailure ? undefined : built,
    );
    return recovering;
  };
  let typing: Promise<string> | undefined;
  const typingFor = async (requests: readonly Request[], mode: RunMode): Promise<string | undefined> => {
    const isNeeded = requests.some(({ isTyped }) => isTyped);
    if (!isNeeded && !mode.isTyped) return undefined;
    typing ??= stageTypingLibrary(tools.source).then((name) => join(seenAs(tools, host), name));
    return isNeeded ? typing : typing.catch(() => undefined);
  };
  const start = (program: Program, requests: readonly Request[], envOf: EnvOf, library?: string): Promise<Outcome[]> =>
    adaptiveLimits.run(requests, (allowanceOf) =>
      workload.track(
        requests,
        runJob(runner(), () =>
          requests.map((one) => invocationOf(program, one, envOf(one), allowanceOf(one), library)),
        ),
      ),
    );

  const runTraced = async (requests: readonly Request[], mode: RunMode, tracing: Tracing): Promise<Transcript[]> => {
    const build = await third();
    if (build === undefined) throw new RangeError('There is no traced build to run.');
    const env = { ...baseEnv, ...settingsOf(mode), ...traceSettings(build, tracing) };
    const envOf: EnvOf = (request) => ({ ...env, ...request.script(mode) });
    // A mutation may hang the program, which must teach the adaptive limits nothing.
    const allowanceOf = ({ allowance }: Request): Allowance => ({
      ...allowance,
      cpuMs: allowance.cpuMs * TRACED_CPU_SHARE,
    });
    const library = await typingFor(requests, mode);
    const outcomes = await runJob(runner(), () =>
      requests.map((one) => invocationOf(build.program, one, envOf(one), allowanceOf(one), library)),
    );
    const transcripts = outcomes.map(readTrace).map((outcome) => ({
      ...readMemoryReport(outcome, build.program.names, false),
      coverage: outcome.coverage,
      history: outcome.history,
    }));
    return withObserved(build.program, transcripts, outcomes, requests, mode);
  };

  return {
    asWritten: first,
    noLeakCheck:
      heap.path === undefined ? { reason: heap.reason, missing: first.allocator.kind !== 'unknown' } : undefined,
    fingerprint: () => fingerprintOf(first, workspace.path),
    seams: async () => (await second()) ?? { functions: [], hasGlobals: false },
    canBeLenient: async () =>
      first.source ? (await lenient()) !== undefined : !isSanitized && heap.path !== undefined,
    traced: third,
    async run(asked, mode = {}) {
      if (mode.tracing !== undefined) return runTraced(withFile(asked, mode.aids?.file), mode, mode.tracing);
      const { isLenient, file } = mode.aids ?? NO_AIDS;
      const requests = withFile(asked, file);
      const settings = settingsOf(mode);
      const isAided = Object.keys(settings).length > 0;
      const program = (isLenient ? await lenient() : isAided ? (await second())?.program : undefined) ?? first;
      const needsHeap =
        isSanitized || mode.checksLeaks || mode.printsAt !== undefined || (isAided && program === first);
      const env = {
        ...baseEnv,
        ...(needsHeap && preload),
        ...(isSanitized &&
          (isLenient || mode.zeroesLocals) &&
          sanitizerSettings({ isLenient, zeroesBlocks: mode.zeroesLocals })),
        ...settings,
        ...(mode.printsAt !== undefined && { GRADE_PRINTS_AT: `${mode.printsAt}` }),
      };
      const envOf: EnvOf = (request) => (isAided || mode.checksLeaks ? { ...env, ...request.script(mode) } : env);
      const library = await typingFor(requests, mode);
      let outcomes = await start(program, requests, envOf, library);
      // A crash takes buffered output with it, and with that the key at which it came.
      if (!isSanitized && preload && outcomes.some(({ ending }) => ending.kind === 'signal')) {
        const flushed = await start(
          program,
          requests,
          (request) => ({
            ...envOf(request),
            ...preload,
            GRADE_FLUSH: '1',
          }),
          library,
        );
        outcomes = outcomes.map((outcome, order) => {
          const again = flushed[order];
          const showsMore = again?.ending.kind === 'signal' && again.stdout.startsWith(outcome.stdout);
          if (outcome.ending.kind !== 'signal' || !showsMore) return outcome;
          return { ...outcome, stdout: again.stdout, stderr: again.stderr };
        });
      }
      const transcripts = outcomes.map(async (outcome) => {
        refuseHostTrouble(outcome);
        if (mode.checksLeaks && preload && outcome.stdout !== '' && !outcome.stderr.includes('\ngrade-ledger loaded\n'))
          throw new GradeError('The leak checker did not start inside the program. Run: grade doctor');
        // What a sanitizer reported and then went on from is just what a lenient run overlooks.
        if (isLenient && isSanitized && outcome.ending.kind === 'exit' && outcome.ending.code !== SANITIZER_EXIT)
          return { ...readMemoryReport(outcome, program.names, true), memoryError: undefined };
        const stderr = outcome.stderr && (await symbols.fillIn(outcome.stderr, program.argv[0] ?? ''));
        const transcript = readMemoryReport({ ...outcome, stderr }, program.names, isSanitized);
        return transcript.stderr === '' ? transcript : { ...transcript, ...readUncaught(transcript, program.names) };
      });
      return withObserved(program, await Promise.all(transcripts), outcomes, requests, mode);
    },
    secondsLeft: () => workload.secondsLeft(),
    rest,
    async close() {
      isClosed = true;
      await rest();
      workspace.remove();
    },
  };
}

type EnvOf = (request: Request) => Environment;
