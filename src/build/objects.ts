import { chmodSync, copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isHeader, sourceLanguageOf } from '../languages/index.js';
import { cached } from '../run/cache.js';
import type { Host } from '../run/host.js';
import type { Tool } from '../run/interpreters.js';
import { identityOfFile } from '../run/tool-identity.js';
import { createWorkspace, findSystemCompiler } from '../run/tools.js';
import { statOf } from '../shared/files.js';
import { runCompiler, succeeded } from './compiler.js';
import { writeOpenFile } from './submission.js';

/**
 * Swaps each of our own files among a compiler's arguments for an object that is compiled once, as they are the same for
 * every submission. A file that includes a student's header stays as it is.
 */
export async function withObjects(
  compiler: Tool,
  args: readonly string[],
  ours: readonly string[],
  folder: string,
  host: Host,
): Promise<string[]> {
  // A teaching compiler adds its own code to everything that it compiles.
  if (compiler.path !== findSystemCompiler()) return [...args];
  const flags = args.filter((word, at) => !isKept(word) && !/^-[ol]/.test(word) && args[at - 1] !== '-o');
  const headers = readdirSync(folder).filter((name) => name.startsWith('grade-') && isHeader(name));
  const swapped = args.map(async (word) => {
    const name = word.replace(/^\.\//, '');
    if (!isKept(name) || !ours.includes(name)) return word;
    const text = readFileSync(join(folder, name), 'latin1');
    if (/#\s*include\s*"(?!grade-)/.test(text)) return word;
    const needed = [name, ...headers.filter((header) => text.includes(header))];
    const files = new Map(needed.map((file) => [file, readFileSync(join(folder, file))]));
    const inputs = [identityOfFile(compiler.path), flags, word, ...[...files].flat()];
    const path = await cached('object', inputs, (object) =>
      compileAlone(compiler, [...flags, word], files, object, host),
    );
    if (statOf(path) === undefined) return word;
    const linked = `grade-${basename(name)}.o`;
    writeOpenFile(join(folder, linked), readFileSync(path));
    return `./${linked}`;
  });
  return Promise.all(swapped);
}

function isKept(file: string): boolean {
  return sourceLanguageOf(file)?.compiler?.keepsObjects === true;
}

async function compileAlone(
  compiler: Tool,
  args: readonly string[],
  files: ReadonlyMap<string, Buffer>,
  path: string,
  host: Host,
): Promise<void> {
  const workspace = createWorkspace();
  try {
    const folder = join(workspace.path, 'object');
    for (const [name, content] of files) writeOpenFile(join(folder, name), content);
    chmodSync(workspace.path, 0o711);
    chmodSync(folder, 0o777);
    const outcome = await runCompiler(compiler, [...args, '-c', '-o', 'object.o'], folder, host);
    if (succeeded(outcome)) copyFileSync(join(folder, 'object.o'), path);
  } finally {
    workspace.remove();
  }
}
