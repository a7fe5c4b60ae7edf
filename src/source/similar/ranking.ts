import { groupBy } from '../../shared/lists.js';

export const MOST_PAIRS = 200000;
/** Scores are kept to four decimal places. */
const STEPS = 10000;
/** This many of each submission's closest matches are kept, however low they rank. */
export const CLOSEST = 3;

export interface RankedPair {
  a: number;
  b: number;
  score: number;
}

export interface Ranking {
  /** The highest first. */
  pairs: RankedPair[];
  /** For each submission, the closest first. */
  closest: RankedPair[][];
  /** For each submission, how many of its pairs stand out. `pairs` may not have room for them all. */
  standingOut: number[];
  /** Pairs of team mates, the highest first. They are in nothing else here. */
  mates: RankedPair[];
  /** How many pairs score in each hundredth: within the class, and with a source from elsewhere. */
  spread: number[];
  outsideSpread: number[];
}

/** Every pair of these submissions but those that are both from outside the class, which start at `classSize`. */
export function rank(
  compared: readonly number[],
  classSize: number,
  scoreOf: (a: number, b: number) => number,
  threshold: number,
  teams: readonly (string | undefined)[] = [],
): Ranking {
  const students = compared.filter((one) => one < classSize);
  const forEachPair = (visit: (a: number, b: number, steps: number) => void): void => {
    for (const [at, a] of students.entries())
      for (const b of compared.slice(at + 1))
        if (teams[a] === undefined || teams[a] !== teams[b]) visit(a, b, Math.round(scoreOf(a, b) * STEPS));
  };
  const counts = new Uint32Array(STEPS + 1);
  const [spread, outsideSpread]: [number[], number[]] = [new Array(100).fill(0), new Array(100).fill(0)];
  const closest = Array.from({ length: (compared.at(-1) ?? 0) + 1 }, (): RankedPair[] => []);
  const standingOut = closest.map(() => 0);
  const offer = (own: RankedPair[] = [], a: number, b: number, score: number): void => {
    if (score <= (own[CLOSEST - 1]?.score ?? 0)) return;
    own.push({ a, b, score });
    own.sort(highestFirst).splice(CLOSEST);
  };
  forEachPair((a, b, steps) => {
    const [bins, bin] = [b < classSize ? spread : outsideSpread, Math.min(99, Math.floor(steps / 100))];
    bins[bin] = (bins[bin] ?? 0) + 1;
    counts[steps] = (counts[steps] ?? 0) + 1;
    offer(closest[a], a, b, steps / STEPS);
    offer(closest[b], a, b, steps / STEPS);
    if (steps / STEPS >= threshold) for (const one of [a, b]) standingOut[one] = (standingOut[one] ?? 0) + 1;
  });

  // A ring of 700 has more pairs than there is room for, and must not crowd out anyone's closest.
  const kept = new Map(closest.flat().map((pair) => [pair.a * closest.length + pair.b, pair]));
  let [lowest, room] = [STEPS, MOST_PAIRS - kept.size];
  while (lowest > 0 && (counts[lowest] ?? 0) < room) room -= counts[lowest--] ?? 0;
  forEachPair((a, b, steps) => {
    if (steps > lowest || (steps === lowest && room-- > 0))
      kept.set(a * closest.length + b, { a, b, score: steps / STEPS });
  });
  const mates = matesAmong(students, teams).map(([a, b]) => ({
    a,
    b,
    score: Math.round(scoreOf(a, b) * STEPS) / STEPS,
  }));
  return {
    pairs: [...kept.values()].sort(highestFirst),
    closest,
    standingOut,
    mates: mates.sort(highestFirst),
    spread,
    outsideSpread,
  };
}

function matesAmong(students: readonly number[], teams: readonly (string | undefined)[]): [number, number][] {
  const inTeams = students.filter((one) => teams[one] !== undefined);
  return [...groupBy(inTeams, (one) => teams[one]).values()].flatMap((members) =>
    members.flatMap((a, at) => members.slice(at + 1).map((b): [number, number] => [a, b])),
  );
}

export function highestFirst(left: RankedPair, right: RankedPair): number {
  return right.score - left.score || left.a - right.a || left.b - right.b;
}
