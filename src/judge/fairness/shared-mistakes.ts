import { sortBy } from 'es-toolkit';
import { range } from '../../../reference/cells.js';
import type { Site } from '../../source/trace/sites.js';
import type { Part } from '../../suite/assignment.js';
import type { JudgeContext } from '../attempt.js';
import type { Code } from '../candidate.js';
import type { JudgedParts } from '../judge-part.js';
import { functionsOfPart } from '../repair/functions.js';
import type { FoundRepair, RepairSearch } from '../repair/search.js';
import { sortOf } from '../repair/trials.js';
import type { Decision } from '../rules.js';
import { losesMarks } from '../score.js';
import { MAIN } from './owner.js';

/** How many of a part's failures are looked into. */
const MOST_EXAMPLES = 2;

/** One mistake, as one proved repair puts cases right in several parts. */
export interface SharedMistake {
  repair: FoundRepair;
  payer: Part;
  /** The other parts, which are marked with the repair in place. */
  spared: readonly Part[];
}

export async function canShareMistakes({ assignment, oracle, candidate, exact }: JudgeContext): Promise<boolean> {
  const buildOnEachOther =
    oracle.fairness !== undefined || (assignment.stages === true && oracle.wording !== undefined);
  return !exact && buildOnEachOther && (await candidate.code?.()) !== undefined;
}

export async function findSharedMistakes(search: RepairSearch, judged: JudgedParts): Promise<SharedMistake[]> {
  const { context } = search;
  const losing = context.assignment.parts.filter((part) => {
    const verdicts = judged.get(part);
    return verdicts !== undefined && losesMarks(verdicts);
  });
  const code = losing.length > 1 && (await canShareMistakes(context)) ? await context.candidate.code?.() : undefined;
  if (code === undefined) return [];

  const repairs = await repairsIn(
    search,
    losing.filter((part) => !isUnwritten(part, code)),
  );
  const decisions = [...judged.values()].flatMap((verdicts) => verdicts.decisions);
  return repairs.flatMap((repair) => {
    const mended = decisions.filter(({ testCase }) => repair.eased.has(testCase));
    const isIn = (some: readonly Decision[]) => (part: Part) => some.some(({ testCase }) => testCase.part === part);
    const spoilt = losing.filter(isIn(mended.filter(({ testCase }) => repair.mended.has(testCase))));
    const failed = spoilt.filter(isIn(mended.filter(({ verdict }) => verdict !== 'blocked')));
    const payer = holderOf(repair.site, failed, context, code) ?? failed[0] ?? spoilt[0];
    return payer && spoilt.length > 1 ? [{ repair, payer, spared: spoilt.filter((part) => part !== payer) }] : [];
  });
}

/** Each part's shortest failures are the likeliest to have one cause. */
async function repairsIn(search: RepairSearch, parts: readonly Part[]): Promise<FoundRepair[]> {
  const { oracle } = search.context;
  const repairs: FoundRepair[] = [];
  for (const part of parts) {
    const failing = search.cases.filter((trial) => trial.part === part && trial.failure !== undefined);
    let open = sortBy(failing, [({ evidence }) => oracle.describe(evidence.scenario).length]);
    for (const _ of range(MOST_EXAMPLES)) {
      open = open.filter(({ testCase }) => !repairs.some(({ eased }) => testCase && eased.has(testCase)));
      const [example, ...others] = open;
      if (example?.failure === undefined) break;
      const repair = await search.repairOf(example);
      if (repair !== undefined && !repairs.includes(repair)) repairs.push(repair);
      const sort = sortOf(example.failure);
      open = others.filter(({ failure }) => repair !== undefined || (failure && sortOf(failure) !== sort));
    }
  }
  return repairs;
}

/** The first part whose own functions hold the site, or call the helper that does. */
function holderOf(
  { inFunction }: Site,
  among: readonly Part[],
  { assignment: { parts } }: JudgeContext,
  { sites }: Code,
): Part | undefined {
  const holders = parts.filter(
    (part) => !part.functions?.includes(MAIN) && functionsOfPart(parts, part, sites).own.has(inFunction),
  );
  return holders.find((part) => among.includes(part));
}

function isUnwritten({ id, functions = [] }: Part, { gaps }: Code): boolean {
  const isEmpty = (name: string): boolean => gaps.some((gap) => gap.part === undefined && gap.inFunction === name);
  return gaps.some(({ part }) => part === id) || (functions.length > 0 && functions.every(isEmpty));
}
