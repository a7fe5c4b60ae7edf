// The usual way to tell a student's own name from the library's: by all that the program defines, with no regard to scope.
import { memoised } from '../../shared/memo.js';
import type { BanReading, LiveFile, Mention, Parsed } from '../grammar.js';
import { firstNameIn, holds, namedFunctions } from '../shapes.js';
import { childOf, descendants, isComment, type Syntax } from '../syntax.js';

export interface NamingHabits {
  /** The name of anything other than a function or a class that this node defines, and that can be called. */
  callableOf?(node: Syntax): string | undefined;
  /** The variables that this node declares, other than as its `name` or `declarator`. */
  variablesOf?(node: Syntax): readonly Syntax[];
  /** What other files call this one. */
  moduleOf?(file: string): string;
  /** Whether `qualifier.name()` is the library's though the student has a function of that name. */
  isLibraryMember?(mention: Mention): boolean;
}

const OPENS_TYPE = ['class', 'struct', 'namespace', 'enum', 'record', 'interface'];
const ITSELF = ['self', 'this', 'super'];

const isOfClass = ({ qualifier = '' }: Mention): boolean => /^[A-Z]/.test(qualifier);

export function byName(habits: NamingHabits = {}): BanReading['isBanned'] {
  const { moduleOf, isLibraryMember = isOfClass } = habits;
  const callablesOf = memoised(
    (program: readonly Parsed[]) => new Set(program.flatMap((one) => callablesIn(one, habits))),
  );
  const ownersOf = memoised((program: readonly Parsed[]) => new Set(program.flatMap((one) => ownersIn(one, moduleOf))));
  const variablesOf = memoised((file: LiveFile) => variablesIn(file, habits));

  const isBannedAlone = ({ token: { text: name }, owner, isCalled, file }: Mention): boolean => {
    const isOwnValue = !isCalled && (variablesOf(file).has(name) || ownersOf(file.program).has(name));
    return !callablesOf(file.program).has(name) && !isOwnValue && (!owner || file.root.text.includes(owner));
  };
  const isBannedMember = (mention: Mention, qualifier: string): boolean => {
    const { token, owner, isCalled, file } = mention;
    const isDefined = callablesOf(file.program).has(token.text);
    // A module does not name itself, so there its name is a variable's.
    if (isDefined && ownersOf(file.program).has(qualifier) && qualifier !== moduleOf?.(file.file)) return false;
    return owner ? qualifier === owner : isCalled && (!isDefined || isLibraryMember(mention));
  };
  return (mention) => {
    const { qualifier, file } = mention;
    if (qualifier === undefined) return isBannedAlone(mention) ? 'yes' : 'no';
    if (isBannedMember(mention, qualifier)) return 'yes';
    return !ownersOf(file.program).has(qualifier) && isPassedOn(mention) ? 'maybe' : 'no';
  };
}

/** The student's own classes and modules. */
export function ownersIn({ file, root }: Parsed, moduleOf: NamingHabits['moduleOf']): string[] {
  const words = descendants(root).flatMap((node) =>
    node.children.length === 0 && !isComment(node) ? [node.text] : [],
  );
  return [...words.filter((_, at) => OPENS_TYPE.includes(words[at - 1] ?? '')), ...(moduleOf ? [moduleOf(file)] : [])];
}

/** In a student's own `sort`, `self.items.sort()` is the library's if the items are a list, and theirs if they are a tree. */
function isPassedOn({ token, owner, qualifier = '', separator, isCalled, file }: Mention): boolean {
  if (owner || separator !== '.' || !isCalled || ITSELF.includes(qualifier)) return false;
  return [...namedFunctions(file)].some(([definition, name]) => name === token.text && holds(definition, token));
}

function callablesIn(parsed: Parsed, { callableOf }: NamingHabits): string[] {
  const others = descendants(parsed.root).flatMap(
    (node) =>
      (/^class_(definition|declaration)$/.test(node.type) ? firstNameIn(childOf(node, 'name')) : callableOf?.(node)) ??
      [],
  );
  return [...namedFunctions(parsed).values(), ...others];
}

function variablesIn({ nodes, grammar }: LiveFile, { variablesOf }: NamingHabits): Set<string> {
  const declared = nodes.flatMap((node) => {
    const onlyUses = grammar.nodes.call.test(node.type) || grammar.nodes.import.test(node.type);
    const named = node.children.filter(({ field }) => field === 'declarator' || (field === 'name' && !onlyUses));
    return [...named, ...(variablesOf?.(node) ?? [])];
  });
  return new Set(declared.filter(({ type }) => type.endsWith('identifier')).map(({ text }) => text));
}
