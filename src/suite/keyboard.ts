import { mapValues } from 'es-toolkit';
import { fields, text } from './fields.js';

/** The rules are written with these keys, and an assignment may put any others in their place. */
export const STANDARD_KEYS = {
  up: 'w',
  left: 'a',
  down: 's',
  right: 'd',
  undo: 'u',
  restart: 'r',
  quit: 'q',
  yes: 'y',
} as const;

export const keysSchema = fields(
  mapValues(STANDARD_KEYS, (key, name) =>
    text(`The key for ${name}.`)
      .regex(/^[!-~]$/, 'must be one letter, digit or sign')
      .default(key),
  ),
)
  .refine(
    (keys) => new Set(Object.values(keys)).size === Object.keys(keys).length,
    `must all differ, counting those that are left as ${Object.values(STANDARD_KEYS).join(' ')}`,
  )
  .prefault({});

/** Files, programs and people use typed keys. A scenario holds standard ones. */
export interface Keyboard {
  typed(standard: string): string;
  standard(typed: string): string;
}

/** A key that loses its meaning takes the place of one that gained one, so that every key maps to one other. */
export function keyboardOf(keys: Readonly<Record<string, string>>): Keyboard {
  const pairs = Object.entries(STANDARD_KEYS).map(([name, key]): [string, string] => [key, keys[name] ?? key]);
  const freed = pairs.map(([standard]) => standard).filter((key) => !pairs.some(([, typed]) => typed === key));
  const taken = pairs.map(([, typed]) => typed).filter((key) => !pairs.some(([standard]) => standard === key));
  const all = [...pairs, ...taken.map((key, at): [string, string] => [key, freed[at] ?? key])].filter(
    ([one, other]) => one !== other,
  );
  const through = (map: ReadonlyMap<string, string>) => (some: string) =>
    map.size === 0 ? some : some.replace(/./g, (key) => map.get(key) ?? key);
  return {
    typed: through(new Map(all)),
    standard: through(new Map(all.map(([standard, typed]) => [typed, standard]))),
  };
}
