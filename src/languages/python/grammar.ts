import { basename } from 'node:path';
import { memoised } from '../../shared/memo.js';
import { byName, ownersIn } from '../../source/bans/by-name.js';
import { defineGrammar, dottedImports } from '../../source/define-grammar.js';
import type { Certainty, LiveFile, Mention, Parsed } from '../../source/grammar.js';
import { holds, namedFunctions } from '../../source/shapes.js';
import { childOf, type Syntax } from '../../source/syntax.js';

const moduleOf = (file: string): string => basename(file, '.py');
const ownersOf = memoised((program: readonly Parsed[]) => program.flatMap((file) => ownersIn(file, moduleOf)));

export const grammar = defineGrammar({
  name: 'python',
  nodes: {
    import: /import_from_statement/,
    control: /match_statement/,
    binding: /assignment/,
    binary: /comparison_operator|boolean_operator/,
    effect: /named_expression|(raise|delete)_statement/,
    number: /float/,
    null: /none/,
    noise: /line_continuation/,
  },
  style: { braces: undefined },
  bans: {
    constructs: { arrays: /^list(_comprehension)?$/ },
    globalsIn: ({ nodes }) => nodes.filter(({ type }) => type === 'global'),
    importsOf: (node, file) => dottedImports(node, file).filter((name) => !ownersOf(file.program).includes(name)),
    isBanned: byName({
      moduleOf,
      variablesOf,
      callableOf: (node) =>
        node.type === 'assignment' && childOf(node, 'right')?.type === 'lambda'
          ? childOf(node, 'left')?.text
          : undefined,
      isLibraryMember: (mention) => !hasMethod(mention),
    }),
    runs,
    mainGuard: /__main__/,
  },
  similarity: {
    calleeOf: (call) => childOf(childOf(call, 'function'), 'attribute') ?? childOf(call, 'function'),
    programStart: /^if __name__\b/m,
    importedFiles: /(?<=^(import|from) )\w+/gm,
  },
});

function variablesOf({ type, children }: Syntax): readonly Syntax[] {
  if (/^(parameters|lambda_parameters|pattern_list|typed_parameter|as_pattern_target)$/.test(type)) return children;
  return /^(assignment|for_statement|for_in_clause)$/.test(type)
    ? children.filter(({ field }) => field === 'left')
    : [];
}

/** Inside a method, its own bare name is the built-in or the function of that name. */
function runs(call: Syntax, definition: Syntax, { nodes }: LiveFile): Certainty {
  const members = nodes.flatMap((node) =>
    node.type === 'class_definition' ? (childOf(node, 'body')?.children ?? []) : [],
  );
  const isMethod = members.some((member) => (childOf(member, 'definition') ?? member) === definition);
  const name = childOf(definition, 'name')?.text;
  return childOf(call, 'function')?.text === (isMethod ? `self.${name}` : name) ? 'yes' : 'no';
}

function hasMethod({ token, file }: Mention): boolean {
  const classes = file.nodes.filter(({ type }) => type === 'class_definition');
  return [...namedFunctions(file)].some(
    ([definition, name]) => name === token.text && classes.some((one) => holds(one, definition)),
  );
}
