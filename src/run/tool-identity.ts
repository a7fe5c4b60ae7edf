// What tells one installation of a tool from another, so that nothing made with one is reused with the next.
import { readdirSync, realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { statOf } from '../shared/files.js';
import { findTool } from './interpreters.js';

const LIST_FOLDERS = 'import sys; print("\\n".join(sys.path))';

export function identityOfFile(path: string): unknown[] {
  const stats = statOf(path);
  return stats === undefined ? [path] : [realpathSync(path), stats.size, stats.mtimeMs];
}

/** For a Python, that includes its installed packages. */
export async function identityOfTool(name: string): Promise<unknown[]> {
  const tool = await findTool(name);
  if (tool === undefined) return [name];
  const packages = basename(tool.path).startsWith('python') ? await packagesOf(tool.path) : [];
  return [tool.path, ...[tool.path, ...packages].map(identityOfFile)];
}

async function packagesOf(python: string): Promise<string[]> {
  const { execa } = await import('execa');
  const { stdout } = await execa(python, ['-I', '-c', LIST_FOLDERS], { reject: false });
  const folders = stdout.split('\n').filter((folder) => statOf(folder)?.isDirectory());
  return folders.flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name !== '__pycache__')
      .sort()
      .map((name) => join(folder, name)),
  );
}
