import { createHash } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { reasonOf } from '../shared/errors.js';
import { MIB, statOf } from '../shared/files.js';
import { PACKAGE_ROOT } from '../shared/package.js';
import type { Sandbox } from './bubblewrap.js';
import { Lane } from './lane.js';
import { cacheFolder, findCompiler, which } from './tools.js';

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
    supervisor = await compileSupervisor();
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

async function compileSupervisor(): Promise<string> {
  const folder = join(PACKAGE_ROOT, 'src', 'run', 'supervisor');
  const files = readdirSync(folder)
    .sort()
    .map((name) => join(folder, name));
  const hash = createHash('sha256').update(process.arch);
  for (const file of files) hash.update(readFileSync(file));
  const path = join(cacheFolder(), `supervisor-${hash.digest('hex').slice(0, 16)}`);
  if (statOf(path) !== undefined) return path;

  const compiler = findCompiler();
  if (compiler === undefined) throw new Error('there is no C compiler');
  const { execa } = await import('execa');
  const partial = `${path}.${process.pid}`;
  const compiled = await execa(compiler, ['-O2', '-o', partial, ...files.filter((file) => file.endsWith('.c'))], {
    reject: false,
  });
  if (compiled.failed) throw new Error(compiled.stderr.split('\n')[0]);
  chmodSync(partial, 0o755);
  renameSync(partial, path);
  return path;
}
