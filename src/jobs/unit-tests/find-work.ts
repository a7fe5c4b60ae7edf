import { readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Target } from '../../build/prepare.js';
import { listFiles, withImports } from '../../build/submission.js';
import type { Framework } from '../../project/framework.js';
import { isJava, readJava, simpleName } from '../../project/java-sources.js';
import { readText, type Submitted } from '../../project/submitted.js';
import { GradeError } from '../../shared/errors.js';
import { isClutter, isInside, statOf } from '../../shared/files.js';
import type { TestFolders } from '../../suite/rules.js';
import type { TeacherTests } from './teacher-tests.js';

/** The files that a path stands for. One source file brings along those that it could need. */
export function findWork(target: Target, { framework, folders, names }: TeacherTests): Submitted {
  if (typeof target !== 'string' && 'folder' in target) return target;
  const next = `Give the folder of your project, or its ${framework.language === 'java' ? '.java' : '.py'} file.`;
  if (typeof target !== 'string') throw new GradeError(`Unit tests need your source, and not a command. ${next}`);
  const stats = statOf(target);
  if (stats === undefined) throw new GradeError(`${target} does not exist. ${next}`);
  if (stats.isDirectory()) return withoutTeachers(target, framework, folders);
  if (!framework.isSource(target))
    throw new GradeError(`${target} is not source that ${framework.name} can test. ${next}`);
  const folder = dirname(target);
  if (!isJava(target)) return { folder, files: withOtherModules(target, names) };
  const { packageName } = readJava(target, readText({ folder, files: [] }, basename(target)));
  const above = join(folder, ...packageName.split('.').map(() => '..'));
  const liesInPackage = packageName !== '' && realpathSync(folder).endsWith(`/${packageName.replaceAll('.', '/')}`);
  if (liesInPackage) return withoutTeachers(above, framework, folders);
  return { folder, files: withNeighbours(folder, basename(target), names.map(simpleName)) };
}

/** The teacher's solution counts only where there is no other, which is when the teacher tries it. */
function withoutTeachers(folder: string, { isSource }: Framework, { tests, reference }: TestFolders): Submitted {
  const real = realpathSync(folder);
  const outside = (files: readonly string[], path: string): string[] =>
    statOf(path) ? files.filter((file) => !isInside(join(real, file), realpathSync(path))) : [...files];
  const files = outside(listFiles(folder), tests);
  const others = outside(files, reference);
  return { folder, files: others.some(isSource) ? others : files };
}

/** A file with another name is a version of one of the task's modules, and we cannot tell which. */
function withOtherModules(script: string, modules: readonly string[]): string[] {
  const others = modules.includes(basename(script, '.py'))
    ? modules.map((name) => join(dirname(script), `${name}.py`))
    : [];
  const found = new Set<string>();
  for (const path of [script, ...others]) if (statOf(path)?.isFile()) withImports(path, [], found);
  return [...found];
}

/** Its other neighbours may be other versions, or other students' work. */
function withNeighbours(folder: string, first: string, taskClasses: readonly string[]): string[] {
  const neighbours = readdirSync(folder).filter(
    (name) => isJava(name) && !isClutter(name) && statOf(join(folder, name))?.isFile(),
  );
  const chosen = new Set([first]);
  const defined = new Set<string>();
  for (const file of chosen) {
    const { words, place } = readJava(file, readText({ folder, files: [] }, file));
    defined.add(basename(place));
    const isNeeded = (name: string): boolean => words.has(name) || taskClasses.includes(name);
    for (const name of neighbours) if (isNeeded(basename(name, '.java')) && !defined.has(name)) chosen.add(name);
  }
  return [...chosen];
}
