// Paths in a student's code are the usual reason that a project runs only on its author's computer.

import { basename, dirname, join } from 'node:path';
import { foldersOf } from '../../../project/submitted.js';
import type { Place } from '../../../shapes/project-evidence.js';
import { oneLine } from '../../../shared/text.js';
import { stringLiteralsIn } from '../names.js';
import type { JavaProject } from '../project/project.js';

const ABSOLUTE = /^([A-Za-z]:[\\/]+\w|\/(Users|home)\/\w)/;
const FILE_NAME = /^[^\n*?<>|"%]*[\w)]\.[A-Za-z]\w{1,4}$/;
const LONGEST_PATH = 120;

export interface NamedPath {
  /** As the code has it, without `file:`. */
  path: string;
  file: string;
  line: number;
}

export function pathsIn({ code }: JavaProject): NamedPath[] {
  return code.flatMap(({ file, text }) =>
    stringLiteralsIn(text).flatMap(({ value, line }) => {
      const path = value.replace(/^file:(\/+(?=[A-Za-z]:)|\/\/(?=\/))?/, '');
      const isPath = path.length < 400 && !/^https?:/.test(path) && (ABSOLUTE.test(path) || FILE_NAME.test(path));
      return isPath ? [{ path, file, line }] : [];
    }),
  );
}

/** Those that cannot work on another computer, whatever folder it starts in. */
export function hardCodedPaths(project: JavaProject): Place[] {
  return pathsIn(project).flatMap((named) => {
    const message = whyHardCoded(named.path, project);
    return message === undefined ? [] : [placeOf(named, message)];
  });
}

/** The folder from which the most paths lead to a file. That is the project's own, unless another does better. */
export function startFolderOf(project: JavaProject): string {
  const { home, files } = project;
  const [paths, present] = [pathsIn(project), new Set(files)];
  // A bare name is as likely to be a resource, which any folder finds.
  const relative = paths.filter(({ path }) => /^[^/].*\//.test(path) && !project.resources.has(path));
  const found = (folder: string): number => relative.filter(({ path }) => present.has(join(folder, path))).length;
  return (
    foldersOf([join(home, 'file')])
      .reverse()
      .sort((left, right) => found(right) - found(left))[0] ?? home
  );
}

/** Nothing if the path leads to a file, as a resource or from the folder that the program starts in. */
export function whyNotFound(named: NamedPath, project: JavaProject, start: string): Place | undefined {
  const { path } = named;
  const hardCoded = whyHardCoded(path, project);
  if (hardCoded !== undefined) return placeOf(named, hardCoded);
  const own = project.code.find(({ file }) => file === named.file);
  const tried = [join(start, path), join('/', path).slice(1), join(dirname(own?.place ?? ''), path)];
  const known = [...project.files, ...project.resources.keys()];
  if (tried.some((one) => known.includes(one))) return undefined;
  const otherCase = known.find((file) => tried.some((one) => one.toLowerCase() === file.toLowerCase()));
  if (otherCase !== undefined)
    return placeOf(
      named,
      `has other capitals than the file ${otherCase}. Windows and macOS ignore that, and Linux does not`,
    );
  const elsewhere = project.files.filter((file) => basename(file).toLowerCase() === basename(path).toLowerCase());
  const [nearest] = elsewhere.sort((left, right) => Number(right.includes('src/')) - Number(left.includes('src/')));
  return placeOf(named, nearest ? `names a file that lies at ${nearest}` : 'names a file that was not handed in');
}

function whyHardCoded(path: string, { files }: JavaProject): string | undefined {
  if (ABSOLUTE.test(path)) return "is hard-coded: it is a place on its author's computer";
  const withSlashes = `/${path.replace(/^\.?\\+/, '').replace(/\\+/g, '/')}`.toLowerCase();
  const isWindowsPath = path.includes('\\') && files.some((file) => `/${file}`.toLowerCase().endsWith(withSlashes));
  return isWindowsPath ? 'has backslashes, which work only on Windows' : undefined;
}

function placeOf({ path, file, line }: NamedPath, words: string): Place {
  return { file: oneLine(file), line, message: oneLine(`The path "${path.slice(0, LONGEST_PATH)}" ${words}.`) };
}
