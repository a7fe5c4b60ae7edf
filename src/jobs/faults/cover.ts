// Chooses the fewest, smallest inputs that between them meet every point of the reference that any sample does.

import { partition } from 'es-toolkit';
import type { Point, Sample } from '../../oracle/capabilities.js';
import type { Scenario } from '../../oracle/oracle.js';
import { groupBy, spread } from '../../shared/lists.js';
import type { Search } from './search.js';

const LEAST_HIDDEN = 5;

export interface Chosen extends Sample {
  /** What it is for. */
  purpose: Point | 'smallest' | 'largest' | 'hidden';
}

type Given = { scenario: Scenario };

/** `kept` are the teacher's own visible cases, and `isTaken` tells a sample that some case has already. */
export async function chooseCover(
  search: Search,
  kept: readonly Given[],
  isTaken: (sample: Sample) => boolean,
): Promise<Chosen[]> {
  const { points } = search.mutants;
  const { samples } = search;
  const largestSize = Math.max(...samples.map(({ size }) => size));
  const ends = new Map<Sample | undefined, Chosen['purpose']>([
    [samples.findLast(({ size }) => size === largestSize), 'largest'],
    [samples[0], 'smallest'],
  ]);
  const edges = [...ends]
    .flatMap(([sample, purpose]) => (sample && !isTaken(sample) ? [{ ...sample, purpose }] : []))
    .reverse();
  // The largest meets nearly everything, and is the hardest to learn anything from.
  const fixed: Given[] = [...kept, ...edges.filter(({ purpose }) => purpose === 'smallest')];

  const metByFixed = await search.forEach(
    points,
    async (point) => (await search.firstMeeting(point, fixed)) ?? search.witnessOf(point),
  );
  const needs = points.flatMap((point, index) => {
    const witness = samples.find((sample) => sample === metByFixed[index]);
    return witness ? [{ point, witness }] : [];
  });
  const needed = await withoutSpare(search, needs);
  const visible = [...edges, ...needed.filter(({ scenario }) => !edges.some((edge) => edge.scenario === scenario))];
  const open = samples.filter(
    (sample) => !isTaken(sample) && !visible.some(({ scenario }) => scenario === sample.scenario),
  );
  return [...visible, ...(await chooseHidden(search, open, Math.max(LEAST_HIDDEN, visible.length >> 1)))];
}

/** Drops each witness whose points the others meet too. The smallest go first, as they tend to meet the least. */
async function withoutSpare(search: Search, needs: readonly { point: Point; witness: Sample }[]): Promise<Chosen[]> {
  const byWitness = groupBy(needs, ({ witness }) => witness);
  const duties = new Map(
    search.samples
      .filter((sample) => byWitness.has(sample))
      .map((sample) => [sample, byWitness.get(sample)?.map(({ point }) => point) ?? []]),
  );
  const chosen: Chosen[] = [];
  for (const [sample, own] of duties) {
    const others = [...duties.keys()].filter((other) => other !== sample);
    const { heirs, unmet } = await findHeirs(search, own, others);
    if (unmet !== undefined) {
      chosen.push({ ...sample, purpose: unmet });
      continue;
    }
    duties.delete(sample);
    for (const [point, heir] of heirs) duties.get(heir)?.push(point);
  }
  return chosen;
}

/** For each point, one of the `others` that meets it too, up to the first that none does. */
async function findHeirs(
  search: Search,
  points: readonly Point[],
  others: readonly Sample[],
): Promise<{ heirs: Map<Point, Sample>; unmet?: Point }> {
  const heirs = new Map<Point, Sample>();
  // A statement or a branch costs no run to check.
  for (const point of partition(points, ({ kind }) => kind !== 'mutant').flat()) {
    const heir = await search.firstMeeting(point, others);
    if (heir === undefined) return { heirs, unmet: point };
    heirs.set(point, heir);
  }
  return { heirs };
}

/** As unlike each other as can be, by the points that they reach, and of all sizes. */
async function chooseHidden({ mutants }: Search, open: readonly Sample[], amount: number): Promise<Chosen[]> {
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
  return [...first, ...more].map((sample) => ({ ...sample, purpose: 'hidden' }));
}
