import { callsIn, tokensOf } from '../c-names.js';
import { lastLineOf, type Syntax } from '../syntax.js';
import { type Flow, NO_FLOW } from './flow.js';

/** A place in a student's code whose runs are counted. A test is counted twice: when it is false, and when it is true. */
export interface Site {
  kind: 'entry' | 'statement' | 'test' | 'loop test';
  /** Its place among the program's sites, and so in a run's counts. */
  index: number;
  file: string;
  line: number;
  lastLine: number;
  inFunction: string;
  /** Its code without layout or comments; of a statement that holds others, its first word. */
  code: string;
  /** The functions that it calls by name. */
  calls: readonly string[];
  /** The index of the `if`, loop or `switch` that it belongs to. */
  parent?: number;
  flow: Flow;
  mutations: Mutation[];
}

/** A small change that one run of the traced build can make. Each undoes a kind of mistake that beginners make. */
export interface Mutation {
  id: number;
  change: Change;
  /** The variable that it concerns. */
  name?: string;
}

export type Change =
  // Within an expression.
  | 'off-by-one'
  | 'other-variable'
  | 'other-operator'
  | 'swapped-names'
  | 'always-false'
  | 'always-true'
  | 'negated'
  | 'zeroed-block'
  | 'larger-block'
  | 'compared-as-text'
  // To a whole statement.
  | 'removed'
  | 'swapped-with-next'
  | 'moved-into-loop'
  | 'result-kept'
  | 'reversed-loop'
  | 'repeated'
  | 'initialised'
  | 'unshared'
  // A statement more.
  | 'added-break'
  | 'added-exit'
  | 'added-reset'
  | 'added-free'
  | 'added-statement';

/** Where a new site stands. */
export type Position = Pick<Site, 'file' | 'inFunction' | 'parent'>;

const HOLDS_STATEMENTS = /^(function_definition|(if|for|while|do|switch)_statement)$/;

/** Numbers the sites and mutations of one program. */
export class Sites {
  readonly all: Site[] = [];
  #mutations = 0;

  add(kind: Site['kind'], node: Syntax, position: Position, flow: Flow = NO_FLOW): Site {
    const own = HOLDS_STATEMENTS.test(node.type) ? (node.children[0] ?? node) : node;
    const site = {
      ...position,
      kind,
      index: this.all.length,
      line: node.line,
      lastLine: lastLineOf(node),
      code: tokensOf(own),
      calls: callsIn(own),
      flow,
      mutations: [],
    };
    this.all.push(site);
    return site;
  }

  /** Gives the change the next number. No mutation is 0. */
  mutation(site: Site, change: Change, name?: string): number {
    site.mutations.push({ id: ++this.#mutations, change, name });
    return this.#mutations;
  }

  /** Gives the changes numbers in a row, and returns the first. */
  mutations(site: Site, changes: readonly Change[]): number {
    const first = this.#mutations + 1;
    for (const change of changes) this.mutation(site, change);
    return first;
  }
}
