import { dirname, join } from 'node:path';
import { withoutCommentsAndLiterals } from '../../../shared/source-text.js';
import { javaFileName, topLevelTypes } from '../names.js';

const NAME = '[\\p{L}\\p{N}_$]+';
const PACKAGE = new RegExp(`^\\s*package\\s+(${NAME}(?:\\s*\\.\\s*${NAME})*)\\s*;`, 'mu');
const IMPORT = /\bimport\s+(?:static\s+)?([\p{L}\p{N}_$.*]+)\s*;/gu;
const TEST_FRAMEWORK = /\b(org\.junit|junit\.framework|org\.testng)\b/;
const TEST_SIGN = /@([\w.]*Test|TestFactory|Before\w*|RunWith|Suite)\b|\bextends\s+TestCase\b|\bJUnitCore\b/;
const TEST_ROOT = /(^|\/)src\/test(\/java)?$/i;

/** Source, and what is built from it, is no data for a program to read. */
export const NOT_DATA = /\.(java|class|jar)$|(^|\/)(java-?docs?|apidocs)\//i;

export interface JavaSource {
  /** Its path in the submission. */
  file: string;
  text: string;
  /** The path that Java needs it to have, such as `game/Board.java`. */
  place: string;
  packageName: string;
  /** The full names of its top-level classes. */
  classes: string[];
  imports: string[];
  /** Every name in its code. */
  words: ReadonlySet<string>;
  /** The folder that its package starts in. */
  root: string;
  isTest: boolean;
  hasMain: boolean;
  /** JavaFX starts such a class without a main method. */
  isApplication: boolean;
}

export function isJava(file: string): boolean {
  return /\.java$/i.test(file);
}

export function readJava(file: string, text: string): JavaSource {
  const code = withoutCommentsAndLiterals(text);
  const packageName = PACKAGE.exec(code)?.[1]?.replace(/\s/g, '') ?? '';
  const packageFolder = packageName.replaceAll('.', '/');
  const root = rootOf(file, packageFolder);
  const types = topLevelTypes(text);
  return {
    file,
    text,
    place: join(packageFolder, javaFileName(file, text)),
    packageName,
    classes: types.map(({ name }) => (packageName === '' ? name : `${packageName}.${name}`)),
    imports: [...code.matchAll(IMPORT)].map(([, name = '']) => name),
    words: new Set(code.match(new RegExp(NAME, 'gu'))),
    root,
    isTest: TEST_ROOT.test(root) || (TEST_FRAMEWORK.test(code) && TEST_SIGN.test(code)),
    hasMain: types.some(({ hasMain }) => hasMain),
    isApplication: /\bextends\s+(javafx\.application\.)?Application\b/.test(code),
  };
}

/** The class that has the name of the file. */
export function mainClassOf({ place }: JavaSource): string {
  return place.replace(/\.java$/, '').replaceAll('/', '.');
}

export function simpleName(className: string): string {
  return className.slice(className.lastIndexOf('.') + 1);
}

export function uses(user: JavaSource, used: JavaSource): boolean {
  const isInView = user.packageName === used.packageName || user.imports.includes(`${used.packageName}.*`);
  return used.classes.some(
    (name) => user.words.has(simpleName(name)) && (isInView || user.imports.some((one) => one.startsWith(name))),
  );
}

/** A file need not lie where its package says: an upload of loose files loses the folders. */
function rootOf(file: string, packageFolder: string): string {
  const folder = `/${dirname(file)}`.replace(/^\/\.$/, '');
  const ending = `/${packageFolder}`.toLowerCase();
  if (folder.toLowerCase().endsWith(ending)) return folder.slice(1, -ending.length);
  return (/^.*\/src(\/(main|test)\/java)?(?=\/|$)/.exec(folder)?.[0] ?? folder).slice(1);
}

export function sourceOf(className: string, sources: readonly JavaSource[]): JavaSource | undefined {
  return sources.find(({ classes }) => classes.includes(className.split('$', 1).join()));
}
