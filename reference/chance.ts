import type { Bias, RandomDraw } from './game.js';

/**
 * Each test is a martingale that a right program takes past this bound with probability at most 1e-9, however long it
 * plays (Ville's inequality). A check makes at most 150 tests, which keeps it under one false alarm in a million.
 */
const LOG_EVIDENCE_NEEDED = Math.log(1e9);

/** `odds` maps each outcome to its probability. */
export function findWrongOdds(
  draws: readonly RandomDraw[],
  odds: ReadonlyMap<string, number>,
  label: (outcome: string) => string,
): Bias | undefined {
  for (const [outcome, probability] of odds) {
    let hits = 0;
    let logEvidence = 0;
    for (const [earlier, draw] of draws.entries()) {
      // Bet on the rate seen so far (the Krichevsky-Trofimov estimate), against the stated one.
      const estimate = (hits + 0.5) / (earlier + 1);
      const hit = draw.outcome === outcome;
      logEvidence += Math.log(hit ? estimate / probability : (1 - estimate) / (1 - probability));
      if (hit) hits++;
    }
    if (logEvidence > LOG_EVIDENCE_NEEDED) {
      const share = `${percent(hits / draws.length)} (${hits} of ${draws.length})`;
      return {
        fault: 'wrong-odds',
        account: `${percent(probability)} of new tiles should be ${label(outcome)}; yours gives ${share}.`,
      };
    }
  }
  return undefined;
}

/** Assumes only that a right program gives each empty cell a chance of at least one in the number of cells. */
export function findUnchosenCell(draws: readonly RandomDraw[]): Bias | undefined {
  // The last empty cell is no choice.
  const places = draws.flatMap(({ place }) => (place !== undefined && place.empty.length > 1 ? [place] : []));
  const chosen = new Set(places.map((place) => place.chosen));
  const passedOver = new Map<number, { times: number; logEvidence: number }>();
  for (const place of places) {
    for (const cell of place.empty) {
      if (chosen.has(cell)) continue;
      const { times, logEvidence } = passedOver.get(cell) ?? { times: 0, logEvidence: 0 };
      passedOver.set(cell, { times: times + 1, logEvidence: logEvidence - Math.log(1 - 1 / place.cells) });
    }
  }
  for (const [cell, { times, logEvidence }] of passedOver) {
    if (logEvidence > LOG_EVIDENCE_NEEDED) {
      return {
        fault: 'cell-never-chosen',
        account: `Cell ${cell + 1}, counted in row order, was empty for ${times} new tiles and got none of them.`,
      };
    }
  }
  return undefined;
}

/** Assumes only that a right program gives no one board a chance of more than one in a thousand. */
export function findRepeatedShuffles(draws: readonly RandomDraw[]): Bias | undefined {
  const earlier = new Set<string>();
  let logEvidence = 0;
  for (const { outcome } of draws) {
    const chanceOfRepeat = Math.min(1, earlier.size / 1000);
    // Half of the stake is bet on a repeat.
    if (earlier.size > 0) logEvidence += Math.log(earlier.has(outcome) ? 0.5 + 0.5 / chanceOfRepeat : 0.5);
    earlier.add(outcome);
  }
  if (logEvidence <= LOG_EVIDENCE_NEEDED) return undefined;
  return {
    fault: 'same-shuffle',
    account: `${draws.length} new games in a row gave only ${earlier.size} different board${earlier.size === 1 ? '' : 's'}.`,
  };
}

function percent(share: number): string {
  return `${Number((share * 100).toFixed(1))}%`;
}
