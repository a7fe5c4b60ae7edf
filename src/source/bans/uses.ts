// Finds the uses of what an assignment bans. It looks at the parser's tokens, so a comment or a string is no use of anything.
import { uniq } from 'es-toolkit';
import type { Certainty, LiveFile, Mention, Parsed } from '../grammar.js';
import { namedFunctions } from '../shapes.js';
import { childOf, descendants, isComment, type Parse, type Syntax, typesLike } from '../syntax.js';
import { recursiveCalls } from './recursion.js';

export interface BanUnit extends Parsed {
  parse: Parse;
}

export interface Use {
  banned: string;
  file: string;
  line: number;
  /** It may be a call of another function of that name. */
  isUnsure: boolean;
}

/** A string has code in it only where a value is put in. */
const INTERPOLATION = typesLike(/^interpolation$|_substitution$/);
const SEPARATORS = ['.', '?.', '->', '::'];
const LOOPS = ['for', 'while', 'do'];

/** `skipsMain` leaves out a main that is only the student's own test. */
export function findUses(program: readonly BanUnit[], banned: readonly string[], skipsMain: boolean): Use[] {
  return program.flatMap((unit) => {
    const file = { ...unit, program, nodes: liveNodes(unit, skipsMain) };
    return banned.flatMap((word) => {
      const found = findWord(file, word);
      return (['yes', 'maybe'] as const).flatMap((wanted) =>
        uniq(found.flatMap(([{ line }, certainty]) => (certainty === wanted ? [line] : []))).map(
          (line): Use => ({ banned: word, file: unit.file, line, isUnsure: wanted === 'maybe' }),
        ),
      );
    });
  });
}

function liveNodes(unit: BanUnit, skipsMain: boolean): Syntax[] {
  const { nodes, bans } = unit.grammar;
  const functions = namedFunctions(unit);
  const isMain = (node: Syntax): boolean =>
    functions.get(node) === 'main' ||
    (node.type === 'if_statement' && bans.mainGuard?.test(childOf(node, 'condition')?.text ?? '') === true);
  const below = (node: Syntax): Syntax[] => {
    if (isComment(node) || (skipsMain && isMain(node))) return [];
    if (nodes.string.test(node.type))
      return node.children.filter(({ type }) => INTERPOLATION.test(type)).flatMap(below);
    return bans.expand?.(node, unit.parse)?.flatMap(below) ?? [node, ...node.children.flatMap(below)];
  };
  return below(unit.root);
}

function findWord(file: LiveFile, word: string): [Syntax, Certainty][] {
  const { bans } = file.grammar;
  const surely = (nodes: readonly Syntax[]): [Syntax, Certainty][] => nodes.map((node) => [node, 'yes']);
  if (word === 'recursion') return recursiveCalls(file);
  const constructs = findConstruct(file, word);
  if (constructs !== undefined) return surely(constructs);
  const imported = word.replace(/^<|>$/g, '');
  return [
    ...surely(file.nodes.filter((node) => bans.importsOf(node, file).includes(imported))),
    ...mentionsOf(file, word).map((mention): [Syntax, Certainty] => [
      mention.token,
      mention.token.type.includes('identifier') ? bans.isBanned(mention) : 'yes',
    ]),
  ];
}

/** Nothing for any other word, which is a keyword, an import or a name. */
function findConstruct(file: LiveFile, word: string): Syntax[] | undefined {
  const { nodes, grammar } = file;
  const { constructs, globalsIn } = grammar.bans;
  if (word === 'globals') return globalsIn(file);
  if (word === 'loops') return nodes.filter(({ type }) => LOOPS.includes(type));
  if (word === 'ternary') return nodes.filter(({ type }) => grammar.nodes.ternary.test(type));
  const types = Object.hasOwn(constructs, word) ? constructs[word] : undefined;
  if (types === undefined) return ['arrays', 'pointers'].includes(word) ? [] : undefined;
  return besideArguments(
    file,
    nodes.filter(({ type }) => types.test(type)),
  );
}

/** The arguments of main are an array of pointers whether the student likes it or not. */
function besideArguments(file: LiveFile, found: Syntax[]): Syntax[] {
  const functions = namedFunctions(file);
  const main = file.nodes.find((node) => functions.get(node) === 'main');
  const list = main && descendants(main).find(({ type }) => /^(parameter_list|formal_parameters)$/.test(type));
  if (list === undefined) return found;
  const name = descendants(list).findLast(({ type }) => type === 'identifier')?.text;
  return found.filter((node) => !descendants(list).includes(node) && node.text.split('[')[0]?.trim() !== name);
}

function mentionsOf(file: LiveFile, word: string): Mention[] {
  const [name, owner] = word.replace(/\(\)$/, '').split(/\.|::/).reverse();
  const tokens = file.nodes.filter(({ children }) => children.length === 0);
  return tokens.flatMap((token, at) => {
    if (token.text !== name) return [];
    const separator = SEPARATORS.find((one) => one === tokens[at - 1]?.text);
    const qualifier = separator && tokens[at - 2]?.text;
    return [{ token, owner, qualifier, separator, isCalled: tokens[at + 1]?.text === '(', file }];
  });
}
