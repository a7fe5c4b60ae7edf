import { mapValues } from 'es-toolkit';
import { byName } from './bans/by-name.js';
import type { BanReading, Grammar, LiveFile, NodeRole, SimilarityReading, StyleRules } from './grammar.js';
import { firstNameIn } from './shapes.js';
import { longFunction, nesting } from './style/design.js';
import { braces, indentationRules, longLine, tabs } from './style/layout.js';
import { repetition, unrolledLoop } from './style/repetition.js';
import { childOf, type Syntax, typesLike } from './syntax.js';

/** Where a language differs from most. Only its name is needed. */
export interface GrammarDefinition extends Pick<Grammar, 'name' | 'isInWebPages'>, Partial<Pick<Grammar, 'nameOf'>> {
  /** Types to add to the usual ones. Each pattern must match a whole type. */
  nodes?: Partial<Record<NodeRole, RegExp>>;
  /** Rules to add to the usual ones. `undefined` takes one away. */
  style?: StyleRules;
  bans?: Partial<BanReading>;
  similarity?: Partial<SimilarityReading>;
}

const NONE = /(?!)/;

/**
 * Other names are so common among tree-sitter's grammars that they have no role: `identifier`, `comment`, `if_statement`,
 * `return_statement` and their like, and the fields `name`, `parameters`, `body`, `condition`, `left` and `right`.
 */
const USUAL_NODES: Readonly<Record<NodeRole, RegExp>> = {
  function: /(function|method)_(definition|declaration)/,
  lambda: NONE,
  call: /call|call_expression/,
  import: /import_(statement|declaration)/,
  block: /block|compound_statement|statement_block|class_body/,
  control: /(if|for|while|do|switch)_statement/,
  ternary: /(conditional|ternary)_expression/,
  label: /(case|labeled)_statement|ERROR/,
  declaration: /declaration|(field|variable)_declaration/,
  binding: /parameters|parameter_declaration|formal_parameter/,
  initialiser: /(init|variable)_declarator/,
  assignment: /(augmented_)?assignment(_expression)?|update_expression/,
  binary: /binary_expression/,
  effect: /(return|break|continue|goto|throw|assert|yield|case|labeled)_statement|yield|await|new_expression|ERROR/,
  number: /number(_literal)?|integer/,
  string: /string|(string|raw_string|char|character)_literal/,
  null: /null(_literal)?/,
  type: /primitive_type/,
  noise: NONE,
};

const USUAL_STYLE: StyleRules = {
  tabs,
  ...indentationRules('in functions'),
  braces,
  'long-line': longLine,
  'long-function': longFunction,
  nesting,
  repetition,
  'unrolled-loop': unrolledLoop,
};

const USUAL_BANS: BanReading = {
  constructs: {},
  globalsIn: () => [],
  importsOf: dottedImports,
  isBanned: byName(),
  runs(call, definition, { grammar }) {
    const callee = childOf(call, 'name') ?? childOf(call, 'function');
    const isOnItself = (childOf(call, 'object')?.text ?? 'this') === 'this';
    return isOnItself && callee?.text.replace(/^this\./, '') === grammar.nameOf(definition) ? 'yes' : 'no';
  },
};

const USUAL_SIMILARITY: SimilarityReading = {
  calleeOf: (call) => childOf(call, 'name') ?? childOf(call, 'function'),
  isCalledUnseen: (_, name) => /^__|^main$/.test(name),
};

export function defineGrammar({ nodes, nameOf, style, bans, similarity, ...rest }: GrammarDefinition): Grammar {
  return {
    ...rest,
    nodes: mapValues(USUAL_NODES, (usual, role) =>
      typesLike(new RegExp(`^(${usual.source}|${(nodes?.[role] ?? NONE).source})$`)),
    ),
    nameOf: nameOf ?? ((node) => firstNameIn(childOf(node, 'name') ?? childOf(node, 'declarator')) ?? ''),
    style: { ...USUAL_STYLE, ...style },
    bans: { ...USUAL_BANS, ...bans },
    similarity: { ...USUAL_SIMILARITY, ...similarity },
  };
}

/** An import of `a.b.c` is also one of `a` and of `a.b`. */
export function dottedImports(node: Syntax, { grammar }: LiveFile): string[] {
  if (!grammar.nodes.import.test(node.type)) return [];
  return node.children
    .filter(({ type }) => /name|identifier|_import$/.test(type))
    .flatMap(({ text }) => withPrefixes(text.replace(/ as .*/, ''), '.'));
}

export function withPrefixes(path: string, separator: string): string[] {
  return path.split(separator).map((_, at, parts) => parts.slice(0, at + 1).join(separator));
}
