import { chmodSync } from 'node:fs';
import { cpus } from 'node:os';
import { sum } from 'es-toolkit';
import { readFiles, writeFiles } from './folder-files.js';
import { createWorkspace, untilExit } from './tools.js';
import {
  type Ending,
  type Invocation,
  type Job,
  type Limit,
  MOST_LANES,
  type Outcome,
  type Runner,
  STDERR_HEAD_BYTES,
  STDERR_LIMIT_BYTES,
  STDERR_TAIL_BYTES,
} from './types.js';

const LOOK_EVERY_MS = 100;
/** A program that is slow but still printing gets this many times its limit. */
const SLOW_FACTOR = 10;
/** How long a process that left the group may hold the pipes after the program has ended. */
const PIPE_GRACE_MS = 250;

export interface PortableOptions {
  jobs: number;
  /** A folder to work in, for a build. Without one each job gets a fresh folder. */
  workFolder?: string;
  uid?: number;
}

/** Runs on any Unix, with no isolation. It bounds time and output, and kills the process group. */
export function createPortableRunner(options: PortableOptions): Runner {
  const queue: Job[] = [];
  const running = new Set<Promise<void>>();
  let width = options.jobs;
  let before = processorTimes();

  const dispatch = (): void => {
    for (const job of queue.splice(0, Math.max(0, width - running.size))) {
      const task: Promise<void> = runJob(job, options)
        .then(job.resolve, job.reject)
        .finally(() => {
          running.delete(task);
          dispatch();
        });
      running.add(task);
    }
  };
  // Idle processors while cases wait in line mean that the running ones are asleep.
  const overlap = setInterval(() => {
    const now = processorTimes();
    const mostlyIdle = now.idle - before.idle > (now.total - before.total) / 3;
    width =
      mostlyIdle && queue.length > 0
        ? Math.max(options.jobs, Math.min(MOST_LANES, width * 2))
        : Math.max(options.jobs, width - 1);
    before = now;
    dispatch();
  }, LOOK_EVERY_MS).unref();

  return {
    submit(job) {
      queue.push(job);
      dispatch();
    },
    async close() {
      clearInterval(overlap);
      queue.length = 0;
      await Promise.all(running);
    },
  };
}

async function runJob(job: Job, { workFolder, uid }: PortableOptions): Promise<Outcome[]> {
  const workspace = workFolder === undefined ? createWorkspace() : { path: workFolder, remove: () => undefined };
  try {
    if (uid !== undefined) chmodSync(workspace.path, 0o777);
    const outcomes: Outcome[] = [];
    for (const invocation of job.invocations()) outcomes.push(await runOnce(invocation, workspace.path, uid));
    return outcomes;
  } finally {
    workspace.remove();
  }
}

async function runOnce(invocation: Invocation, cwd: string, uid: number | undefined): Promise<Outcome> {
  const { execa } = await import('execa');
  const [program = '', ...args] = invocation.argv;
  writeFiles(cwd, invocation.files ?? {}, invocation.runBits);
  const child = execa(program, args, {
    cwd,
    uid,
    gid: uid,
    env: { ...invocation.env, HOME: cwd, TMPDIR: cwd },
    extendEnv: false,
    input: Buffer.from(invocation.input, 'latin1'),
    encoding: 'buffer',
    buffer: false,
    detached: true,
    reject: false,
  });
  const killGroup = untilExit(() => {
    try {
      if (child.pid !== undefined) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // The group has already gone.
    }
  });
  let limit: Limit | undefined;
  const stall = setTimeout(() => hasExited || stopAt('wall'), invocation.wallMs).unref();
  let hasExited = false;
  const stopAt = (passed: Limit): void => {
    limit ??= passed;
    killGroup();
  };
  let stdout = '';
  let stderr = '';
  let stderrBytes = 0;
  child.stdout?.on('data', (chunk: Buffer) => {
    if (stdout.length + chunk.length > invocation.outputBytes) stopAt('output');
    stall.refresh();
    stdout += chunk.toString('latin1', 0, Math.max(0, invocation.outputBytes - stdout.length));
  });
  child.stderr?.on('data', (chunk: Buffer) => {
    stderrBytes += chunk.length;
    if (stderrBytes > STDERR_LIMIT_BYTES) stopAt('output');
    const all = stderr + chunk.toString('latin1');
    const kept = all.slice(0, STDERR_HEAD_BYTES) + all.slice(STDERR_HEAD_BYTES).slice(-STDERR_TAIL_BYTES);
    // A slice would keep the whole chunk alive.
    stderr = Buffer.from(kept, 'latin1').toString('latin1');
  });
  let timer = setTimeout(() => stopAt('wall'), invocation.wallMs * SLOW_FACTOR);
  child.once('exit', () => {
    hasExited = true;
    clearTimeout(timer);
    killGroup();
    timer = setTimeout(
      () => setImmediate(() => [child.stdout, child.stderr].map((pipe) => pipe?.destroy())),
      PIPE_GRACE_MS,
    );
  });

  const { durationMs, code } = await child;
  clearTimeout(stall);
  clearTimeout(timer);
  killGroup();
  const ending: Ending = limit
    ? { kind: 'limit', limit }
    : child.signalCode
      ? { kind: 'signal', signal: child.signalCode }
      : { kind: 'exit', code: child.exitCode ?? 127 };
  const startError = child.pid === undefined ? (code ?? 'ENOENT') : undefined;
  const folder = invocation.keepsWrites ? readFiles(cwd) : undefined;
  return { stdout, stderr, ending, folder, cpuMs: 0, wallMs: durationMs, startError };
}

function processorTimes(): { idle: number; total: number } {
  const times = cpus().map((cpu) => cpu.times);
  return { idle: sum(times.map(({ idle }) => idle)), total: sum(times.flatMap((time) => Object.values(time))) };
}
