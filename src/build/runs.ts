import { AdaptiveLimits } from '../run/adaptive-limits.js';
import { NO_AIDS } from '../run/aids.js';
import { runJob } from '../run/host.js';
import type { Invocation, Outcome, Request, RunMode, Runner, Tracing, Transcript } from '../run/types.js';
import { Workload } from '../run/workload.js';
import { GradeError } from '../shared/errors.js';
import { findSymbolTool, SANITIZER_EXIT, sanitizerSettings } from './checkers.js';
import { costOfRun } from './cost.js';
import { refuseHostTrouble } from './host-trouble.js';
import { type Environment, invocationOf, settingsOf, withFile, withObserved } from './invocations.js';
import { readMemoryReport } from './memory-report.js';
import type { Program } from './program.js';
import { Symbols } from './symbols.js';
import { mutationsOf, readTrace, traceSettings } from './traced.js';
import { readUncaught } from './uncaught.js';
import type { Variants } from './variants.js';

/** A traced run is stopped by its steps. Only one that loops in a library needs a limit on processor time. */
const TRACED_CPU_SHARE = 0.1;
const LOOK_UP_ALLOWANCE = { cpuMs: 20000, wallMs: 30000, outputBytes: 256 * 1024 };

/** What the runs of one submission share. */
export interface RunSetting {
  variants: Variants;
  runner(): Runner;
  env: Environment;
  /** Loads the heap library, where there is one. */
  preload?: Environment;
  /** The path of the library that tells prompts from answers. */
  typingLibrary(): Promise<string>;
}

type EnvOf = (request: Request) => Environment;

/** Runs requests on the build that their mode calls for, and reads what came of them. */
export class Runs {
  readonly workload = new Workload();
  readonly #limits = new AdaptiveLimits();
  readonly #symbols = new Symbols((args) => this.#lookUp(args));
  readonly #isSanitized: boolean;

  constructor(private readonly setting: RunSetting) {
    this.#isSanitized = setting.variants.asWritten.allocator.kind === 'sanitizer';
  }

  /** One after another, in one fresh folder. */
  async run(asked: readonly Request[], mode: RunMode = {}): Promise<Transcript[]> {
    const requests = withFile(asked, mode.aids?.file);
    if (mode.tracing !== undefined) return this.#runTraced(requests, mode, mode.tracing);
    const program = await this.#programFor(mode);
    const envOf = this.#envFor(mode);
    const library = await this.#typingFor(requests, mode);
    const outcomes = await this.#limits.run(requests, (allowanceOf) => {
      const invocations = (): Invocation[] =>
        requests.map((one) => invocationOf(program, one, envOf(one), allowanceOf(one), library));
      return this.workload.track(requests, runJob(this.setting.runner(), invocations));
    });
    const transcripts = await Promise.all(outcomes.map((outcome) => this.#read(outcome, program, mode)));
    return withObserved(program, transcripts, outcomes, requests, mode);
  }

  async #programFor(mode: RunMode): Promise<Program> {
    const { asWritten, withSeams, lenient, tracedWithChecks } = this.setting.variants;
    if (mode.aids?.repairs) return (await tracedWithChecks(mode.aids.repairs)) ?? asWritten;
    if (mode.aids?.isLenient) return (await lenient()) ?? asWritten;
    return (isAided(mode) ? (await withSeams())?.program : undefined) ?? asWritten;
  }

  #envFor(mode: RunMode): EnvOf {
    const { checksLeaks, printsAt, zeroesLocals, aids: { isLenient } = NO_AIDS } = mode;
    const hasAids = isAided(mode);
    const env = {
      ...this.setting.env,
      ...this.setting.preload,
      ...(this.#isSanitized &&
        (isLenient || zeroesLocals) &&
        sanitizerSettings({ isLenient, zeroesBlocks: zeroesLocals })),
      ...settingsOf(mode),
      ...(mode.aids?.repairs && traceSettings(mode)),
      ...(mode.sparesFreed && { GRADE_SPARE_FREED: '1' }),
      ...(printsAt !== undefined && { GRADE_PRINTS_AT: `${printsAt}` }),
    };
    return (request) => (hasAids || checksLeaks ? { ...env, ...request.script(mode) } : env);
  }

  async #typingFor(requests: readonly Request[], mode: RunMode): Promise<string | undefined> {
    if (requests.some(({ isTyped }) => isTyped)) return this.setting.typingLibrary();
    return mode.isTyped ? this.setting.typingLibrary().catch(() => undefined) : undefined;
  }

  async #read(outcome: Outcome, program: Program, mode: RunMode): Promise<Transcript> {
    const { names, argv } = program;
    refuseHostTrouble(outcome);
    const { stdout, ending } = outcome;
    if (
      mode.checksLeaks &&
      this.setting.preload &&
      stdout !== '' &&
      !outcome.stderr.includes('\ngrade-ledger loaded\n')
    )
      throw new GradeError('The leak checker did not start inside the program. Run: grade doctor');
    // What a sanitizer reported and then went on from is just what a lenient run overlooks.
    if (mode.aids?.isLenient && this.#isSanitized && ending.kind === 'exit' && ending.code !== SANITIZER_EXIT)
      return { ...readMemoryReport(outcome, names, true), memoryError: undefined };
    const stderr = outcome.stderr && (await this.#symbols.fillIn(outcome.stderr, argv[0] ?? ''));
    const transcript = readMemoryReport({ ...outcome, stderr }, names, this.#isSanitized);
    return transcript.stderr === '' ? transcript : { ...transcript, ...readUncaught(transcript, program) };
  }

  async #runTraced(requests: readonly Request[], mode: RunMode, tracing: Tracing): Promise<Transcript[]> {
    const { traced, tracedWithChecks, asWritten } = this.setting.variants;
    const build = await traced();
    if (build === undefined) throw new RangeError('There is no traced build to run.');
    const checked = tracing.hasChecks ? await tracedWithChecks(mutationsOf(mode)) : undefined;
    const program = checked ?? build.program;
    const quickEnv = { ...this.setting.env, ...settingsOf(mode), ...build.tracer.environment };
    const envOf: EnvOf = checked ? this.#envFor(mode) : () => quickEnv;
    const library = await this.#typingFor(requests, mode);
    const share = Math.min(1, TRACED_CPU_SHARE * costOfRun(asWritten) ** 2);
    // A mutant may hang the program, which must teach the adaptive limits nothing.
    const invocationFor = (request: Request): Invocation => {
      const allowance = { ...request.allowance, cpuMs: request.allowance.cpuMs * share };
      const env = { ...envOf(request), ...request.script(mode), ...traceSettings(mode) };
      return invocationOf(program, request, env, allowance, library);
    };
    const outcomes = await runJob(this.setting.runner(), () => requests.map(invocationFor));
    const transcripts = outcomes.map((raw) => {
      const { coverage, ...outcome } = readTrace(raw, tracing);
      const transcript = readMemoryReport(outcome, program.names, checked !== undefined && this.#isSanitized);
      return { ...transcript, ...(transcript.stderr !== '' && readUncaught(transcript, program)), coverage };
    });
    return withObserved(program, transcripts, outcomes, requests, mode);
  }

  async #lookUp(args: readonly string[]): Promise<string> {
    const tool = findSymbolTool();
    if (tool === undefined) return '';
    const invocation = { argv: [tool, ...args], env: {}, input: '', ...LOOK_UP_ALLOWANCE };
    return (await runJob(this.setting.runner(), () => [invocation]))[0]?.stdout ?? '';
  }
}

function isAided(mode: RunMode): boolean {
  return Object.keys(settingsOf(mode)).length > 0;
}
