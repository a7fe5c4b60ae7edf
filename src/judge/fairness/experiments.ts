import type { Trigger } from '../../oracle/capabilities.js';
import { exited, sameBehaviour } from '../../oracle/endings.js';
import type { Slip } from '../../oracle/oracle.js';
import { isBefore, isForm, type Stop } from '../../oracle/slips.js';
import type { Aids } from '../../run/aids.js';
import { type MemoryProblem, mostSteps, type RunMode, type Transcript } from '../../run/types.js';
import type { JudgeContext, PlayedPlan } from '../attempt.js';
import { type Candidate, remembering } from '../candidate.js';

/** Programs read a saved number, or a list of them. */
const FIRST_FILE_TEXTS = ['0\n', ''];

/** The function that a watched run stopped in, and what it had done. */
export interface Culprit {
  name: string;
  corruptText?: string;
  memoryError?: MemoryProblem;
}

interface ExperimentRun {
  transcripts: readonly Transcript[];
  slips: readonly Slip[];
}

/** Further runs of a program that tell where one of its slips comes from. */
export class CauseExperiments {
  readonly #play: Candidate['play'];

  constructor(readonly context: JudgeContext) {
    this.#play = remembering(context.candidate, context.oracle);
  }

  async canWatch(): Promise<boolean> {
    const { assignment, candidate } = this.context;
    if (assignment.builds.every(({ stand_ins }) => stand_ins === undefined)) return false;
    return (await candidate.code?.())?.isCompiled || (await candidate.seams()).functions.length > 0;
  }

  /** Runs the source with the parts' functions watched. The first one to crash or to corrupt its data ends the run. */
  async findCulprit(played: PlayedPlan, slip: Slip): Promise<Culprit | undefined> {
    if (!(await this.canWatch())) return undefined;
    const mode = { aids: played.aids, watches: true };
    const { transcripts, slips } = (await this.#againQuickly(played, mode)) ?? (await this.#again(played, mode));
    const stop = slips.find(({ kind, run }) => kind === 'stopped' && run === slip.run);
    const { inside: name, corruptText, memoryError } = transcripts[slip.run] ?? {};
    const isInTime = stop !== undefined && stop.index <= slip.index;
    return isInTime && name !== undefined ? { name, corruptText, memoryError } : undefined;
  }

  /** Runs the scenario with some of its steps left out. */
  async findTrigger(played: PlayedPlan, stop: Stop): Promise<Trigger | undefined> {
    const { fairness } = this.context.oracle;
    return fairness?.findTrigger({ ...played.evidence, meant: played.substitute?.meant }, stop, (scenario) =>
      this.#play(scenario, { aids: played.aids }),
    );
  }

  /** With no checker to say so, a memory error is a slip that comes every time, and never with a lenient allocator. */
  async isMemoryError(played: PlayedPlan, slip: Slip): Promise<boolean> {
    const { candidate, oracle } = this.context;
    const { evidence, aids } = played;
    const transcript = evidence.transcripts[slip.run];
    if (transcript?.ending.kind === 'limit') return false;
    if (transcript?.memoryError !== undefined && slip.kind === 'stopped') return true;
    if (candidate.reportsMemoryErrors || aids.isLenient || !(await candidate.canBeLenient())) return false;
    if (!(await this.#goesAway(played, slip, { ...aids, isLenient: true }))) return false;
    const { transcripts } = await this.#again(played, { aids });
    return sameBehaviour(oracle.abridge({ ...evidence, transcripts }, 'report'), evidence.transcripts);
  }

  /** For a program that stops because the file that it saves its scores in is not there yet. */
  async findNeededFile(played: PlayedPlan, stop: Stop): Promise<Aids['file']> {
    const transcript = played.evidence.transcripts[stop.run];
    const name = transcript?.missingFile;
    if (name === undefined || played.aids.file !== undefined) return undefined;
    for (const text of FIRST_FILE_TEXTS) {
      const { slips } = await this.#again(played, { aids: { ...played.aids, file: { name, text } } });
      if (!slips.some((slip) => slip.kind === 'stopped' && !isBefore(stop, slip))) return { name, text };
    }
    return undefined;
  }

  async #goesAway(played: PlayedPlan, slip: Slip, aids: Aids): Promise<boolean> {
    const { slips } = await this.#again(played, { aids });
    const remains = (other: Slip): boolean =>
      other.index === slip.index ? !isForm(other) : other.index < slip.index && other.kind === 'stopped';
    return !slips.some((other) => other.run === slip.run && remains(other));
  }

  /** Where the sanitizer saw nothing, the traced build will do, so long as it prints the same or is stopped on the way. */
  async #againQuickly(played: PlayedPlan, mode: RunMode): Promise<ExperimentRun | undefined> {
    const { oracle, candidate } = this.context;
    const { scenario, transcripts: first } = played.evidence;
    if (!first.every(exited) || !(await candidate.code?.())?.isCompiled) return undefined;
    const tracing = { mostSteps: mostSteps(oracle.describe(scenario).length) };
    const rerun = await this.#again(played, { ...mode, tracing });
    const isStoppedByWatch = ({ ending, stdout, memoryError }: Transcript, order: number): boolean =>
      ending.kind === 'signal' &&
      ending.signal === 'SIGABRT' &&
      !memoryError &&
      first[order]?.stdout.startsWith(stdout) === true;
    return rerun.transcripts.every(isStoppedByWatch) || sameBehaviour(rerun.transcripts, first) ? rerun : undefined;
  }

  async #again({ evidence: { scenario }, asked, substitute }: PlayedPlan, mode: RunMode): Promise<ExperimentRun> {
    const transcripts = await this.#play(scenario, mode);
    const { slips } = this.context.oracle.compare({ scenario, transcripts }, { asked, substitute, topics: [] });
    return { transcripts, slips };
  }
}

/** Whether the program crashed or hung, and did not just end too soon by its own choice. */
export function isCrash({ evidence }: PlayedPlan, slip: Slip): boolean {
  const transcript = evidence.transcripts[slip.run];
  return slip.kind === 'stopped' && transcript !== undefined && !exited(transcript);
}
