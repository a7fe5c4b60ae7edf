import { uniqBy } from 'es-toolkit';
import type { Fault, FaultAt, Game, GameScenario, Spot } from '../../../../reference/game.js';
import type { Slip } from '../../oracle.js';
import { clears, isBefore, samePlace } from '../../slips.js';
import { slipsOf } from '../follow.js';
import type { GameCounterexample, GameEvidence, GameExperiments } from '../types.js';
import { tellingScenarios } from './probes.js';

const MOST_SUSPECTS = 12;
const MOST_ROUNDS = 3;
const TRIES = 250;
const CONFIRMATIONS = 10;
/** Of the probes built to show a fault that the program gets wrong, this share must go wrong in the predicted way. */
const AGREEMENT_NEEDED = 0.7;

interface ConfirmedFault extends FaultAt {
  /** Whether the probes of the other directions and values all came out right. */
  isRightElsewhere: boolean;
}

interface Tally {
  /** Slips that the fault accounts for. */
  explained: number;
  /** Runs with a slip, none of which it accounts for. */
  unexplained: number;
  /** Places where it predicts a mistake that the program did not make. */
  contradicted: number;
  /** Later slips on its own topic that it leaves. */
  remaining: number;
}

/** `game` includes faults already found. */
export async function nameFault(
  experiments: GameExperiments,
  game: Game,
  counterexample: GameCounterexample,
  history: readonly GameEvidence[],
): Promise<ConfirmedFault | undefined> {
  const faultSearch = new FaultSearch(experiments, game, counterexample);
  const suspects = game.faults.filter((fault) => faultSearch.couldBe(fault)).slice(0, MOST_SUSPECTS);
  const located: FaultAt[] = [];
  for (const fault of suspects) {
    if (experiments.used >= 1) return undefined;
    const faultAt = await faultSearch.locate(fault, history);
    if (faultAt !== undefined) located.push(faultAt);
  }
  await faultSearch.tellApart(located);

  // A suspect that fails its confirmation leaves new evidence behind, and the rest are ranked again.
  for (let remaining = located, round = 0; round < MOST_ROUNDS; round++) {
    const evidence = [...history, ...faultSearch.probes, counterexample];
    const [best, ...others] = remaining
      .map((faultAt) => ({ faultAt, ...faultSearch.tally(faultAt, evidence) }))
      .filter(({ contradicted }) => contradicted === 0)
      .sort((left, right) => right.explained - left.explained || left.remaining - right.remaining)
      .map(({ faultAt }) => faultAt);
    if (best === undefined) break;
    if (await faultSearch.confirms(best))
      return { ...best, isRightElsewhere: !faultSearch.unsureElsewhere.has(best.fault) };
    remaining = others;
  }
  return undefined;
}

function isLogic({ kind }: Slip): boolean {
  return kind !== 'form';
}

class FaultSearch {
  readonly probes: GameEvidence[] = [];
  /** Faults with a spot where the program was not seen to be right, nor to have that fault. */
  readonly unsureElsewhere = new Set<Fault>();
  readonly #baseSlips = new WeakMap<GameEvidence['transcripts'], Slip[]>();

  constructor(
    readonly experiments: GameExperiments,
    readonly game: Game,
    readonly counterexample: GameCounterexample,
  ) {}

  couldBe(fault: Fault): boolean {
    return (
      this.#explainsSlip({ fault, spots: fault.spots }) ||
      (fault.spots.length > 1 && fault.spots.some((spot) => this.#explainsSlip({ fault, spots: [spot] })))
    );
  }

  /** Finds the directions and values that a fault strikes, by probing each. */
  async locate(fault: Fault, history: readonly GameEvidence[]): Promise<FaultAt | undefined> {
    const seenAt = fault.spots.filter((spot) => this.#explainsSlip({ fault, spots: [spot] }));
    const isRuledOut = (spot: Spot): boolean => this.tally({ fault, spots: [spot] }, history).contradicted > 0;
    if (seenAt.length > 0 && seenAt.every(isRuledOut)) return undefined;
    const wanted = fault.spots.length > 4 ? 1 : 3;
    const struck = await Promise.all(
      fault.spots.map(async (spot) => {
        const faultAt = { fault, spots: [spot] };
        const { explained, unexplained, contradicted } = this.tally(
          faultAt,
          await this.#probe(this.game, faultAt, spot, 1, wanted),
        );
        if (contradicted === 0 && (explained > 0 || seenAt.includes(spot))) return [spot];
        if (unexplained > 0 || contradicted === 0) this.unsureElsewhere.add(fault);
        return [];
      }),
    );
    const faultAt = { fault, spots: struck.flat() };
    return faultAt.spots.length > 0 && this.#explainsSlip(faultAt) ? faultAt : undefined;
  }

  /** Runs what each pair of suspects disagrees about. */
  async tellApart(suspects: readonly FaultAt[]): Promise<void> {
    const pairs = suspects.flatMap((one, index) => suspects.slice(index + 1).map((other) => [one, other] as const));
    await Promise.all(
      pairs.map(([one, other]) => this.#probe(this.game.withFaults([one]), other, one.spots[0] ?? {}, 2, 2)),
    );
  }

  /** Fresh probes, which played no part in the choice. */
  async confirms(faultAt: FaultAt): Promise<boolean> {
    const spots = faultAt.spots.slice(0, CONFIRMATIONS);
    const each = Math.ceil(CONFIRMATIONS / spots.length);
    const probes = (
      await Promise.all(spots.map((spot, index) => this.#probe(this.game, faultAt, spot, 3 + index, each)))
    ).flat();
    if (!(await this.#isRightWhereSaid(faultAt))) return false;
    const tallies = probes.map((probe) => this.tally(faultAt, [probe]));
    const agreeing = tallies.filter(({ explained, remaining }) => explained > 0 && remaining === 0).length;
    const disagreeing = tallies.filter(({ unexplained, remaining }) => unexplained + remaining > 0).length;
    return (
      tallies.every(({ contradicted }) => contradicted === 0) && agreeing >= AGREEMENT_NEEDED * (agreeing + disagreeing)
    );
  }

  /** A fault that says "only with a seed" or "only without" is a claim about the other way too. */
  async #isRightWhereSaid(faultAt: FaultAt): Promise<boolean> {
    if (faultAt.fault.topics[0] !== 'populate') return true;
    const toggled = this.counterexample.scenario.map(({ setup, keys }) => ({
      setup: { ...setup, seed: setup.seed === undefined ? '1' : undefined },
      keys,
    }));
    const evidence = await this.experiments.run([toggled]);
    this.probes.push(...evidence);
    const withFault = this.game.withFaults([faultAt]);
    return evidence.every((item) => !slipsOf(withFault, item).some((slip) => isLogic(slip) && slip.index === 0));
  }

  tally(faultAt: FaultAt, evidence: readonly GameEvidence[]): Tally {
    const withFault = this.game.withFaults([faultAt]);
    const tally = { explained: 0, unexplained: 0, contradicted: 0, remaining: 0 };
    for (const item of evidence) {
      const base = this.#openSlips(item);
      const modelled = slipsOf(withFault, item).filter(isLogic);
      // After the first slip of a kind, the program's hidden state is a guess, so later frames prove nothing.
      const firsts = uniqBy(base, ({ topics }) => topics[0]);
      const own = base.find(({ topics }) => topics.some((topic) => faultAt.fault.topics.includes(topic)));
      const explained = firsts.filter((slip) => clears(modelled, slip)).length;
      tally.explained += explained;
      if (explained > 0)
        tally.remaining += modelled.filter(({ topics }) => topics[0] === faultAt.fault.topics[0]).length;
      if (explained === 0 && base.length > 0) tally.unexplained++;
      if (modelled.some((slip) => !base.some((other) => samePlace(slip, other)) && (!own || isBefore(slip, own)))) {
        tally.contradicted++;
      }
    }
    return tally;
  }

  #explainsSlip(faultAt: FaultAt): boolean {
    const { slip } = this.counterexample;
    const base = this.#openSlips(this.counterexample);
    const modelled = slipsOf(this.game.withFaults([faultAt]), this.counterexample).filter(isLogic);
    const isNew = (found: Slip): boolean => isBefore(found, slip) && !base.some((other) => samePlace(found, other));
    return clears(modelled, slip) && !modelled.some(isNew);
  }

  /** The slips that the faults already found leave unexplained. */
  #openSlips(evidence: GameEvidence): Slip[] {
    const slips = this.#baseSlips.get(evidence.transcripts) ?? slipsOf(this.game, evidence).filter(isLogic);
    this.#baseSlips.set(evidence.transcripts, slips);
    return slips;
  }

  async #probe(against: Game, faultAt: FaultAt, spot: Spot, seed: number, wanted: number): Promise<GameEvidence[]> {
    // A program that needed a seed in order to read the example's board needs one for every board.
    const { setup } = this.counterexample.scenario[0] ?? {};
    const adapt = (scenario: GameScenario): GameScenario =>
      scenario.map((run) =>
        run.setup.populate === undefined ? run : { ...run, setup: { ...run.setup, seed: setup?.seed } },
      );
    const search = {
      spot,
      seed,
      wanted,
      tries: TRIES,
      adapt: this.counterexample.slip.topics.includes('populate') ? undefined : adapt,
    };
    const probes = await this.experiments.run(tellingScenarios(against, this.game.withFaults([faultAt]), search));
    this.probes.push(...probes);
    return probes;
  }
}
