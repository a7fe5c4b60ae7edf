import { reasonOf } from '../shared/errors.js';
import { MIB } from '../shared/files.js';
import type { Sandbox } from './bubblewrap.js';
import { Lane } from './lane.js';
import { compileOwnTool } from './own-tools.js';
import { which } from './tools.js';

export type SandboxSearch = { sandbox: Sandbox } | { sandbox?: undefined; reason: string };

let search: Promise<SandboxSearch> | undefined;

/** Many hosts have bubblewrap and forbid it, so the only test is to start a sandbox. */
export function findSandbox(): Promise<SandboxSearch> {
  search ??= probe();
  return search;
}

async function probe(): Promise<SandboxSearch> {
  if (process.platform !== 'linux') return { reason: 'bubblewrap runs on Linux only' };
  const bubblewrap = which('bwrap');
  if (bubblewrap === undefined) return { reason: 'bubblewrap is not installed' };
  let supervisor: string;
  try {
    supervisor = await compileOwnTool('supervisor', 'src/run/supervisor', [
      'confine.c',
      'files.c',
      'main.c',
      'run.c',
      'watch.c',
    ]);
  } catch (error) {
    return { reason: `the sandbox's supervisor could not be compiled: ${reasonOf(error)}` };
  }
  const identities: Sandbox['identity'][] = process.getuid?.() === 0 ? ['drop-inside', 'drop-first'] : ['own'];
  let reason = '';
  for (const identity of identities) {
    // Bubblewrap before 0.7 has no --size. The supervisor still watches the folder.
    for (const sizesFolder of [true, false]) {
      const sandbox = { bubblewrap, supervisor, identity, sizesFolder };
      const lane = new Lane(sandbox, { mounts: [], hidden: [] }, { memoryBytes: MIB, fileBytes: MIB, processes: 1 });
      try {
        await lane.ready;
        return { sandbox };
      } catch (error) {
        reason ||= `bubblewrap is not allowed here (${reasonOf(error)})`;
      } finally {
        void lane.close();
      }
    }
  }
  return { reason };
}
