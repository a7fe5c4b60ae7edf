import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { constants } from 'node:os';
import { GradeError } from '../shared/errors.js';
import { describeLaunch, type Sandbox, type View } from './bubblewrap.js';
import { pack, unpack } from './packed-files.js';
import type { Ending, FixedLimits, Invocation, Job, Limit, Outcome } from './types.js';

export interface LaneEvents {
  /** Jobs that this lane will not run after all. */
  returned(jobs: Job[]): void;
  /** The lane has become idle, asleep or unusable. */
  changed(): void;
}

interface Running {
  job: Job;
  runs: number;
  outcomes: Outcome[];
}

/** One sandbox and the supervisor in it. supervisor/main.c describes what they say to each other. */
export class Lane {
  state: 'idle' | 'busy' | 'asleep' | 'closed' = 'idle';
  readonly ready: Promise<void>;
  readonly #child: ChildProcess;
  readonly #closed: Promise<void>;
  #markReady: () => void = () => undefined;
  #batch: Running[] = [];
  #unread: Buffer[] = [];
  /** How many more bytes the message that has begun is known to have. */
  #awaited = 0;

  constructor(
    sandbox: Sandbox,
    view: View,
    limits: FixedLimits,
    readonly events?: LaneEvents,
  ) {
    const { args, uid } = describeLaunch(sandbox, view, limits);
    const supervisor = openSync(sandbox.supervisor, 'r');
    try {
      // Detached, so that Ctrl-C reaches the grader alone and a dying sandbox is never taken for a result.
      const options = { env: {}, cwd: '/', uid, gid: uid, detached: true };
      this.#child = spawn(sandbox.bubblewrap, args, { ...options, stdio: ['pipe', 'pipe', 'pipe', supervisor] });
    } finally {
      closeSync(supervisor);
    }
    let complaint = '';
    this.#child.stdout?.on('data', (chunk: Buffer) => this.#read(chunk));
    this.#child.stderr?.on('data', (chunk: Buffer) => {
      complaint = (complaint + chunk.toString()).slice(0, 500);
    });
    this.#child.stdin?.on('error', () => undefined);
    this.#child.on('error', (error) => {
      complaint = error.message;
    });
    this.#closed = new Promise((resolve) => this.#child.on('close', () => resolve()));
    this.ready = new Promise((resolve, reject) => {
      this.#markReady = resolve;
      void this.#closed.then(() => reject(new Error(complaint.trim() || 'it stopped without a message')));
    });
    this.ready.catch(() => undefined);
    void this.#closed.then(() => this.#stopped(complaint.trim()));
  }

  run(jobs: readonly Job[]): void {
    this.state = 'busy';
    const pieces: Buffer[] = [Buffer.from(`${jobs.length}\n`)];
    this.#batch = jobs.map((job) => {
      const invocations = job.invocations();
      pieces.push(Buffer.from(`${invocations.length}\n`), ...invocations.flatMap(encode));
      return { job, runs: invocations.length, outcomes: [] };
    });
    this.#child.stdin?.write(Buffer.concat(pieces));
  }

  close(): Promise<void> {
    this.state = 'closed';
    this.#child.stdin?.destroy();
    return this.#closed;
  }

  #read(chunk: Buffer): void {
    this.#unread.push(chunk);
    this.#awaited -= chunk.length;
    if (this.#awaited > 0) return;
    let bytes = this.#unread.length === 1 ? chunk : Buffer.concat(this.#unread);
    for (let end = bytes.indexOf(10); end >= 0; end = bytes.indexOf(10)) {
      const [word = '', kind = '', value = '', ...numbers] = bytes.toString('latin1', 0, end).split(' ');
      const [cpuMs = 0, wallMs = 0, stdoutBytes = 0, stderrBytes = 0, filesBytes = 0] = numbers.map(Number);
      const middle = end + 1 + stdoutBytes;
      const last = middle + stderrBytes + filesBytes;
      this.#awaited = last - bytes.length;
      if (this.#awaited > 0) break;
      if (word === 'result') {
        const stdout = bytes.toString('latin1', end + 1, middle);
        const stderr = bytes.toString('latin1', middle, middle + stderrBytes);
        const startError = startErrorOf(kind, value);
        const folder = filesBytes > 0 ? unpack(bytes.subarray(middle + stderrBytes, last)) : undefined;
        this.#finishRun({ stdout, stderr, folder, ending: endingOf(kind, value), cpuMs, wallMs, startError });
      } else {
        this.#hear(word);
      }
      bytes = bytes.subarray(last);
    }
    this.#unread = bytes.length === 0 ? [] : [bytes];
  }

  #finishRun(outcome: Outcome): void {
    const [running] = this.#batch;
    if (running === undefined || running.outcomes.push(outcome) < running.runs) return;
    this.#batch.shift();
    running.job.resolve(running.outcomes);
  }

  #hear(word: string): void {
    if (word === 'ready') this.#markReady();
    if (this.state === 'closed') return;
    if (word === 'slow' || word === 'spoiled') {
      this.events?.returned(this.#batch.splice(word === 'slow' ? 1 : 0).map(({ job }) => job));
    }
    if (word === 'spoiled') void this.close();
    if (word === 'asleep') this.state = 'asleep';
    if (word === 'done') this.state = 'idle';
    this.events?.changed();
  }

  #stopped(complaint: string): void {
    this.state = 'closed';
    const cause = complaint || 'it was killed';
    const error = new GradeError(`The sandbox stopped (${cause}). The program did not cause this. Run: grade doctor`);
    for (const { job } of this.#batch.splice(0)) job.reject(error);
    this.events?.changed();
  }
}

function encode(invocation: Invocation): Buffer[] {
  const { argv, env, files = {}, keepsWrites, input, cpuMs, wallMs, outputBytes, stackBytes = 0 } = invocation;
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const text = Buffer.from(`${[...argv, ...variables].join('\0')}\0`);
  const packed = pack(files, invocation.runBits);
  const sizes = [argv.length, variables.length, text.length, input.length, packed.length];
  const numbers = [...sizes, cpuMs, wallMs, outputBytes, stackBytes, keepsWrites ? 1 : 0];
  return [Buffer.from(`${numbers.map(Math.ceil).join(' ')}\n`), text, Buffer.from(input, 'latin1'), packed];
}

function endingOf(kind: string, value: string): Ending {
  if (kind === 'limit') return { kind, limit: value as Limit };
  if (kind !== 'signal') return { kind: 'exit', code: kind === 'exit' ? Number(value) : 127 };
  return { kind, signal: nameOf(constants.signals, value) ?? `signal ${value}` };
}

function startErrorOf(kind: string, value: string): string | undefined {
  return kind === 'unstarted' ? (nameOf(constants.errno, value) ?? `error ${value}`) : undefined;
}

function nameOf(numbers: object, value: string): string | undefined {
  return Object.entries(numbers).find(([, number]) => number === Number(value))?.[0];
}
