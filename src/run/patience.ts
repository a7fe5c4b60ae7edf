import type { Allowance, Outcome } from './types.js';

const FULL_TIMEOUTS = 4;
const MARGIN = 10;
const SMALLEST_SHARE = 0.1;
/** For a program that has timed out this often and has never once finished. */
const HOPELESS = { timeouts: 24, share: 0.02 };

/**
 * Keeps a program that hangs from costing minutes. After four runs have used all their time, later ones get ten times
 * the share of the limit that the slowest finished run needed. A program that never times out is never affected.
 */
export class Patience {
  #timeouts = 0;
  #finished = 0;
  #cpuShare = 0;
  #wallShare = 0;

  shorten(full: Allowance): Allowance {
    if (this.#timeouts < FULL_TIMEOUTS) return full;
    const least = this.#finished === 0 && this.#timeouts >= HOPELESS.timeouts ? HOPELESS.share : SMALLEST_SHARE;
    const scale = (share: number): number => Math.min(1, Math.max(least, share * MARGIN));
    return { ...full, cpuMs: full.cpuMs * scale(this.#cpuShare), wallMs: full.wallMs * scale(this.#wallShare) };
  }

  record(full: Allowance, { ending, cpuMs, wallMs }: Outcome): void {
    if (ending.kind === 'limit' && (ending.limit === 'cpu' || ending.limit === 'wall')) {
      this.#timeouts++;
    } else if (ending.kind !== 'limit') {
      this.#finished++;
      this.#cpuShare = Math.max(this.#cpuShare, cpuMs / full.cpuMs);
      this.#wallShare = Math.max(this.#wallShare, wallMs / full.wallMs);
    }
  }
}
