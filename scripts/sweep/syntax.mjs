import { fileURLToPath } from 'node:url';
import { Language, Parser } from 'web-tree-sitter';
import { LANGUAGES } from './languages.mjs';

await Parser.init();
const parsers = {};
for (const name of Object.keys(LANGUAGES)) {
  const grammar = new URL(`../../node_modules/tree-sitter-${name}/tree-sitter-${name}.wasm`, import.meta.url);
  parsers[name] = new Parser().setLanguage(await Language.load(fileURLToPath(grammar)));
}

const FUNCTIONS = ['function_definition', 'function_declaration', 'method_declaration'];
/** For each kind of node that makes variables, the field that holds their names. */
const NAMING_FIELD = {
  declaration: 'declarator',
  parameter_declaration: 'declarator',
  variable_declarator: 'name',
  formal_parameter: 'name',
  assignment: 'left',
  for_statement: 'left',
  for_in_statement: 'left',
  for_in_clause: 'left',
};
const LISTS_OF_NAMES = ['parameters', 'formal_parameters', 'pattern_list', 'array_pattern'];

export const parse = (source, language) => parsers[language].parse(source).rootNode;
export const field = (node, name) => node.childForFieldName(name);
export const descendants = (node) => [node, ...node.namedChildren.flatMap(descendants)];
export const lineOf = (node) => node.startPosition.row + 1;

function nameIn(node) {
  if (node === null || node.type === 'identifier') return node;
  return nameIn(field(node, 'name') ?? field(node, 'declarator'));
}

export function functionsIn(root) {
  return root.descendantsOfType(FUNCTIONS).map((node) => ({ name: nameIn(node)?.text, node }));
}

/** The identifiers that declare a variable or a parameter. */
export function declaredIn(node) {
  return descendants(node).flatMap((one) => {
    if (LISTS_OF_NAMES.includes(one.type)) return one.namedChildren.filter(({ type }) => type === 'identifier');
    if (!(one.type in NAMING_FIELD)) return [];
    return one
      .childrenForFieldName(NAMING_FIELD[one.type])
      .filter((child) => child.descendantsOfType('function_declarator').length === 0)
      .flatMap((child) => nameIn(child) ?? []);
  });
}

/** Whether an identifier names something inside another, as in `marks.length`. */
export function isMember(node) {
  const { parent } = node;
  const name = parent.type === 'method_invocation' && field(parent, 'object') ? 'name' : 'field';
  return [name, 'attribute'].some((one) => field(parent, one)?.id === node.id);
}

/** Each edit puts `to` in place of the text from `start` to `end`. They must not overlap. */
export function edited(source, edits) {
  return edits
    .toSorted((one, other) => other.start - one.start)
    .reduce((text, { start, end, to }) => text.slice(0, start) + to + text.slice(end), source);
}
