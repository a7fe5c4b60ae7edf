// Walks the functions and statements of a file, and writes the calls of ../native/grade-trace.h. No line moves.

import { range } from 'es-toolkit';
import { argumentsOf } from '../../../source/mutate/variables.js';
import { childOf, descendants, lastLineOf, rewritten, type Syntax } from '../../../source/syntax.js';
import type { WorkToTrace } from '../../../source/trace/tracer.js';
import { functionsOf, parametersOf, variablesOf } from '../names.js';
import { additionsIn } from './additions.js';
import { variableNamed } from './alternatives.js';
import { instrumentTest, instrumentValue } from './expressions.js';
import { guardsFor } from './guards.js';
import { LOOP } from './loops.js';
import {
  afterDeclaration,
  planLoopMutations,
  type StatementSetting,
  when,
  withMutations,
} from './statement-mutations.js';

const STATEMENT = /_statement$|^declaration$/;

type FileSetting = Pick<StatementSetting, 'sites' | 'macros'> &
  Pick<WorkToTrace, 'isSkipped' | 'onlyIn'> & { file: string };

export function instrumentFile(root: Syntax, setting: FileSetting): string {
  let [text, at] = ['', 0];
  for (const { name, node } of functionsOf(root)) {
    const body = childOf(node, 'body');
    const isBroken = descendants(node).some(({ type, text }) => type === 'ERROR' || text === '');
    if (body === undefined || node.start < at || isBroken) continue;
    const inside = enterFunction(name, node, root, setting);
    const counted = `{gradeCount(${inside.site.index});${block(body, inside).slice(1)}`;
    const isWanted = setting.onlyIn?.includes(name) ?? true;
    text += root.text.slice(at, body.start - root.start) + (isWanted ? counted : body.text);
    at = body.end - root.start;
  }
  return '\n'.repeat(root.line - 1) + text + root.text.slice(at);
}

function enterFunction(
  name: string,
  node: Syntax,
  root: Syntax,
  { file, isSkipped, ...setting }: FileSetting,
): StatementSetting {
  const earlier = root.children.filter(({ end }) => end <= node.start);
  const globals = earlier.filter(({ type }) => type === 'declaration').flatMap(variablesOf);
  const parameters = parametersOf(node);
  return {
    ...setting,
    site: setting.sites.add('entry', node, { file, inFunction: name }),
    isPlain: range(node.line, lastLineOf(node) + 1).some((line) => isSkipped(file, line)),
    scope: [...globals, ...parameters],
    additions: additionsIn(node),
    functions: earlier.filter((one) => variablesOf(one).some((head) => head.type.endsWith('()') && head.name !== name)),
    replaced: new Map(),
    skipped: new Map(),
  };
}

/** The statements of a block or of a case. What one declares is in scope for those after it. */
function block(node: Syntax, setting: StatementSetting): string {
  let { scope } = setting;
  const statements = node.children.filter(({ type }) => STATEMENT.test(type));
  return rewritten(node, (child) => {
    const text = statement(child, { ...setting, scope }, statements[statements.indexOf(child) + 1]);
    if (child.type === 'declaration') scope = [...scope, ...variablesOf(child)];
    return text;
  });
}

function statement(node: Syntax, outer: StatementSetting, next?: Syntax): string {
  const { type } = node;
  if (type === 'compound_statement' || type === 'case_statement') return block(node, outer);
  if (type === 'else_clause' || type === 'labeled_statement')
    return rewritten(node, (child) => statement(child, outer));
  if (!STATEMENT.test(type) || node.text === ';') return node.text;

  const { file, inFunction, kind, index } = outer.site;
  const position = { file, inFunction, parent: kind === 'entry' ? undefined : index };
  const site = outer.sites.add(LOOP.test(type) ? 'loop' : 'statement', node, position);
  const setting = { ...outer, site };
  const counted = `gradeCount(${site.index});${setting.isPlain ? pieces(node, setting) : mutated(node, next, setting)}`;
  return type === 'declaration' ? counted : `{${counted}}`;
}

function mutated(node: Syntax, next: Syntax | undefined, setting: StatementSetting): string {
  if (node.type === 'declaration') return pieces(node, setting) + afterDeclaration(node, setting);
  planLoopMutations(node, next, setting);
  return withMutations(node, withScanCheck(node, pieces(node, setting), setting), next, setting);
}

/** A scanf whose result is not looked at fails in silence. */
function withScanCheck(node: Syntax, own: string, { site }: StatementSetting): string {
  const [call] = node.type === 'expression_statement' ? node.children : [];
  if (childOf(call, 'function')?.text !== 'scanf') return own;
  site.failedRead = 2 * site.index;
  return `gradeScanned(${site.index},${argumentsOf(call).length - 1},${own.replace(/;$/, '')});`;
}

/** The statement with all that it holds. What a `for` declares is in scope for the rest of it. */
function pieces(node: Syntax, outer: StatementSetting): string {
  const opening = childOf(node, 'initializer');
  const inner = { ...outer, scope: [...outer.scope, ...(opening?.type === 'declaration' ? variablesOf(opening) : [])] };
  return rewritten(node, (child) => {
    const setting = child === opening ? outer : inner;
    if (child.field === 'body') return bodyOf(child, setting);
    if (child.field === 'consequence' || child.field === 'alternative') return statement(child, setting);
    return setting.isPlain ? child.text : expressionIn(node, child, setting);
  });
}

/** Of a loop or a switch. */
function bodyOf(node: Syntax, setting: StatementSetting): string {
  const body = statement(node, { ...setting, canBreak: true });
  const moved = setting.replaced.get(node);
  return moved === undefined ? body : `{${body}${when(moved.id, moved.code)}}`;
}

function expressionIn(holder: Syntax, node: Syntax, setting: StatementSetting): string {
  if (holder.type === 'declaration') {
    const hasConstants = /\b(static|extern)\b/.test(holder.text);
    return node.type === 'init_declarator' && !hasConstants ? withValueAt('value', node, setting) : node.text;
  }
  if (node.field === 'condition') {
    if (holder.type === 'switch_statement') return node.text;
    const { sites, site, scope, macros } = setting;
    const guards = guardsFor(holder, scope, macros).map(
      (guard) => `(!gradeChosen[${sites.mutation(site, 'added-guard')}]||${guard})&&`,
    );
    return `(${guards.join('')}${orReplaced(node, instrumentTest(node, setting), setting)})`;
  }
  if (node.type === 'declaration') return pieces(node, setting);
  // Every caller gets the same array, or one that is gone.
  if (holder.type === 'return_statement' && variableNamed(node.text, setting.scope)?.type === 'char[]')
    return `(gradeChosen[${setting.sites.mutation(setting.site, 'copied-result')}]?__builtin_strdup(${node.text}):${node.text})`;
  if (node.field === 'initializer' && node.type === 'assignment_expression') return withValueAt('right', node, setting);
  return orReplaced(node, instrumentValue(node, setting), setting);
}

/** Changes only the value that a variable starts with. */
function withValueAt(field: string, node: Syntax, setting: StatementSetting): string {
  return rewritten(node, (part) =>
    part.field === field ? orReplaced(part, instrumentValue(part, setting), setting) : part.text,
  );
}

function orReplaced(node: Syntax, own: string, { replaced }: StatementSetting): string {
  const other = replaced.get(node);
  return other === undefined ? own : `(gradeChosen[${other.id}]?(${other.code}):(${own}))`;
}
