import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Test files may share a worker and its fixtures, so the workers' folders last until the run ends. */
export default function provideScratch(project) {
  const prefix = `test-of-grade-${randomUUID().slice(0, 6)}`;
  project.provide('scratchPrefix', join(tmpdir(), prefix));
  return () => {
    // The update that a killed desk began may still be writing.
    for (const name of readdirSync(tmpdir()).filter((one) => one.startsWith(prefix)))
      rmSync(join(tmpdir(), name), { recursive: true, force: true, maxRetries: 10 });
  };
}
