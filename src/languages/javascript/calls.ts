import { loadParser } from '../../source/parser.js';
import { childOf, descendants, isComment, type Syntax } from '../../source/syntax.js';
import type { Caller } from '../caller.js';
import { grammar } from './grammar.js';

/** native/call.cjs sets it, and nothing else does. */
const LOADER = 'globalThis.gradeLoading';
const ACTION = /^(expression|if|for|for_in|while|do|switch|try|throw)_statement$/;
const DECLARATION = /^(lexical|variable)_declaration$/;
const DEFINITION = /^(arrow_function|function_expression|generator_function|class)$/;

export const calls: Caller = {
  runtime: ['src/languages/javascript/native/call.cjs'],
  launcher: 'grade-call.cjs',
  definesAny: (text, functions) =>
    functions.some((name) =>
      new RegExp(`\\bfunction\\s+${name}\\b|\\b${name}\\s*[=:]\\s*(async\\b|function\\b|\\(|\\w+\\s*=>)`).test(text),
    ),
  rewrite: withOpenScope,
};

/** Lets the caller see the file's own names, exported or not, and go on past a trial of the student's that fails. */
async function withOpenScope(text: string): Promise<string> {
  const root = (await loadParser(grammar))(text);
  // Node must be the one to report a syntax error.
  if (root === undefined || root.isBroken) return text;
  const statements = root.children.filter((node) => !isComment(node) && node.type !== 'hash_bang_line');
  const body = statements.slice(
    Math.max(
      0,
      statements.findIndex((node) => !isDirective(node)),
    ),
  );
  const insertions = [
    { at: body[0]?.start ?? text.length, text: `;${LOADER}?.see((gradeName) => eval(gradeName));` },
    ...body.flatMap(guardsOf),
  ];
  return insertions.reduceRight(
    (changed, { at, text: added }) => changed.slice(0, at) + added + changed.slice(at),
    text,
  );
}

function isDirective({ type, children }: Syntax): boolean {
  return type === 'expression_statement' && children[0]?.type === 'string';
}

function guardsOf(statement: Syntax): { at: number; text: string }[] {
  const around = ({ start, end }: Syntax, before: string, after: string): { at: number; text: string }[] => [
    { at: start, text: before },
    { at: end, text: after },
  ];
  const onError = `catch (gradeError) { if (!${LOADER}?.forgives(gradeError)) throw gradeError;`;
  if (ACTION.test(statement.type)) return around(statement, ';try { ', ` } ${onError} }`);
  const values = DECLARATION.test(statement.type)
    ? statement.children.flatMap((one) => childOf(one, 'value') ?? [])
    : [];
  // An empty list can stand for the value, even where that is taken apart.
  return values
    .filter(canBeGuarded)
    .flatMap((value) => around(value, '(() => { try { return (', `); } ${onError} return []; } })()`));
}

function canBeGuarded(value: Syntax): boolean {
  return !DEFINITION.test(value.type) && !descendants(value).some(({ type }) => type === 'await_expression');
}
