// The mutations that leave out, move, repeat or add whole statements.

import { childOf, type Syntax } from '../../../source/syntax.js';
import type { MutationKind } from '../../../source/trace/sites.js';
import { tokensOf, variablesOf } from '../names.js';
import { type Addition, additionsAfter, callsOf, freesBefore, withResultKept } from './additions.js';
import type { ExpressionSetting } from './expressions.js';
import { LOOP, reversalOf } from './loops.js';

const LONGEST_MOVED = 300;

/** Where a statement stands. */
export interface StatementSetting extends ExpressionSetting {
  /** The function only tells what it reaches. That builds whatever the types turn out to be. */
  isPlain: boolean;
  /** A `break` here has a loop or a switch to leave. */
  canBreak?: boolean;
  additions: readonly Addition[];
  /** The heads of the other functions that the compiler has met by now. */
  functions: readonly Syntax[];
  /** The code that a mutation puts in a node's place or, for a loop's body, after it. */
  replaced: Map<Syntax, { id: number; code: string }>;
  /** The mutations that leave a statement out. */
  skipped: Map<Syntax, number[]>;
}

/** These change the pieces of a loop, so they must be known before those are written. `next` follows the loop. */
export function planLoopMutations(loop: Syntax, next: Syntax | undefined, setting: StatementSetting): void {
  const { sites, site, replaced } = setting;
  const reversal = reversalOf(loop);
  if (reversal !== undefined) {
    const id = sites.mutation(site, 'reversed-loop');
    for (const [piece, code] of reversal) replaced.set(piece, { id, code });
  }
  const body = childOf(loop, 'body');
  if (LOOP.test(loop.type) && body !== undefined && next?.type === 'expression_statement' && canMove(next))
    replaced.set(body, { id: skipping(next, 'moved-into-loop', setting), code: tokensOf(next) });
}

/** What follows a declaration. It cannot go in braces, or be left out, as its names are needed. */
export function afterDeclaration(node: Syntax, { sites, site }: StatementSetting): string {
  const bare = { ...node, children: node.children.filter(({ type }) => type !== 'init_declarator') };
  const unset = isAutomatic(node) ? variablesOf(bare) : [];
  return unset.map(({ name }) => when(sites.mutation(site, 'initialised', { name }), `gradeReset(${name});`)).join('');
}

/** `own` is the statement, with the mutations within it. */
export function withMutations(node: Syntax, own: string, next: Syntax | undefined, setting: StatementSetting): string {
  const { sites, site, scope, functions, skipped } = setting;
  const added = ({ change, code }: Addition): string => when(sites.mutation(site, change), code);
  const before = freesBefore(node, scope).map(added);
  if (node.type !== 'if_statement') skipping(node, 'removed', setting);
  for (const code of withResultKept(node, functions, scope))
    before.push(when(skipping(node, 'result-kept', setting), code));
  if (next !== undefined && canMove(node) && canMove(next))
    before.push(when(skipping(next, 'swapped-with-next', setting), tokensOf(next)));

  const isKept = (skipped.get(node) ?? []).map((id) => `!gradeChosen[${id}]`).join('&&') || '1';
  const after = additionsFor(node, next, setting).map(added);
  return `${before.join('')}if(${isKept}){${own}}${after.join('')}`;
}

export function when(mutation: number, code: string): string {
  return `if(gradeChosen[${mutation}]){${code}}`;
}

/** The number of a new mutation, under which `statement` does not run in its own place. */
function skipping(statement: Syntax, change: MutationKind, { sites, site, skipped }: StatementSetting): number {
  const id = sites.mutation(site, change);
  skipped.set(statement, [...(skipped.get(statement) ?? []), id]);
  return id;
}

function additionsFor(node: Syntax, next: Syntax | undefined, setting: StatementSetting): Addition[] {
  const { canBreak, additions, functions, scope, site } = setting;
  if (/^(break|continue|return|goto)_/.test(node.type)) return [];
  const only = (change: MutationKind, code: string): Addition[] => [{ change, code, needs: [] }];
  const hasCall = site.calls.length > 0;
  const endsBlock = next === undefined || /^(break|return)_/.test(next.type);
  const isLikelyPlace = endsBlock || hasCall || node.type !== 'expression_statement';
  const canRepeat = node.type === 'if_statement' && canMove(node) && !/\b(break|continue|else)\b/.test(node.text);
  const isInBranch = site.parent !== undefined;
  return [
    ...(canBreak && next === undefined ? only('added-break', 'break;') : []),
    ...(canRepeat ? only('repeated', tokensOf(node).replace('if', 'while')) : []),
    ...additionsAfter(node, isLikelyPlace ? additions : [], scope),
    ...(isInBranch && hasCall ? callsOf(functions, scope) : []),
  ];
}

/** Whether its code can stand a second time, on one line. */
function canMove({ type, text }: Syntax): boolean {
  const isShort = text.length < LONGEST_MOVED && !/#|\b(static|case|goto)\b/.test(text);
  return isShort && /^(expression|if|for|while)_statement$/.test(type);
}

function isAutomatic(declaration: Syntax): boolean {
  return !/\b(static|extern|register)\b|\(/.test(declaration.text.replace(/=.*/s, ''));
}
