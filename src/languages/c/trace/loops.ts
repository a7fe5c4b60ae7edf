import { childOf, descendants, type Syntax } from '../../../source/syntax.js';
import { tokensOf } from '../names.js';

export const LOOP = /^(for|while|do)_statement$/;

/** For a loop that counts in ones: the pieces of the head that meets the same values in the opposite order. */
export function reversalOf(loop: Syntax): Map<Syntax, string> | undefined {
  const [opening, test, update] = ['initializer', 'condition', 'update'].map((field) => childOf(loop, field));
  if (loop.type !== 'for_statement' || !opening || !test || update?.type !== 'update_expression') return undefined;
  const counter = childOf(update, 'argument')?.text;
  const setting = descendants(opening).find(({ type }) => /^(init_declarator|assignment_expression)$/.test(type));
  const start = childOf(setting, 'value') ?? childOf(setting, 'right');
  const bound = childOf(test, 'right');
  const operator = childOf(test, 'operator')?.text ?? '';
  const toLast = { '<': '-1', '<=': '', '>': '+1', '>=': '' }[operator];
  const isCounted = setting?.children[0]?.text === counter && childOf(test, 'left')?.text === counter;
  if (!isCounted || !start || !bound || toLast === undefined) return undefined;

  const goesUp = operator.startsWith('<');
  return new Map([
    [start, `(${tokensOf(bound)})${toLast}`],
    [test, `${counter}${goesUp ? '>=' : '<='}(${tokensOf(start)})`],
    [update, `${counter}${goesUp ? '--' : '++'}`],
  ]);
}
