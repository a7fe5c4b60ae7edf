import { asJudged } from '../judge/attempt.js';
import { describeMemory } from '../oracle/describe-ending.js';
import type { Description } from '../oracle/explainer.js';
import type { Slip } from '../oracle/oracle.js';
import type { Example } from '../shapes/result.js';
import type { Context } from './context.js';
import { isSilentCorruption, type Loss, slipOf } from './losses.js';

export function exampleOf(context: Context, loss: Loss): Example {
  const { evidence, substitute } = loss.attempt;
  const shown = { ...evidence, slip: slipOf(loss), meant: substitute?.meant };
  return context.oracle.explainer.example(shown, loss.part.id, context);
}

/** What went wrong in one case, as far as that case alone shows. */
export function explainLoss(context: Context, loss: Loss): Description {
  const { explainer } = context.oracle;
  const { reason, attempt } = loss;
  const describe = (slip: Slip): Description => explainer.describe({ ...asJudged(attempt), slip }, context);
  switch (reason.rule) {
    case 'leak':
      return describeMemory(reason.leak);
    case 'randomness':
      return context.oracle.chance?.describeBias(reason.bias) ?? { message: reason.bias.account };
    case 'twins':
      return {
        fault: 'fails-twins',
        message: `The program gets the listed case right, but it fails on a similar board with other tiles. ${describe(reason.cause.slip).message}`,
        hint: 'Marks are for code that works on any board.',
      };
    case 'did-nothing':
      return {
        message: 'The program does this case right, but that counts only when this part does something in other cases.',
      };
    case 'exact':
      return {
        fault: 'not-exact',
        message: 'The output is not exactly the same as the expected output.',
        hint: `Without --exact, you may have ${explainer.forgiven}.`,
      };
    case 'unreached':
      return { message: 'The random tiles fell so that this case could not be tested.' };
    case 'ruled-out':
    case 'passed':
      throw new RangeError('A case that lost nothing has no loss to explain.');
    case 'leak-unchecked':
      return { message: 'The leak checker gave no answer.' };
    default:
      if (!isSilentCorruption(loss)) return describe(reason.cause.slip);
      return {
        fault: 'unsound-board',
        message: `${reason.cause.culprit} leaves something wrong in a cell. The board still looks right, but later keys go wrong.`,
        hint: 'An empty cell must be NULL. Each tile must be spelled exactly, and two cells must not point to the same string.',
      };
  }
}
