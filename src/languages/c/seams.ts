import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeOpenFile } from '../../build/submission.js';
import { PACKAGE_ROOT } from '../../shared/package.js';
import { COMMENTS_AND_LITERALS } from '../../shared/source-text.js';
import type { AddedSeams, StandIns } from '../language.js';

const DEFINITION = /(\*|\b\w+\b)\s*(\w+)\s*\([^;{}()]*\)\s*\{/g;

/** With no stand-ins, the build still gets an allocator that can forgive. */
export function addSeams(folder: string, files: readonly string[], standIns?: StandIns): AddedSeams {
  const headers = readdirSync(folder).filter((name) => name.endsWith('.h') && !name.startsWith('grade-'));
  const code = [...headers, ...files].map((file) => codeOf(join(folder, file))).join('\n');
  const paths = files.map((file) => join(folder, file));
  const helpers = standIns ? paths.flatMap((path) => addExits(path, standIns.functions, simpleTypesIn(code))) : [];
  const functions = paths.flatMap((path) => makeReplaceable(path, standIns?.functions ?? []));
  return { added: addOurFiles(folder, standIns), functions, helpers, hasGlobals: declaresVariable(code) };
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
function makeReplaceable(path: string, wanted: readonly string[]): string[] {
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

function addOurFiles(folder: string, standIns: StandIns | undefined): string[] {
  for (const name of ['seams.h', 'seams.c'])
    writeOpenFile(join(folder, `grade-${name}`), readFileSync(join(PACKAGE_ROOT, 'src/languages/c/native', name)));
  if (standIns === undefined) return ['grade-seams.c'];
  writeOpenFile(join(folder, 'grade-stand-ins.c'), standIns.source);
  // Of two weak functions, the linker takes the first.
  return ['grade-stand-ins.c', 'grade-seams.c'];
}
