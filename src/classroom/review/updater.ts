import { constants, setPriority } from 'node:os';
import { join } from 'node:path';
import { execa, type ResultPromise } from 'execa';
import { PACKAGE_ROOT } from '../../shared/package.js';
import { finishCourse, refreshTotal, refreshTotalSync } from '../course/finish-course.js';
import { readCourse } from '../course/stored-course.js';
import { type Finished, finish } from '../finish.js';
import { withLock, withLockSync } from '../locks.js';
import { loadClass, readClass, refuseOtherFolder } from '../stored-class.js';

const QUIET_MS = 300;
const LAST_WAIT_MS = 10000;

/** Brings the marks, the gradebook and the feedback up to date with the reviews. */
export async function updateMarks(out: string, onNotice: (notice: string) => void): Promise<Finished> {
  const course = readCourse(out);
  if (course !== undefined)
    return withLock({ out, of: 'marks', onNotice }, async () => {
      for (const lab of course.plan.labs.map(({ folder }) => join(out, folder)).filter(readClass))
        await withLock({ out: lab, of: 'marks', onNotice }, () => finishStored(lab));
      return finishCourse(out, readCourse(out) ?? course);
    });
  refuseOtherFolder(out);
  const finished = await withLock({ out, of: 'marks', onNotice }, () => finishStored(out));
  await refreshTotal(out, onNotice);
  return finished;
}

function finishStored(out: string): Finished {
  const { tally, stored } = loadClass(out);
  return finish(out, tally, stored);
}

/** Does that after each save. A large class takes seconds, so it is another process's work and no tutor waits for it. */
export class Updater {
  /** Why the last try failed. */
  trouble: string | undefined;
  #isBehind = false;
  #timer: NodeJS.Timeout | undefined;
  #running: ResultPromise | undefined;

  constructor(readonly out: string) {}

  request(): void {
    this.#isBehind = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#run(), QUIET_MS);
  }

  /** For when this process is about to end. */
  catchUp(): void {
    clearTimeout(this.#timer);
    this.#running?.kill('SIGKILL');
    if (!this.#isBehind && !this.#running && !this.trouble) return;
    withLockSync({ out: this.out, of: 'marks' }, () => finishStored(this.out), LAST_WAIT_MS);
    refreshTotalSync(this.out, LAST_WAIT_MS);
  }

  async #run(): Promise<void> {
    while (this.#isBehind && this.#running === undefined) {
      this.#isBehind = false;
      const command = [join(PACKAGE_ROOT, 'dist', 'cli.cjs'), 'review', this.out, '--update'];
      const running = execa(process.execPath, command, { reject: false, stdin: 'ignore', stdout: 'ignore' });
      this.#running = running;
      // On a small machine it would otherwise slow the tutor's page.
      if (running.pid !== undefined) setPriority(running.pid, constants.priority.PRIORITY_LOW);
      const { failed, stderr } = await running;
      this.trouble = failed
        ? stderr
            .split('\n')
            .at(-1)
            ?.replace(/^grade: /, '') || 'The update was stopped.'
        : undefined;
      this.#running = undefined;
    }
  }
}
