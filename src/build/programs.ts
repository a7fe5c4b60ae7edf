import type { Host } from '../run/host.js';
import type { FixedLimits, Request, RunMode, Transcript } from '../run/types.js';
import { openBuilds, type Programs } from './builds.js';
import type { Target } from './prepare.js';
import { nativeCompilerOf } from './recipe-tools.js';

export type { Programs };

const ZEROED = '-ftrivial-auto-var-init=zero';
/** The second is for clang before version 16. */
const ZEROED_FLAGS = [[ZEROED], [ZEROED, '-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang']];

/** A submission's builds. Where our own flags may be what makes a run fail, it is built again with others. */
export async function openPrograms(
  target: Exclude<Target, string>,
  limits: FixedLimits,
  host: Host,
  structureFinder?: string,
): Promise<Programs> {
  const programs = await openBuilds(target, limits, host, structureFinder);
  const { source } = programs.asWritten;
  if (source === undefined) return programs;
  const rebuilds = new Map<string, Promise<Programs>>();
  const builtWith = async (command: string[]): Promise<Programs | undefined> => {
    const key = JSON.stringify(command);
    const opening =
      rebuilds.get(key) ??
      openBuilds({ ...source, recipe: { ...source.recipe, command } }, limits, host, structureFinder);
    rebuilds.set(key, opening);
    const rebuilt = await opening;
    return rebuilt.asWritten.buildFailure ? undefined : rebuilt;
  };
  const withAll = async (act: (one: Programs) => Promise<void>): Promise<void> => {
    await Promise.all([act(programs), ...[...rebuilds.values()].map((opening) => opening.then(act, () => undefined))]);
  };
  const { command } = source.recipe;
  /** For each step that has overflowed. Where the plain build failed too, the recursion is endless, and is not tried again. */
  const firstPlainRuns = new Map<string, Promise<Transcript[] | undefined> | undefined>();
  // A sanitizer's frames are larger, so right recursion can overflow a stack that the plain build fits in.
  const runPlain = async (
    requests: readonly Request[],
    mode?: RunMode,
    step?: string,
  ): Promise<Transcript[] | undefined> => {
    const plain = await builtWith(command.filter((word) => word !== '{sanitize}'));
    const first = step === undefined ? undefined : firstPlainRuns.get(step);
    if (first !== undefined && (await first) === undefined) return undefined;
    const running = plain?.run(requests, mode).then((again) => (again.every(exits) ? again : undefined));
    if (step !== undefined && first === undefined) firstPlainRuns.set(step, running);
    return running;
  };

  return {
    ...programs,
    async run(requests, mode) {
      for (const flags of mode?.zeroesLocals && nativeCompilerOf(command[0]) ? ZEROED_FLAGS : []) {
        const zeroed = await builtWith([...command, ...flags]);
        if (zeroed !== undefined) return zeroed.run(requests, mode);
      }
      const transcripts = await programs.run(requests, mode);
      if (!transcripts.some(isTooDeep) || !command.includes('{sanitize}')) return transcripts;
      return (await runPlain(requests, mode, stepOfOverflow(requests, transcripts))) ?? transcripts;
    },
    rest: () => withAll((one) => one.rest()),
    close: () => withAll((one) => one.close()),
  };
}

/** Nothing for a program without steps, whose inputs may each call for another depth. */
function stepOfOverflow(requests: readonly Request[], transcripts: readonly Transcript[]): string | undefined {
  const index = transcripts.findIndex(isTooDeep);
  const request = requests[index];
  return request?.steps().length ? request.stepAt(transcripts[index]?.stdout ?? '') : undefined;
}

function exits({ ending }: Transcript): boolean {
  return ending.kind === 'exit';
}

function isTooDeep({ memoryError }: Transcript): boolean {
  return memoryError?.fault === 'stack-overflow';
}
