// What tells one installation of a tool from another, so that nothing made with one is reused with the next.
import { realpathSync } from 'node:fs';
import { statOf } from '../shared/files.js';
import { findTool } from './interpreters.js';

export function identityOfFile(path: string): unknown[] {
  const stats = statOf(path);
  return stats === undefined ? [path] : [realpathSync(path), stats.size, stats.mtimeMs];
}

/** The version that a tool prints, as the first group of `pattern` finds it. */
export async function versionOf(name: string, args: readonly string[], pattern: RegExp): Promise<string | undefined> {
  const tool = await findTool(name);
  if (tool === undefined) return undefined;
  const { execa } = await import('execa');
  const { all } = await execa(tool.path, args, { reject: false, all: true });
  return pattern.exec(all)?.[1];
}
