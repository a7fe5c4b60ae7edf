import { randomInt } from 'node:crypto';
import { lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { isInside, statOf } from '../shared/files.js';
import { type FixedLimits, STDERR_HEAD_BYTES, STDERR_LIMIT_BYTES, STDERR_TAIL_BYTES } from './types.js';

export interface Sandbox {
  bubblewrap: string;
  supervisor: string;
  /**
   * A process limit does not bind root, so root becomes another user: inside, where it can still mount an interpreter
   * from its own home, or first, in a container that allows only unprivileged sandboxes.
   */
  identity: 'own' | 'drop-inside' | 'drop-first';
  sizesFolder: boolean;
}

export interface Mount {
  source: string;
  target: string;
}

/** What a sandbox sees, apart from the system's own programs and libraries. */
export interface View {
  mounts: readonly Mount[];
  /** Covered up even where they lie inside something that is shown. */
  hidden: readonly string[];
  /** A real folder to work in, for a build. Without one the folder is private and in memory. */
  workFolder?: string;
}

export const WORK_FOLDER = '/scratch';
export const SYSTEM_FOLDERS: readonly string[] = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store'];

const SYSTEM_SETTINGS = /^(alternatives|fonts|ld\.so\..*|localtime|java.*|python3.*|perl)$/;

// The ids that systemd keeps for short-lived users. The thread limit counts by user, so each sandbox gets its own.
const FIRST_USER = 61184;
const USER_COUNT = 4336;
let usersGiven = randomInt(USER_COUNT);

export interface Launch {
  args: string[];
  uid?: number;
}

/** The supervisor is passed as file descriptor 3, so that it need not be readable by path. */
export function describeLaunch(sandbox: Sandbox, view: View, limits: FixedLimits): Launch {
  const user = FIRST_USER + (usersGiven++ % USER_COUNT);
  const dropsInside = sandbox.identity === 'drop-inside';
  const args = [
    ...['--unshare-pid', '--unshare-net', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'],
    ...['--as-pid-1', '--die-with-parent', '--new-session', '--hostname', 'sandbox'],
    ...(dropsInside ? ['--cap-drop', 'ALL', '--cap-add', 'CAP_SETUID', '--cap-add', 'CAP_SETGID'] : ['--unshare-user']),
    ...fileSystem(view),
    ...['--proc', '/proc', '--dev', '/dev', '--remount-ro', '/dev'],
    ...workFolder(sandbox, view, limits),
    ...['--remount-ro', '/', '--chdir', WORK_FOLDER, '--', '/proc/self/fd/3'],
    ...[limits.memoryBytes, limits.fileBytes, limits.processes].map(String),
    ...[STDERR_HEAD_BYTES, STDERR_TAIL_BYTES, STDERR_LIMIT_BYTES].map(String),
    view.workFolder === undefined ? '0' : '1',
    dropsInside ? String(user) : '0',
  ];
  return { args, uid: sandbox.identity === 'drop-first' ? user : undefined };
}

let systemView: { links: string[]; mounts: Mount[] } | undefined;

function fileSystem(view: View): string[] {
  systemView ??= describeSystem();
  const mounts = [...systemView.mounts, ...view.mounts];
  const covers = view.hidden.flatMap((path) => coversFor(path, mounts));
  // Bubblewrap would make the parents of a mount private to root.
  const parents = new Set(mounts.flatMap(({ target }) => parentsOf(target)));
  return [
    ...systemView.links,
    ...[...parents].flatMap((folder) => ['--dir', folder]),
    ...mounts.flatMap(({ source, target }) => ['--ro-bind', source, target]),
    ...covers,
    ...(parents.has('/tmp') ? [] : ['--symlink', WORK_FOLDER, '/tmp']),
  ];
}

function describeSystem(): { links: string[]; mounts: Mount[] } {
  const settings = readdirSync('/etc').filter((name) => SYSTEM_SETTINGS.test(name));
  const present = [...SYSTEM_FOLDERS, ...settings.map((name) => `/etc/${name}`)].filter((path) => statOf(path));
  const links = present.filter((path) => SYSTEM_FOLDERS.includes(path) && lstatSync(path).isSymbolicLink());
  return {
    links: links.flatMap((path) => ['--symlink', readlinkSync(path), path]),
    mounts: present.filter((path) => !links.includes(path)).map((path) => ({ source: path, target: path })),
  };
}

function coversFor(hidden: string, mounts: readonly Mount[]): string[] {
  const stats = statOf(hidden);
  if (stats === undefined) return [];
  const real = realpathSync(hidden);
  return mounts.flatMap(({ source, target }) => {
    if (real === source || !real.startsWith(`${source}/`)) return [];
    const inside = target + real.slice(source.length);
    if (mounts.some((other) => isInside(other.target, inside))) return [];
    return stats.isDirectory() ? ['--tmpfs', inside, '--remount-ro', inside] : ['--ro-bind', '/dev/null', inside];
  });
}

function workFolder(sandbox: Sandbox, view: View, limits: FixedLimits): string[] {
  if (view.workFolder !== undefined) return ['--bind', view.workFolder, WORK_FOLDER];
  return [
    // Room to pass the limit, so that the supervisor can tell that it was passed.
    ...(sandbox.sizesFolder ? ['--size', String(limits.fileBytes * 2)] : []),
    ...(sandbox.identity === 'drop-inside' ? ['--perms', '0777'] : []),
    ...['--tmpfs', WORK_FOLDER],
  ];
}

function parentsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === '/' ? [] : [...parentsOf(parent), parent];
}
