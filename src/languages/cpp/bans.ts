// Whose a name is. After `using namespace std`, one name can mean the student's function in one call, and the library's in the next.
import { takeRightWhile, uniq } from 'es-toolkit';
import { memoised } from '../../shared/memo.js';
import type { Certainty, LiveFile, Mention, Parsed } from '../../source/grammar.js';
import { argumentsOf, holdersOf } from '../../source/shapes.js';
import { childOf, descendants, type Syntax } from '../../source/syntax.js';
import { macroOf } from '../c/grammar.js';
import { type CppDeclaration, classAround, declarationsIn, nameIn, qualifiersOf, typesIn } from './declarations.js';

/** The nodes between a name and the call of it. */
const PART_OF_NAME = /^(qualified_identifier|template_(function|type|method)|dependent_name)$/;
const NAMES_OWN = /^(field_initializer|field_designator|enumerator|preproc_params|lambda_capture_initializer)$/;
/** Students write these for their own types, and call the library's from them. */
const OFTEN_OVERLOADED = /^(abs|exp|getline|hash|log|max|min|pow|print|reverse|round|sort|sqrt|swap|to_string)$/;

/** A place in the program, and all that the student declares. */
interface CppPlace {
  own: ReturnType<typeof ownNames>;
  holders: readonly Syntax[];
}

const ownNames = memoised((program: readonly Parsed[]) => {
  const declarations = program.flatMap(({ root }) => declarationsIn(root));
  const types = program.map(({ root }) => typesIn(root));
  const namespaces = types.flatMap((one) => one.namespaces);
  const isMember = ({ owner }: CppDeclaration): boolean => owner !== undefined && !namespaces.includes(owner);
  const classes = types.flatMap((one) => one.classes);
  const written = classes.map(({ name }) => name);
  const nodes = program.flatMap(({ root }) => descendants(root));
  return {
    named: (name: string | undefined) => declarations.filter((one) => one.name === name),
    isMember,
    namespaces,
    /** The classes whose every member is in sight. */
    whole: classes.filter(({ bases }) => bases.every((base) => written.includes(base))).map(({ name }) => name),
    // A student may write the methods of a class that the course declares.
    classes: [...written, ...declarations.filter(isMember).flatMap(({ owner }) => owner ?? [])],
    aliases: types.flatMap((one) => one.aliases),
    macros: nodes.flatMap((node) => macroOf(node) ?? []),
    constants: nodes.flatMap((node) => (NAMES_OWN.test(node.type) ? (nameIn(node) ?? []) : [])),
  };
});

function placeOf(node: Syntax, { program, root }: LiveFile): CppPlace {
  return { own: ownNames(program), holders: holdersOf(node, root) };
}

export function isBanned(mention: Mention): Certainty {
  const { token, owner, separator, file } = mention;
  const place = placeOf(token, file);
  const { own, holders } = place;
  if (isBeingDeclared(token, place) || own.macros.includes(token.text)) return 'no';
  const whole = takeRightWhile(holders, ({ type }) => PART_OF_NAME.test(type))[0] ?? token;
  const user = holders.findLast(({ type }) => !PART_OF_NAME.test(type));
  if (separator === '.' || separator === '->') return isBannedMember(mention, user, place);
  const qualifiers = user?.type === 'preproc_arg' ? [mention.qualifier ?? []].flat() : qualifiersBefore(token, whole);
  if (qualifiers.length > 0) return isLibraryScope(qualifiers, owner, own) ? 'yes' : 'no';
  if (owner !== undefined && owner !== 'std') return 'no';
  const call = user?.type === 'call_expression' && whole.field === 'function' ? user : undefined;
  return isBannedAlone(token, call, separator === '::' ? { own, holders: [] } : place);
}

function isBeingDeclared(token: Syntax, { own, holders }: CppPlace): boolean {
  const isValue = token.field === 'value' || token.field === 'right';
  return (
    token.type === 'statement_identifier' ||
    (NAMES_OWN.test(holders.at(-1)?.type ?? '') && !isValue) ||
    own.named(token.text).some((one) => one.token === token)
  );
}

function qualifiersBefore(token: Syntax, whole: Syntax): string[] {
  const all = qualifiersOf(whole);
  return all.includes(token.text) ? all.slice(0, all.indexOf(token.text)) : all;
}

function isLibraryScope(qualifiers: readonly string[], owner: string | undefined, own: CppPlace['own']): boolean {
  const [first = ''] = qualifiers;
  if ([own.classes, own.namespaces, own.aliases].some((names) => names.includes(first))) return false;
  // `numeric_limits<int>::max()` is a constant, and not what a ban of `max` is for.
  if (qualifiers.includes('numeric_limits')) return owner === 'numeric_limits';
  return owner === undefined || qualifiers.includes(owner);
}

function isBannedAlone(token: Syntax, call: Syntax | undefined, place: CppPlace): Certainty {
  const { own, holders } = place;
  if ([own.classes, own.namespaces, own.aliases].some((names) => names.includes(token.text))) return 'no';
  const isType = holders.at(-1)?.type === 'template_type';
  const inMacro = holders.find(({ type }) => type === 'preproc_function_def');
  if (childOf(inMacro, 'parameters')?.children.some(({ text }) => text === token.text)) return 'no';
  if (!call && !isType && own.constants.includes(token.text)) return 'no';

  const visible = visibleAt(token, place);
  // To copy a prototype is not to write the function.
  const isWritten = visible.some((one) => !one.parameters || own.isMember(one) || childOf(one.node, 'body'));
  if (isWritten && !isType && (call === undefined || visible.some((one) => accepts(one, call)))) return 'no';
  const around = classAround(holders);
  // It may be a member, in a header that the course gives.
  return around && !isType && !own.whole.includes(around) && !own.namespaces.includes(around) ? 'maybe' : 'yes';
}

function visibleAt(token: Syntax, { own, holders }: CppPlace): CppDeclaration[] {
  // Any class may inherit a member, and a macro may be used anywhere.
  const isInMacro = holders.at(-1)?.type === 'preproc_arg';
  return own.named(token.text).filter((one) => {
    if (own.isMember(one)) return isInMacro || classAround(holders) !== undefined;
    if (one.parameters || /^(translation_unit|declaration_list)$/.test(one.scope.type)) return true;
    return isInMacro || (holders.includes(one.scope) && one.token.start < token.start);
  });
}

function accepts({ parameters }: CppDeclaration, call: Syntax): boolean {
  const given = argumentsOf(call);
  if (parameters === undefined || [...parameters, ...given].some(({ text }) => text.includes('...'))) return true;
  const needed = parameters.filter(({ type }) => type !== 'optional_parameter_declaration');
  return needed.length <= given.length && given.length <= parameters.length;
}

function isBannedMember(
  { token, owner, qualifier, isCalled }: Mention,
  access: Syntax | undefined,
  place: CppPlace,
): Certainty {
  const { own, holders } = place;
  if (owner === 'std' || !(isCalled || holders.at(-1)?.type === 'template_method')) return 'no';
  const type = classOfReceiver(access, place);
  if (owner !== undefined) {
    if (own.classes.includes(owner)) return 'no';
    return [qualifier, type].includes(owner) ? 'yes' : type === undefined ? 'maybe' : 'no';
  }
  if (!own.named(token.text).some(own.isMember)) return 'yes';
  if (type === undefined) return 'maybe';
  return own.classes.includes(type) ? 'no' : 'yes';
}

/** The class of what stands before a `.` or a `->`, as far as the declarations show. */
function classOfReceiver(access: Syntax | undefined, place: CppPlace): string | undefined {
  return classOf(childOf(access, 'argument'), childOf(access, 'operator')?.text === '->', place);
}

/** `isInside` asks for the class of what it points to, or holds. */
function classOf(value: Syntax | undefined, isInside: boolean, place: CppPlace): string | undefined {
  if (value === undefined) return undefined;
  if (value.type === 'this') return classAround(place.holders);
  if (value.type === 'parenthesized_expression') return classOf(value.children[1], isInside, place);
  if (/^(pointer|subscript)_expression$/.test(value.type)) return classOf(childOf(value, 'argument'), true, place);
  if (value.type === 'call_expression') return classOf(childOf(value, 'function'), isInside, place);
  const member = childOf(value, 'field');
  const declarations = member ? place.own.named(member.text).filter(place.own.isMember) : visibleAt(value, place);
  const locals = declarations.filter(({ owner, scope }) => !owner && place.holders.includes(scope));
  const meant = locals.length > 0 ? locals.slice(-1) : declarations;
  const classes = uniq(meant.map((one) => classDeclared(one, isInside, place)));
  return classes.length === 1 ? classes[0] : undefined;
}

function classDeclared({ node, declarator }: CppDeclaration, isInside: boolean, place: CppPlace): string | undefined {
  const { classes, aliases } = place.own;
  const type = childOf(node, 'type');
  if (type?.type === 'placeholder_type_specifier') {
    const range = childOf(node, 'right');
    if (range) return classOf(range, true, { ...place, holders: place.holders.filter((holder) => holder !== node) });
    const made = descendants(childOf(declarator, 'value') ?? type).find(({ text }) => classes.includes(text));
    return made?.text;
  }
  const names = type ? descendants(type).flatMap((one) => (one.type === 'type_identifier' ? [one.text] : [])) : [];
  const possible = isInside ? names : [nameIn(type) ?? ''];
  const last = possible.at(-1);
  if (possible.some((name) => aliases.includes(name) && !classes.includes(name))) return undefined;
  return possible.length <= 2 || !possible.some((name) => classes.includes(name)) ? last : undefined;
}

export function runs(call: Syntax, definition: Syntax, file: LiveFile): Certainty {
  const place = placeOf(call, file);
  const { own } = place;
  const callee = childOf(call, 'function');
  const name = nameIn(childOf(callee, 'field') ?? callee);
  if (definition.type === 'lambda_expression') return callee?.type === 'identifier' ? 'yes' : 'no';
  const target = own.named(name).find(({ node }) => node === definition);
  // Only the prototype need give the default arguments.
  const isSame = (one: CppDeclaration): boolean =>
    one.owner === target?.owner && one.parameters?.length === target?.parameters?.length;
  if (!target || !own.named(name).some((one) => isSame(one) && accepts(one, call))) return 'no';

  const targetClass = own.isMember(target) ? target.owner : undefined;
  if (callee?.type === 'field_expression') return isMethodOf(classOfReceiver(callee, place), targetClass);
  if (classMeantBy(callee, place) !== targetClass) return 'no';
  return targetClass === undefined && OFTEN_OVERLOADED.test(callee?.text ?? '') ? 'maybe' : 'yes';
}

/** Nothing for one of the student's functions that is in no class. */
function classMeantBy(callee: Syntax | undefined, { own, holders }: CppPlace): string | undefined {
  const qualifier = qualifiersOf(callee).at(-1);
  if (qualifier !== undefined) return own.namespaces.includes(qualifier) ? undefined : qualifier;
  const around = callee?.text.startsWith('::') ? undefined : classAround(holders);
  return own.named(nameIn(callee)).some((one) => own.isMember(one) && one.owner === around) ? around : undefined;
}

function isMethodOf(receiver: string | undefined, owner: string | undefined): Certainty {
  if (owner === undefined) return 'no';
  if (receiver === undefined) return 'maybe';
  return receiver === owner ? 'yes' : 'no';
}
