import type { Host } from '../../run/host.js';
import type { Transcript } from '../../run/types.js';
import type { ProgramAssignment } from '../../suite/assignment.js';
import type { Answer, ProgramScenario } from '../../suite/scenario.js';
import type { NamedScenario, ReferenceProgram } from '../capabilities.js';
import { answerOf } from '../endings.js';
import { slipsAgainst } from './compare.js';
import { Reference } from './reference.js';
import { originOf } from './smaller.js';

type Cases = readonly NamedScenario<ProgramScenario>[];

/** The right answers: those that the cases hold, and those that the teacher's program has given. */
export class Answers implements ReferenceProgram<ProgramScenario> {
  readonly #reference: Reference;
  readonly #learnt = new WeakMap<ProgramScenario, Answer>();
  readonly #consulted = new WeakMap<Cases, Promise<void>>();
  #secrets: readonly string[] | undefined;
  #host: Host | undefined;

  constructor(readonly assignment: ProgramAssignment) {
    this.#reference = new Reference(assignment, assignment.program.reference);
  }

  to(scenario: ProgramScenario): Answer {
    const answer = scenario[0].stored ?? this.#learnt.get(scenario);
    if (answer === undefined) throw new RangeError('The reference was not consulted on this scenario.');
    return answer;
  }

  secrets(): readonly string[] {
    this.#secrets ??= this.#reference.files();
    return this.#secrets;
  }

  consult(cases: Cases, host: Host): Promise<void> {
    this.#host ??= host;
    const learning = this.#consulted.get(cases) ?? this.#learn(cases, host);
    this.#consulted.set(cases, learning);
    return learning;
  }

  async replay(cases: Cases, host: Host): Promise<Transcript[][]> {
    return (await this.#reference.answer(cases, host)).map((transcript) => [transcript]);
  }

  async admit(scenarios: readonly ProgramScenario[]): Promise<ProgramScenario[]> {
    if (!this.#reference.isAtHand || this.#host === undefined || scenarios.length === 0) return [];
    const origins = [...new Set(scenarios.map(originOf))];
    const inputs = [...origins, ...scenarios].map(([input]) => input);
    const tried = await this.#reference.try(inputs, this.#host).catch(() => []);
    // Stored output may be from an earlier reference, and then this one does not speak for it.
    const trusted = origins.filter(
      (origin, index) => slipsAgainst(this.to(origin), tried[index], this.assignment.program).length === 0,
    );
    return scenarios.filter((scenario, index) => {
      const transcript = tried[origins.length + index];
      const origin = originOf(scenario);
      if (!transcript?.stdout.trim() || !trusted.includes(origin)) return false;
      const answer = answerOf(transcript);
      this.#learnt.set(scenario, answer);
      return answer.exit === this.to(origin).exit;
    });
  }

  async #learn(cases: Cases, host: Host): Promise<void> {
    const open = cases.filter(({ scenario }) => !scenario[0].stored && !this.#learnt.has(scenario));
    const transcripts = await this.#reference.answer(open, host);
    for (const [index, { scenario }] of open.entries()) {
      const transcript = transcripts[index];
      if (transcript !== undefined) this.#learnt.set(scenario, answerOf(transcript));
    }
  }
}
