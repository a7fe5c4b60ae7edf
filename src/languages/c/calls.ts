import { loadParser } from '../../source/parser.js';
import type { Syntax } from '../../source/syntax.js';
import type { Caller } from '../caller.js';
import { grammar } from './grammar.js';
import { functionsOf, parametersOf, type Variable, variablesOf } from './names.js';

export const calls: Caller = {
  runtime: ['src/languages/c/native/call.c', 'src/languages/c/native/call.h'],
  launcher: 'grade-call.c',
  definesAny: (text, functions) =>
    functions.some((name) => new RegExp(`\\b${name}\\s*\\([^;{}()]*\\)\\s*\\{`).test(text)),
  rewrite: withNeedsOfCases,
};

/** Puts code that calls it just after each wanted function. That code runs before main. */
async function withNeedsOfCases(source: string, wanted: readonly string[]): Promise<string> {
  const root = (await loadParser(grammar))(source);
  const defined = root === undefined ? [] : functionsOf(root).filter(({ name }) => wanted.includes(name));
  let text = source;
  for (const { name, node } of defined.reverse())
    text = text.slice(0, node.end) + callOf(name, node) + text.slice(node.end);
  return `#include "grade-call.h"\n#line 1\n${text}`;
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
