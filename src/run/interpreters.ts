import { readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { homeFolder, isInside, readHead, statOf } from '../shared/files.js';
import { type Mount, SYSTEM_FOLDERS } from './bubblewrap.js';
import { isExecutable, pathFolders, which } from './tools.js';

const KNOWN_TOOL =
  /^(python|pypy|node|deno|bun|ruby|perl|php|lua|java|tclsh|racket|guile|bash|zsh|clang|gcc|rustc)[\w.-]*$/;
const INSTALLATION_PARTS = ['bin', 'lib', 'lib64', 'libexec', 'include', 'conf', 'pyvenv.cfg'];

/** An installed program, and what a sandbox needs in order to run it. */
export interface Tool {
  path: string;
  mounts: Mount[];
}

const shimTargets = new Map<string, Promise<string>>();

export async function findTool(name: string): Promise<Tool | undefined> {
  const found = which(name);
  if (found === undefined) return undefined;
  if (!shimTargets.has(found)) shimTargets.set(found, seeThroughShim(found));
  const path = (await shimTargets.get(found)) ?? found;
  const needed = new Set(linkChain(path).flatMap(installationOf));
  const outermost = [...needed].filter((one) => ![...needed].some((other) => other !== one && isInside(one, other)));
  return { path, mounts: outermost.map((target) => ({ source: realpathSync(target), target })) };
}

/** Whether a command is an installed program, as opposed to a student's own file. */
export function isInstalled(path: string): boolean {
  return isSystem(path) && basename(dirname(path)).endsWith('bin')
    ? true
    : KNOWN_TOOL.test(basename(path)) && basename(dirname(path)) === 'bin';
}

/** The interpreter and its arguments from a `#!` line. The line may end in CRLF, which the kernel would refuse. */
export function shebangOf(path: string): string[] | undefined {
  const line = /^\uFEFF?#!(.*)/.exec(readHead(path, 256).toString())?.[1];
  const words = line?.trim().split(/\s+/);
  if (words === undefined || basename(words[0] ?? '') !== 'env') return words;
  return words.slice(
    1 +
      Math.max(
        0,
        words.slice(1).findIndex((word) => !/^-|=/.test(word)),
      ),
  );
}

/** pyenv, rbenv and asdf put a script on the PATH that needs the home folder, and is slow. */
async function seeThroughShim(path: string): Promise<string> {
  if (basename(dirname(path)) !== 'shims' || !pathFolders().some((folder) => resolve(folder) === dirname(path)))
    return path;
  const root = dirname(dirname(path));
  const name = basename(root).replace(/^\./, '');
  const manager = which(join(root, 'bin', name)) ?? which(name);
  if (manager === undefined) return path;
  const { execa } = await import('execa');
  const { stdout } = await execa(manager, ['which', basename(path)], { reject: false, timeout: 10000 });
  return isExecutable(stdout.trim()) ? stdout.trim() : path;
}

function installationOf(path: string): string[] {
  if (isSystem(path) || isInside(path, '/etc/alternatives')) return [];
  const prefix = dirname(dirname(path));
  const isTool = KNOWN_TOOL.test(basename(path)) || pathFolders().includes(dirname(path));
  if (!isTool || basename(dirname(path)) !== 'bin' || isInside(homeFolder() ?? '/', prefix)) return [path];
  return INSTALLATION_PARTS.map((part) => join(prefix, part)).filter((part) => statOf(part) !== undefined);
}

function linkChain(path: string): string[] {
  try {
    return [path, ...linkChain(resolve(dirname(path), readlinkSync(path)))];
  } catch {
    return [path];
  }
}

function isSystem(path: string): boolean {
  return SYSTEM_FOLDERS.some((folder) => isInside(path, folder));
}
