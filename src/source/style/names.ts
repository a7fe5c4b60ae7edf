import type { Breach, StyleRule, StyleRules } from '../grammar.js';
import { descendants, type Syntax } from '../syntax.js';

const PLAIN_NUMBERS = [0, 1, 2];
const CUSTOMARY = /^[ijknxyc]$/;
const SHORT_LIFE = 15;

/** A variable, a parameter or a function. */
export interface DeclaredName {
  name: string;
  line: number;
  /** The code in which it can be used. */
  scope: Syntax;
}

export interface NumberReading {
  advice: string;
  /** The numbers that have no name, and are not data. */
  unnamedIn(root: Syntax): readonly { node: Syntax; value: number }[];
  constantsIn(root: Syntax): readonly { name: string; value: number }[];
}

export function magicNumber({ advice, unnamedIn, constantsIn }: NumberReading): StyleRule {
  return {
    advice,
    check({ root, all }) {
      const constants = all.flatMap((file) => constantsIn(file.root));
      return unnamedIn(root)
        .filter(({ value }) => !PLAIN_NUMBERS.includes(Math.abs(value)))
        .map(({ node: { line, text }, value }) => {
          const same = constants.find((constant) => constant.value === value);
          return { line, reason: `The number ${text} has no name here${same ? `; is it ${same.name}?` : '.'}` };
        });
    },
  };
}

export function namingRules(declaredIn: (root: Syntax) => readonly DeclaredName[]): StyleRules {
  return {
    'short-name': {
      advice: 'Name it for what it holds or does.',
      check: ({ root }) => declaredIn(root).flatMap(shortName),
    },
    'mixed-naming': { advice: 'Keep to one of them.', check: ({ root }) => mixedNaming(declaredIn(root)) },
  };
}

function shortName({ name, line, scope }: DeclaredName): Breach[] {
  if (name.length > 1 || CUSTOMARY.test(name.toLowerCase())) return [];
  const last = descendants(scope).findLast(({ text, type }) => type === 'identifier' && text === name);
  const span = (last?.line ?? line) - line;
  return span > SHORT_LIFE
    ? [{ line, reason: `The name ${name} is one letter, and is in use for ${span} lines.` }]
    : [];
}

function mixedNaming(declared: readonly DeclaredName[]): Breach[] {
  const names = [...new Map(declared.toReversed().map((one) => [one.name, one])).values()];
  const styles = [
    { title: 'snake_case', used: names.filter(({ name }) => /^[a-z][a-z\d]*(_[a-z\d]+)*_[a-z][a-z\d]*$/.test(name)) },
    { title: 'camelCase', used: names.filter(({ name }) => /^[a-z][a-z\d]*([A-Z][a-z\d]+)+$/.test(name)) },
  ];
  const [rare, usual] = styles.sort((left, right) => left.used.length - right.used.length);
  return (rare?.used ?? []).map(({ name, line }) => ({
    line,
    reason: `${name} is in ${rare?.title}, and ${usual?.used.at(-1)?.name} is in ${usual?.title}.`,
  }));
}
