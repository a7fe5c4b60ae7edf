// Rewrites a reference so that one build holds all its mutants: see build/native/grade-mutants.h.
import { rewritten } from '../c-names.js';
import type { Parsed } from '../grammar.js';
import { childOf, descendants, isComment, type Syntax, typesLike } from '../syntax.js';
import {
  type Change,
  changesOfBound,
  changesOfExpression,
  changesOfStatement,
  isJoin,
  type Setting,
} from './changes.js';
import { constantsIn, numbersIn } from './numbers.js';

/** Something that a run can reach: a statement, one outcome of a test, or a place where a mutant acts. */
export type Point = { id: number; file: string; line: number; code: string } & (
  | { kind: 'statement' | 'true' | 'false' }
  | ({ kind: 'mutant'; lineText: string } & Change)
);

export interface Rewriting {
  /** Those of all the files so far. The first id is 1. */
  points: Point[];
  /** A main that no case runs is left alone. */
  skipsMain: boolean;
  /** So is each `FILE:LINE` that was found not to compile with its mutants. */
  skippedLines: ReadonlySet<string>;
}

interface Inside extends Setting, Rewriting {
  source: Parsed;
  /** C and Java need constants outside functions. */
  isInCode: boolean;
  /** What follows an arrow in Java's switch is a statement, unless the switch gives a value. */
  hasArrowStatements?: boolean;
}

const FUNCTION = typesLike(/^(function_definition|method_declaration|constructor_declaration)$/);
const BLOCK = typesLike(
  /^(compound_statement|block|constructor_body|case_statement|switch_block_statement_group|module)$/,
);
const STATEMENT = typesLike(
  /^(?!compound_|case_|future_|import_|global_|pass_)\w+_statement$|^(local_variable_)?declaration$/,
);
const FIXED = typesLike(
  /^(preproc_(def|function_def|call)|array_declarator|sizeof_expression|switch_label|case_pattern|format_specifier|parameters|parameter_list|type|enum_specifier|struct_specifier|decorator|modifiers|initializer_pair)$/,
);
const OPENINGS: Readonly<Record<string, string>> = {
  c: '#include "grade-mutants.h"\n#line 1\n',
  java: '',
  python: 'from grade_mutants import gradeBranch, gradeIs, gradePick, gradeReach\n',
};

/** In C and Java, no line moves. */
export function withMutants(source: Parsed, rewriting: Rewriting): string {
  const { root } = source;
  const language = source.grammar.name;
  const inside = {
    ...rewriting,
    source,
    language,
    isNumber: numbersIn(root, language),
    constants: constantsIn(root),
    isInCode: language === 'python',
  };
  const text = '\n'.repeat(root.line - 1) + below(root, inside);
  const [future = ''] = /^[\s\S]*^from __future__ .*\n/m.exec(text) ?? [];
  return future + OPENINGS[language] + text.slice(future.length);
}

function below(node: Syntax, inside: Inside): string {
  return rewritten(node, (child) => visit(child, node, inside));
}

function visit(node: Syntax, parent: Syntax, inside: Inside): string {
  if (isFixed(node, parent, inside)) return node.text;
  if (!inside.isInCode) return below(node, { ...inside, isInCode: FUNCTION.test(node.type) });
  if (node.type === 'switch_expression') return below(node, { ...inside, hasArrowStatements: BLOCK.test(parent.type) });
  const followsArrow = parent.type === 'switch_rule' && inside.hasArrowStatements && STATEMENT.test(node.type);
  if (followsArrow || isStatement(node, parent)) return statement(node, parent, inside);
  const isPythonTernary = inside.language === 'python' && parent.type === 'conditional_expression';
  const isCondition = isPythonTernary
    ? parent.children[2] === node
    : node.field === 'condition' && !parent.type.startsWith('switch');
  return isCondition
    ? condition(node, parent, inside)
    : expression(node, parent, inside, (child) => visit(child, node, inside));
}

function isFixed(node: Syntax, parent: Syntax, { skipsMain }: Inside): boolean {
  const head =
    node.type === 'if_statement'
      ? childOf(node, 'condition')?.text
      : FUNCTION.test(node.type) && node.text.split('(')[0];
  if (skipsMain && head && /(^|\s)main\s*$|__main__/.test(head)) return true;
  const isConstant =
    (parent.type === 'case_statement' && node.field === 'value') ||
    (node.type === 'declaration' && /^(static|extern)\b/.test(node.text));
  const isDocstring = node.type === 'expression_statement' && node.children[0]?.type === 'string';
  return (
    isConstant ||
    isDocstring ||
    isComment(node) ||
    FIXED.test(node.type) ||
    (parent.type.startsWith('preproc') && node.field === 'condition')
  );
}

function isStatement({ type, field }: Syntax, parent: Syntax): boolean {
  const isBody = ['body', 'consequence', 'alternative'].includes(field ?? '') || parent.type === 'else_clause';
  return STATEMENT.test(type) && (BLOCK.test(parent.type) || isBody);
}

function statement(node: Syntax, parent: Syntax, inside: Inside): string {
  const reach = `${call('gradeReach', inside)}(${add('statement', node, inside)})`;
  const { text } = inside.source;
  const margin = text.slice(text.lastIndexOf('\n', node.start - 1) + 1, node.start);
  const hasOwnLine = margin.trim() === '' && !/^[ \t]*;/.test(text.slice(node.end));
  if (inside.language === 'python' && !hasOwnLine) return `${reach}; ${below(node, inside)}`;

  const mutants = numbered(changesOfStatement(node, inside), node, inside);
  const own = below(node, inside);
  if (inside.language === 'python') {
    const branches = mutants.map(
      ({ id, to }, index) => `${index === 0 ? 'if' : 'elif'} gradeIs(${id}): ${to || 'pass'}`,
    );
    return [reach, ...branches, (mutants.length > 0 ? 'else: ' : '') + own].join(`\n${margin}`);
  }
  const branches = mutants.map(({ id, to }) => `if (${call('gradeIs', inside)}(${id})) {${onOneLine(to)}} else `);
  const counted = `${reach}; ${branches.join('')}${own}`;
  return BLOCK.test(parent.type) ? counted : `{${counted}}`;
}

/** Each simple test in a condition has two outcomes to reach. */
function condition(node: Syntax, parent: Syntax, inside: Inside): string {
  // Java follows the flow of a program through these.
  if (/^\(?(true|True|1)\)?$/.test(node.text) || descendants(node).some(({ type }) => type === 'instanceof_expression'))
    return node.text;
  const part = (child: Syntax): string =>
    /^[a-z]/.test(child.type) && !/^(and|or|comment)$/.test(child.type) ? condition(child, node, inside) : child.text;
  if (node.type === 'parenthesized_expression') return rewritten(node, part);
  if (isJoin(node)) return expression(node, parent, inside, part);
  const id = add('true', node, inside);
  add('false', node, inside);
  const value = expression(node, parent, inside, (child) => visit(child, node, inside));
  return `${call('gradeBranch', inside)}(${id}, ${inside.language === 'c' ? '!!' : ''}(${value}))`;
}

function expression(node: Syntax, parent: Syntax, inside: Inside, writeChild: (child: Syntax) => string): string {
  const { language, source } = inside;
  const isBound =
    language === 'python' && parent.type === 'argument_list' && source.text.endsWith('range', parent.start);
  const changes = [...changesOfExpression(node, parent, inside), ...(isBound ? changesOfBound(node) : [])];
  const mutants = numbered(changes, node, inside);
  return mutants.reduce(
    (own, { id, to, isHarmless }) => {
      const other = language === 'python' ? to : onOneLine(to);
      if (isHarmless) return `${call('gradePick', inside)}(${id}, ${own}, ${other})`;
      return language === 'python'
        ? `((${other}) if gradeIs(${id}) else (${own}))`
        : `(${call('gradeIs', inside)}(${id}) ? (${other}) : (${own}))`;
    },
    rewritten(node, writeChild),
  );
}

function numbered(
  changes: readonly Change[],
  node: Syntax,
  { points, source: { file, text }, skippedLines }: Inside,
): (Change & { id: number })[] {
  const { line, text: code } = node;
  // A copy of a comment would swallow the rest of its line.
  if (changes.length === 0 || skippedLines.has(`${file}:${line}`) || descendants(node).some(isComment)) return [];
  const lineText = text.split('\n', line).at(-1) ?? '';
  return changes.map((change) => {
    const mutant = { ...change, kind: 'mutant' as const, id: points.length + 1, file, line, code, lineText };
    points.push(mutant);
    return mutant;
  });
}

function add(
  kind: 'statement' | 'true' | 'false',
  { line, text }: Syntax,
  { points, source: { file } }: Inside,
): number {
  return points.push({ kind, id: points.length + 1, file, line, code: text.split('\n')[0] ?? '' });
}

function call(name: string, { language }: Inside): string {
  return language === 'java' ? `grademutants.GradeMutants.${name}` : name;
}

function onOneLine(code: string): string {
  return code.replace(/\s*\n\s*/g, ' ');
}
