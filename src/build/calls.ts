// Lets a case call one function of a student's C or Python, whatever their own main does.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CallOutcome, Transcript } from '../run/types.js';
import { PACKAGE_ROOT } from '../shared/package.js';
import { textOf } from '../shared/text.js';
import { functionsOf, parametersOf, type Variable, variablesOf } from '../source/c-names.js';
import type { Parse, Syntax } from '../source/syntax.js';
import { NATIVE_FOLDER } from './checkers.js';
import { writeOpenFile } from './submission.js';

export const C_CALLER = 'grade-call.c';
export const PYTHON_CALLER = 'grade-call.py';
const REPORT_START = '\0call\0';
const LOADING = /\0loading (?:[\s\S]*?\0loaded([ \d]*)\0)?/;
const REPORT_END = '\nend\n';

export function addCallers(folder: string): void {
  for (const name of ['call.c', 'call.h', 'call.py'])
    writeOpenFile(join(folder, `grade-${name}`), readFileSync(join(PACKAGE_ROOT, NATIVE_FOLDER, name)));
}

/** Puts code that calls it just after each wanted function. That code runs before main, and no line moves. */
export function addCalls(path: string, wanted: readonly string[], parse: Parse): void {
  let text = readFileSync(path, 'utf8');
  const root = parse(text);
  const defined = root === undefined ? [] : functionsOf(root).filter(({ name }) => wanted.includes(name));
  for (const { name, node } of defined.reverse())
    text = text.slice(0, node.end) + callOf(name, node) + text.slice(node.end);
  writeOpenFile(path, Buffer.from(`#include "grade-call.h"\n#line 1\n${text}`));
}

/** Takes what native/call.py told of loading the student's file off the output. */
export function readLoading(printed: string): Pick<Transcript, 'stdout' | 'loading'> {
  const [marks, loaded] = LOADING.exec(printed) ?? [];
  if (marks === undefined) return { stdout: printed };
  const endlessReads = loaded?.match(/\d+/g)?.map(Number) ?? [];
  return { stdout: printed.replace(marks, ''), loading: { isFinished: loaded !== undefined, endlessReads } };
}

/** Takes what native/call.c or native/call.py told off the end of the output. */
export function readCall(printed: string): { stdout: string; call?: CallOutcome } {
  const start = printed.lastIndexOf(REPORT_START);
  if (start < 0) return { stdout: printed };
  const end = printed.indexOf(REPORT_END, start);
  const stdout = printed.slice(0, start);
  if (end < 0) return { stdout };
  const [kind, value, ...after] = textOf(printed.slice(start + REPORT_START.length, end)).split('\n');
  if (kind === 'returned') return { stdout, call: { kind, value: value || undefined, after } };
  if (kind === 'wrong-count') return { stdout, call: { kind, parameters: Number(value) } };
  return { stdout, call: kind === 'wrong-type' ? { kind, position: Number(value) } : { kind: 'missing' } };
}

function callOf(name: string, definition: Syntax): string {
  const parameters = parametersOf(definition).map((parameter, index) => ({
    type: typeOf(parameter),
    name: `grade${index}`,
  }));
  const call = `${name}(${parameters.map((one) => one.name).join(', ')})`;
  const statements = [
    `if (!gradeIsCalled("${name}", ${parameters.length})) return;`,
    ...parameters.map((one) => `${one.type} ${one.name}; gradeTake(&${one.name}, GRADE_TYPE(${one.name}));`),
    variablesOf(definition)[0]?.type === 'void()'
      ? `${call}; gradeReturned(0, GRADE_TYPE(0));`
      : `__auto_type gradeResult = ${call}; gradeReturned(&gradeResult, GRADE_TYPE(gradeResult));`,
  ];
  return ` __attribute__((constructor(200))) static void gradeCall_${name}(void) { ${statements.join(' ')} }`;
}

/** No literal can fill a table of arrays or a pointer to a function, so those get a type that takes none. */
function typeOf({ type }: Variable): string {
  return /\[\]\[\]|\(\)/.test(type) ? 'void *' : type.replace('[]', '*').replace(/\s+/g, ' ');
}
