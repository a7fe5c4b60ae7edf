// Whose a name is. A value has no declared type, so a method goes by where its object was made, if the code shows that.
import { uniq } from 'es-toolkit';
import { memoised } from '../../shared/memo.js';
import { withPrefixes } from '../../source/define-grammar.js';
import type { Certainty, LiveFile, Mention, Parsed } from '../../source/grammar.js';
import { holdersOf, walk } from '../../source/shapes.js';
import { childOf, type Syntax } from '../../source/syntax.js';
import { bindingOf, moduleIn, nameOf } from './declarations.js';

const BUILT_IN: Readonly<Record<string, object>> = {
  Array: [],
  String: Object(''),
  Number: Object(0),
  Map: new Map(),
  Set: new Set(),
};
const LITERALS: Readonly<Record<string, string>> = { array: 'Array', string: 'String', template_string: 'String' };
const EXPORTS = /^(module\.)?exports$/;
const MOST_FOLLOWED = 500;

/** Where a value was made. For the library's, `name` is its class, its global object or its module, if that is known. */
type ValueOrigin = { isOwn: boolean; name?: string } | undefined;

const kindsWith = (member: string): string[] =>
  Object.keys(BUILT_IN).filter((kind) => member in (BUILT_IN[kind] ?? {}));
const isGlobal = (name: string): boolean => name in globalThis || name === 'require';
const isRelative = (module: string): boolean => /^[./]/.test(module);

export function importsOf(node: Syntax): string[] {
  const module = moduleIn(node)?.replace(/^node:/, '');
  if (module === undefined || isRelative(module)) return [];
  return withPrefixes(module, '/').flatMap((name) => [name, `node:${name}`]);
}

/** The members that the student's classes and objects have, each with what it is set to. What a file exports is not one. */
const membersOf = memoised((program: readonly Parsed[]) => {
  const members: { name: string; value?: Syntax; root: Syntax }[] = [];
  for (const { root } of program)
    walk(root, (node, holders) => {
      const [outer, holder] = holders.slice(-2);
      const left = node.type === 'assignment_expression' ? childOf(node, 'left') : undefined;
      const isListed =
        holder?.type === 'class_body' || (holder?.type === 'object' && !isExports(childOf(outer, 'left')));
      const name = isListed
        ? (childOf(node, 'name') ?? childOf(node, 'key') ?? childOf(node, 'property') ?? node)
        : childOf(left, 'property');
      const value = childOf(node, 'value') ?? childOf(node, 'right');
      if (name && !isExports(childOf(left, 'object'))) members.push({ name: name.text, value, root });
    });
  return members;
});

function isExports(node: Syntax | undefined): boolean {
  return EXPORTS.test(node?.text ?? '');
}

export function isBanned(mention: Mention): Certainty {
  const { token, owner, file } = mention;
  const holders = holdersOf(token, file.root);
  const [outer, holder] = holders.slice(-2);
  if (token.field === 'property' && holder?.type === 'member_expression') {
    const isSet = holder.field === 'left' && outer?.type === 'assignment_expression';
    return isSet ? 'no' : isBannedMember(mention, childOf(holder, 'object'));
  }
  // In `const { max } = Math` and `import { readFileSync } from 'fs'`, it is a member too.
  if (holder?.type === 'import_specifier' && token.field === 'name')
    return isBannedMember(
      mention,
      holders.find(({ type }) => type === 'import_statement'),
    );
  const pattern = token.field === 'key' ? outer : holder;
  if (pattern?.type === 'object_pattern')
    return isBannedMember(mention, childOf(holders[holders.indexOf(pattern) - 1], 'value'));
  const isVariable = /^(shorthand_property_)?identifier$/.test(token.type);
  return isVariable && !owner && isGlobal(token.text) && !bindingOf(token, file.root) ? 'yes' : 'no';
}

function isBannedMember(mention: Mention, object: Syntax | undefined): Certainty {
  const { token, qualifier, file } = mention;
  const owner = mention.owner === 'prototype' ? undefined : mention.owner;
  const origin = originOf(object, file.root, file.program);
  if (origin?.name !== undefined && !origin.isOwn)
    return [undefined, qualifier, origin.name.split('/')[0]].includes(owner) ? 'yes' : 'no';
  const kinds = kindsWith(token.text);
  if (owner !== undefined && !kinds.includes(owner)) return 'no';
  const certainty = isLibraryMember(mention, origin);
  // `String.indexOf` does not ban that of an array.
  return certainty === 'yes' && owner !== undefined && kinds.length > 1 ? 'maybe' : certainty;
}

function isLibraryMember({ token: { text: name }, isCalled, file }: Mention, origin: ValueOrigin): Certainty {
  const isDefined = membersOf(file.program).some((member) => member.name === name);
  const isBuiltIn = kindsWith(name).length > 0 && isCalled !== isProperty(name);
  if (!isCalled && !isBuiltIn) return 'no';
  // The student's class may extend one of the library's, or one of the course's.
  if (origin?.isOwn) return isDefined || origin.name === 'module' ? 'no' : 'maybe';
  if (origin !== undefined || !isDefined) return 'yes';
  return isBuiltIn ? 'maybe' : 'no';
}

/** As `length` is. Where a method's name is not called, it is more likely a field of some data. */
function isProperty(name: string): boolean {
  return Object.values(BUILT_IN).some((sample) => name in sample && typeof Reflect.get(sample, name) !== 'function');
}

function originOf(
  value: Syntax | undefined,
  root: Syntax,
  program: readonly Parsed[],
  seen = new Set<Syntax>(),
): ValueOrigin {
  if (value === undefined || seen.has(value) || seen.size > MOST_FOLLOWED) return undefined;
  seen.add(value);
  const follow = (next: Syntax | undefined, within = root): ValueOrigin => originOf(next, within, program, seen);
  const module = moduleIn(value);
  if (module !== undefined)
    return isRelative(module) ? { isOwn: true, name: 'module' } : { isOwn: false, name: module.replace(/^node:/, '') };
  if (/^(this|super|object|class|(class|function)_declaration)$/.test(value.type)) return { isOwn: true };
  if (Object.hasOwn(LITERALS, value.type)) return { isOwn: false, name: LITERALS[value.type] };
  switch (value.type) {
    case 'parenthesized_expression':
      return follow(value.children[1]);
    case 'new_expression':
      return follow(childOf(value, 'constructor'));
    case 'identifier':
      return originOfName(value, root, follow);
    case 'member_expression':
      return originOfMember(value, program, follow);
    case 'call_expression': {
      const method = childOf(childOf(value, 'function'), 'property')?.text ?? '';
      const isOwn = membersOf(program).some(({ name }) => name === method);
      return !isOwn && /^(split|slice|map|filter|concat|trim|join|from|keys|values)$/.test(method)
        ? { isOwn: false }
        : undefined;
    }
    default:
      return undefined;
  }
}

type FollowValue = (next: Syntax | undefined, within?: Syntax) => ValueOrigin;

function originOfName(name: Syntax, root: Syntax, follow: FollowValue): ValueOrigin {
  const binding = bindingOf(name, root);
  if (binding === undefined) return isGlobal(name.text) ? { isOwn: false, name: name.text } : undefined;
  const isWhole = binding.token.field === 'name' || moduleIn(binding.value) !== undefined;
  return isWhole ? follow(binding.value) : undefined;
}

function originOfMember(access: Syntax, program: readonly Parsed[], follow: FollowValue): ValueOrigin {
  const object = follow(childOf(access, 'object'));
  if (object?.isOwn === false) return object;
  const origins = membersOf(program)
    .filter(
      ({ name, value }) =>
        name === childOf(access, 'property')?.text && !/^(null|undefined)$/.test(value?.type ?? 'null'),
    )
    .map(({ value, root }) => follow(value, root));
  const known = origins.filter((origin) => origin !== undefined);
  return uniq(known.map(({ isOwn }) => isOwn)).length === 1 ? known[0] : undefined;
}

export function runs(call: Syntax, definition: Syntax, { root, program }: LiveFile): Certainty {
  const callee = childOf(call, 'function');
  if (callee?.type === 'identifier') return bindingOf(callee, root)?.value === definition ? 'yes' : 'no';
  const holders = holdersOf(definition, root);
  const name = nameOf(definition, holders.at(-1));
  const isMember =
    definition.type === 'method_definition' ||
    /^(pair|field_definition|assignment_expression)$/.test(holders.at(-1)?.type ?? '');
  const object = childOf(callee, 'object');
  if (!isMember || name === undefined || childOf(callee, 'property')?.text !== name || object?.type === 'super')
    return 'no';
  const classOf = (node: Syntax): Syntax | undefined =>
    holdersOf(node, root).findLast(({ type }) => /^(class_body|object)$/.test(type));
  if (object?.type === 'this') return classOf(call) === classOf(definition) ? 'yes' : 'no';
  const origin = originOf(object, root, program);
  if (origin !== undefined) return origin.isOwn && origin.name !== 'module' ? 'yes' : 'no';
  // Many a method hands on to the library's of the same name.
  return kindsWith(name).length > 0 ? 'no' : 'maybe';
}
