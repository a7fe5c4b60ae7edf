import { sum } from 'es-toolkit';
import { secondsLeft } from '../shared/time-left.js';
import type { Request } from './types.js';

/** The runs of one program, by size. One long run can outlast a hundred short ones, so a count of them says little. */
export class Workload {
  readonly #pending = new Set<readonly Request[]>();
  /** Working out a size has its cost, so it waits until the time left is asked for. */
  readonly #unweighed: Request[] = [];
  #done = 0;
  #started: number | undefined;

  async track<Value>(requests: readonly Request[], run: Promise<Value>): Promise<Value> {
    this.#started ??= Date.now();
    this.#pending.add(requests);
    try {
      return await run;
    } finally {
      this.#pending.delete(requests);
      this.#unweighed.push(...requests);
    }
  }

  secondsLeft(): number {
    this.#done += sizeOf(this.#unweighed.splice(0));
    return secondsLeft(this.#started ?? Date.now(), { done: this.#done, left: sizeOf([...this.#pending].flat()) });
  }
}

function sizeOf(requests: readonly Request[]): number {
  return sum(requests.map(({ size }) => size));
}
