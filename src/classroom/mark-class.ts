import { GradeError } from '../shared/errors.js';
import { realPaths } from '../shared/files.js';
import { labsIn } from '../suite/assignment.js';
import { rosterPaths } from './class-settings.js';
import { refreshTotal } from './course/finish-course.js';
import { markCourse } from './course/mark-course.js';
import { type Download, openDownload } from './intake/download.js';
import { findSubmissions } from './intake/submissions.js';
import { type ClassOptions, type ClassOutcome, type Intake, markLab } from './mark-lab.js';

/**
 * Marks a folder or zip of submissions into `options.out`, for one assignment or for a course. Stopped at any point, the
 * same call resumes. A course needs no `source` to mark again the work that its folder already holds.
 */
export async function markClass(source: string | undefined, options: ClassOptions): Promise<ClassOutcome> {
  const { out, assignment } = options;
  if (new Set(realPaths([source, out])).size < realPaths([source, out]).length)
    throw new GradeError('--out is the folder of submissions. Choose another folder.');
  if (assignment !== undefined && labsIn(assignment).length > 0) return markCourse(source, { ...options, assignment });
  if (source === undefined)
    throw new GradeError(
      'Name the folder or the zip that holds the submissions. Only a whole course can be marked again without one.',
    );

  let download: Download | undefined;
  const read: Intake['read'] = async (layout, { folder }, keepsEvidenceFiles) => {
    const notWork = realPaths([out, options.cases, ...rosterPaths(options), options.gradebook, folder]);
    download = await openDownload(source, notWork, keepsEvidenceFiles);
    const ignored: string[] = [];
    const submissions = await findSubmissions(download.entries, { ...layout, onIgnored: (name) => ignored.push(name) });
    if (submissions.length > 0) return { submissions, ignored };
    throw new GradeError(`${source} holds no submission. It needs one folder, zip or tar for each student.`);
  };
  const outcome = await markLab({ paths: [source], read }, options).finally(() => download?.close());
  if (outcome.report !== undefined) await refreshTotal(out, options.onNotice);
  return outcome;
}
