import { firstErrors } from '../../../project/events.js';
import type { BuildEvidence, Place } from '../../../shapes/project-evidence.js';
import { count, oneLine } from '../../../shared/text.js';
import type { JavaBuild } from '../project/build.js';
import { missingJavaLibraries, newerRelease } from '../project/missing-libraries.js';
import type { JavaProject } from '../project/project.js';
import { hardCodedPaths } from './paths.js';

const MOST_PLACES = 10;

export function describeBuild(project: JavaProject, build: JavaBuild): BuildEvidence {
  const errors = firstErrors(build.errors, 'code');
  const missingLibraries = missingJavaLibraries(errors, project).map(oneLine);
  const asked = newerRelease(project, build.release);
  const where = project.home === '' ? '' : ` in ${project.home.replaceAll('.contents', '')}`;
  const broken = new Set(errors.map(({ file }) => file)).size;
  const failure = `It does not build here: ${broken} of its ${count(project.code.length, 'source file')}${where} ${broken === 1 ? 'has' : 'have'} errors.`;
  const summary =
    errors.length === 0
      ? `It builds: ${count(project.code.length, 'source file')}${where}, with Java ${build.release}.`
      : missingLibraries.length > 0
        ? `It needs ${missingLibraries.join(' and ')}, which this machine does not have, so it cannot be built here. That is not the student's error.`
        : asked === undefined
          ? failure
          : `${failure} It asks for Java ${asked} and this machine has ${build.release}, so they may not be the student's.`;
  return {
    ok: errors.length === 0,
    summary: oneLine(summary),
    isUnchecked: (errors.length > 0 && (missingLibraries.length > 0 || asked !== undefined)) || undefined,
    errors: errors.slice(0, MOST_PLACES).map(toPlace),
    missingLibraries,
    paths: hardCodedPaths(project).slice(0, MOST_PLACES),
  };
}

function toPlace({ file, line, message }: Place): Place {
  return { file: oneLine(file), line, message: oneLine(message.replace(/\n\s*/g, '; ').replace(/\s+/g, ' ')) };
}
