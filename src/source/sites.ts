import { callsIn, tokensOf } from './c-names.js';
import type { Syntax } from './parse.js';

/** A place in a student's code whose runs are counted. A test is counted twice: when it is false, and when it is true. */
export interface Site {
  kind: 'entry' | 'statement' | 'test' | 'loop test';
  file: string;
  line: number;
  inFunction: string;
  /** Its code without layout or comments; of a statement that holds others, its first word. */
  code: string;
  /** The functions that it calls by name. */
  calls: readonly string[];
  /** The line of the `#if` or `#else` that it stands under, and that may have left it out of the build. */
  branch?: number;
  /** The numbers of the small changes that a run can make here. */
  mutations: number[];
}

const HOLDS_STATEMENTS = /^(function_definition|(if|for|while|do|switch)_statement)$/;

/** Numbers the sites and mutations of one program. */
export class Sites {
  readonly all: Site[] = [];
  #mutations = 0;

  add(kind: Site['kind'], node: Syntax, file: string, inFunction: string): { site: Site; index: number } {
    const own = HOLDS_STATEMENTS.test(node.type) ? (node.children[0] ?? node) : node;
    const site = { kind, file, line: node.line, inFunction, code: tokensOf(own), calls: callsIn(own), mutations: [] };
    return { site, index: this.all.push(site) - 1 };
  }

  /** Sets aside this many numbers in a row, and returns the first. No mutation is 0. */
  mutation(site: Site, amount = 1): number {
    const first = this.#mutations + 1;
    for (let left = amount; left > 0; left--) site.mutations.push(++this.#mutations);
    return first;
  }
}

/** For each line, the line of the innermost `#if` or `#else` above it, or 0. */
export function branchesOf(text: string): number[] {
  const open: number[] = [];
  return text.split('\n').map((line, index) => {
    const word = /^\s*#\s*(if|el|endif)/.exec(line)?.[1];
    if (word === 'el' || word === 'endif') open.pop();
    if (word === 'if' || word === 'el') open.push(index + 1);
    return open.at(-1) ?? 0;
  });
}
