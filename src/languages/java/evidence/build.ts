import { basename } from 'node:path';
import { firstErrors } from '../../../project/events.js';
import type { BuildEvidence, Place } from '../../../shapes/project-evidence.js';
import { count, oneLine } from '../../../shared/text.js';
import type { JavaBuild } from '../project/build.js';
import { missingJavaLibraries } from '../project/missing-libraries.js';
import type { JavaProject } from '../project/project.js';
import { newerRelease } from '../project/release.js';
import { hardCodedPaths } from './paths.js';

const MOST_PLACES = 10;
/** How javac refuses what a later Java accepts. */
const PREVIEW = /\ba preview (feature|API) and (is|are) disabled by default/;

export function describeBuild(project: JavaProject, build: JavaBuild): BuildEvidence {
  const errors = firstErrors(build.errors, 'code');
  const missingLibraries = missingJavaLibraries(errors, project).map(oneLine);
  const where = project.home === '' ? '' : ` in ${project.home.replaceAll('.contents', '')}`;
  const broken = new Set(errors.map(({ file }) => file)).size;
  const failure = `It does not build here: there are errors in ${count(broken, 'source file')} of ${project.code.length}${where}.`;
  const tooOld = errors.length > 0 ? whyJavaIsTooOld(project, build, errors) : undefined;
  const paths = hardCodedPaths(project);
  const outcome =
    errors.length === 0
      ? `It builds: ${count(project.code.length, 'source file')}${where}, with Java ${build.release}.`
      : missingLibraries.length > 0
        ? `It needs ${missingLibraries.join(' and ')}, which this machine does not have, so it cannot be built here. That is not the student's error.`
        : `${failure} ${tooOld ?? ''}`;
  const cuts = Object.entries({ errors, 'hard-coded paths': paths }).flatMap(([what, { length }]) =>
    length > MOST_PLACES ? [`The first ${MOST_PLACES} of ${length} ${what} are listed.`] : [],
  );
  return {
    ok: errors.length === 0,
    summary: oneLine([outcome.trim(), ...cuts].join(' ')),
    isUnchecked: missingLibraries.length > 0 || tooOld !== undefined || undefined,
    errors: errors.slice(0, MOST_PLACES).map(toPlace),
    missingLibraries,
    paths: paths.slice(0, MOST_PLACES),
  };
}

export function whyJavaIsTooOld(
  project: JavaProject,
  { release }: JavaBuild,
  errors: readonly Place[],
): string | undefined {
  const asked = newerRelease(project, release);
  if (asked !== undefined)
    return `Its ${basename(asked.file)} asks for Java ${asked.release} and this machine has ${release}, so the errors may not be the student's.`;
  return errors.some(({ message }) => PREVIEW.test(message))
    ? `It uses what is only a preview in this machine's Java ${release}, so the errors may not be the student's.`
    : undefined;
}

function toPlace({ file, line, message }: Place): Place {
  return { file: oneLine(file), line, message: oneLine(message.replace(/\n\s*/g, '; ').replace(/\s+/g, ' ')) };
}
