import { type Literal, parseLiteral, toText, valueIn } from '../shared/literals.js';
import type { Call } from './scenario.js';

/** Nothing unless it is a name, and literals in brackets. */
export function parseCall(typed: string): Call | undefined {
  const [, name, inside] = /^([A-Za-z_]\w*)\s*\(([\s\S]*)\)\s*;?$/.exec(typed.trim()) ?? [];
  const list = inside === undefined ? undefined : parseLiteral(`[${inside}]`);
  return name !== undefined && list?.kind === 'list' ? { text: typed.trim(), name, args: list.items } : undefined;
}

/** A value in a case file may be a literal, a string with no quotes, or YAML's own list or map of those. */
export function literalFrom(typed: unknown): string {
  return typeof typed === 'string' && parseLiteral(typed) ? typed.trim() : toText(fromYaml(typed));
}

/** A string needs no second pair of quotes, unless it would read as something else. */
export function storedForm(literal: string): string {
  const value = valueIn(literal);
  return value.kind === 'text' && parseLiteral(value.text) === undefined ? value.text : literal;
}

function fromYaml(typed: unknown): Literal {
  if (Array.isArray(typed)) return { kind: 'list', items: typed.map(fromYaml) };
  if (typed instanceof Object) return { kind: 'dict', items: Object.entries(typed).flat().map(fromYaml) };
  return valueIn(String(typed));
}
