import { realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { sourceLanguageOf } from '../languages/index.js';
import type { Mount } from '../run/bubblewrap.js';
import type { Host } from '../run/host.js';
import { findTool, isInstalled } from '../run/interpreters.js';
import { which } from '../run/tools.js';
import { GradeError } from '../shared/errors.js';
import { statOf } from '../shared/files.js';
import { PACKAGE_ROOT } from '../shared/package.js';
import { shellQuote } from '../shared/text.js';
import { withNeighbours } from './imports.js';
import { ownFiles } from './own-files.js';
import { NOT_NATIVE, PROGRAM_FOLDER, type Program, prepareFile } from './program.js';
import { stage } from './submission.js';
import { visibleFiles } from './target.js';

/** The user typed this command, so the sandbox is given a copy of each file and folder that it names. */
export async function prepareCommand(
  [name = '', ...args]: readonly string[],
  host: Host,
  workspace: string,
): Promise<Program> {
  const path = which(name);
  if (path === undefined) {
    const cause =
      statOf(name) && name.includes('/')
        ? `is not executable. Run: chmod +x ${shellQuote(name)}`
        : 'was not found. Check its name and your PATH.';
    throw new GradeError(`The command ${name} ${cause}`);
  }
  const absent = args.find((word) => looksLikeScript(word) && statOf(word) === undefined);
  if (absent !== undefined) throw new GradeError(`${absent} does not exist. Check the path.`);
  const mounts: Mount[] = [];
  const show = (word: string): string => {
    const stats = word === '' ? undefined : statOf(word);
    if (!stats?.isFile() && !stats?.isDirectory()) return word;
    const real = realpathSync(word);
    if (host.sandbox === undefined) return resolve(word);
    const { folder, files, inner } = filesFor(real, stats.isDirectory(), host);
    const mount = { source: join(workspace, `argument${mounts.length}`), target: `${PROGRAM_FOLDER}/${mounts.length}` };
    stage(folder, files, mount.source);
    mounts.push(mount);
    return join(mount.target, inner);
  };
  const isOwnFile = (name.includes('/') && !isInstalled(path)) || isGrader(realpathSync(path));
  const tool = isOwnFile ? undefined : await findTool(path);
  const program: Program = tool
    ? { argv: [tool.path], mounts: tool.mounts, toolFolders: [dirname(tool.path)], allocator: NOT_NATIVE }
    : await prepareFile(path, show(path), host);
  // The word after the grader itself is one of its commands, even when a folder has the same name.
  const shown = args.map((word, index) => (isGraderPath(index === 0 ? path : args[index - 1]) ? word : show(word)));
  return { ...program, argv: [...program.argv, ...shown], mounts: [...mounts, ...program.mounts] };
}

function looksLikeScript(word: string): boolean {
  const language = sourceLanguageOf(word);
  return /^[^\s=]+$/.test(word) && (language ? !language.compiler : /\.(rb|pl|php|lua|sh|jar)$/.test(word));
}

function filesFor(real: string, isFolder: boolean, host: Host): { folder: string; files: string[]; inner: string } {
  if (isFolder) return { folder: real, files: visibleFiles(real, host.hidden), inner: '' };
  if (!isGrader(real))
    return { folder: dirname(real), files: withNeighbours(real, host.hidden), inner: basename(real) };
  // `grade -- grade reference` needs the grader's code and rules, but not its cases.
  const files = ['package.json', ...ownFiles('dist', /\.c?js$/), ...ownFiles('cases', /assignment\.yaml$/)];
  return { folder: PACKAGE_ROOT, files, inner: join('dist', basename(real)) };
}

function isGraderPath(word: string | undefined): boolean {
  return word !== undefined && statOf(word) !== undefined && isGrader(realpathSync(word));
}

function isGrader(real: string): boolean {
  return real === join(PACKAGE_ROOT, 'dist', 'cli.cjs');
}
