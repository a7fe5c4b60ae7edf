import { isSystemClutter } from '../../shared/files.js';

export const GIT_FOLDER = '.git';
const KEPT = /^(HEAD|packed-refs|shallow|refs\/.+|objects\/([\da-f]{2}\/[\da-f]+|pack\/pack-[\da-f]+\.(pack|idx)))$/;

/** Whether a path is one of the files that hold a git history. Settings and hooks are not, as they can name programs. */
export function isHistory(path: string): boolean {
  const names = path.split('/');
  const at = names.indexOf(GIT_FOLDER);
  return (
    at >= 0 &&
    KEPT.test(names.slice(at + 1).join('/')) &&
    !names.some((name, index) => index !== at && isSystemClutter(name))
  );
}

export function isInGitFolder(path: string): boolean {
  return path.split('/').includes(GIT_FOLDER);
}
