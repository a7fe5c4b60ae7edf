// Rewrites a program so that one build holds all its mutants, with calls of the runtime that placer.ts describes.

import { compact } from 'es-toolkit';
import type { Parsed } from '../grammar.js';
import { descendants, isComment, rewritten, type Syntax } from '../syntax.js';
import type { MutationKind } from '../trace/sites.js';
import { EXPRESSION_MUTATORS, STATEMENT_MUTATORS } from './mutators.js';
import { kindOf, operationOf } from './operators.js';
import type { FileFacts, Holders, MutantPlacer, MutantPurpose, Mutator, PlacingRole, Replacement } from './placer.js';

/** Something that a run can reach: a statement, one outcome of a test, or a place where a mutant acts. */
export type Point = PointPlace &
  (
    | { kind: 'statement'; isLoop: boolean }
    | { kind: 'true' | 'false' }
    | ({ kind: 'mutant'; lineText: string; change: MutationKind } & Replacement)
  );

interface PointPlace {
  id: number;
  file: string;
  line: number;
  /** Empty outside any function. */
  inFunction: string;
  code: string;
  /** The id of the statement that holds it. */
  holder?: number;
}

export interface Rewriting {
  /** Those of all the files so far. The first id is 1. */
  points: Point[];
  purpose: MutantPurpose;
  /** A main that no case runs is left alone. */
  skipsMain: boolean;
  /** So is a line that was found not to compile with its mutants. */
  isSkipped(file: string, line: number): boolean;
}

const LOOP = /^(for|for_in|enhanced_for|while|do)_statement$/;
/** A compiler may follow the flow of a program through such a test. */
const ALWAYS_TRUE = /^\(?([Tt]rue|1)\)?$/;

export function withMutants(source: Parsed, placer: MutantPlacer, rewriting: Rewriting): Buffer {
  const { root } = source;
  const text = new FileRewriter(source, placer, rewriting).children(root, []);
  return placer.writer.file('\n'.repeat(root.line - 1) + text);
}

class FileRewriter {
  readonly #facts: FileFacts;
  readonly #idsOfStatements = new Map<Syntax, number>();

  constructor(
    readonly source: Parsed,
    readonly placer: MutantPlacer,
    readonly rewriting: Rewriting,
  ) {
    this.#facts = placer.factsOf(source);
  }

  children(node: Syntax, holders: readonly Syntax[]): string {
    const within: Holders = [node, ...holders];
    return rewritten(node, (child) => this.#apart(child, this.#visit(child, within)));
  }

  #visit(node: Syntax, holders: Holders): string {
    const { idiom, runsTopLevel } = this.placer;
    const role = this.#roleOf(node, holders);
    if (role === 'fixed') return node.text;
    if (!runsTopLevel && !holders.some(({ type }) => idiom.types.function.test(type)))
      return this.children(node, holders);
    if (role === 'statement') return this.#statement(node, holders);
    return role === 'condition' ? this.#condition(node, holders) : this.#expression(node, holders);
  }

  #roleOf(node: Syntax, holders: Holders): PlacingRole {
    const { types } = this.placer.idiom;
    if (isComment(node) || types.fixed.test(node.type) || (this.rewriting.skipsMain && this.#isMain(node)))
      return 'fixed';
    const [parent] = holders;
    const isBody = /^(body|consequence|alternative)$/.test(node.field ?? '') || parent.type === 'else_clause';
    const isStatement = types.statement.test(node.type) && (types.block.test(parent.type) || isBody);
    const isCondition = node.field === 'condition' && !parent.type.startsWith('switch');
    const usual = isCondition ? 'condition' : 'expression';
    return this.placer.roleOf(node, holders) ?? (isStatement ? 'statement' : usual);
  }

  #isMain(node: Syntax): boolean {
    const { idiom, isMain } = this.placer;
    return (idiom.types.function.test(node.type) && /^([^(]*\s)?main\s*\(/.test(node.text)) || !!isMain?.(node);
  }

  #statement(whole: Syntax, holders: Holders): string {
    const { writer, idiom } = this.placer;
    const node = withoutLastComments(whole);
    const place = this.#placeOfNext(whole, holders);
    this.rewriting.points.push({ ...place, kind: 'statement', isLoop: LOOP.test(node.type) });
    this.#idsOfStatements.set(node, place.id);
    const reach = this.#call('gradeReach', place.id);
    const mutants = this.#addMutants(STATEMENT_MUTATORS, node, holders);
    const alternatives = mutants.map(({ id, to }) => ({ test: this.#call('gradeIs', id), to: writer.copy(to) }));
    const isInBlock = idiom.types.block.test(holders[0].type);
    const own = this.children(node, holders);
    return (
      writer.statement({ node, isInBlock, reach, alternatives, own }, this.source) + whole.text.slice(node.text.length)
    );
  }

  /** Each simple test in a condition has two outcomes to reach. */
  #condition(node: Syntax, holders: Holders): string {
    if (ALWAYS_TRUE.test(node.text)) return node.text;
    const withTests = (tests: readonly (Syntax | undefined)[]): string =>
      rewritten(node, (child) =>
        tests.includes(child) ? this.#apart(child, this.#condition(child, [node, ...holders])) : child.text,
      );
    if (node.type === 'parenthesized_expression')
      return withTests(node.children.slice(1, -1).filter((child) => !isComment(child)));
    const { idiom, writer } = this.placer;
    const operation = idiom.types.binary.test(node.type) ? operationOf(node, idiom) : undefined;
    if (kindOf(operation) === 'join' && operation?.sign === node.children[1])
      return this.#expression(node, holders, () => withTests([node.children[0], node.children.at(-1)]));
    const place = this.#placeOfNext(node, holders);
    const { id } = place;
    this.rewriting.points.push({ ...place, kind: 'true' }, { ...place, id: id + 1, kind: 'false' });
    return this.#call('gradeBranch', id, `${writer.toTruth ?? ''}(${this.#expression(node, holders)})`);
  }

  #expression(node: Syntax, holders: Holders, writeOwn = (): string => this.children(node, holders)): string {
    const { writer } = this.placer;
    return this.#addMutants(EXPRESSION_MUTATORS[this.rewriting.purpose], node, holders).reduce(
      (own, { id, to, isHarmless }) =>
        isHarmless
          ? this.#call('gradePick', id, own, writer.copy(to))
          : writer.expression({ test: this.#call('gradeIs', id), to: writer.copy(to) }, own),
      writeOwn(),
    );
  }

  #addMutants(mutators: readonly Mutator[], node: Syntax, holders: Holders): (Replacement & { id: number })[] {
    const { points, purpose, isSkipped } = this.rewriting;
    const { file, text } = this.source;
    const context = { ...this.#facts, idiom: this.placer.idiom, purpose, parent: holders[0], holders };
    const replacements = mutators.flatMap(([change, mutate]) =>
      mutate(node, context).map((one) => ({ ...one, change })),
    );
    // A copy of a comment would swallow the rest of its line.
    if (replacements.length === 0 || isSkipped(file, node.line) || descendants(node).some(isComment)) return [];
    const lineText = text.split('\n', node.line).at(-1) ?? '';
    return replacements
      .filter((replacement) => !context.refuses?.(replacement, node))
      .map((replacement) => {
        const place = { ...this.#placeOfNext(node, holders), code: node.text };
        const mutant = { ...replacement, ...place, kind: 'mutant' as const, lineText };
        points.push(mutant);
        return mutant;
      });
  }

  #placeOfNext({ line, text }: Syntax, holders: Holders): PointPlace {
    const { file, grammar } = this.source;
    const names = holders.map(
      (one, at) => grammar.nodes.function.test(one.type) && grammar.nameOf(one, holders[at + 1]),
    );
    return {
      id: this.rewriting.points.length + 1,
      file,
      line,
      inFunction: compact(names)[0] ?? '',
      code: text.split('\n')[0] ?? '',
      holder: compact(holders.map((one) => this.#idsOfStatements.get(one)))[0],
    };
  }

  #call(name: string, ...args: (string | number)[]): string {
    return `${this.placer.writer.qualifier ?? ''}${name}(${args.join(', ')})`;
  }

  /** In `return(a)<b`, a call that is put first must not run into the keyword. */
  #apart({ start, text }: Syntax, written: string): string {
    const isJoined = /^\W/.test(text) && /^\w\w$/.test(this.source.text.charAt(start - 1) + written.charAt(0));
    return isJoined ? ` ${written}` : written;
  }
}

/** A statement that needs no semicolon may hold the comment that follows it. */
function withoutLastComments(node: Syntax): Syntax {
  const at = node.children.findLastIndex((child) => !isComment(child));
  const last = node.children[at];
  if (last === undefined) return node;
  const bare = withoutLastComments(last);
  if (bare === last && last === node.children.at(-1)) return node;
  const children = [...node.children.slice(0, at), bare];
  return { ...node, children, end: bare.end, text: node.text.slice(0, bare.end - node.start) };
}
