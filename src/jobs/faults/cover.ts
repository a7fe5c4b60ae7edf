// Chooses the fewest, smallest inputs that between them meet every point of the reference that any sample does.

import { chunk, compact, partition, uniq, uniqBy } from 'es-toolkit';
import type { Mutants, Point, Sample } from '../../oracle/capabilities.js';
import type { Scenario } from '../../oracle/oracle.js';
import { groupBy, pairs, spread } from '../../shared/lists.js';
import type { Search } from './search.js';
import { AT_ONCE } from './search.js';

const LEAST_HIDDEN = 5;

export interface Chosen extends Sample {
  isHidden: boolean;
}

type Given = { scenario: Scenario };

/** `kept` are the teacher's own visible cases, and `isTaken` tells a sample that some case has already. */
export async function chooseCover(
  search: Search,
  kept: readonly Given[],
  isTaken: (sample: Sample) => boolean,
): Promise<Chosen[]> {
  const { mutants, stages } = search;
  const smallest = stages.flatMap((samples) => samples.slice(0, 1)).filter((sample) => !isTaken(sample));
  const fixed: Given[] = [...kept, ...smallest];
  const witnesses = await search.forEach(mutants.points, async (point) =>
    (await search.firstMeeting(point, fixed)) ? undefined : search.witnessOf(point),
  );
  const chosen: Chosen[] = [];
  for (const samples of stages) {
    const needs = pairs(mutants.points, witnesses).flatMap(([point, witness]) =>
      witness && samples.includes(witness) ? [{ point, witness }] : [],
    );
    // The largest meets nearly everything, and is the hardest to learn anything from, so nothing is left to it.
    const largestSize = Math.max(...samples.map(({ size }) => size));
    const ends = compact([samples[0], samples.findLast(({ size }) => size === largestSize)]);
    const needed = uniq([...ends, ...(await withoutSpare(search, samples, needs))]).filter((one) => !isTaken(one));
    const visible = [...needed, ...otherShapes(mutants, samples, [...kept, ...needed]).filter((one) => !isTaken(one))];
    const open = samples.filter((sample) => !isTaken(sample) && !visible.includes(sample));
    const hidden = await chooseHidden(search, open, Math.max(LEAST_HIDDEN, needed.length >> 1));
    chosen.push(...[...visible, ...hidden].map((sample) => ({ ...sample, isHidden: hidden.includes(sample) })));
  }
  return chosen;
}

/** A mistake that no mutant makes may show only in one order of the values. These are the smallest of each that is missing. */
function otherShapes({ shapeOf }: Mutants, samples: readonly Sample[], present: readonly Given[]): Sample[] {
  const known = new Set([undefined, ...present.map(({ scenario }) => shapeOf(scenario))]);
  return uniqBy(samples, ({ scenario }) => shapeOf(scenario)).filter(({ scenario }) => !known.has(shapeOf(scenario)));
}

/** Drops each witness whose points the others meet too. The smallest go first, as they tend to meet the least. */
async function withoutSpare(
  search: Search,
  samples: readonly Sample[],
  needs: readonly { point: Point; witness: Sample }[],
): Promise<Sample[]> {
  const byWitness = groupBy(needs, ({ witness }) => witness);
  const duties = new Map(
    samples
      .filter((sample) => byWitness.has(sample))
      .map((sample) => [sample, byWitness.get(sample)?.map(({ point }) => point) ?? []]),
  );
  for (const [sample, own] of duties) {
    const heirs = await findHeirs(
      search,
      own,
      [...duties.keys()].filter((other) => other !== sample),
    );
    if (heirs === undefined) continue;
    duties.delete(sample);
    for (const [point, heir] of heirs) duties.get(heir)?.push(point);
  }
  return [...duties.keys()];
}

/** For each point, one of the `others` that meets it too. Nothing if some point has none. */
async function findHeirs(
  search: Search,
  points: readonly Point[],
  others: readonly Sample[],
): Promise<Map<Point, Sample> | undefined> {
  const heirs = new Map<Point, Sample>();
  // A statement or a branch costs no run to check.
  for (const some of chunk(partition(points, ({ kind }) => kind !== 'mutant').flat(), AT_ONCE)) {
    for (const [point, heir] of pairs(some, await Promise.all(some.map((one) => search.firstMeeting(one, others))))) {
      if (heir === undefined) return undefined;
      heirs.set(point, heir);
    }
  }
  return heirs;
}

/** As unlike each other as can be, by the points that they reach, and of all sizes. */
async function chooseHidden({ mutants }: Search, open: readonly Sample[], amount: number): Promise<Sample[]> {
  const paths = new Map(
    await Promise.all(
      open.map(async (sample) => [sample, [...(await mutants.reached(sample.scenario))].join()] as const),
    ),
  );
  const unlike = new Set(
    [...groupBy(open, (sample) => paths.get(sample)).values()].map((alike) => alike[alike.length >> 1]),
  );
  const first = spread(
    open.filter((sample) => unlike.has(sample)),
    amount,
  );
  const more = spread(
    open.filter((sample) => !first.includes(sample)),
    amount - first.length,
  );
  return [...first, ...more];
}
