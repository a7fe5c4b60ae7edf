// What can be said of an input by looking at it alone.

import { uniq } from 'es-toolkit';
import { pairs } from '../../shared/lists.js';
import { oneLine, textOf } from '../../shared/text.js';
import type { ProgramScenario } from '../../suite/scenario.js';
import { linesOf } from './smaller.js';

const NAME_SHOWN = 40;
/** More values than this have too many orders for a case each. */
const FEW = 3;

export function nameOfInput([{ call, stdin }]: ProgramScenario): string {
  const lines = linesOf(textOf(stdin)).map((line) => line.trim());
  const text = oneLine(call?.text ?? lines.join(' / '));
  const isCut = text.length > NAME_SHOWN;
  const shown = isCut ? `${[...text].slice(0, NAME_SHOWN).join('').trimEnd()}...` : text;
  if (call !== undefined) return shown;
  if (text === '') return 'no input';
  return isCut && lines.length > 1 ? `input of ${lines.length} lines: ${shown}` : `input ${shown}`;
}

/** For a list of numbers, with or without its length first: the order of a few, and whether more rise or fall. */
export function shapeOfInput([{ call, stdin }]: ProgramScenario): string | undefined {
  const words = (call?.text.slice(call.name.length) ?? stdin).split(/[\s,()[\]]+/).filter((word) => word !== '');
  const numbers = words.map(Number);
  if (numbers.some(Number.isNaN)) return undefined;
  const values = numbers.length > FEW && numbers[0] === numbers.length - 1 ? numbers.slice(1) : numbers;
  if (values.length < 2) return undefined;
  const ascending = uniq(values).sort((left, right) => left - right);
  const steps = uniq(pairs(values, values.slice(1)).map(([value, next]) => Math.sign(next - value)));
  if (values.length > FEW && steps.length > 1) return undefined;
  const order = values.length > FEW ? `all ${steps}` : values.map((value) => ascending.indexOf(value));
  return `${call?.name ?? ''} ${order}`;
}
