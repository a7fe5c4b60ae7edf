import { byName } from '../../source/bans/by-name.js';
import { defineGrammar, type GrammarDefinition } from '../../source/define-grammar.js';
import { childOf, descendants, type Parse, type Syntax } from '../../source/syntax.js';
import { style } from './style.js';

/** C++ builds on this. */
export const definition = {
  name: 'c',
  nodes: {
    import: /preproc_include/,
    label: /preproc_\w+/,
    effect: /(struct|enum|union)_specifier/,
    string: /system_lib_string/,
    type: /sized_type_specifier/,
    noise: /storage_class_specifier|type_qualifier|preproc_(function_)?def/,
  },
  style,
  bans: {
    constructs: { arrays: /^(array_declarator|subscript_expression)$/, pointers: /^pointer_declarator$/ },
    globalsIn: ({ root }) => root.children.filter(declaresVariable),
    importsOf: headersOf,
    isBanned: byName({ callableOf: macroOf }),
    expand,
  },
  similarity: { programStart: /\b(int|void)\s+main\s*\(/, importedFiles: /(?<=#include ")\w+/g },
} satisfies GrammarDefinition;

export const grammar = defineGrammar(definition);

export function headersOf(node: Syntax): string[] {
  const path = node.type === 'preproc_include' ? childOf(node, 'path') : undefined;
  return path === undefined ? [] : [path.text.replace(/^["<]|[">]$/g, '')];
}

/** The name of a macro of the student's own. Inside its own body, that name means the library's. */
export function macroOf(node: Syntax): string | undefined {
  if (!/^preproc_(function_)?def$/.test(node.type)) return undefined;
  const name = childOf(node, 'name')?.text ?? '';
  return childOf(node, 'value')?.text.split(/\W+/).includes(name) ? undefined : name;
}

function declaresVariable(node: Syntax): boolean {
  return (
    node.type === 'declaration' &&
    !node.isBroken &&
    !descendants(node).some(({ type, text }) => type === 'function_declarator' || /^const(expr)?$/.test(text))
  );
}

function expand(node: Syntax, parse: Parse): Syntax[] | undefined {
  if (node.type === 'preproc_if' && childOf(node, 'condition')?.text === '0')
    return node.children.filter(({ field }) => field === 'alternative');
  if (node.type !== 'preproc_arg') return undefined;
  // The parser leaves the body of a macro unread.
  const root = parse(`int main() { ${node.text}\n; }`);
  const { line, start, end } = node;
  const moved = (one: Syntax): Syntax => ({ ...one, line, start, end, children: one.children.map(moved) });
  return root ? [moved(descendants(root).find(({ type }) => type === 'compound_statement') ?? root)] : [];
}
