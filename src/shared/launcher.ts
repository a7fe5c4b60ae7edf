import { basename } from 'node:path';
import { readHead, statOf } from './files.js';

/** The command in a handout that carries the grader. */
export const LAUNCHER_FILE = 'grade';

const START = "import('./.grade/dist/cli.cjs');";

// import() works whether or not a package.json of the student's makes this file a module.
export const LAUNCHER: string = `#!/usr/bin/env node
// Marks your work. Run: ./grade FILE, or: node grade FILE
${START}
`;

export function isLauncher(path: string): boolean {
  return basename(path) === LAUNCHER_FILE && statOf(path)?.isFile() === true && readHead(path, 200).includes(START);
}
