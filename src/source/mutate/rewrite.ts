// Rewrites a reference so that one build holds all its mutants, with calls of the runtime that placer.ts describes.

import type { Parsed } from '../grammar.js';
import { descendants, isComment, rewritten, type Syntax } from '../syntax.js';
import { EXPRESSION_MUTATORS, type Mutator, STATEMENT_MUTATORS } from './mutators.js';
import { kindOf, operationOf } from './operators.js';
import type { FileFacts, Holders, MutantPlacer, PlacingRole, Replacement } from './placer.js';

/** Something that a run can reach: a statement, one outcome of a test, or a place where a mutant acts. */
export type Point = { id: number; file: string; line: number; code: string } & (
  | { kind: 'statement' | 'true' | 'false' }
  | ({ kind: 'mutant'; lineText: string } & Replacement)
);

export interface Rewriting {
  /** Those of all the files so far. The first id is 1. */
  points: Point[];
  /** A main that no case runs is left alone. */
  skipsMain: boolean;
  /** So is each `FILE:LINE` that was found not to compile with its mutants. */
  skippedLines: ReadonlySet<string>;
}

/** A compiler may follow the flow of a program through such a test. */
const ALWAYS_TRUE = /^\(?([Tt]rue|1)\)?$/;

export function withMutants(source: Parsed, placer: MutantPlacer, rewriting: Rewriting): Buffer {
  const { root } = source;
  const text = new FileRewriter(source, placer, rewriting).children(root, []);
  return placer.writer.file('\n'.repeat(root.line - 1) + text);
}

class FileRewriter {
  readonly #facts: FileFacts;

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
    const reach = this.#call('gradeReach', this.#addPoint('statement', whole));
    const node = withoutLastComments(whole);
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
    const id = this.#addPoint('true', node);
    this.#addPoint('false', node);
    return this.#call('gradeBranch', id, `${writer.toTruth ?? ''}(${this.#expression(node, holders)})`);
  }

  #expression(node: Syntax, holders: Holders, writeOwn = (): string => this.children(node, holders)): string {
    const { writer } = this.placer;
    return this.#addMutants(EXPRESSION_MUTATORS, node, holders).reduce(
      (own, { id, to, isHarmless }) =>
        isHarmless
          ? this.#call('gradePick', id, own, writer.copy(to))
          : writer.expression({ test: this.#call('gradeIs', id), to: writer.copy(to) }, own),
      writeOwn(),
    );
  }

  #addMutants(mutators: readonly Mutator[], node: Syntax, [parent]: Holders): (Replacement & { id: number })[] {
    const { points, skippedLines } = this.rewriting;
    const { file, text } = this.source;
    const { line, text: code } = node;
    const context = { ...this.#facts, idiom: this.placer.idiom, purpose: 'mistake' as const, parent };
    const replacements = mutators.flatMap((mutate) => mutate(node, context));
    // A copy of a comment would swallow the rest of its line.
    if (replacements.length === 0 || skippedLines.has(`${file}:${line}`) || descendants(node).some(isComment))
      return [];
    const lineText = text.split('\n', line).at(-1) ?? '';
    return replacements
      .filter((replacement) => !context.refuses?.(replacement, node))
      .map((replacement) => {
        const mutant = { ...replacement, kind: 'mutant' as const, id: points.length + 1, file, line, code, lineText };
        points.push(mutant);
        return mutant;
      });
  }

  #addPoint(kind: 'statement' | 'true' | 'false', { line, text }: Syntax): number {
    const { points } = this.rewriting;
    return points.push({ kind, id: points.length + 1, file: this.source.file, line, code: text.split('\n')[0] ?? '' });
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
