import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import type { JavaProject } from '../project/project.js';

const PROVIDED = /^(java|javafx|org\.junit|junit|org\.hamcrest|org\.opentest4j)\./;

/** The jars that came with a project and hold something that it imports. One with its own old classes is not a library. */
export function ownJars({ folder, files, code, tests }: JavaProject): string[] {
  const own = new Set([...code, ...tests].flatMap(({ classes }) => classes));
  const wanted = [...code, ...tests].flatMap(({ imports }) => imports).filter((name) => !PROVIDED.test(name));
  return files
    .filter((file) => /\.jar$/i.test(file))
    .map((file) => join(folder, file))
    .filter((path) => {
      const classes = classesIn(path);
      const packages = new Set(classes.map((name) => name.slice(0, name.lastIndexOf('.') + 1)));
      const isImported = wanted.some((name) => packages.has(name.replace(/(?<=\.)[A-Z*].*$/, '')));
      return isImported && !classes.some((name) => own.has(name));
    });
}

function classesIn(jar: string): string[] {
  const names: string[] = [];
  const list = ({ name }: { name: string }): boolean => {
    if (name.endsWith('.class')) names.push(name.replace(/\.class$/, '').replaceAll('/', '.'));
    return false;
  };
  try {
    unzipSync(readFileSync(jar), { filter: list });
    return names;
  } catch {
    // A damaged jar provides nothing, and the build then names what is missing.
    return [];
  }
}
