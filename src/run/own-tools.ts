import { chmodSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { PACKAGE_ROOT } from '../shared/package.js';
import { cached, contentsOf } from './cache.js';
import { findCompiler, findSystemCompiler } from './tools.js';

/** Compiles some of the grader's own C files, once for each machine. `folder` is relative to the package. */
export async function compileOwnTool(
  name: string,
  folder: string,
  sources: readonly string[],
  flags: readonly string[] = [],
): Promise<string> {
  const within = (file: string): string => join(PACKAGE_ROOT, folder, file);
  const inputs = [
    process.arch,
    flags,
    ...contentsOf([...readdirSync(within('')).sort(), ...sources].map(within), basename),
  ];
  return cached(name, inputs, async (path) => {
    // $CC may be a teaching compiler that builds its own checks into everything.
    const compiler = findSystemCompiler() ?? findCompiler();
    if (compiler === undefined) throw new Error('there is no C compiler');
    const { execa } = await import('execa');
    const compiled = await execa(compiler, ['-O2', '-o', path, ...sources.map(within), ...flags], { reject: false });
    if (compiled.failed) throw new Error(compiled.stderr.split('\n')[0]);
    chmodSync(path, 0o755);
  });
}
