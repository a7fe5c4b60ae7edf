import { lastLineOf, type Syntax } from '../../../source/syntax.js';
import type { MutationKind, Site, SiteMutation } from '../../../source/trace/sites.js';
import { callsIn, tokensOf, variablesOf } from '../names.js';

/** Where a new site stands. */
type SitePosition = Pick<Site, 'file' | 'inFunction' | 'parent'>;

const HOLDS_STATEMENTS = /^(function_definition|(if|for|while|do|switch)_statement)$/;

/** Numbers the sites and mutations of one program. */
export class Sites {
  readonly all: Site[] = [];
  #mutations = 0;

  add(kind: Site['kind'], node: Syntax, position: SitePosition): Site {
    const own = HOLDS_STATEMENTS.test(node.type) ? (node.children[0] ?? node) : node;
    const index = this.all.length;
    const site = {
      ...position,
      kind,
      index,
      points: kind === 'test' ? [2 * index, 2 * index + 1] : [2 * index + 1],
      line: node.line,
      lastLine: lastLineOf(node),
      code: tokensOf(own),
      calls: callsIn(own),
      declares: node.type === 'declaration' ? variablesOf(node).map(({ name }) => name) : [],
      mutations: [],
    };
    this.all.push(site);
    return site;
  }

  /** Gives the change the next number. No mutation is 0. */
  mutation(site: Site, change: MutationKind, more?: Pick<SiteMutation, 'name' | 'needs'>): number {
    site.mutations.push({ id: ++this.#mutations, change, ...more });
    return this.#mutations;
  }

  /** Gives the changes numbers in a row, and returns the first. */
  mutations(site: Site, changes: readonly MutationKind[]): number {
    const first = this.#mutations + 1;
    for (const change of changes) this.mutation(site, change);
    return first;
  }
}
