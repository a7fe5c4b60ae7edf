import { runClassroom50 } from '../classroom/classroom50.js';
import { runAutograder } from '../classroom/gradescope.js';
import { type CiOptions, type Platform, writeCi } from '../setup/ci.js';
import { labsIn } from '../suite/assignment.js';
import { loadSuite, type SuiteOptions } from '../suite/cases.js';
import { loadLabs } from '../suite/course.js';
import { userId } from './host-options.js';
import { writeResult } from './outputs.js';
import { notify, printWritten } from './terminal.js';

export async function ciCommand(platform: Platform, flags: CiOptions & SuiteOptions): Promise<void> {
  const hidden = flags.withHidden ? '' : ' The hidden cases are left out, as students can read these files.';
  const where =
    platform === 'classroom50' ? ' to CLASSROOM/autograders/ASSIGNMENT/ in your classroom50 repository' : '';
  const next =
    platform === 'gradescope' ? 'Upload it under Configure Autograder.' : `Commit these files${where}.${hidden}`;
  const isCourse = labsIn(flags.assignment ?? '').length > 0 && flags.cases === undefined;
  const labs = isCourse ? loadLabs(flags.assignment).filter(({ parts }) => parts.length > 0) : [];
  const suites = isCourse ? labs.map(({ path }) => loadSuite({ assignment: path })) : [loadSuite(flags)];
  printWritten(await writeCi(platform, suites, { ...flags, onNotice: notify }), next);
}

export async function classroom50Command(checkout: string, flags: SuiteOptions): Promise<void> {
  const result = await runClassroom50(checkout, { ...flags, runAs: userId('nobody'), onNotice: notify });
  if (result !== undefined) writeResult(result, [{ format: 'text' }], false);
}

export function gradescopeCommand(root: string, flags: SuiteOptions): Promise<void> {
  // Gradescope gives a container half a processor, however many it shows.
  return runAutograder(root, { ...flags, jobs: 1, runAs: userId('nobody'), onNotice: notify });
}
