import { join } from 'node:path';
import { attempt, sumBy } from 'es-toolkit';
import { suiteVersionOf } from '../../marking/suite-version.js';
import { GradeError } from '../../shared/errors.js';
import { realPaths } from '../../shared/files.js';
import { oneLine, shellQuote, someOf } from '../../shared/text.js';
import type { Assignment } from '../../suite/assignment.js';
import { loadSuite } from '../../suite/cases.js';
import { loadLabs } from '../../suite/course.js';
import { checkSettings, rosterPaths } from '../class-settings.js';
import { settingsFor } from '../lab-settings.js';
import { withLock } from '../locks.js';
import { type Arrived, type ClassOptions, type ClassOutcome, markLab } from '../mark-lab.js';
import { knowsStudents } from '../marks/people.js';
import { readClass, recordsBeside } from '../stored-class.js';
import { type CourseDownload, openCourseDownload } from './download.js';
import { finishCourse } from './finish-course.js';
import { labOptionsOf, refuseOtherCourse, refuseOtherLabsDue, refuseWorksheetOfLab } from './lab-options.js';
import { type CoursePlan, planOf } from './plan.js';
import { studentsIn } from './rosters.js';
import { checkSheets, readSheets, withGiven } from './sheets.js';
import { type CourseInputs, readCourse, storeCourse, storeCourseShard } from './stored-course.js';

type CourseOptions = ClassOptions & { assignment: string };

/** One lab, and what the download has for it. */
interface LabRun {
  arrived: Arrived;
  options: ClassOptions;
  name: string;
}

/** Adds a download to the marks folder of a course, and marks all in that folder that has changed. */
export function markCourse(source: string | undefined, options: CourseOptions): Promise<ClassOutcome> {
  const { out, shard, onNotice } = options;
  if (options.cases !== undefined)
    throw new GradeError('--cases is for one lab, and --assignment names a course. Name one of its labs.');
  return withLock({ out, of: 'marks', isShared: shard !== undefined, onNotice }, async () => {
    const labs = loadLabs(options.assignment);
    const plan = planOf(options.assignment, labs);
    const earlier = readCourse(out);
    refuseOtherCourse(out, earlier, plan);
    const sheets = readSheets(options);
    const rosters = [...(earlier?.rosters ?? []), ...sheets.rosters];
    const { gradebook = earlier?.gradebook, gradebookColumn = earlier?.gradebookColumn } = sheets;
    const checked = checkSheets({ plan, rosters, gradebook, gradebookColumn });
    const isStudent = knowsStudents(
      rosters.flatMap((roster) => studentsIn(roster, plan)),
      checked.gradebook,
    );
    const skip = realPaths([out, options.assignment, ...rosterPaths(options), options.gradebook]);
    const download = source === undefined ? undefined : await openCourseDownload(source, { labs, isStudent, skip });
    try {
      if (source !== undefined && download?.labs.size === 0) throw noLabIn(source, plan, options);
      const given: CourseInputs = { version: 1, plan, ...sheets, arrived: keysByLab(labs, plan, download) };
      return await markLabs({ source, labs, download, given }, options);
    } finally {
      download?.close();
    }
  });
}

interface CourseRun {
  source?: string;
  labs: readonly Assignment[];
  download?: CourseDownload;
  given: CourseInputs;
}

async function markLabs({ source, labs, download, given }: CourseRun, options: CourseOptions): Promise<ClassOutcome> {
  const { out, shard } = options;
  refuseOtherLabsDue(options, given);
  const course = withGiven(readCourse(out), given, out);
  if (given.gradebook !== undefined)
    refuseWorksheetOfLab(course, (planned) => {
      const arrived = [...(download?.labs ?? [])].find(([{ name }]) => name === planned.name)?.[1].submissions ?? [];
      const held = recordsBeside(join(out, planned.folder), new Set()).map(({ marking }) => marking);
      return [...arrived, ...held].flatMap(({ id, upload }) => (upload?.lms === 'moodle' && id) || []);
    });
  const optionsOf = labOptionsOf(course, given, options);
  const runs = given.plan.labs.flatMap((planned, at): LabRun[] => {
    const lab = labs[at];
    const own = { ...options, ...optionsOf(planned), assignment: lab?.path };
    const arrived = lab && download?.labs.get(lab);
    if (arrived === undefined && (shard !== undefined || readClass(own.out) === undefined)) return [];
    return [{ name: planned.name, arrived: arrived ?? { submissions: [], ignored: [] }, options: own }];
  });
  if (runs.length === 0)
    throw new GradeError(`${out} holds no work yet. Name the folder or the zip that holds the submissions.`);
  // A mistake in any lab's cases or rosters should cost seconds, and not an hour.
  for (const run of runs) checkSettings(settingsFor(loadSuite(run.options), run.options));

  if (shard === undefined) storeCourse(out, course);
  const paths = [source ?? [], out, options.assignment, rosterPaths(options), options.gradebook ?? []].flat();
  const outcomes = await markInTurn(runs, paths, options).catch((error: unknown) => {
    // The labs before it have new marks, and the totals must agree with them.
    if (shard === undefined) finishCourse(out, course);
    throw error;
  });
  const counts = {
    submissions: sumBy(outcomes, ({ submissions }) => submissions),
    reused: sumBy(outcomes, ({ reused }) => reused),
  };
  if (shard !== undefined) {
    storeCourseShard(out, { ...given, suiteVersions: suiteVersionsOf(labs, given.plan) });
    return { ...counts, graderErrors: sumBy(outcomes, ({ graderErrors }) => graderErrors) };
  }
  const { ignored = [] } = download ?? {};
  const remarks = ignored.length > 0 ? [`These files are nobody's work, and were left out: ${someOf(ignored)}.`] : [];
  return { ...counts, ...finishCourse(out, course, { labs: outcomes.flatMap(({ report }) => report ?? []), remarks }) };
}

async function markInTurn(
  runs: readonly LabRun[],
  paths: readonly string[],
  { onProgress, onNotice }: ClassOptions,
): Promise<ClassOutcome[]> {
  const outcomes: ClassOutcome[] = [];
  for (const [at, { name, arrived, options }] of runs.entries()) {
    const [before, reusedBefore] = [sumBy(outcomes, (one) => one.submissions), sumBy(outcomes, (one) => one.reused)];
    const after = sumBy(runs.slice(at + 1), (run) => run.arrived.submissions.length);
    const own: ClassOptions = {
      ...options,
      onProgress: (done, total, reused) => onProgress?.(before + done, before + total + after, reusedBefore + reused),
      onNotice: (notice) => onNotice?.(`${oneLine(name)}: ${notice}`),
    };
    outcomes.push(await markLab({ paths, read: async () => arrived }, own));
  }
  return outcomes;
}

function keysByLab(
  labs: readonly Assignment[],
  plan: CoursePlan,
  download: CourseDownload | undefined,
): CourseInputs['arrived'] {
  const arrived = [...(download?.labs ?? [])];
  return Object.fromEntries(
    arrived.map(([lab, { submissions }]) => [plan.labs[labs.indexOf(lab)]?.folder, submissions.map(({ key }) => key)]),
  );
}

/** A later week's lab may not be ready to load. */
function suiteVersionsOf(labs: readonly Assignment[], plan: CoursePlan): Record<string, string> {
  return Object.fromEntries(
    labs.flatMap(({ path }, at) => {
      const [, version] = attempt(() => suiteVersionOf(loadSuite({ assignment: path })));
      return version === null ? [] : [[plan.labs[at]?.folder, version]];
    }),
  );
}

function noLabIn(source: string, { labs }: CoursePlan, { assignment, out }: CourseOptions): GradeError {
  const names = someOf(labs.map(({ name }) => name));
  const [from, into] = [assignment, out].map((folder) => shellQuote(join(folder, 'LAB')));
  return new GradeError(
    oneLine(
      `No student's file or folder in ${source} has the name of a lab (${names}). If it is all for one lab, give the download that lab's name, or mark it with: --assignment ${from} --out ${into}`,
    ),
  );
}
