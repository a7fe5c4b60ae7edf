import { readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { sum, uniq } from 'es-toolkit';
import { unzipSync, type Zippable, zipSync } from 'fflate';
import type { Versions } from '../languages/toolchain.js';
import { markerOf } from '../marking/index.js';
import { liesIn, listTests } from '../marking/unit-tests/list.js';
import { teachersVersions, VERSIONS_FILE, versionsHere } from '../marking/versions.js';
import { toJson } from '../report/json.js';
import { GradeError } from '../shared/errors.js';
import { statOf, writeAtomically } from '../shared/files.js';
import { type Assignment, labsIn } from '../suite/assignment.js';
import { loadSuite, type Suite } from '../suite/cases.js';
import { FOLDER_NAME_FILE } from '../suite/copies.js';
import { folderNameOf } from '../suite/names.js';
import {
  classroom50Autograder,
  GRADESCOPE_RUNNER,
  githubWorkflow,
  gitlabJob,
  gradescopeSetup,
  type JobOptions,
  VENDOR_FOLDER,
} from './ci-templates.js';
import { freePlace } from './copy.js';
import { type Handout, listOfFiles, makeHandout } from './handout.js';
import { newestOf, packagesFor } from './packages.js';
import { VENDORED_ASSIGNMENT, VENDORED_COURSE, vendoredGrader, writeGrader } from './vendor.js';
import { refresh, type Written } from './written.js';

export type Platform = 'classroom50' | 'github' | 'gitlab' | 'gradescope';

export interface CiOptions extends Pick<JobOptions, 'minScore' | 'classroom'> {
  out: string;
  /** Puts the hidden cases in a repository, where students can read them. */
  withHidden?: boolean;
  onNotice?: (notice: string) => void;
}

const UNIX = 3;

/** On GitHub and GitLab, the labs join those that the set-up holds already. */
export async function writeCi(platform: Platform, suites: readonly Suite[], options: CiOptions): Promise<Written[]> {
  const folder = join(options.out, platform === 'classroom50' ? 'grade' : VENDOR_FOLDER);
  const earlier =
    platform === 'gradescope'
      ? []
      : labsIn(join(folder, VENDORED_COURSE)).map((assignment) => loadSuite({ assignment }));
  const others = earlier.filter((old) => !suites.some(({ assignment }) => assignment.name === old.assignment.name));
  const all = [...others, ...suites];
  checkOptions(platform, await Promise.all(all.map((suite) => asInJob(suite, options))), options);
  const audience = platform === 'gradescope' ? 'teacher' : options.withHidden ? 'students, with hidden' : 'students';
  // Every copy is checked before any is written.
  const copies = new Map<Suite, Handout & { versions: Versions }>();
  for (const suite of suites) {
    const handout = await makeHandout(suite, audience, options.onNotice);
    const versions = await versionsHere(suite.assignment);
    handout.files.set(VERSIONS_FILE, Buffer.from(toJson(versions)));
    copies.set(suite, { ...handout, versions });
  }
  const job = {
    ...options,
    packages: packagesFor(all.map(({ assignment }) => assignment)),
    versions: newestOf([
      ...others.map(({ assignment }) => teachersVersions(assignment)),
      ...[...copies.values()].map(({ versions }) => versions),
    ]),
    isCourse: all.length > 1,
  };
  if (platform === 'gradescope') return [...copies].flatMap(([suite, copy]) => writeGradescopeZip(suite, copy, job));

  const labs = [...copies].flatMap(([{ assignment }, copy]) => writeLab(folder, assignment, copy, earlier));
  writeGrader(folder);
  const kept = others.map(({ assignment }) => ({
    path: relative('.', assignment.folder),
    action: `kept ${assignment.name}`,
  }));
  return [{ path: folder, action: 'wrote' }, ...kept, ...labs, ...writeJob(platform, job)];
}

/** It takes the place of the earlier copy with its name, if there is one. */
function writeLab(folder: string, assignment: Assignment, copy: Handout, earlier: readonly Suite[]): Written[] {
  const same = earlier.find((old) => old.assignment.name === assignment.name)?.assignment.folder;
  const first = join(folder, VENDORED_ASSIGNMENT);
  const place = same ?? (statOf(first) === undefined ? first : freePlace(join(folder, VENDORED_COURSE), assignment));
  rmSync(place, { recursive: true, force: true });
  for (const [name, content] of copy.files) writeAtomically(join(place, name), content);
  const path = relative('.', place);
  return [
    { path, action: `${same ? 'replaced the earlier copy of' : 'wrote'} ${assignment.name}` },
    ...listOfFiles(copy, path),
  ];
}

function writeJob(platform: Platform, job: JobOptions & CiOptions): Written[] {
  if (platform === 'classroom50')
    return [refresh(join(job.out, 'autograder.py'), Buffer.from(classroom50Autograder(job)))];
  if (platform === 'github') {
    const name = job.classroom ? 'classroom.yml' : 'grade.yml';
    return [refresh(join(job.out, '.github', 'workflows', name), Buffer.from(githubWorkflow(job)))];
  }
  const pipeline = join(job.out, '.gitlab-ci.yml');
  const text = Buffer.from(gitlabJob(job));
  const isOthers = statOf(pipeline) !== undefined && /^(?!grade:$)[^\s#]/m.test(readFileSync(pipeline, 'utf8'));
  if (!isOthers) return [refresh(pipeline, text)];
  const own = refresh(join(job.out, 'grade.gitlab-ci.yml'), text);
  return [own, { path: pipeline, action: 'kept (add "include: grade.gitlab-ci.yml" to it)' }];
}

/** The suite with its unit tests as cases, of which those that students cannot run count as hidden. */
async function asInJob(suite: Suite, { onNotice }: CiOptions): Promise<Suite> {
  const listed = await listTests(suite, { onNotice, isFresh: true });
  if (listed === undefined) return suite;
  const staysBehind = new Set(
    listed.cases.filter(({ test }) => liesIn(listed.closed, test, listed)).map(({ name }) => name),
  );
  return {
    ...listed.suite,
    cases: listed.suite.cases.map((one) => ({ ...one, hidden: one.hidden || staysBehind.has(one.name) })),
  };
}

function writeGradescopeZip(suite: Suite, copy: Handout, job: JobOptions & CiOptions): Written[] {
  const setup = gradescopeSetup({ ...job, mainLanguage: markerOf(suite.assignment).mainLanguage(suite.assignment) });
  const script = (text: string): Zippable[string] => [Buffer.from(text), { os: UNIX, attrs: 0o100755 << 16 }];
  const files: Zippable = { 'setup.sh': script(setup), run_autograder: script(GRADESCOPE_RUNNER) };
  const path = /\.zip$/i.test(job.out) ? job.out : join(job.out, 'autograder.zip');
  const earlier = labInZip(path);
  if (earlier !== undefined && earlier !== folderNameOf(suite.assignment))
    throw new GradeError(
      `${path} is the autograder of ${earlier}. Give this one a name of its own, such as: --out ${folderNameOf(suite.assignment)}.zip`,
    );
  for (const [name, content] of vendoredGrader()) files[`grade/${name}`] = content;
  for (const [name, content] of copy.files) files[`grade/${VENDORED_ASSIGNMENT}/${name}`] = content;
  writeAtomically(path, zipSync(files));
  return [{ path, action: 'wrote' }, ...listOfFiles(copy, path, 'teacher')];
}

function labInZip(path: string): string | undefined {
  try {
    const [name] = Object.values(
      unzipSync(readFileSync(path), { filter: (file) => file.name.endsWith(`/${FOLDER_NAME_FILE}`) }),
    );
    return name && Buffer.from(name).toString().trim();
  } catch {
    return undefined;
  }
}

function checkOptions(
  platform: Platform,
  suites: readonly Suite[],
  { classroom, minScore, withHidden }: CiOptions,
): void {
  const byHand = suites.find(({ assignment }) => assignment.parts.length === 0);
  if (byHand)
    throw new GradeError(`${byHand.assignment.name} has no automatic part, so there is nothing for CI to mark.`);
  if (classroom && platform !== 'github') throw new GradeError('--classroom is for github only. Leave it out.');
  const service = { gradescope: 'Gradescope', classroom50: 'Classroom 50', github: '', gitlab: '' }[platform];
  if (minScore !== undefined && service) throw new GradeError(`${service} has no pass mark. Leave out --min-score.`);
  if (suites.length > 1 && service)
    throw new GradeError(
      `${service} has one autograder for each assignment, and this one would hold ${suites.map(({ assignment }) => assignment.name).join(' and ')}. Run this for each lab, with an --out of its own.`,
    );
  if (platform === 'gradescope') return;
  const cases = suites.flatMap((suite) => suite.cases);
  const tested = uniq(cases.map(({ part }) => part));
  const unseen = tested.find(
    (part) => !withHidden && cases.every((testCase) => testCase.part !== part || testCase.hidden),
  );
  if (unseen)
    throw new GradeError(
      `Every case of part ${unseen.id} is hidden, or in a file that stays behind, so the job could not mark it. Add a visible one, in a file with no hidden test, or use --with-hidden.`,
    );
  const max = sum(tested.map(({ marks }) => marks));
  if (minScore !== undefined && minScore > max)
    throw new GradeError(`No job could reach --min-score ${minScore}. Give at most ${max}.`);
}
