import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Mount } from '../run/bubblewrap.js';
import type { Host } from '../run/host.js';
import type { Seams } from '../run/types.js';
import { PACKAGE_ROOT } from '../shared/package.js';
import type { Alter } from './build.js';
import { NATIVE_FOLDER } from './checkers.js';
import { prepareSource } from './prepare.js';
import type { Program } from './program.js';
import { readOurFile, type Source } from './stage.js';
import { fitsRecipe, writeOpenFile } from './submission.js';

const COMMENTS_AND_LITERALS = /\/\/.*|\/\*[\s\S]*?(\*\/|$)|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'/g;
const DEFINITION = /(\*|\b\w+\b)\s*(\w+)\s*\([^;{}()]*\)\s*\{/g;

/** The second build of a C source. Its allocator can forgive. */
export interface Seamed extends Seams {
  program: Program;
}

/** Nothing when the source is not C, or does not build this way. */
export async function buildSeamed(
  source: Source,
  host: Host,
  place: Mount,
  first?: Alter,
): Promise<Seamed | undefined> {
  const { recipe } = source;
  if (!hasSeams(source)) return undefined;
  // A student's declarations may clash with the stand-ins, and still leave the allocator to be had.
  for (const standIns of new Set([recipe.stand_ins, undefined])) {
    const functions: string[] = [];
    const helpers: string[] = [];
    let hasGlobals = false;
    const program = await prepareSource(source, host, place, (files) => {
      const added = first?.(files) ?? [];
      const headers = readdirSync(place.source).filter((name) => name.endsWith('.h') && !name.startsWith('grade-'));
      const code = [...headers, ...files].map((file) => codeOf(join(place.source, file))).join('\n');
      hasGlobals = declaresVariable(code);
      for (const file of standIns ? files : [])
        helpers.push(...addExits(join(place.source, file), recipe.functions, simpleTypesIn(code)));
      for (const file of files) functions.push(...addSeams(join(place.source, file), standIns ? recipe.functions : []));
      return [...addOurFiles(place.source, standIns), ...added];
    });
    if (program.buildFailure === undefined) return { program, functions, helpers, hasGlobals };
  }
  return undefined;
}

export function hasSeams({ recipe }: Source): boolean {
  return process.platform === 'linux' && fitsRecipe('any.c', recipe) && recipe.command.includes('{sources}');
}

/** Lets each other function that returns a number, a pointer or nothing return at once. No line moves. */
function addExits(path: string, named: readonly string[], simpleTypes: readonly string[]): string[] {
  const helpers: string[] = [];
  let text = readFileSync(path, 'utf8');
  const blanked = text.replace(COMMENTS_AND_LITERALS, (found) => ' '.repeat(found.length));
  for (const { 0: head, 1: type = '', 2: name = '', index } of [...blanked.matchAll(DEFINITION)].reverse()) {
    if (named.includes(name) || !simpleTypes.includes(type)) continue;
    helpers.push(name);
    const exit = `if (gradeStandsIn("${name}")) return${type === 'void' ? '' : ' 0'};`;
    text = text.slice(0, index + head.length) + exit + text.slice(index + head.length);
  }
  writeOpenFile(path, Buffer.from(text));
  return helpers;
}

/** Makes each wanted function weak, so that a stand-in wins over it, and gives it a second name to be called by. */
function addSeams(path: string, wanted: readonly string[]): string[] {
  const text = readFileSync(path, 'utf8');
  const code = codeOf(path);
  const defined = wanted.filter((name) => new RegExp(`\\b${name}\\s*\\([^;{}()]*\\)\\s*\\{`).test(code));
  const lines = [
    '#define GRADE_STUDENT',
    '#include "grade-seams.h"',
    ...defined.map((name) => `#pragma weak ${name}`),
    '#line 1',
    text,
    ...defined.map((name) => `\nextern __typeof(${name}) gradeOwn_${name} __attribute__((alias("${name}")));`),
  ];
  writeOpenFile(path, Buffer.from(`${lines.join('\n')}\n`));
  return defined;
}

function codeOf(path: string): string {
  return readFileSync(path, 'utf8').replace(COMMENTS_AND_LITERALS, ' ');
}

/** Errs towards yes, which only makes the judge slower to believe a failure under a stand-in. */
function declaresVariable(code: string): boolean {
  let depth = 0;
  const outside = code
    .replace(/^[ \t]*#.*/gm, '')
    .split(/([{}])/)
    .filter((piece) => (piece === '{' ? depth++ === 0 : piece === '}' ? --depth === 0 : depth === 0))
    .join('');
  const isVariable = (statement: string): boolean => !/^\s*$|\b(typedef|const)\b|\)\s*$|^[^=]*\}\s*$/.test(statement);
  return outside
    .split(/;|\)\s*\{\}/)
    .slice(0, -1)
    .some((statement) => isVariable(statement) && !/\([^)]*$/.test(statement));
}

/** The return types for which 0 will do: C's own, and those that the source defines as pointers. */
function simpleTypesIn(code: string): string[] {
  const pointers = [...code.matchAll(/\btypedef\b[^;{}]*\*\s*(\w+)\s*;/g)].map(([, name = '']) => name);
  return ['*', 'void', 'int', 'bool', 'char', 'long', ...pointers];
}

function addOurFiles(folder: string, standIns: string | undefined): string[] {
  for (const name of ['seams.h', 'seams.c'])
    writeOpenFile(join(folder, `grade-${name}`), readFileSync(join(PACKAGE_ROOT, NATIVE_FOLDER, name)));
  if (standIns === undefined) return ['grade-seams.c'];
  writeOpenFile(join(folder, 'grade-stand-ins.c'), Buffer.from(readOurFile(standIns), 'latin1'));
  // Of two weak functions, the linker takes the first.
  return ['grade-stand-ins.c', 'grade-seams.c'];
}
