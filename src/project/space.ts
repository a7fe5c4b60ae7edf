import { randomUUID } from 'node:crypto';
import { chmodSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sum } from 'es-toolkit';
import { makeOpenFolder, writeOpenFile } from '../build/submission.js';
import { createRunner, environment, type Host, runJob } from '../run/host.js';
import type { Tool } from '../run/interpreters.js';
import { createWorkspace } from '../run/tools.js';
import type { Ending, FixedLimits } from '../run/types.js';
import { GradeError } from '../shared/errors.js';
import { KIB, MIB } from '../shared/files.js';
import { bytesOf, textOf } from '../shared/text.js';
import { type Event, readEvents } from './events.js';

const MOUNTED_AT = '/project';
const MOST_OUTPUT = 32 * MIB;
const PAGE = 4 * KIB;

/** Files by their paths below a folder. */
export type FileSet = ReadonlyMap<string, Buffer>;

export interface Limits extends FixedLimits {
  cpuMs: number;
  wallMs: number;
}

export interface Command {
  tool: Tool;
  args: readonly string[];
  limits: Limits;
  /** Lines for its standard input, after the token. */
  orders?: readonly string[];
  env?: Readonly<Record<string, string>>;
  /** To put first on its PATH. */
  toolFolders?: readonly string[];
  /** What its own fresh folder holds at the start. */
  files?: FileSet;
  /** A folder of the space to work in, in place of a fresh one. What it writes there stays. */
  writesTo?: string;
  /** Finds out whether it leaves that fresh folder as it was. */
  watchesFolder?: boolean;
}

export interface Ended {
  events: Event[];
  stdout: string;
  stderr: string;
  ending: Ending;
  /** With `watchesFolder`: the files that it made, changed or removed. */
  touched: string[];
}

/** A temporary folder for one project, which the programs that work on it can read. */
export interface Space {
  /** Where the grader finds a file of it. */
  path(name: string): string;
  /** Where a program finds it. */
  inside(name: string): string;
  write(name: string, content: string | Buffer): void;
  run(command: Command): Promise<Ended>;
}

export async function withSpace<Value>(host: Host, use: (space: Space) => Promise<Value>): Promise<Value> {
  const workspace = createWorkspace();
  const root = join(workspace.path, 'project');
  try {
    if (host.uid !== undefined || host.sandbox?.identity === 'drop-first') chmodSync(workspace.path, 0o711);
    makeOpenFolder(root);
    return await use({
      path: (name) => join(root, name),
      inside: (name) => join(host.sandbox === undefined ? root : MOUNTED_AT, name),
      write: (name, content) => writeOpenFile(join(root, name), Buffer.from(content)),
      run: (command) => runIn(root, host, command),
    });
  } finally {
    workspace.remove();
  }
}

async function runIn(root: string, host: Host, command: Command): Promise<Ended> {
  const { tool, args, limits, orders = [], files = new Map<string, Buffer>(), writesTo } = command;
  const workFolder = writesTo && join(root, writesTo);
  if (workFolder !== undefined) {
    makeOpenFolder(workFolder);
    chmodSync(workFolder, 0o777);
  }
  const givenBytes = sum([...files.values()].map(({ length }) => length + PAGE));
  const runner = createRunner(
    { ...host, jobs: 1 },
    { mounts: [...tool.mounts, { source: root, target: MOUNTED_AT }], workFolder },
    { ...limits, fileBytes: limits.fileBytes + givenBytes },
  );
  const token = randomUUID();
  const invocation = {
    argv: [tool.path, ...args],
    env: { ...environment(host, [...(command.toolFolders ?? []), dirname(tool.path)]), ...command.env },
    input: bytesOf([token, ...orders, ''].join('\n')),
    files: Object.fromEntries([...files].map(([name, content]) => [name, content.toString('latin1')])),
    cpuMs: limits.cpuMs,
    wallMs: limits.wallMs,
    outputBytes: MOST_OUTPUT,
    keepsWrites: command.watchesFolder,
  };
  try {
    const [outcome] = await runJob(runner, () => [invocation]);
    if (outcome === undefined || outcome.startError !== undefined)
      throw new GradeError(`${tool.path} cannot start here (${outcome?.startError}). Run: grade doctor`);
    const { stdout, stderr, ending, folder = invocation.files } = outcome;
    const touched = Object.keys({ ...invocation.files, ...folder }).filter(
      (name) => folder[name] !== invocation.files[name],
    );
    return { events: readEvents(stdout, token), stdout: textOf(stdout), stderr: textOf(stderr), ending, touched };
  } finally {
    await runner.close();
  }
}
