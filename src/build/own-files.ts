import { basename, join } from 'node:path';
import { contentsOf, digestOf } from '../run/cache.js';
import { PACKAGE_ROOT, VERSION } from '../shared/package.js';
import { listFiles } from './submission.js';

/** The grader's own files below a folder of the package, relative to the package. */
export function ownFiles(folder: string, wanted: RegExp): string[] {
  return listFiles(join(PACKAGE_ROOT, folder)).flatMap((file) => (wanted.test(file) ? [join(folder, file)] : []));
}

let version: string | undefined;

/** It changes with any byte of the grader's code. */
export function graderVersion(): string {
  const paths = (): string[] => ownCode().map((file) => join(PACKAGE_ROOT, file));
  version ??= `${VERSION}+${digestOf(contentsOf(paths(), basename)).slice(0, 12)}`;
  return version;
}

/** All the code that the grader needs in order to mark. */
export function ownCode(): string[] {
  const native = ownFiles('src', /(^|\/)(native|supervisor)\//);
  return [...ownFiles('dist', /\.([cm]?js|wasm|node)$|^lock\/package\.json$/), ...native];
}
