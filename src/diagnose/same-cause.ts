import { compact } from 'es-toolkit';
import type { Repair } from '../judge/repair/proof.js';
import type { FoundRepair, RepairSearch } from '../judge/repair/search.js';
import type { Trial } from '../judge/repair/trials.js';
import { trialOf } from '../judge/trials.js';
import type { FaultModel } from '../oracle/explainer.js';
import { clears } from '../oracle/slips.js';
import type { OpenLoss } from './losses.js';

/** One mistake may have been copied, as into the move of each direction. */
const MOST_REPAIRS = 4;

/** The losses that one finding counts, and on what ground. */
export interface SameCause {
  losses: readonly OpenLoss[];
  /** The repairs whose lines can be named. Between them, they put all of those right. */
  repairs: readonly Repair[];
  /** `named`: a fault model predicts them. `repaired`: a change puts them right. `alike`: they only have one symptom. */
  ground: 'named' | 'repaired' | 'alike';
}

export async function lossesWithSameCause(
  search: RepairSearch,
  { target, open }: { target: OpenLoss; open: readonly OpenLoss[] },
  example: Trial | undefined,
  model: FaultModel | undefined,
): Promise<SameCause> {
  const first = example && (await search.repairOf(example));
  const isEased = ({ attempt }: OpenLoss, repairs: readonly Repair[]): boolean =>
    repairs.some(({ eased }) => eased.has(attempt.testCase));
  const mended = open.filter(({ attempt }) => first?.mended.has(attempt.testCase));
  if (model === undefined) {
    if (first === undefined || mended.length === 0)
      return { losses: open.filter(({ symptom }) => symptom === target.symptom), repairs: [], ground: 'alike' };
    return { losses: mended, repairs: placed([first]), ground: 'repaired' };
  }

  const losses = open.filter((loss) => {
    const { repeatableSlip: slip, attempt } = loss;
    return mended.includes(loss) || (slip !== undefined && clears(model.slipsIn(attempt.evidence), slip));
  });
  const repairs = compact([first]);
  while (repairs.length > 0) {
    const left = losses.find((loss) => !isEased(loss, repairs));
    if (left === undefined) return { losses, repairs: placed(repairs), ground: 'named' };
    const next =
      repairs.length < MOST_REPAIRS ? await search.repairOf(trialOf(left.attempt, left.repeatableSlip)) : undefined;
    if (next === undefined) break;
    repairs.push(next);
  }
  return { losses, repairs: [], ground: 'named' };
}

/** Where a change at another place does just as well, there is no telling which holds the mistake. */
function placed(repairs: readonly FoundRepair[]): readonly Repair[] {
  return repairs.every(({ rivals }) => rivals.length === 0) ? repairs : [];
}
