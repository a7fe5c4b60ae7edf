import { basename, join } from 'node:path';
import picomatch from 'picomatch';
import { isEmptyFile, isPdf } from './file-kinds.js';

/** What a person should know about the files that a submission must hold. */
export function checkRequiredFiles(folder: string, files: readonly string[], patterns: readonly string[]): string[] {
  const found = patterns.map((pattern) => ({ pattern, own: files.filter((file) => fits(file, pattern)) }));
  const missing = found.filter(({ own }) => own.length === 0).map(({ pattern }) => pattern.replaceAll('|', ' or '));
  const having = (isAtFault: (path: string) => boolean): string[] =>
    found.flatMap(({ own }) =>
      own.every((file) => isAtFault(join(folder, file))) ? own.slice(0, 1).map((file) => basename(file)) : [],
    );
  const lists = {
    'missing required files': missing,
    'empty required files': having(isEmptyFile),
    'not really a PDF': having((path) => !isEmptyFile(path) && /\.pdf$/i.test(path) && !isPdf(path)),
  };
  return Object.entries(lists).flatMap(([what, names]) => (names.length > 0 ? [`${what}: ${names.join(', ')}`] : []));
}

function fits(file: string, pattern: string): boolean {
  return pattern.split('|').some((choice) => {
    const matches = picomatch(choice.replace(/\/$/, '').replace(/[^\w*]/g, '\\$&'), { nocase: true, dot: true });
    return (choice.endsWith('/') ? file.split('/').slice(0, -1) : [basename(file)]).some((name) => matches(name));
  });
}
