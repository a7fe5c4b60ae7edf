import { join } from 'node:path';
import type { FinishOptions } from '../classroom/class-settings.js';
import { markClass } from '../classroom/mark-class.js';
import type { ClassOptions } from '../classroom/mark-lab.js';
import { mergeClass } from '../classroom/merge-class.js';
import { toClassSummary } from '../report/class-summary.js';
import { GradeError } from '../shared/errors.js';
import { count } from '../shared/text.js';
import { userId } from './host-options.js';
import type { RunFlags } from './options.js';
import { withProgress } from './progress.js';
import { notify, print } from './terminal.js';

type RosterFlag = { roster?: string[] };
type MarkFlags = Omit<ClassOptions, keyof RunFlags | 'roster'> & RunFlags & RosterFlag;

export async function markCommand(source: string | undefined, { roster: rosters, ...flags }: MarkFlags): Promise<void> {
  const { report, submissions, reused, graderErrors } = await withProgress('submissions', ({ update }) =>
    markClass(source, {
      ...flags,
      rosters,
      sandbox: flags.sandbox ? 'required' : 'off',
      runAs: userId(flags.runAs),
      onProgress: update,
      onNotice: notify,
    }),
  );
  notify(`Went through ${count(submissions, 'submission')}, and reused ${count(reused, 'earlier result')}.`);
  if (report === undefined) notify('This shard is done. When all are, join them with: grade merge');
  else print(toClassSummary(report));
  conclude(report && flags.out, graderErrors);
}

export async function mergeCommand(
  folders: string[],
  { roster: rosters, ...flags }: Omit<FinishOptions, 'roster'> & RosterFlag,
): Promise<void> {
  const { report, graderErrors } = await mergeClass(folders, { ...flags, rosters, onNotice: notify });
  print(toClassSummary(report));
  conclude(flags.out, graderErrors);
}

function conclude(out: string | undefined, graderErrors: number): void {
  if (out !== undefined)
    notify(`The marks are in ${join(out, 'marks.csv')}. Open ${join(out, 'index.html')} to browse them.`);
  if (graderErrors === 0) return;
  throw new GradeError(
    `${count(graderErrors, 'student')} got no mark through a grader error. Fix its cause, then run grade mark again.`,
  );
}
