import { functionsOf, type Macros, parametersOf, rewritten, tokensOf, type Variable, variablesOf } from './c-names.js';
import { instrumentTest, instrumentValue, type Setting } from './instrument-expression.js';
import { childOf, descendants, type Syntax } from './parse.js';
import type { Sites } from './sites.js';

const LOOPS = /^(for|while|do)_statement$/;
const MOST_ECHOES = 6;

export interface Instrumenting {
  sites: Sites;
  macros: Macros;
  file: string;
  /** Only counts statements. That builds whatever the types and macros turn out to be. */
  isPlain: boolean;
}

interface Inside extends Setting {
  isPlain: boolean;
  /** What a `break` here would leave. */
  within?: 'loop' | 'switch';
  /** The function's calls and resets, any of which may be the statement that was left out somewhere else. */
  echoes: readonly Echo[];
}

interface Echo {
  code: string;
  /** Those of its names that are local variables. */
  needs: readonly string[];
}

/** Rewrites C so that a run can count its sites and try one mutation: see build/native/trace.h. No line moves. */
export function instrument(root: Syntax, { sites, macros, file, isPlain }: Instrumenting): string {
  const globals = root.children.filter(({ type }) => type === 'declaration');
  let [text, at] = ['', 0];
  for (const { name, node } of functionsOf(root)) {
    const body = childOf(node, 'body');
    const nodes = descendants(node);
    if (body === undefined || node.start < at || nodes.some(({ type, text }) => type === 'ERROR' || text === ''))
      continue;
    const { site, index } = sites.add('entry', node, file, name);
    const parameters = parametersOf(node);
    const scope = [...globals.filter(({ end }) => end <= node.start).flatMap(variablesOf), ...parameters];
    const inside = { sites, macros, site, scope, isPlain, echoes: echoesIn(nodes, parameters) };
    text += `${root.text.slice(at, body.start - root.start)}{gradeCount(${index});${block(body, inside).slice(1)}`;
    at = body.end - root.start;
  }
  return '\n'.repeat(root.line - 1) + text + root.text.slice(at);
}

/** The statements of a block or of a case. What one declares is in scope for those after it. */
function block(node: Syntax, inside: Inside): string {
  let { scope } = inside;
  const last = node.children.findLast(({ type }) => type.endsWith('_statement'));
  return rewritten(node, (child) => {
    const text = statement(child, { ...inside, scope }, child === last);
    if (child.type === 'declaration') scope = [...scope, ...variablesOf(child)];
    return text;
  });
}

function statement(node: Syntax, outer: Inside, isLast = true): string {
  const { type } = node;
  if (type === 'compound_statement' || type === 'case_statement') return block(node, outer);
  if (type === 'else_clause' || type === 'labeled_statement')
    return rewritten(node, (child) => statement(child, outer));
  if (!/_statement$|^declaration$/.test(type) || node.text === ';') return node.text;
  const { sites } = outer;
  const { site, index } = sites.add('statement', node, outer.site.file, outer.site.inFunction);
  const inside = { ...outer, site };
  const counted = `gradeCount(${index});`;
  const own = rewritten(node, (child) => piece(node, child, inside));
  if (type === 'declaration') return counted + own;
  if (inside.isPlain) return `{${counted}${own}}`;

  const when = (code: string): string => `if(gradeMutation==${sites.mutation(site)}){${code}}`;
  const added = [
    ...(type === 'expression_statement' && inside.within && isLast ? ['break;'] : []),
    ...(type === 'break_statement' && inside.within === 'loop' ? ['continue;'] : []),
    ...(type === 'return_statement' ? echoesFor(inside) : []),
    ...(type === 'continue_statement' ? ['break;'] : []),
    ...(LOOPS.test(type) || (type === 'expression_statement' && (isLast || site.calls.length > 0))
      ? echoesFor(inside)
      : []),
  ];
  const isJump = /^(break|continue|return)_/.test(type);
  const [before, after] = isJump ? [added, []] : [[], added];
  const kept = type === 'if_statement' ? own : `if(gradeMutation!=${sites.mutation(site)}){${own}}`;
  return `{${counted}${before.map(when).join('')}${kept}${after.map(when).join('')}}`;
}

function piece(parent: Syntax, child: Syntax, outer: Inside): string {
  const opening = childOf(parent, 'initializer');
  const declared = opening?.type === 'declaration' && child !== opening ? variablesOf(opening) : [];
  const inside = { ...outer, scope: [...outer.scope, ...declared] };
  const isLoop = LOOPS.test(parent.type);
  if (child.field === 'body') return statement(child, { ...inside, within: isLoop ? 'loop' : 'switch' });
  if (child.field === 'consequence' || child.field === 'alternative') return statement(child, inside);
  if (inside.isPlain || (parent.type === 'declaration' && /\b(static|extern)\b/.test(parent.text))) return child.text;
  if (child.field === 'condition')
    return parent.type === 'switch_statement'
      ? child.text
      : instrumentTest(child, inside, isLoop ? 'loop test' : 'test');
  if (child.type === 'declaration') return rewritten(child, (part) => piece(child, part, inside));
  if (child.type === 'init_declarator')
    return rewritten(child, (part) => (part.field === 'value' ? instrumentValue(part, inside) : part.text));
  return parent.type === 'declaration' ? child.text : instrumentValue(child, inside);
}

function echoesIn(nodes: readonly Syntax[], parameters: readonly Variable[]): Echo[] {
  const locals = [...parameters, ...nodes.filter(({ type }) => type === 'declaration').flatMap(variablesOf)];
  const starts = new Set(nodes.flatMap(({ type, start }) => (type === 'expression_statement' ? [start] : [])));
  const echoes = nodes.flatMap((node) => {
    const code = /^(call|assignment|update)_expression$/.test(node.type) ? `${tokensOf(node)} ;` : '';
    const isCall = /^\w+ \((?!.*["(]).*\) ;$/.test(code) && !/^(str|ato|[cm]alloc|exit)/.test(code);
    if (!isCall && !(/^\w+ (= (\d+|TRUE|FALSE|true|false|NULL)|\+\+|--) ;$/.test(code) && starts.has(node.start)))
      return [];
    return [{ code, needs: code.split(' ').filter((word) => locals.some(({ name }) => name === word)) }];
  });
  return [...new Map(echoes.map((echo) => [echo.code, echo])).values()];
}

function echoesFor({ echoes, scope }: Inside): string[] {
  const fitting = echoes.filter(({ needs }) => needs.every((need) => scope.some(({ name }) => name === need)));
  // A function with many is main, or does many things.
  return fitting.length > MOST_ECHOES ? [] : fitting.map(({ code }) => code);
}
