import { createHash, randomUUID } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { statOf } from '../shared/files.js';
import { PACKAGE_ROOT } from '../shared/package.js';
import { cacheFolder, findCompiler, findSystemCompiler } from './tools.js';

/** Compiles some of the grader's own C files, once for each machine. `folder` is relative to the package. */
export async function compileOwnTool(
  name: string,
  folder: string,
  sources: readonly string[],
  flags: readonly string[] = [],
): Promise<string> {
  const within = (file: string): string => join(PACKAGE_ROOT, folder, file);
  const hash = createHash('sha256').update(`${process.arch} ${flags}`);
  for (const file of readdirSync(within('')).sort()) hash.update(readFileSync(within(file)));
  for (const file of sources) hash.update(readFileSync(within(file)));
  const path = join(cacheFolder(), `${name}-${hash.digest('hex').slice(0, 16)}`);
  if (statOf(path) !== undefined) return path;

  // $CC may be a teaching compiler that builds its own checks into everything.
  const compiler = findSystemCompiler() ?? findCompiler();
  if (compiler === undefined) throw new Error('there is no C compiler');
  const { execa } = await import('execa');
  const partial = `${path}.${randomUUID()}`;
  const compiled = await execa(compiler, ['-O2', '-o', partial, ...sources.map(within), ...flags], { reject: false });
  if (compiled.failed) throw new Error(compiled.stderr.split('\n')[0]);
  chmodSync(partial, 0o755);
  renameSync(partial, path);
  return path;
}
