import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { PACKAGE_ROOT } from '../../shared/package.js';
import { type StudiedWork, type Study, study } from './study.js';

const MOST_MS = 5000;

/** Studies work in a thread of its own, so that no file can hold up a save. */
export class Reader {
  readonly #inTurn = pLimit(1);
  #worker: Worker | undefined;

  study(asked: Study): Promise<StudiedWork> {
    return this.#inTurn(async () => {
      try {
        this.#worker ??= new Worker(join(PACKAGE_ROOT, 'dist', 'study-worker.mjs'), { execArgv: [] });
        this.#worker.postMessage(asked);
        const [studied] = await once(this.#worker, 'message', { signal: AbortSignal.timeout(MOST_MS) });
        return studied;
      } catch {
        // The tutor can still read and mark it as plain text.
        void this.#worker?.terminate();
        this.#worker = undefined;
        return study(asked, true);
      }
    });
  }
}
