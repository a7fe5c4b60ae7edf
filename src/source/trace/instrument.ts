import { functionsOf, type Macros, parametersOf, rewritten, tokensOf, variablesOf } from '../c-names.js';
import { childOf, descendants, type Syntax } from '../syntax.js';
import { type Addition, additionsAfter, additionsIn, callsOf, freesBefore, withResultKept } from './additions.js';
import { instrumentTest, instrumentValue, recordingOf, type Setting } from './expressions.js';
import { argumentsOf, flowOf, MOST_RECORDED, NO_FLOW } from './flow.js';
import { reversalOf } from './loops.js';
import type { Change, Site, Sites } from './sites.js';

const LOOPS = /^(for|while|do)_statement$/;
const STATEMENTS = /_statement$|^declaration$/;
const LONGEST_MOVED = 300;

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
  additions: readonly Addition[];
  /** The heads of the other functions that the compiler has met by now. */
  functions: readonly Syntax[];
  /** The code that a mutation puts in a node's place or, for a loop's body, after it. */
  replaced: Map<Syntax, { id: number; code: string }>;
  /** The mutations that leave a statement out. */
  skipped: Map<Syntax, number[]>;
}

/** Rewrites C so that a run can count its sites and try one mutation: see build/native/trace.h. No line moves. */
export function instrument(root: Syntax, { sites, macros, file, isPlain }: Instrumenting): string {
  let [text, at] = ['', 0];
  for (const { name, node } of functionsOf(root)) {
    const body = childOf(node, 'body');
    const isBroken = descendants(node).some(({ type, text }) => type === 'ERROR' || text === '');
    if (body === undefined || node.start < at || isBroken) continue;
    const earlier = root.children.filter(({ end }) => end <= node.start);
    const parameters = parametersOf(node);
    const declares = parameters.map((parameter) => parameter.name);
    const site = sites.add('entry', node, { file, inFunction: name }, { ...NO_FLOW, declares });
    const inside: Inside = {
      sites,
      macros,
      site,
      scope: [...earlier.filter(({ type }) => type === 'declaration').flatMap(variablesOf), ...parameters],
      isPlain,
      additions: additionsIn(node),
      functions: earlier.filter((one) =>
        variablesOf(one).some((head) => head.type.endsWith('()') && head.name !== name),
      ),
      replaced: new Map(),
      skipped: new Map(),
    };
    text += `${root.text.slice(at, body.start - root.start)}{gradeCount(${site.index});${block(body, inside).slice(1)}`;
    at = body.end - root.start;
  }
  return '\n'.repeat(root.line - 1) + text + root.text.slice(at);
}

/** The statements of a block or of a case. What one declares is in scope for those after it. */
function block(node: Syntax, inside: Inside): string {
  let { scope } = inside;
  const statements = node.children.filter(({ type }) => STATEMENTS.test(type));
  return rewritten(node, (child) => {
    const text = statement(child, { ...inside, scope }, statements[statements.indexOf(child) + 1]);
    if (child.type === 'declaration') scope = [...scope, ...variablesOf(child)];
    return text;
  });
}

function statement(node: Syntax, outer: Inside, next?: Syntax): string {
  const { type } = node;
  if (type === 'compound_statement' || type === 'case_statement') return block(node, outer);
  if (type === 'else_clause' || type === 'labeled_statement')
    return rewritten(node, (child) => statement(child, outer));
  if (!STATEMENTS.test(type) || node.text === ';') return node.text;

  const { file, inFunction, kind, index } = outer.site;
  const position = { file, inFunction, parent: kind === 'entry' ? undefined : index };
  const site = outer.sites.add('statement', node, position, flowOf(ownPiecesOf(node), outer.scope));
  const inside = { ...outer, site };
  const counted = `gradeCount(${site.index});`;
  if (!inside.isPlain) return withMutations(node, next, inside, `${counted}${recordingOf(site)};`);
  const own = rewritten(node, (child) => piece(node, child, inside));
  return type === 'declaration' ? counted + own : `{${counted}${own}}`;
}

/** What runs as the statement itself. Its tests, and the statements in it, are sites of their own. */
function ownPiecesOf(node: Syntax): Syntax[] {
  if (!/^(if|for|while|do|switch)_statement$/.test(node.type)) return [node];
  return node.children.filter(({ field }) => field === 'initializer' || field === 'update');
}

function withMutations(node: Syntax, next: Syntax | undefined, inside: Inside, counted: string): string {
  const { sites, site, replaced } = inside;
  const when = (change: Change, code: string, name?: string): string =>
    `if(gradeMutation==${sites.mutation(site, change, name)}){${code}}`;
  const reversal = reversalOf(node);
  const reversed = reversal && sites.mutation(site, 'reversed-loop');
  for (const [part, code] of reversal ?? []) replaced.set(part, { id: reversed ?? 0, code });
  const body = LOOPS.test(node.type) ? childOf(node, 'body') : undefined;
  if (body !== undefined && next?.type === 'expression_statement' && canMove(next)) {
    const id = sites.mutation(site, 'moved-into-loop');
    replaced.set(body, { id, code: tokensOf(next) });
    skip(next, id, inside);
  }
  const own = withScanCheck(
    node,
    site,
    rewritten(node, (child) => piece(node, child, inside)),
  );
  const result = resultOf(node, site);
  if (node.type === 'declaration') {
    const unset = site.flow.declares.filter((name) => !site.flow.writes.includes(name) && isAutomatic(node));
    return counted + own + unset.map((name) => when('initialised', `gradeReset(${name});`, name)).join('') + result;
  }

  const add = ({ change, code }: Addition): string => when(change, code);
  const before = freesBefore(node, inside.scope).map(add);
  if (node.type !== 'if_statement') skip(node, sites.mutation(site, 'removed'), inside);
  for (const code of withResultKept(node, inside.functions, inside.scope)) {
    const id = sites.mutation(site, 'result-kept');
    skip(node, id, inside);
    before.push(`if(gradeMutation==${id}){${code}}`);
  }
  if (next !== undefined && canMove(node) && canMove(next)) {
    const id = sites.mutation(site, 'swapped-with-next');
    skip(next, id, inside);
    before.push(`if(gradeMutation==${id}){${tokensOf(next)}}`);
  }
  const isKept = (inside.skipped.get(node) ?? []).map((id) => `gradeMutation!=${id}`).join('&&') || '1';
  const after = additionsFor(node, next, inside).map(add);
  return `{${counted}${before.join('')}if(${isKept}){${own}}${result}${after.join('')}}`;
}

function skip(node: Syntax, mutation: number, { skipped }: Inside): void {
  skipped.set(node, [...(skipped.get(node) ?? []), mutation]);
}

/** A scanf whose result is not looked at fails in silence. */
function withScanCheck(node: Syntax, { index }: Site, own: string): string {
  const [call] = node.type === 'expression_statement' ? node.children : [];
  if (childOf(call, 'function')?.text !== 'scanf') return own;
  return `gradeScanned(${index},${argumentsOf(call).length - 1},${own.replace(/;$/, '')});`;
}

function additionsFor(node: Syntax, next: Syntax | undefined, inside: Inside): Addition[] {
  const { within, additions, functions, scope, site } = inside;
  if (/^(break|continue|return|goto)_/.test(node.type)) return [];
  const only = (change: Change, code: string): Addition[] => [{ change, code, needs: [] }];
  const endsBlock = next === undefined || /^(break|return)_/.test(next.type);
  const canRepeat = node.type === 'if_statement' && canMove(node) && !/\b(break|continue|else)\b/.test(node.text);
  const isInBranch = site.parent !== undefined;
  return [
    ...(within && next === undefined ? only('added-break', 'break;') : []),
    ...(canRepeat ? only('repeated', tokensOf(node).replace('if', 'while')) : []),
    ...additionsAfter(
      node,
      endsBlock || site.calls.length > 0 || node.type !== 'expression_statement' ? additions : [],
      scope,
    ),
    ...(isInBranch && site.calls.length > 0 ? callsOf(functions, scope) : []),
  ];
}

function resultOf({ type }: Syntax, { index, flow }: Site): string {
  const isSimple = type === 'declaration' || type === 'expression_statement';
  return isSimple && flow.after ? `gradeValue(${index},${MOST_RECORDED},${flow.after.name});` : '';
}

/** Whether its code can stand a second time, on one line. */
function canMove({ type, text }: Syntax): boolean {
  const isShort = text.length < LONGEST_MOVED && !/#|\b(static|case|goto)\b/.test(text);
  return isShort && /^(expression|if|for|while)_statement$/.test(type);
}

function isAutomatic(declaration: Syntax): boolean {
  return !/\b(static|extern|register)\b|\(/.test(declaration.text.replace(/=.*/s, ''));
}

function piece(parent: Syntax, child: Syntax, outer: Inside): string {
  const opening = childOf(parent, 'initializer');
  const declared = opening?.type === 'declaration' && child !== opening ? variablesOf(opening) : [];
  const inside = { ...outer, scope: [...outer.scope, ...declared] };
  const isLoop = LOOPS.test(parent.type);
  if (child.field === 'body') {
    const body = statement(child, { ...inside, within: isLoop ? 'loop' : 'switch' });
    const moved = inside.replaced.get(child);
    return moved === undefined ? body : `{${body}if(gradeMutation==${moved.id}){${moved.code}}}`;
  }
  if (child.field === 'consequence' || child.field === 'alternative') return statement(child, inside);
  if (inside.isPlain || (parent.type === 'declaration' && /\b(static|extern)\b/.test(parent.text))) return child.text;

  const orReplaced = (node: Syntax, own: string): string => {
    const other = inside.replaced.get(node);
    return other === undefined ? own : `(gradeMutation==${other.id}?(${other.code}):(${own}))`;
  };
  const withValue = (node: Syntax, field: string): string =>
    rewritten(node, (part) => (part.field === field ? orReplaced(part, instrumentValue(part, inside)) : part.text));
  if (child.field === 'condition' && parent.type === 'switch_statement') return child.text;
  if (child.field === 'condition')
    return orReplaced(child, instrumentTest(child, inside, isLoop ? 'loop test' : 'test'));
  if (child.type === 'declaration') return rewritten(child, (part) => piece(child, part, inside));
  if (child.type === 'init_declarator') return withValue(child, 'value');
  if (child === opening && child.type === 'assignment_expression') return withValue(child, 'right');
  return parent.type === 'declaration' ? child.text : orReplaced(child, instrumentValue(child, inside));
}
