import { realpathSync } from 'node:fs';
import { compact, isUndefined, omitBy, uniq } from 'es-toolkit';
import type { Listed } from '../../build/target.js';
import type { Host } from '../../run/host.js';
import type { Transcript } from '../../run/types.js';
import { GradeError } from '../../shared/errors.js';
import { isInside, statOf } from '../../shared/files.js';
import { pairs } from '../../shared/lists.js';
import type { ProgramAssignment } from '../../suite/assignment.js';
import { isWhole } from '../../suite/program-cases.js';
import type { Answer, ProgramInput, ProgramScenario } from '../../suite/scenario.js';
import type { NamedScenario, ReferenceProgram } from '../capabilities.js';
import type { Evidence } from '../oracle.js';
import { AnswerReader, type Played } from './answer-reader.js';
import { Checker } from './checker.js';
import { findDifference, leniencyOf } from './compare.js';
import { generatorPathsOf } from './generators.js';
import { type CaseExpectation, slipsAgainst } from './mismatch.js';
import { AnswerLines, promptsIn, withoutPrompts } from './prompts.js';
import { Reference } from './reference.js';
import { Sampler } from './samples.js';
import { originOf } from './smaller.js';
import { troubleIn } from './teacher-program.js';

type Cases = readonly NamedScenario<ProgramScenario>[];

const IDLE_RUN: Transcript = { stdout: '', stderr: '', ending: { kind: 'exit', code: 0 } };

/** The right answers: those that the cases hold, and those that the teacher's programs have given. */
export class Answers implements ReferenceProgram<ProgramScenario> {
  readonly sampler: Sampler;
  readonly #reference: Reference;
  readonly #checker: Checker | undefined;
  readonly #learnt = new WeakMap<ProgramInput, Answer>();
  readonly #consulted = new WeakMap<Cases, Promise<void>>();
  readonly #answerLines = new AnswerLines();
  #reader: AnswerReader;
  #secrets: readonly string[] | undefined;
  #host: Host | undefined;

  constructor(readonly assignment: ProgramAssignment) {
    const { checker } = assignment.program;
    this.#reference = new Reference(assignment);
    this.#reader = new AnswerReader(assignment, []);
    this.sampler = new Sampler(assignment, this.#reference);
    this.#checker = checker === undefined ? undefined : new Checker(checker);
  }

  get path(): string {
    return this.assignment.program.reference;
  }

  get host(): Host {
    if (this.#host === undefined) throw new RangeError('The reference has not been consulted.');
    return this.#host;
  }

  answerTo([input]: ProgramScenario): Answer {
    const answer =
      this.#learnt.get(input) ?? (statesAnything(input) ? withStored({ stdout: '', exit: 0 }, input) : undefined);
    if (answer === undefined) throw new RangeError('The reference was not consulted on this scenario.');
    this.#learnt.set(input, answer);
    return answer;
  }

  expectationFor(scenario: ProgramScenario): CaseExpectation {
    const [input] = scenario;
    const leniency = leniencyOf(this.assignment.program, input.forgiven);
    return { input, answer: this.answerTo(scenario), leniency, answerLines: this.#answerLines };
  }

  secrets(): readonly string[] {
    this.#secrets ??= [
      ...this.#reference.files(),
      ...(this.#checker?.program.files() ?? []),
      ...this.#generatorFiles(),
    ];
    return this.#secrets;
  }

  solution(): Listed | undefined {
    return this.#reference.isAtHand ? this.#reference.program.list() : undefined;
  }

  checkerFiles(): { named: string[]; imported: string[] } {
    const { program } = this.#checker ?? {};
    const files = program?.files() ?? [];
    const isNamed = (file: string): boolean => program !== undefined && isInside(file, realpathSync(program.path));
    return { named: files.filter(isNamed), imported: files.filter((file) => !isNamed(file)) };
  }

  tools(): { ofChecker: string[]; ofOthers: string[] } {
    const ofGenerator = this.sampler.generator?.tools() ?? [];
    return {
      ofChecker: this.#checker?.program.tools() ?? [],
      ofOthers: [...this.#reference.program.tools(), ...ofGenerator],
    };
  }

  consult(cases: Cases, host: Host): Promise<void> {
    this.#host ??= host;
    const learning = this.#consulted.get(cases) ?? this.#learn(inputsOf(cases), host);
    this.#consulted.set(cases, learning);
    return learning;
  }

  async replay(cases: Cases, host: Host): Promise<{ answers: Answer[][]; prompts: string[] }> {
    const { played, reader } = await this.#play(inputsOf(cases), host);
    const prompts = played.flatMap(([, transcript]) => promptsIn(transcript, reader.answerLines));
    return {
      answers: played.map((one) => [reader.answerIn(one)]),
      prompts: compact(uniq(prompts.map(({ text }) => text.trim()))),
    };
  }

  async failedCases(cases: Cases, host: Host): Promise<string[]> {
    const played = await this.#reference.try(inputsOf(cases), host);
    return cases
      .filter(({ scenario }, index) => slipsAgainst(this.expectationFor(scenario), played[index]).length > 0)
      .map(({ name }) => name);
  }

  async timedCases(cases: Cases, host: Host): Promise<{ name: string; share: number }[]> {
    const timed = cases.filter(({ scenario }) => this.#reference.isAtHand && scenario[0].cpuSeconds !== undefined);
    const shares = await this.#reference.sharesOfTime(inputsOf(timed), host);
    return pairs(timed, shares).map(([{ name }, share]) => ({ name, share }));
  }

  async withVerdicts(
    { scenario, transcripts }: Evidence<ProgramScenario>,
    asksAnew: boolean,
  ): Promise<readonly Transcript[]> {
    const [[input], [run]] = [scenario, transcripts];
    const isJudged =
      input.matches === undefined &&
      run !== undefined &&
      troubleIn(run) === undefined &&
      (input.call === undefined || run.call?.kind === 'returned');
    if (this.#checker === undefined || !isJudged) return transcripts;
    const answer = this.answerTo(scenario);
    const own = this.#reader.answerIn([{ ...input, stored: { ...input.stored, changes: answer.changes } }, run]);
    const stdout = withoutPrompts(run, this.#answerLines).text;
    const checked = await this.#checker.check(input, answer, { ...own, stdout }, asksAnew ? this.#host : undefined);
    return [{ ...run, checked }];
  }

  async passesIdle(scenario: ProgramScenario): Promise<boolean> {
    const [run] = await this.withVerdicts({ scenario, transcripts: [IDLE_RUN] }, true);
    return slipsAgainst(this.expectationFor(scenario), run).length === 0;
  }

  async admit(scenarios: readonly ProgramScenario[]): Promise<ProgramScenario[]> {
    if (this.sampler.generator !== undefined) return scenarios.filter(([{ stored }]) => isWhole(stored));
    if (!this.#reference.isAtHand || this.#host === undefined || scenarios.length === 0) return [];
    const origins = uniq(scenarios.map(originOf));
    const inputs = [...origins, ...scenarios].map(([input]) => input);
    const tried = await this.#reference.try(inputs, this.#host).catch(() => []);
    // Stored output may be from an earlier reference, and then this one does not speak for it.
    const trusted = origins.filter(
      (origin, index) => slipsAgainst(this.expectationFor(origin), tried[index]).length === 0,
    );
    return scenarios.filter((scenario, index) => {
      const transcript = tried[origins.length + index];
      const origin = originOf(scenario);
      if (transcript === undefined || !trusted.includes(origin)) return false;
      const answer = this.#reader.answerIn([scenario[0], transcript]);
      const right = this.answerTo(origin);
      this.#learnt.set(scenario[0], { ...answer, writes: right.writes && answer.writes });
      return answer.exit === right.exit && (answer.stdout.trim() !== '' || answer.writes !== undefined);
    });
  }

  #generatorFiles(): string[] {
    const unedited = generatorPathsOf(this.assignment).filter((path) => statOf(path)?.isFile());
    return uniq([...(this.sampler.generator?.files() ?? []), ...unedited.map((path) => realpathSync(path))]);
  }

  async #learn(inputs: readonly ProgramInput[], host: Host): Promise<void> {
    const { isAtHand } = this.#reference;
    const hasPrompts = ({ forgiven }: ProgramInput): boolean =>
      leniencyOf(this.assignment.program, forgiven).ignore.includes('prompts');
    const isOpen = (input: ProgramInput): boolean =>
      isAtHand ? !isWhole(input.stored) || hasPrompts(input) : !statesAnything(input);
    await this.#checker?.program.open(host);
    const unknown = inputs.filter((one) => isOpen(one) && !this.#learnt.has(one));
    const { played, reader } = await this.#play(unknown, host);
    if (played.length > 0) this.#reader = reader;
    for (const [input, transcript] of played) {
      const fresh = reader.answerIn([input, transcript]);
      const answer = withStored(isWhole(input.stored) ? { stdout: '', exit: 0 } : fresh, input);
      // Output that was stored before prompts came to be ignored has the reference's own in it.
      const holdsPrompts = findDifference(answer.stdout, transcript.stdout, { ignore: [] }) === undefined;
      this.#learnt.set(input, holdsPrompts ? { ...answer, stdout: fresh.stdout } : answer);
    }
    for (const input of inputs.filter(hasPrompts)) this.#answerLines.add(this.answerTo([input]).stdout, input.stdin);
  }

  /** The checker must accept what the reference prints. */
  async #play(inputs: readonly ProgramInput[], host: Host): Promise<{ played: Played[]; reader: AnswerReader }> {
    const played = pairs(inputs, await this.#reference.play(inputs, host));
    const reader = new AnswerReader(this.assignment, played);
    const question = reader.questionIn(played);
    if (question !== undefined) throw new GradeError(question);
    const checks = played.map(async ([input, transcript]) => {
      const answer = reader.answerIn([input, transcript]);
      const checked = input.matches === undefined ? await this.#checker?.check(input, answer, answer, host) : undefined;
      if (checked?.isRight === false)
        throw this.#reference.atFault(
          input,
          `The checker finds its output wrong, and says "${checked.reason}". Fix one of them.`,
        );
    });
    await Promise.all(checks);
    return { played, reader };
  }
}

function inputsOf(cases: Cases): ProgramInput[] {
  return cases.map(({ scenario }) => scenario[0]);
}

function statesAnything({ stored, matches }: ProgramInput): boolean {
  return matches !== undefined || Object.values(stored).some((field) => field !== undefined);
}

function withStored(answer: Answer, { stored }: ProgramInput): Answer {
  return { ...answer, ...omitBy(stored, isUndefined) };
}
