import { renameSync, rmSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { uniqBy } from 'es-toolkit';
import { sourceLanguageOf } from '../languages/index.js';
import { GradeError } from '../shared/errors.js';
import { withoutMarkers } from '../shared/facts.js';
import { isInside, statOf, writeAtomically } from '../shared/files.js';
import { isLauncher, LAUNCHER, LAUNCHER_FILE } from '../shared/launcher.js';
import { PACKAGE_ROOT } from '../shared/package.js';
import { oneLine } from '../shared/text.js';
import { type Assignment, DEFAULT_ASSIGNMENT, optionFor, testRulesOf } from '../suite/assignment.js';
import { loadSuite } from '../suite/cases.js';
import { jsonSchemas } from '../suite/json-schema.js';
import { kitFiles } from '../suite/kit.js';
import { loadOwn, OWN_ASSIGNMENT, OWN_LABS, ownPlaces } from '../suite/own-assignment.js';
import type { CopiedFiles } from './copy.js';
import { freePlace, wholeCopy } from './copy.js';
import { type Handout, listOfFiles, makeHandout } from './handout.js';
import { writeGrader } from './vendor.js';
import { refresh, type Written, writeOnce } from './written.js';

type Notify = (notice: string) => void;

interface InitOptions {
  /** Puts the grader in the folder too. One that is there already is always brought up to date. */
  withGrader?: boolean;
  notify: Notify;
}

/** Adds labs to a student's folder, or brings them up to date. Each lab but a first, lone one gets a folder for its kit. */
export async function initStudent(
  asked: readonly Assignment[],
  target: string,
  { withGrader = false, notify }: InitOptions,
): Promise<Written[]> {
  const launcher = join(target, LAUNCHER_FILE);
  const carriesGrader = withGrader || isLauncher(launcher);
  if (withGrader && statOf(launcher) && !isLauncher(launcher))
    throw new GradeError(`Nothing was written, as the grader would replace ${oneLine(launcher)}. Rename that first.`);
  // The copy of the grader has no bundled assignments, so those that the folder only names are copied too.
  const named = carriesGrader ? ownPlaces(target).filter((place) => statOf(place)?.isFile()) : [];
  const labs = uniqBy([...asked, ...named.map(loadOwn)], ({ name }) => name);
  // Every copy is checked before any is written.
  const handouts = new Map<Assignment, Handout | undefined>();
  for (const lab of labs) {
    const needsCopy = (carriesGrader || optionFor(lab) === lab.path) && !isInside(lab.folder, homeOf(target));
    handouts.set(lab, needsCopy ? await handoutOf(lab, notify) : undefined);
  }
  const written = [...handouts].flatMap(([lab, handout]) => addLab(lab, handout, target, labs.length === 1));
  return carriesGrader ? [...written, ...addGrader(target)] : written;
}

function addLab(lab: Assignment, handout: Handout | undefined, target: string, isAlone: boolean): Written[] {
  const place = placeFor(lab, target, isAlone);
  const isLone = place === join(target, OWN_ASSIGNMENT);
  const goesWithoutSaying = isLone && optionFor(lab) === DEFAULT_ASSIGNMENT && statOf(place) === undefined;
  const known = goesWithoutSaying && handout === undefined ? [] : remember(lab, handout, place);
  return [...writeKit(lab, isLone ? target : join(target, basename(place))), ...known];
}

function homeOf(target: string): string {
  return resolve(target, dirname(OWN_ASSIGNMENT));
}

function addGrader(target: string): Written[] {
  if (homeOf(target) === PACKAGE_ROOT) return [];
  const launcher = join(target, LAUNCHER_FILE);
  writeGrader(homeOf(target));
  rmSync(launcher, { force: true });
  return [{ ...writeOnce(launcher, Buffer.from(LAUNCHER)), action: 'wrote the grader, which needs only Node' }];
}

async function handoutOf(lab: Assignment, notify: Notify): Promise<Handout> {
  const suite = loadSuite({ assignment: lab.path });
  if (suite.misfit !== undefined)
    throw new GradeError(`Students would be given cases that do not fit. ${suite.misfit}`);
  return makeHandout(suite, 'students', notify);
}

/** A student's own files are never replaced. An edited copy of any other file is kept beside the new one. */
function writeKit(assignment: Assignment, target: string): Written[] {
  const { kit, folder, starterHeaders = [] } = assignment;
  const contents = new Map(kitFiles(assignment).map(({ path, followed }) => [path, followed]));
  const read = (file: string): Buffer =>
    Buffer.from(withoutMarkers(contents.get(resolve(folder, file))?.toString('latin1') ?? ''), 'latin1');
  const { reference = '' } = testRulesOf(assignment) ?? {};
  // A module cannot be imported from outside its package.
  const placeOf = (path: string): string =>
    reference !== '' && sourceLanguageOf(path)?.files?.areModules && isInside(path, reference)
      ? relative(reference, path)
      : basename(path);
  return [
    ...[...kit.student, ...starterHeaders].map((file) => writeOnce(join(target, basename(file)), read(file))),
    ...kit.refreshed.map((file) => refresh(join(target, placeOf(resolve(folder, file))), read(file))),
  ];
}

function placeFor(lab: Assignment, target: string, isAlone: boolean): string {
  const first = join(target, OWN_ASSIGNMENT);
  // A folder for the default assignment does not say so, until another lab joins it.
  const isDefault = ownPlaces(target).length === 0 && statOf(join(target, `${DEFAULT_ASSIGNMENT}.h`)) !== undefined;
  if (isDefault && optionFor(lab) !== DEFAULT_ASSIGNMENT && lab.name !== DEFAULT_ASSIGNMENT)
    writeAtomically(first, `${DEFAULT_ASSIGNMENT}\n`);
  const places = ownPlaces(target);
  const same = places.find((place) => loadOwn(place).name === lab.name);
  return same ?? (places.length === 0 && isAlone ? first : freePlace(join(target, OWN_LABS), lab));
}

function remember(assignment: Assignment, handout: Handout | undefined, path: string): Written[] {
  if (isInside(assignment.folder, resolve(path))) return [{ path, action: 'kept' }];
  const action = statOf(path) === undefined ? 'wrote' : `replaced the earlier copy of ${assignment.name}`;
  if (handout === undefined) {
    rmSync(path, { recursive: true, force: true });
    writeAtomically(path, `${optionFor(assignment)}\n`);
    return [{ path, action }];
  }
  replaceWhole(path, handout.files);
  return [{ path, action: `${action} (with no hidden case and no reference)` }, ...listOfFiles(handout, path)];
}

/** Students may be marking with the old copy, and must never meet half of the new one. */
function replaceWhole(path: string, files: CopiedFiles): void {
  const beside = (ending: string): string => join(dirname(path), `.${basename(path)}.${ending}`);
  for (const ending of ['new', 'old']) rmSync(beside(ending), { recursive: true, force: true });
  for (const [file, content] of files) writeAtomically(join(beside('new'), file), content);
  if (statOf(path)) renameSync(path, beside('old'));
  renameSync(beside('new'), path);
  rmSync(beside('old'), { recursive: true, force: true });
}

/** Copies an assignment for a teacher to edit. Nothing that is there is replaced, except the schemas. */
export function initTeacher(assignment: Assignment, target: string): Written[] {
  const copies = [...wholeCopy(assignment)].map(([name, content]) => {
    const text = /\.ya?ml$/.test(name) ? content.toString('latin1').replace('$schema=../', '$schema=./') : undefined;
    return writeOnce(join(target, name), text === undefined ? content : Buffer.from(text, 'latin1'));
  });
  return [...copies, ...writeSchemas(target)];
}

export function writeSchemas(target: string): Written[] {
  return Object.entries(jsonSchemas()).map(([name, schema]) => {
    writeAtomically(join(target, name), `${JSON.stringify(schema, null, 2)}\n`);
    return { path: join(target, name), action: 'wrote' };
  });
}
