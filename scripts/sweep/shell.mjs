import { spawn } from 'node:child_process';

const KEPT = 2 ** 26;

/** Runs a command in a process group of its own, which is ended after `seconds`, or when it prints without end. */
export function shell(command, { cwd, env, seconds }) {
  return new Promise((resolve, reject) => {
    const started = performance.now();
    const child = spawn('bash', ['-c', command], { cwd, env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    const run = { stdout: '', stderr: '', hangs: false };
    const stop = () => {
      if (run.hangs) return;
      run.hangs = true;
      try {
        process.kill(-child.pid, 'SIGKILL');
      } catch (error) {
        if (error.code !== 'ESRCH') throw error;
      }
    };
    const timer = setTimeout(stop, 1000 * seconds);
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (text) => {
        if (run[name].length < KEPT) run[name] += text;
        else stop();
      });
    child.on('error', reject);
    child.on('close', (status) => {
      clearTimeout(timer);
      resolve({ ...run, status, seconds: (performance.now() - started) / 1000 });
    });
  });
}

export const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;
